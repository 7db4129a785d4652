-- Each stage of each job ends with these, so they are one round trip and not six. They run with the caller's rights.

-- An outcome withdraws whatever else of the job is still pending, so no second outcome can follow.
CREATE FUNCTION finish_job(job text, ending text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE job_messages SET pending = false, payload = NULL WHERE job_id = job AND pending;
    UPDATE jobs SET status = ending, finished_at = now() WHERE job_id = job;
END $$;

-- Store the results of a message; false where it had been handled. `endings` has a job's status for each outcome.
CREATE FUNCTION complete_stage(
    job text, from_subject text, from_chunk integer, subjects text[], chunks integer[], payloads bytea[], endings text[]
) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    result record;
BEGIN
    PERFORM FROM jobs WHERE job_id = job FOR NO KEY UPDATE;
    UPDATE job_messages SET pending = false, payload = NULL
    WHERE job_id = job AND subject = from_subject AND chunk = from_chunk AND pending;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    FOR result IN SELECT * FROM unnest(subjects, chunks, payloads, endings) AS r (subject, chunk, payload, ending) LOOP
        IF result.ending IS NOT NULL THEN
            PERFORM finish_job(job, result.ending);
        END IF;
        INSERT INTO job_messages (job_id, subject, chunk, payload, is_outcome, source_subject, source_chunk)
        VALUES (job, result.subject, result.chunk, result.payload, result.ending IS NOT NULL, from_subject, from_chunk)
        ON CONFLICT (job_id, subject, chunk) DO NOTHING;
    END LOOP;
    RETURN true;
END $$;
