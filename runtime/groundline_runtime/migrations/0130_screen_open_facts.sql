-- What a screen's row waits on and presumes, and the accessory dwellings that the rules allow.
ALTER TABLE screen_rows
    ADD COLUMN accessory_units integer,
    ADD COLUMN waits_on        text,
    ADD COLUMN presumes        text;
