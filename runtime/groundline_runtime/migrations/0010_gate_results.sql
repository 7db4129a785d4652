-- What the publication gate made of each jurisdiction. The geometry service writes it.

CREATE TABLE gate_results (
    dataset_sha256 text NOT NULL,
    engines        text NOT NULL,  -- the versions that ran the golden parcels
    result         bytea NOT NULL,  -- a GateResult, as JSON
    PRIMARY KEY (dataset_sha256, engines)
);
