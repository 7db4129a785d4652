-- More of the job ledger, which the runtime writes on behalf of every service.

ALTER TABLE jobs ADD progress bytea;  -- a Progress, as JSON
CREATE INDEX unfinished_jobs ON jobs (accepted_at) WHERE finished_at IS NULL;

-- How often a handler was begun on the message after the first time.
ALTER TABLE job_messages ADD attempts integer NOT NULL DEFAULT 0;

-- The job that a replay made.
ALTER TABLE dead_letters ADD replayed_at timestamptz, ADD replayed_as text;
