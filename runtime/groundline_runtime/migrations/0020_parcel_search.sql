-- What serves to find a parcel, and to label a user's own. The ingest service writes these tables.

CREATE TABLE streets (
    dataset_id integer NOT NULL,
    position   integer NOT NULL,
    name       text NOT NULL,
    alley      boolean NOT NULL,
    shape      geometry NOT NULL,  -- a centreline, in longitude and latitude
    PRIMARY KEY (dataset_id, position)
);
CREATE INDEX streets_by_place ON streets USING gist (shape);

-- Other ids of a lot, such as those of its condominiums.
CREATE TABLE parcel_aliases (
    dataset_id integer NOT NULL,
    alias      text COLLATE "C" NOT NULL,
    parcel_id  text COLLATE "C" NOT NULL,
    PRIMARY KEY (dataset_id, alias, parcel_id)
);

CREATE TABLE parcel_addresses (
    dataset_id integer NOT NULL,
    street     text COLLATE "C" NOT NULL,  -- in the spelling of groundline_runtime.addresses
    low        integer,  -- the range of house numbers
    high       integer,
    letter     text NOT NULL,
    address    text NOT NULL,  -- as the source has it
    parcel_id  text COLLATE "C" NOT NULL
);
CREATE INDEX parcel_addresses_by_street ON parcel_addresses (dataset_id, street, low);
