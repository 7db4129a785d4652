-- The job ledger. The runtime writes it on behalf of every service.

CREATE TABLE jobs (
    job_id      text PRIMARY KEY,
    client      text,
    request_id  text NOT NULL,
    subject     text NOT NULL,
    command     bytea NOT NULL,
    pins        jsonb NOT NULL,
    status      text NOT NULL DEFAULT 'queued' CHECK (status IN ('queued', 'running', 'done', 'failed')),
    accepted_at timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz
);

-- Every message of a job, stored before it is published. A stage's result is the messages that name its input as
-- their source. `pending` means not yet handled or, for an outcome, not yet published.
CREATE TABLE job_messages (
    job_id         text NOT NULL REFERENCES jobs ON DELETE CASCADE,
    subject        text NOT NULL,
    chunk          integer NOT NULL,
    source_subject text,
    source_chunk   integer,
    payload        bytea,
    is_outcome     boolean NOT NULL DEFAULT false,
    pending        boolean NOT NULL DEFAULT true,
    sent_at        timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (job_id, subject, chunk)
);
-- A step's payload lives for milliseconds, so compressing it is wasted work.
ALTER TABLE job_messages ALTER payload SET STORAGE EXTERNAL;
CREATE UNIQUE INDEX one_outcome_a_job ON job_messages (job_id) WHERE is_outcome;
CREATE INDEX pending_messages ON job_messages (subject, sent_at) WHERE pending;

CREATE TABLE dead_letters (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    job_id     text,
    subject    text NOT NULL,
    payload    bytea NOT NULL,
    error      text NOT NULL,
    deliveries integer NOT NULL,
    at         timestamptz NOT NULL DEFAULT now()
);
