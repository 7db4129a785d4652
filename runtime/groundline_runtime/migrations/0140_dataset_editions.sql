-- Every dataset that a name has pointed at. The ingest service writes it.
CREATE TABLE dataset_editions (
    name      text NOT NULL REFERENCES dataset_names ON DELETE CASCADE,
    sha256    text NOT NULL REFERENCES datasets (sha256) ON DELETE CASCADE,
    replaced  text REFERENCES datasets (sha256) ON DELETE SET NULL,  -- what a revert goes back to
    loaded_at timestamptz NOT NULL DEFAULT now(),
    bounds    double precision[],  -- west, south, east, north, in degrees, where the rows have a place
    PRIMARY KEY (name, sha256)
);

-- Fill from older rows.
-- Earlier loads are known from their jobs' outcomes.
WITH loads AS (
    SELECT said[2] || '/' || said[1] AS name, said[3] AS sha256, finished_at AS loaded_at
    FROM job_messages m JOIN jobs USING (job_id),
        regexp_match(encode(payload, 'escape'), '"name":"([^"]+)","kind":"([^"]+)","sha256":"([0-9a-f]{64})"') AS said
    WHERE m.subject = 'groundline.v1.evt.dataset.published' AND finished_at IS NOT NULL
), editions AS (
    SELECT name, sha256, max(loaded_at) AS loaded_at
    FROM (SELECT * FROM loads UNION ALL SELECT name, sha256, updated_at FROM dataset_names) AS every_load
    WHERE name IN (SELECT name FROM dataset_names) AND sha256 IN (SELECT sha256 FROM datasets)
    GROUP BY name, sha256
)
INSERT INTO dataset_editions (name, sha256, replaced, loaded_at)
SELECT name, e.sha256, lag(e.sha256) OVER (PARTITION BY name ORDER BY e.sha256 = n.sha256, loaded_at), loaded_at
FROM editions e JOIN dataset_names n USING (name);
