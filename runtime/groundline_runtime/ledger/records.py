"""What an operator reads in the ledger: jobs, what they wait on, and dead letters."""

from datetime import datetime
from typing import Any

import msgspec
from psycopg.rows import kwargs_row

from groundline_contracts.errors import InputError
from groundline_runtime.storage.database import Pool

STATUSES = ("queued", "running", "done", "failed")


class JobRecord(msgspec.Struct, kw_only=True):
    job_id: str
    request_id: str
    client: str | None
    subject: str
    status: str
    accepted_at: datetime
    finished_at: datetime | None


class Waiting(msgspec.Struct, kw_only=True):
    subject: str
    messages: int
    oldest_job_seconds: float


class DeadLetter(msgspec.Struct, kw_only=True):
    id: int
    job_id: str | None
    subject: str
    error: str
    deliveries: int
    at: datetime
    replayed_at: datetime | None
    replayed_as: str | None


def _rows(pool: Pool, kind: Any, query: str, *parameters: object) -> list[Any]:
    with pool.connection() as connection, connection.cursor(row_factory=kwargs_row(kind)) as cursor:
        return cursor.execute(query, parameters).fetchall()


_JOBS = f"SELECT {', '.join(JobRecord.__struct_fields__)} FROM jobs"
_LETTERS = f"SELECT {', '.join(DeadLetter.__struct_fields__)} FROM dead_letters"


def newest_jobs(pool: Pool, statuses: tuple[str, ...], limit: int) -> list[JobRecord]:
    return _rows(
        pool, JobRecord, f"{_JOBS} WHERE status = ANY(%s) ORDER BY accepted_at DESC LIMIT %s", [*statuses], limit
    )


def find_job(pool: Pool, id: str) -> JobRecord:
    """By its id, or by enough of the start of it."""
    query = f"{_JOBS} WHERE starts_with(job_id, %s) LIMIT 2"
    found: list[JobRecord] = _rows(pool, JobRecord, query, id.lower()) if id.isalnum() and id.isascii() else []
    if len(found) != 1:
        what = "More than one job begins" if found else "There is no job"
        raise InputError("unknown_job", f"{what} {id!r}. `groundline job list` gives the ids.")
    return found[0]


def command_of(pool: Pool, job_id: str) -> tuple[bytes, dict[str, str]]:
    """A job's command, and the dataset hashes that it pinned."""
    with pool.connection() as connection:
        command, pins = connection.execute("SELECT command, pins FROM jobs WHERE job_id = %s", [job_id]).fetchall()[0]
    return command, pins


def job_counts(pool: Pool) -> dict[str, int]:
    with pool.connection() as connection:
        return dict.fromkeys(STATUSES, 0) | dict(
            connection.execute("SELECT status, count(*) FROM jobs GROUP BY 1").fetchall()
        )


def waiting(pool: Pool, job_id: str | None = None) -> list[Waiting]:
    """The messages that are still to be handled or published, by subject."""
    query = """
        SELECT m.subject, count(*) AS messages, extract(epoch FROM now() - min(accepted_at))::float AS oldest_job_seconds
        FROM job_messages m JOIN jobs USING (job_id) WHERE pending AND job_id = coalesce(%s, job_id) GROUP BY 1 ORDER BY 1"""
    return _rows(pool, Waiting, query, job_id)


def dead_letters(pool: Pool, replayed: bool = False, limit: int | None = None) -> list[DeadLetter]:
    """Newest first. Those that have been replayed are left out unless asked for."""
    return _rows(
        pool, DeadLetter, f"{_LETTERS} WHERE %s OR replayed_at IS NULL ORDER BY id DESC LIMIT %s", replayed, limit
    )


def count_dead_letters(pool: Pool) -> int:
    with pool.connection() as connection:
        return int(connection.execute("SELECT count(*) FROM dead_letters WHERE replayed_at IS NULL").fetchall()[0][0])


def find_dead_letter(pool: Pool, id: str) -> tuple[DeadLetter, bytes]:
    """A letter and its payload, by its own number or its job's id."""
    query = f"{_LETTERS} WHERE %s IN (id::text, job_id) LIMIT 1"
    could_be_an_id = id.isalnum() and id.isascii()
    found = _rows(pool, DeadLetter, query, id) if could_be_an_id else []
    if not found:
        raise InputError(
            "unknown_dead_letter", f"There is no dead letter {id!r}. `groundline dead-letters list` gives them."
        )
    with pool.connection() as connection:
        query = "SELECT payload FROM dead_letters WHERE id = %s"
        return found[0], connection.execute(query, [found[0].id], binary=True).fetchall()[0][0]


def mark_replayed(pool: Pool, letter: DeadLetter, job_id: str | None) -> None:
    with pool.connection() as connection:
        connection.execute(
            "UPDATE dead_letters SET replayed_at = now(), replayed_as = %s WHERE id = %s", [job_id, letter.id]
        )
