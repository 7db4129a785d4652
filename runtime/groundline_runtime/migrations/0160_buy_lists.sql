-- What a buyer asks of a screen's row: where the lot is, what stands on it, and who holds it.
ALTER TABLE screen_rows
    ADD COLUMN address        text,
    ADD COLUMN land_use       text,
    ADD COLUMN existing_use   text,
    ADD COLUMN existing_units integer,
    ADD COLUMN exempt         boolean,
    ADD COLUMN owners         integer,
    ADD COLUMN overlays       text,
    -- Of a site that joins adjoining lots.
    ADD COLUMN lots           integer,
    ADD COLUMN units_apart    integer,
    ADD COLUMN value_apart    double precision,
    ADD COLUMN gain           double precision;
