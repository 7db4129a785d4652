-- What the gateway reads often: the size of the backlog, and the newest reports.

CREATE INDEX jobs_in_backlog ON jobs (job_id) WHERE status IN ('queued', 'running');
CREATE INDEX reports_by_age ON reports (published_at, sha256);
