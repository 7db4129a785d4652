"""The job ledger: the record of what was accepted, what each stage produced, and how each job ended."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import msgspec
from psycopg.types.json import Jsonb

from groundline_contracts import subjects
from groundline_contracts.base import decode, encode, sha256
from groundline_contracts.errors import Failure, GroundlineError, InputError
from groundline_contracts.jobs import Command, Event, Job, JobFailed, Progress, Step
from groundline_runtime.ledger import statements as sql
from groundline_runtime.storage.database import Connection, Pool
from groundline_runtime.telemetry import metrics
from groundline_runtime.telemetry.logs import without_secrets

Outcome = TypeVar("Outcome", bound=Event)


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


class Key(NamedTuple):
    """Names one message of a job."""

    job_id: str
    subject: str
    chunk: int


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
            row = connection.execute(sql.ACCEPT, parameters).fetchone()
            if row is None:
                same = (
                    "SELECT pins FROM jobs WHERE job_id = %(job)s AND subject = %(subject)s AND command = %(payload)s"
                )
                row = connection.execute(same, parameters).fetchone()
        if row is None:
            message = f"Request id {command.request_id!r} was already used for a different request: choose a new id."
            raise InputError("request_id_reused", message)
        return Job(job_id=job_id, request_id=command.request_id, client=command.client, pins=row[0])

    def begin(self, key: Key, retry: bool = False) -> int | None:
        """Which attempt at the message this is, from 1; None where it has been handled."""
        with self.pool.connection() as connection:
            if retry:
                connection.execute(sql.RETRIED, key._asdict())
            row = connection.execute(sql.BEGIN, key._asdict()).fetchone()
        return None if row is None else int(row[0]) + 1

    def stored(self, key: Key) -> list[Message]:
        """What handling the message stored, to publish again."""
        with self.pool.connection() as connection:
            return _stored(connection, key)

    def retries(self, key: Key) -> int:
        with self.pool.connection() as connection:
            row = connection.execute(f"SELECT attempts FROM job_messages WHERE {sql.PENDING}", key._asdict()).fetchone()
        return int(row[0]) if row else 0

    def postpone(self, key: Key, seconds: float) -> None:
        """Keep the sweeper from a message that is in hand, or that the bus will deliver again in `seconds`."""
        with self.pool.connection() as connection:
            update = f"UPDATE job_messages SET sent_at = now() + make_interval(secs => %(seconds)s) WHERE {sql.PENDING}"
            connection.execute(update, key._asdict() | {"seconds": seconds})

    def complete(self, key: Key, results: Sequence[Message]) -> list[Message]:
        """Store a stage's results, and return what to publish: the first results stored win any race."""
        with self.pool.connection() as connection:
            return _complete(connection, key, results)

    def finish(self, key: Key, last_write: Callable[[Connection], Outcome]) -> Outcome:
        """Make a write and end the job with the outcome that it returns, in one transaction.

        So the write is made only by a job that ends well, and never after a cancellation. The stage then returns the
        outcome as usual, and the worker finds it stored.
        """
        with self.pool.connection() as connection, connection.transaction():
            connection.execute(sql.LOCK, [key.job_id])
            if not connection.execute(f"SELECT FROM job_messages WHERE {sql.PENDING}", key._asdict()).rowcount:
                raise GroundlineError("cancelled", "The job has already ended.")
            outcome = last_write(connection)
            _complete(connection, key, [Message.of(outcome)])
        return outcome

    def give_up(self, key: Key, job: Job, why: str, attempts: int) -> list[Message]:
        """Move a message to the dead letters and fail its job, unless another worker has handled it meanwhile."""
        mend = f"The job was given up. `groundline dead-letters show {job.job_id}` gives the cause."
        with self.pool.connection() as connection, connection.transaction():
            connection.execute(sql.LOCK, [key.job_id])
            buried = connection.execute(
                sql.BURY, key._asdict() | {"why": _storable(why), "attempts": attempts}
            ).rowcount
            results = _complete(connection, key, [failed(job, Failure(code="dead_letter", message=mend))])
        metrics.DEAD_LETTERS.labels(key.subject).inc(buried)
        return results

    def waiting_on(self, subject: str, payload: bytes, job_id: str) -> tuple[Key, Job] | None:
        """The pending message of a job that has exactly this payload."""
        with self.pool.connection() as connection:
            row = connection.execute(sql.WAITING_ON, [job_id, subject, payload]).fetchone()
        return (Key(job_id, subject, row[0]), Job(job_id=job_id, request_id=row[1], client=row[2])) if row else None

    def published(self, outcome: Message) -> None:
        with self.pool.connection() as connection:
            connection.execute(
                "UPDATE job_messages SET pending = false WHERE job_id = %s AND pending", [outcome.job_id]
            )

    def state(self, job_id: str) -> JobState | None:
        with self.pool.connection() as connection:
            row = connection.execute(sql.STATE, [job_id], binary=True).fetchone()
        if row is None:
            return None
        status, subject, payload, progress = row
        outcome = Message(job_id, subject, 0, payload) if subject else None
        return JobState(status, outcome, decode(progress, Progress) if progress else None)

    def report_progress(self, job_id: str, phase: str, done: int = 0, total: int | None = None) -> None:
        """Costs one small write. Raises where the job has ended, which is how a long handler learns of a cancellation."""
        progress = encode(Progress(phase=phase, done=done, total=total))
        with self.pool.connection() as connection:
            row = connection.execute(sql.PROGRESS, [progress, job_id]).fetchone()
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
            connection.execute("SELECT finish_job(%s, 'failed')", [job_id])
            connection.execute(sql.STORE_OUTCOME, outcome)
        return outcome

    def backlog(self) -> int:
        """How many jobs have no outcome yet."""
        with self.pool.connection() as connection:
            return int(connection.execute("SELECT count(*) FROM jobs WHERE finished_at IS NULL").fetchall()[0][0])

    def claim_stalled(self, subject: str, seconds: float, sources: Sequence[str] | None = None) -> list[Message]:
        """Up to 100 pending messages last sent over `seconds` ago. Each goes to one caller, and its clock restarts."""
        parameters = {"subject": subject, "seconds": seconds, "sources": None if sources is None else list(sources)}
        with self.pool.connection() as connection:
            return [Message(*row) for row in connection.execute(sql.STALLED, parameters, binary=True)]

    def reopen_outcomes(self, oldest: float, newest: float) -> None:
        """Have the outcomes that were published between so many seconds ago published again."""
        with self.pool.connection() as connection:
            connection.execute(sql.REOPEN, [oldest, newest])

    def bury(self, subject: str, payload: bytes, why: str, deliveries: int) -> None:
        """Keep a message that belongs to no job."""
        with self.pool.connection() as connection:
            insert = "INSERT INTO dead_letters (subject, payload, error, deliveries) VALUES (%s, %s, %s, %s)"
            connection.execute(insert, [subject, payload, _storable(why), deliveries])
        metrics.DEAD_LETTERS.labels(subject).inc()


def _storable(text: str) -> str:
    return without_secrets(text[:10_000]).replace("\0", "").encode(errors="replace").decode()


def _ending(result: Message) -> str | None:
    """The status that a stage's result ends its job with, if it ends it."""
    if not result.is_outcome:
        return None
    return "failed" if result.subject == subjects.JOB_FAILED else "done"


def _complete(connection: Connection, key: Key, results: Sequence[Message]) -> list[Message]:
    columns = [[r.subject for r in results], [r.chunk for r in results], [r.payload for r in results]]
    endings = [_ending(result) for result in results]
    first = connection.execute(sql.COMPLETE, [*key, *columns, endings]).fetchall()[0][0]
    return list(results) if first else _stored(connection, key)


def _stored(connection: Connection, key: Key) -> list[Message]:
    return [Message(*row) for row in connection.execute(sql.STORED, key._asdict(), binary=True)]
