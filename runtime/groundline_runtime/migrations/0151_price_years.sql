-- The year of the sales or the assessment that a lot's price rests on.

ALTER TABLE screen_rows ADD COLUMN price_year integer;
