"""One removal: its rows go in one transaction, and then its files. To say what would go, it is rolled back."""

import re
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from psycopg import sql
from psycopg.errors import DeadlockDetected, ForeignKeyViolation, LockNotAvailable

from groundline_contracts import subjects
from groundline_contracts.errors import GroundlineError
from groundline_contracts.removal import NamedReport, Removal, RemovedDataset
from groundline_runtime.storage import discarding
from groundline_runtime.storage.database import Connection, Pool
from groundline_runtime.stores import Stores

# A removal holds it alone. Backups and restores share it, since they need the objects that their rows name.
_FORGETTING_LOCK = 0x67726E66
# While a removal waits for the ledger, every job waits behind the removal.
_LOCK_WAIT = "500ms"
_ATTEMPTS = 20

# Each job, with the hash of the report or dataset that it made. A job is in hand until its outcome has been published.
JOBS = """(
    SELECT j.*,
        substring(encode(outcome.payload, 'escape') FROM '"sha256":"([0-9a-f]{64})"') AS made,
        j.finished_at IS NULL OR coalesce(outcome.pending, false) AS in_hand,
        ARRAY(SELECT value FROM jsonb_each_text(j.pins)) AS reads
    FROM jobs j LEFT JOIN job_messages outcome ON outcome.job_id = j.job_id AND is_outcome
) AS jobs"""

_TABLES_OF_ROWS = """
SELECT attrelid::regclass::text FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
WHERE attname = 'dataset_id' AND relkind = 'r' AND relnamespace = current_schema()::regnamespace AND relname <> 'screens'"""

_NAMELESS = f"""
SELECT sha256 FROM datasets WHERE NOT EXISTS (SELECT FROM jobs WHERE subject = %s AND finished_at IS NULL)
EXCEPT SELECT sha256 FROM dataset_editions
EXCEPT SELECT sha256 FROM dataset_names
EXCEPT SELECT made FROM {JOBS}
EXCEPT SELECT unnest(reads) FROM {JOBS}
ORDER BY 1"""


class Overtaken(Exception):
    """Other work has changed what was to be removed, so the removal starts again."""


