-- The gateway lists the newest reports.

CREATE INDEX reports_by_age ON reports (published_at, sha256);
