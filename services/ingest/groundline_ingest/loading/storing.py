"""Store a dataset under its hash. No name points at it until its job ends well."""

from collections.abc import Callable

from groundline_contracts.base import encode
from groundline_contracts.datasets import Dataset
from groundline_runtime.storage.database import Connection, Pool

_INSERT = """
INSERT INTO datasets (sha256, kind, description, content, row_count) VALUES (%s, %s, %s, %s, %s)
ON CONFLICT (sha256) DO NOTHING RETURNING id"""


def store(
    pool: Pool, dataset: Dataset, content: bytes, rows: int, write_rows: Callable[[Connection, int], None] | None = None
) -> None:
    """`write_rows` is given the new `dataset_id`. It is not called where the same content is already stored."""
    with pool.connection() as connection, connection.transaction():
        row = connection.execute(_INSERT, [dataset.sha256, dataset.kind, encode(dataset), content, rows]).fetchone()
        if row and write_rows:
            write_rows(connection, row[0])
