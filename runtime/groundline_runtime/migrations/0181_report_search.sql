-- What a report can be found by, beside its title: its parcels' ids and its datasets' names.

ALTER TABLE reports ADD about text NOT NULL DEFAULT '';

-- Fill from older rows.
UPDATE reports SET about = concat_ws(' ',
    substring(encode(command, 'escape') FROM '"parcel_id":"([^"]*)"'),
    (SELECT string_agg(name, ' ') FROM jsonb_object_keys(pins) AS name))
FROM jobs JOIN job_messages USING (job_id)
WHERE is_outcome AND sha256 = substring(encode(payload, 'escape') FROM '"sha256":"([0-9a-f]{64})"');
