-- What stands on a lot, and what lies across its lines. Each is null where the map does not say.
ALTER TABLE parcels
    ADD COLUMN footprint bytea,  -- WKB, in longitude and latitude
    ADD COLUMN beyond    text,   -- a letter for each segment, as in `sides`
    ADD COLUMN across    bytea;  -- JSON: a list of the contract `Across`
