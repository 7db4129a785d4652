-- LZ4 shrinks a step's payload for less than it costs to write it whole. The default method does not.
DO $$
BEGIN
    ALTER TABLE job_messages ALTER payload SET COMPRESSION lz4, ALTER payload SET STORAGE EXTENDED;
EXCEPTION WHEN feature_not_supported THEN
    RAISE NOTICE 'This server has no LZ4, so payloads stay uncompressed.';
END $$;
