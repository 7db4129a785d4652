"""The job ledger: the record of what was accepted, what each stage produced, and how each job ended."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from psycopg.types.json import Jsonb

from groundline_contracts import subjects
from groundline_contracts.base import decode, encode, sha256
from groundline_contracts.errors import Failure, GroundlineError, InputError
from groundline_contracts.jobs import Command, Event, Job, JobFailed, Progress, Step
from groundline_runtime.database import Connection, Pool


class Message(NamedTuple):
    job_id: str
    subject: str
    chunk: int
    payload: bytes

    @staticmethod
    def of(body: Step | Event) -> "Message":
        if isinstance(body, Step):
            return Message(body.job.job_id, body.subject, body.chunk, encode(body))
        return Message(body.job_id, body.subject, 0, encode(body))

    @property
    def is_outcome(self) -> bool:
        return self.subject in subjects.OUTCOMES


class JobState(NamedTuple):
    status: str
    outcome: Message | None
    progress: Progress | None = None


def job_id_of(command: Command) -> str:
    """Drawn from the client and request ids, so that a repeated request finds its job."""
    return sha256(encode([command.client, command.request_id]))[:32]


def failed(job: Job, failure: Failure) -> Message:
    brief = msgspec.structs.replace(failure, message=failure.message[:10_000])
    return Message.of(JobFailed(job_id=job.job_id, request_id=job.request_id, client=job.client, error=brief))


class Ledger:
    def __init__(self, pool: Pool) -> None:
        self.pool = pool

    def accept(self, command: Command) -> Job:
        """Put a command on record and pin its datasets. Repeating it is harmless; reusing its id is refused."""
        job_id, payload = job_id_of(command), encode(command)
        parameters = {
            "job": job_id,
            "client": command.client,
            "request": command.request_id,
            "subject": command.subject,
            "payload": payload,
            "pins": None if command.pins is None else Jsonb(command.pins),
            "names": list(command.dataset_names()),
        }
        with self.pool.connection() as connection:
            row = connection.execute(_ACCEPT, parameters).fetchone()
            if row is None:
                same = (
                    "SELECT pins FROM jobs WHERE job_id = %(job)s AND subject = %(subject)s AND command = %(payload)s"
                )
                row = connection.execute(same, parameters).fetchone()
        if row is None:
            message = f"Request id {command.request_id!r} was already used for a different request: choose a new id."
            raise InputError("request_id_reused", message)
        return Job(job_id=job_id, request_id=command.request_id, client=command.client, pins=row[0])

    def begin(self, job_id: str, subject: str, chunk: int) -> list[Message] | None:
        """None where the message is still to be handled; else what handling it stored, to publish again."""
        with self.pool.connection() as connection:
            if connection.execute(_BEGIN, {"job": job_id, "subject": subject, "chunk": chunk}).fetchone():
                return None
            return _stored(connection, job_id, subject, chunk)

    def complete(self, job_id: str, subject: str, chunk: int, results: Sequence[Message]) -> list[Message]:
        """Store a stage's results, and return what to publish: the first results stored win any race."""
        with self.pool.connection() as connection, connection.transaction():
            connection.execute("SELECT FROM jobs WHERE job_id = %s FOR NO KEY UPDATE", [job_id])
            if not connection.execute(_HANDLED, [job_id, subject, chunk]).rowcount:
                return _stored(connection, job_id, subject, chunk)
            for result in results:
                if result.is_outcome:
                    _finish(connection, result)
                connection.execute(_STORE, [*result, result.is_outcome, subject, chunk])
        return list(results)

    def published(self, outcome: Message) -> None:
        with self.pool.connection() as connection:
            connection.execute(
                "UPDATE job_messages SET pending = false WHERE job_id = %s AND pending", [outcome.job_id]
            )

    def state(self, job_id: str) -> JobState | None:
        with self.pool.connection() as connection:
            row = connection.execute(_STATE, [job_id], binary=True).fetchone()
        if row is None:
            return None
        status, subject, payload, progress = row
        outcome = Message(job_id, subject, 0, payload) if subject else None
        return JobState(status, outcome, decode(progress, Progress) if progress else None)

    def report_progress(self, job_id: str, phase: str, done: int = 0, total: int | None = None) -> None:
        """Costs one small write. Raises where the job has ended, which is how a long handler learns of a cancellation."""
        progress = encode(Progress(phase=phase, done=done, total=total))
        with self.pool.connection() as connection:
            row = connection.execute(_PROGRESS, [progress, job_id]).fetchone()
        if row and row[0]:
            raise GroundlineError("cancelled", "The job has already ended.")

    def cancel(self, job_id: str) -> Message | None:
        """End a job as failed, with the code `cancelled`. Returns the outcome to publish; None where it had ended."""
        with self.pool.connection() as connection, connection.transaction():
            query = "SELECT request_id, client, finished_at FROM jobs WHERE job_id = %s FOR NO KEY UPDATE"
            if not (row := connection.execute(query, [job_id]).fetchone()):
                raise InputError("unknown_job", f"There is no job {job_id!r}.")
            if row[2]:
                return None
            job = Job(job_id=job_id, request_id=row[0], client=row[1])
            outcome = failed(job, Failure(code="cancelled", message="The job was cancelled."))
            _finish(connection, outcome)
            connection.execute(_STORE, [*outcome, True, None, None])
        return outcome

    def backlog(self) -> int:
        """How many jobs have no outcome yet."""
        with self.pool.connection() as connection:
            return int(connection.execute("SELECT count(*) FROM jobs WHERE finished_at IS NULL").fetchall()[0][0])

    def claim_stalled(self, subject: str, seconds: float, limit: int = 100) -> list[Message]:
        """Pending messages last sent over `seconds` ago. Each is given to one caller, and its clock restarts."""
        with self.pool.connection() as connection:
            return [Message(*row) for row in connection.execute(_STALLED, [subject, seconds, limit], binary=True)]

    def bury(self, job_id: str | None, subject: str, payload: bytes, error: str, deliveries: int) -> None:
        with self.pool.connection() as connection:
            connection.execute(
                "INSERT INTO dead_letters (job_id, subject, payload, error, deliveries) VALUES (%s, %s, %s, %s, %s)",
                [job_id, subject, payload, error.replace("\0", ""), deliveries],
            )


