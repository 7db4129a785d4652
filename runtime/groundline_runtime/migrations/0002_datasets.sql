-- Immutable datasets. The ingest service writes them.

CREATE EXTENSION IF NOT EXISTS postgis;

CREATE TABLE datasets (
    id          integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    sha256      text NOT NULL UNIQUE,
    kind        text NOT NULL,
    description bytea NOT NULL,  -- a Dataset, as JSON
    content     bytea NOT NULL,  -- what is not rows, as JSON: a jurisdiction's RuleSet
    row_count   bigint NOT NULL
);

CREATE TABLE dataset_names (
    name       text PRIMARY KEY,  -- "kind/name"
    sha256     text NOT NULL REFERENCES datasets (sha256),
    updated_at timestamptz NOT NULL DEFAULT now()
);

-- Rows name their dataset without a foreign key, whose check on each row would slow a large load.
CREATE TABLE parcels (
    dataset_id integer NOT NULL,
    position   integer NOT NULL,  -- from 0, in order of parcel_id
    parcel_id  text COLLATE "C" NOT NULL,
    shape      geometry NOT NULL,  -- longitude, latitude
    sides      text NOT NULL,
    address    text,
    facts      jsonb NOT NULL,
    PRIMARY KEY (dataset_id, parcel_id)
);
CREATE INDEX parcels_in_order ON parcels (dataset_id, position);
CREATE INDEX parcels_by_place ON parcels USING gist (shape);

CREATE TABLE zones (
    dataset_id integer NOT NULL,
    position   integer NOT NULL,
    layer      text NOT NULL,
    code       text NOT NULL,
    shape      geometry NOT NULL,
    PRIMARY KEY (dataset_id, position)
);