class Erasure:
    """Deletes rows, and keeps account of them and of the files that they named."""

    def __init__(self, connection: Connection, confirmed: bool) -> None:
        self.connection, self.confirmed = connection, confirmed
        self.now: datetime = self.column("SELECT now()")[0]
        self.datasets: list[RemovedDataset] = []
        self.reports: list[NamedReport] = []
        self.not_recomputable: list[NamedReport] = []
        self.screens = self.conversations = self.jobs = 0
        self.files_last_used: dict[str, datetime] = {}

    def rows(self, query: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self.connection.execute(query, parameters or None).fetchall()

    def column(self, query: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(query, *parameters)]

    def hold_ledger(self) -> None:
        """From here to the commit no job is accepted or ends, so what the jobs need cannot change."""
        self.connection.execute("LOCK jobs IN SHARE ROW EXCLUSIVE MODE")

    def hold_reports(self) -> None:
        """From here to the commit no report is published, ticked or put in a project."""
        self.connection.execute("LOCK reports IN EXCLUSIVE MODE")

    def nameless_datasets(self) -> list[str]:
        """What loads stored before they were cancelled. A running load has not named its own yet, so then none."""
        return self.column(_NAMELESS, subjects.CMD_INGEST)

    def release_files(self, digests: Sequence[str], last_used: datetime) -> None:
        for digest in digests:
            self.files_last_used[digest] = max(last_used, self.files_last_used.get(digest, last_used))

    def remove_dataset_rows(self, digests: Sequence[str]) -> None:
        """The slow part, to be done before the ledger is held. Nobody misses the rows until the commit."""
        ids = self.column("SELECT id FROM datasets WHERE sha256 = ANY(%s)", digests)
        self._remove_screens("dataset_id = ANY(%s)", ids)
        for table in self.column(_TABLES_OF_ROWS) if self.confirmed else ():
            self.connection.execute(
                sql.SQL("DELETE FROM {} WHERE dataset_id = ANY(%s)").format(sql.Identifier(table)), [ids]
            )

    def remove_datasets(self, digests: Sequence[str]) -> None:
        self.connection.execute("DELETE FROM gate_results WHERE dataset_sha256 = ANY(%s)", [digests])
        delete = "DELETE FROM datasets WHERE sha256 = ANY(%s) RETURNING kind, sha256, row_count, content"
        for kind, digest, rows, content in self.rows(delete, digests):
            self.datasets.append(RemovedDataset(kind=kind, sha256=digest, rows=rows))
            self.release_files(_hashes_in(content), self.now)
        self.remove_jobs(self.column(f"SELECT job_id FROM {JOBS} WHERE made = ANY(%s) AND NOT in_hand", digests))

    def remove_report_rows(self, digests: Sequence[str]) -> None:
        """The slow part, as for a dataset."""
        self._remove_screens("report = ANY(%s)", digests)

    def remove_reports(self, digests: Sequence[str]) -> None:
        self.release_files(self.column("SELECT sha256 FROM report_artifacts WHERE report = ANY(%s)", digests), self.now)
        removed = self.rows("DELETE FROM reports WHERE sha256 = ANY(%s) RETURNING sha256, title", digests)
        self.reports += [NamedReport(sha256=digest, title=title) for digest, title in removed]
        self.remove_jobs(self.column(f"SELECT job_id FROM {JOBS} WHERE made = ANY(%s) AND NOT in_hand", digests))

    def remove_jobs(self, job_ids: Sequence[str]) -> None:
        """A job's command may hold a user's file, or name one that was uploaded before the job was accepted."""
        self._remove_screens("job_id = ANY(%s)", job_ids)
        self.connection.execute("DELETE FROM dead_letters WHERE job_id = ANY(%s)", [job_ids])
        delete = "DELETE FROM jobs WHERE job_id = ANY(%s) RETURNING command, accepted_at"
        for command, accepted_at in self.rows(delete, job_ids):
            self.jobs += 1
            self.release_files(_hashes_in(command), accepted_at)

    def _remove_screens(self, condition: str, values: Sequence[object]) -> None:
        finished = f"SELECT id FROM screens JOIN jobs USING (job_id) WHERE jobs.finished_at IS NOT NULL AND {condition}"
        ids = self.column(finished, values)
        self.release_files(self.column("SELECT sha256 FROM screen_chunks WHERE screen_id = ANY(%s)", ids), self.now)
        if self.confirmed:
            self.connection.execute("DELETE FROM screen_rows WHERE screen_id = ANY(%s)", [ids])
        self.screens += self.connection.execute("DELETE FROM screens WHERE id = ANY(%s)", [ids]).rowcount


def _hashes_in(document: bytes) -> list[str]:
    return [digest.decode() for digest in re.findall(rb'"([0-9a-f]{64})"', document)]


def erase(stores: Stores, confirmed: bool, remove: Callable[[Erasure], None]) -> Removal:
    """`remove` is run afresh where it collides with other work."""
    with stores.pool.connection() as lock_holder, lock_holder.transaction():
        if confirmed:
            _hold_against_backups(lock_holder)
        erasure, discarded = _remove_rows(stores, confirmed, remove)
        sizes = [size for digest, size in stores.objects.sizes() if digest in discarded] if discarded else []
        waiting = discarding.delete_discarded(stores.pool, stores.objects) if confirmed else 0
    for report in erasure.reports if confirmed else ():
        # Where a command leaves its copy of a report that was given no folder.
        shutil.rmtree(stores.settings.home / "reports" / report.sha256[:16], ignore_errors=True)
    return Removal(
        done=confirmed,
        datasets=tuple(erasure.datasets),
        reports=tuple(erasure.reports),
        not_recomputable=tuple(erasure.not_recomputable),
        screens=erasure.screens,
        conversations=erasure.conversations,
        jobs=erasure.jobs,
        files=len(sizes),
        file_bytes=sum(sizes),
        files_waiting=waiting,
    )


@contextmanager
def no_removals(pool: Pool) -> Iterator[None]:
    with pool.connection() as connection, connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock_shared(%s)", [_FORGETTING_LOCK])
        yield


def _hold_against_backups(connection: Connection) -> None:
    connection.execute("SET LOCAL lock_timeout = '30s'")
    try:
        connection.execute("SELECT pg_advisory_xact_lock(%s)", [_FORGETTING_LOCK])
    except LockNotAvailable:
        message = "A backup, a restore or another removal is running. Nothing was removed: try again when it has ended."
        raise GroundlineError("busy", message) from None


def _remove_rows(stores: Stores, confirmed: bool, remove: Callable[[Erasure], None]) -> tuple[Erasure, set[str]]:
    for _ in range(_ATTEMPTS):
        try:
            with stores.pool.connection() as connection, connection.transaction(force_rollback=not confirmed):
                connection.execute("SELECT set_config('lock_timeout', %s, true)", [_LOCK_WAIT])
                remove(erasure := Erasure(connection, confirmed))
                discarding.discard(connection, erasure.files_last_used)
                return erasure, discarding.discarded(connection)
        except (DeadlockDetected, ForeignKeyViolation, LockNotAvailable, Overtaken):
            time.sleep(0.25)
    raise GroundlineError("busy", "Other work kept using the same records. Nothing was removed: try again.")
