"""Store a dataset whose whole content is one contract of columns, as sales and rents are."""

import zlib
from datetime import date

from groundline_contracts.base import Contract, encode, sha256
from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import InputError
from groundline_ingest.loading.source import Source
from groundline_ingest.loading.storing import store
from groundline_runtime.stores import Stores


def store_columns(source: Source, stores: Stores, kind: str, columns: Contract, rows: int) -> str:
    """Returns the hash, which is of the columns and what the user said of them, and not of the file's spelling."""
    options = source.options
    credit = str(options.get("source") or f"{kind.capitalize()} supplied by the user")
    invented = options.get("invented") is True
    try:
        collected = date.fromisoformat(str(options["collected"])).isoformat() if "collected" in options else None
    except ValueError:
        raise InputError(
            "bad_option", f"The collection date cannot be {options['collected']!r}: give YYYY-MM-DD."
        ) from None
    content = encode(columns)
    digest = sha256(encode([kind, credit, collected, invented]) + content)
    dataset = Dataset(kind=kind, sha256=digest, source=credit, collected=collected, invented=invented)
    store(stores.pool, dataset, zlib.compress(content, 1), rows)
    return digest
