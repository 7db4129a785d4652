"""Reading the immutable datasets. Only the ingest service writes them."""

from functools import lru_cache
from typing import Any, NamedTuple

from groundline_contracts.base import decode
from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.jobs import Job
from groundline_runtime.storage.database import Pool


class StoredDataset(NamedTuple):
    # The `dataset_id` of its rows. It differs between homes, so it never enters a report.
    id: int
    dataset: Dataset
    content: bytes
    rows: int


class Datasets:
    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._by_id = lru_cache(maxsize=64)(self._read)

    def names(self) -> dict[str, str]:
        """The newest hash of each "kind/name"."""
        with self.pool.connection() as connection:
            return dict(connection.execute("SELECT name, sha256 FROM dataset_names ORDER BY name").fetchall())

    def holds(self, digest: str) -> bool:
        with self.pool.connection() as connection:
            return bool(connection.execute("SELECT FROM datasets WHERE sha256 = %s", [digest]).rowcount)

    def newest(self, name: str) -> StoredDataset:
        with self.pool.connection() as connection:
            row = connection.execute("SELECT sha256 FROM dataset_names WHERE name = %s", [name]).fetchone()
        if row is None:
            raise self._unknown(name)
        return self.by_hash(row[0])

    def pinned(self, job: Job, name: str) -> StoredDataset:
        if name not in job.pins:
            raise self._unknown(name)
        stored = self.by_hash(job.pins[name])
        if stored.dataset.kind != name.partition("/")[0]:
            raise InputError("unknown_dataset", f"The hash pinned for {name} is a {stored.dataset.kind} dataset.")
        return stored

    def by_hash(self, digest: str) -> StoredDataset:
        """The id is read each time, since a dataset that is removed and loaded again has a new one."""
        return self._by_id(self._row("id", digest)[0], digest)

    def _read(self, id: int, digest: str) -> StoredDataset:
        description, content, rows = self._row("description, content, row_count", digest)
        return StoredDataset(id, decode(description, Dataset), content, rows)

    def _row(self, columns: str, digest: str) -> tuple[Any, ...]:
        with self.pool.connection() as connection:
            row = connection.execute(f"SELECT {columns} FROM datasets WHERE sha256 = %s", [digest]).fetchone()
        if row is None:
            raise InputError("unknown_dataset", f"No dataset has the hash {digest}: ingest the same files first.")
        return row

    def _unknown(self, name: str) -> InputError:
        kind, _, short = name.partition("/")
        known = [other.partition("/")[2] for other in self.names() if other.startswith(f"{kind}/")]
        if short in known:
            cause = "it was loaded after the request was accepted, or the request's `pins` leave it out"
            return InputError(f"unknown_{kind}", f"This job cannot read {short!r}: {cause}. Send a new request.")
        hint = did_you_mean(short, known) or (f" Loaded: {', '.join(known[:10])}." if known else "")
        message = f"No {kind} dataset is named {short!r}.{hint} Load one with `groundline ingest`."
        return InputError(f"unknown_{kind}", message)
