-- Screens of whole jurisdictions. The report service writes these tables.

CREATE TABLE screens (
    id          integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    job_id      text NOT NULL UNIQUE,
    dataset_id  integer NOT NULL,
    -- No plan and no reform: what the rules allow as they stand.
    plain       boolean NOT NULL,
    columns     text[] NOT NULL,
    report      text,  -- its hash, once every row is here
    finished_at timestamptz
);
CREATE INDEX screens_by_report ON screens (report);

-- A chunk's entry is written with its rows, in one transaction.
CREATE TABLE screen_chunks (
    screen_id integer NOT NULL REFERENCES screens ON DELETE CASCADE,
    chunk     integer NOT NULL,
    parcels   integer NOT NULL,
    sha256    text NOT NULL,  -- the same rows as an Arrow table, in the object store
    PRIMARY KEY (screen_id, chunk)
);

CREATE TABLE screen_rows (
    screen_id              integer NOT NULL,
    position               integer NOT NULL,  -- the parcel's, in the screen's dataset
    parcel_id              text COLLATE "C" NOT NULL,
    district               text,
    lot_sqft               double precision,
    buildable_sqft         double precision,
    method                 text,
    confidence             text,
    max_units              integer,
    binding_constraint     text,
    verdict                text,
    fit                    text,
    reasons                text,
    use                    text,
    lenient_units          integer,
    lenient_buildable_sqft double precision,
    next_constraint        text,
    floor_area             double precision,
    storeys                integer,
    residual_land_value    double precision,
    best_use               text,
    best_land_value        double precision,
    assessed_value         double precision,
    pencils                boolean,
    base_units             integer,
    units_gained           integer,
    base_constraint        text,
    base_land_value        double precision,
    error                  text,
    PRIMARY KEY (screen_id, position)
);
