"""An Arrow table in PostgreSQL's binary COPY format, built a column at a time: row by row costs several times as much."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from groundline_runtime.storage.screen_tables import Table

# The signature, then no flags and no header extension.
_HEADER = b"PGCOPY\n\xff\r\n\0" + bytes(8)
_TRAILER = b"\xff\xff"
# A length of -1.
_NULL = b"\xff" * 4
_FIXED = {pa.float64(): ">f8", pa.int32(): ">i4", pa.bool_(): "?"}


def binary_copy(rows: Table) -> bytes:
    """Each column must have the very type of the one that it is copied to: text, double precision, integer or boolean."""
    fields = [_fields(column.combine_chunks()) for column in rows.columns]
    joined = pc.binary_join_element_wise(rows.num_columns.to_bytes(2), *fields, b"")
    return b"".join([_HEADER, *joined.to_pylist(), _TRAILER])


def _fields(column: Any) -> Any:
    """Each cell's length in bytes, then those bytes."""
    if column.type == pa.string():
        cells = column.cast(pa.binary())
    else:
        zero = pa.scalar(0).cast(column.type)
        cells = _each(column.fill_null(zero).to_numpy(zero_copy_only=False).astype(_FIXED[column.type]))
    lengths = _each(pc.binary_length(cells).fill_null(0).to_numpy().astype(">i4"))
    return pc.if_else(column.is_valid(), pc.binary_join_element_wise(lengths, cells, b""), _NULL)


def _each(numbers: np.ndarray[Any, Any]) -> Any:
    kind = pa.binary(numbers.itemsize)
    return pa.Array.from_buffers(kind, len(numbers), [None, pa.py_buffer(numbers.tobytes())]).cast(pa.binary())