def _finish(connection: Connection, outcome: Message) -> None:
    status = "failed" if outcome.subject == subjects.JOB_FAILED else "done"
    connection.execute(_FINISH, {"job": outcome.job_id, "status": status})


def _stored(connection: Connection, job_id: str, subject: str, chunk: int) -> list[Message]:
    parameters = {"job": job_id, "subject": subject, "chunk": chunk}
    return [Message(*row) for row in connection.execute(_STORED, parameters, binary=True)]


_ACCEPT = """
WITH job AS (
    INSERT INTO jobs (job_id, client, request_id, subject, command, pins)
    VALUES (%(job)s, %(client)s, %(request)s, %(subject)s, %(payload)s, coalesce(
        %(pins)s, (SELECT jsonb_object_agg(name, sha256) FROM dataset_names WHERE name = ANY(%(names)s)), '{}'))
    ON CONFLICT DO NOTHING RETURNING job_id, pins
), message AS (
    INSERT INTO job_messages (job_id, subject, chunk, payload) SELECT job_id, %(subject)s, 0, %(payload)s FROM job
)
SELECT pins FROM job"""

_BEGIN = """
WITH started AS (UPDATE jobs SET status = 'running' WHERE job_id = %(job)s AND status = 'queued')
SELECT 1 FROM job_messages WHERE job_id = %(job)s AND subject = %(subject)s AND chunk = %(chunk)s AND pending"""

_HANDLED = """
UPDATE job_messages SET pending = false, payload = NULL WHERE job_id = %s AND subject = %s AND chunk = %s AND pending"""

_STORE = """
INSERT INTO job_messages (job_id, subject, chunk, payload, is_outcome, source_subject, source_chunk)
VALUES (%s, %s, %s, %b, %s, %s, %s) ON CONFLICT (job_id, subject, chunk) DO NOTHING"""

# An outcome withdraws whatever else of the job is still pending, so no second outcome can follow.
_FINISH = """
WITH withdrawn AS (UPDATE job_messages SET pending = false, payload = NULL WHERE job_id = %(job)s AND pending)
UPDATE jobs SET status = %(status)s, finished_at = now() WHERE job_id = %(job)s"""

# A repeated command is answered with the job's outcome, whichever stage produced that.
_STORED = """
SELECT job_id, m.subject, chunk, payload FROM job_messages m JOIN jobs j USING (job_id)
WHERE job_id = %(job)s AND payload IS NOT NULL
  AND ((source_subject = %(subject)s AND source_chunk = %(chunk)s) OR (is_outcome AND j.subject = %(subject)s))"""

_STATE = """
SELECT status, m.subject, payload, progress
FROM jobs j LEFT JOIN job_messages m ON m.job_id = j.job_id AND is_outcome
WHERE j.job_id = %s"""

_PROGRESS = "UPDATE jobs SET progress = %s WHERE job_id = %s RETURNING finished_at"

_STALLED = """
UPDATE job_messages SET sent_at = now() WHERE (job_id, subject, chunk) IN (
    SELECT job_id, subject, chunk FROM job_messages
    WHERE pending AND subject = %s AND sent_at < now() - make_interval(secs => %s)
    ORDER BY sent_at LIMIT %s FOR UPDATE SKIP LOCKED
) RETURNING job_id, subject, chunk, payload"""
