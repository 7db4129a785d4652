"""The join of a screen's chunks: each one's rows are put on record once, however often it is delivered."""

import pyarrow as pa
from psycopg import sql

from groundline_contracts.screen import ScreenStep
from groundline_report.screens.binary_copy import binary_copy
from groundline_runtime.storage.database import Pool
from groundline_runtime.storage.screen_tables import Table

_OPEN = "INSERT INTO screens (job_id, dataset_id, plain, columns) VALUES (%s, %s, %s, %s) ON CONFLICT DO NOTHING"
_ID = "SELECT id FROM screens WHERE job_id = %s"
_CHUNK = "INSERT INTO screen_chunks (screen_id, chunk, parcels, sha256) VALUES (%s, %s, %s, %s) ON CONFLICT DO NOTHING"
# Screens that failed or were cancelled, and finished ones whose rows a later screen with the same report repeats.
_DISCARD = """
WITH gone AS (
    DELETE FROM screens s USING jobs j
    WHERE j.job_id = s.job_id AND (j.status = 'failed' OR (j.status = 'done' AND EXISTS (
        SELECT FROM screens later JOIN jobs k USING (job_id)
        WHERE later.report = s.report AND later.id > s.id AND k.status <> 'failed')))
    RETURNING s.id
)
DELETE FROM screen_rows WHERE screen_id = ANY (ARRAY(SELECT id FROM gone))"""


def open_screen(pool: Pool, step: ScreenStep, dataset_id: int) -> int:
    request, job_id = step.request, step.job.job_id
    with pool.connection() as connection:
        if not (found := connection.execute(_ID, [job_id]).fetchall()):
            connection.execute(
                _OPEN,
                [job_id, dataset_id, not (request.plan or request.reform or request.assemblages), request.columns],
            )
            found = connection.execute(_ID, [job_id]).fetchall()
    return int(found[0][0])


def record_chunk(pool: Pool, screen_id: int, step: ScreenStep, sha256: str, rows: Table) -> tuple[int, int]:
    """How many chunks and parcels are now on record. Each writer counts after it commits, so the last sees them all."""
    start = step.chunk * step.request.chunk_size
    rows = rows.append_column("screen_id", pa.repeat(pa.scalar(screen_id, pa.int32()), len(rows)))
    rows = rows.append_column("position", pa.array(range(start, start + len(rows)), pa.int32()))
    names = sql.SQL(", ").join(map(sql.Identifier, rows.column_names))
    with pool.connection() as connection:
        with connection.transaction():
            if connection.execute(_CHUNK, [screen_id, step.chunk, len(rows), sha256]).rowcount:
                with connection.cursor().copy(sql.SQL("COPY screen_rows ({}) FROM STDIN BINARY").format(names)) as copy:
                    copy.write(binary_copy(rows))
        count = "SELECT count(*), coalesce(sum(parcels), 0) FROM screen_chunks WHERE screen_id = %s"
        ((chunks, parcels),) = connection.execute(count, [screen_id])
    return chunks, parcels


def chunk_hashes(pool: Pool, screen_id: int) -> list[str]:
    with pool.connection() as connection:
        query = "SELECT sha256 FROM screen_chunks WHERE screen_id = %s ORDER BY chunk"
        return [sha256 for (sha256,) in connection.execute(query, [screen_id])]


def close_screen(pool: Pool, screen_id: int, report: str) -> None:
    with pool.connection() as connection:
        connection.execute("UPDATE screens SET report = %s, finished_at = now() WHERE id = %s", [report, screen_id])


def discard_spare_rows(pool: Pool) -> None:
    with pool.connection() as connection:
        connection.execute(_DISCARD)
