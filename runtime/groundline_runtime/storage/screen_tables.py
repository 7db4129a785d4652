"""A screen's chunks as Arrow tables in the object store, and the parcels that a chunk covers."""

from collections.abc import Mapping
from typing import Any

import msgspec
import pyarrow as pa

from groundline_contracts.base import Scalar
from groundline_contracts.parcels import Parcel
from groundline_contracts.screen_columns import COLUMNS
from groundline_runtime.storage.database import Pool
from groundline_runtime.storage.objects import ObjectStore

# A pyarrow Table.
Table = Any

_TYPES = {"text": pa.string(), "number": pa.float64(), "whole": pa.int32(), "truth": pa.bool_()}
_FACTS = msgspec.json.Decoder(dict[str, Scalar])
_IN_CHUNK = "FROM parcels WHERE dataset_id = %s AND position >= %s AND position < %s ORDER BY position"


def rows_table(columns: Mapping[str, Any]) -> Table:
    """From arrays named as in `COLUMNS`, where None or NaN is not known."""
    return pa.table(
        {name: pa.array(values, from_pandas=True).cast(_TYPES[COLUMNS[name].kind]) for name, values in columns.items()}
    )


def put_table(objects: ObjectStore, table: Table) -> str:
    sink = pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
    with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
        writer.write_table(table)
    return objects.put(sink.getvalue().to_pybytes())


def get_table(objects: ObjectStore, sha256: str) -> Table:
    return pa.ipc.open_stream(objects.get(sha256), options=pa.ipc.IpcReadOptions(use_threads=False)).read_all()


def read_parcels(pool: Pool, dataset_id: int, start: int, count: int) -> list[Parcel]:
    query = f"SELECT parcel_id, ST_AsBinary(shape), sides, facts::text, address, beyond {_IN_CHUNK}"
    with pool.connection() as connection:
        rows = connection.execute(query, [dataset_id, start, start + count], binary=True).fetchall()
    return [
        Parcel(parcel_id=id, wkb=wkb, sides=sides, facts=_FACTS.decode(facts), address=address, beyond=beyond or "")
        for id, wkb, sides, facts, address, beyond in rows
    ]


def read_shapes(pool: Pool, dataset_id: int, start: int, count: int) -> list[bytes]:
    """As WKB multipolygons, since a GeoPackage layer holds one type."""
    query = f"SELECT ST_AsBinary(ST_Multi(shape)) {_IN_CHUNK}"
    with pool.connection() as connection:
        return [wkb for (wkb,) in connection.execute(query, [dataset_id, start, start + count], binary=True)]
