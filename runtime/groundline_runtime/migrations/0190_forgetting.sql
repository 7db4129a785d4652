-- When each object was last stored, and whether it is to be deleted. The runtime writes it on behalf of every service.
-- An object with no row here was stored before this table, or by a restore.

CREATE TABLE object_writes (
    sha256     text PRIMARY KEY,
    written_at timestamptz NOT NULL,
    discarded  boolean NOT NULL DEFAULT false
);
CREATE INDEX discarded_objects ON object_writes (sha256) WHERE discarded;

-- When a job last made the same report again. Retention counts from then.
ALTER TABLE reports ADD republished_at timestamptz;

ALTER TABLE report_artifacts
    DROP CONSTRAINT report_artifacts_report_fkey, ADD FOREIGN KEY (report) REFERENCES reports ON DELETE CASCADE;
ALTER TABLE checklist_ticks
    DROP CONSTRAINT checklist_ticks_report_fkey, ADD FOREIGN KEY (report) REFERENCES reports ON DELETE CASCADE;
