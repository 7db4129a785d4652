"""The statements of the job ledger."""

PENDING = "job_id = %(job_id)s AND subject = %(subject)s AND chunk = %(chunk)s AND pending"

# Every writer locks the job before its messages, so that none deadlocks with another.
LOCK = "SELECT FROM jobs WHERE job_id = %s FOR NO KEY UPDATE"

# A name such as "rents/*" pins every dataset of its kind.
ACCEPT = """
WITH job AS (
    INSERT INTO jobs (job_id, client, request_id, subject, command, pins)
    VALUES (%(job)s, %(client)s, %(request)s, %(subject)s, %(payload)s, coalesce(
        %(pins)s,
        (SELECT jsonb_object_agg(name, sha256) FROM dataset_names
            WHERE name = ANY(%(names)s) OR split_part(name, '/', 1) || '/*' = ANY(%(names)s)),
        '{}'))
    ON CONFLICT DO NOTHING RETURNING job_id, pins
), message AS (
    INSERT INTO job_messages (job_id, subject, chunk, payload) SELECT job_id, %(subject)s, 0, %(payload)s FROM job
)
SELECT pins FROM job"""

BEGIN = f"""
WITH started AS (UPDATE jobs SET status = 'running' WHERE job_id = %(job_id)s AND status = 'queued')
SELECT attempts FROM job_messages WHERE {PENDING}"""

RETRIED = f"UPDATE job_messages SET attempts = attempts + 1, sent_at = now() WHERE {PENDING}"

COMPLETE = "SELECT complete_stage(%s, %s, %s::integer, %s::text[], %s::integer[], %b::bytea[], %s::text[])"

BURY = f"""
INSERT INTO dead_letters (job_id, subject, payload, error, deliveries)
SELECT job_id, subject, payload, %(why)s, %(attempts)s FROM job_messages WHERE {PENDING}"""

WAITING_ON = """
SELECT chunk, request_id, client FROM job_messages m JOIN jobs USING (job_id)
WHERE job_id = %s AND m.subject = %s AND pending AND payload = %s"""

STORE_OUTCOME = """
INSERT INTO job_messages (job_id, subject, chunk, payload, is_outcome) VALUES (%s, %s, %s, %b, true)
ON CONFLICT (job_id, subject, chunk) DO NOTHING"""

# A repeated command is answered with the job's outcome, whichever stage produced that.
STORED = """
SELECT job_id, m.subject, chunk, payload FROM job_messages m JOIN jobs j USING (job_id)
WHERE job_id = %(job_id)s AND payload IS NOT NULL
  AND ((source_subject = %(subject)s AND source_chunk = %(chunk)s) OR (is_outcome AND j.subject = %(subject)s))"""

STATE = """
SELECT status, m.subject, payload, progress
FROM jobs j LEFT JOIN job_messages m ON m.job_id = j.job_id AND is_outcome
WHERE j.job_id = %s"""

PROGRESS = "UPDATE jobs SET progress = %s WHERE job_id = %s RETURNING finished_at"

STALLED = """
UPDATE job_messages SET sent_at = now() WHERE (job_id, subject, chunk) IN (
    SELECT job_id, subject, chunk FROM job_messages
    WHERE pending AND subject = %(subject)s AND sent_at < now() - make_interval(secs => %(seconds)s)
      AND (%(sources)s::text[] IS NULL OR source_subject = ANY(%(sources)s))
    ORDER BY sent_at LIMIT 100 FOR UPDATE SKIP LOCKED
) RETURNING job_id, subject, chunk, payload"""

REOPEN = """
UPDATE job_messages SET pending = true WHERE (job_id, subject, chunk) IN (
    SELECT job_id, subject, chunk FROM job_messages WHERE is_outcome AND NOT pending
      AND sent_at BETWEEN now() - make_interval(secs => %s) AND now() - make_interval(secs => %s)
    FOR UPDATE SKIP LOCKED
)"""
