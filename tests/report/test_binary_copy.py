"""PostgreSQL itself reads back what the encoder wrote."""

import math
import random

import pyarrow as pa

from groundline_report.screens.binary_copy import binary_copy

CELLS = {
    "text": (pa.string(), ["", "a,b", 'a "b"\nc', "\\N", "Zoë 地", "x" * 70_000]),
    "float8": (pa.float64(), [0.0, -1.5, 0.1, 1e300, 5e-324, math.inf]),
    "int4": (pa.int32(), [0, -1, 2**31 - 1, -(2**31)]),
    "bool": (pa.bool_(), [True, False]),
}


def test_every_kind_of_cell_comes_back(stack):
    chance = random.Random(1)
    rows = [(n, *(chance.choice([None, *cells]) for _, cells in CELLS.values()), None) for n in range(200)]
    kinds = [pa.int32(), *(kind for kind, _ in CELLS.values()), pa.string()]
    table = pa.table({f"c{n}": pa.array(cells, kinds[n]) for n, cells in enumerate(zip(*rows, strict=True))})
    columns = ", ".join(f"c{n} {kind}" for n, kind in enumerate(["int4", *CELLS, "text"]))
    with (
        stack.client() as client,
        client.stores.pool.connection() as connection,
        connection.transaction(force_rollback=True),
    ):
        connection.execute(f"CREATE TEMPORARY TABLE cells ({columns})")
        for part in (table.slice(0, 0), pa.concat_tables([table.slice(0, 7), table.slice(7, 93)]), table.slice(100)):
            with connection.cursor().copy("COPY cells FROM STDIN BINARY") as copy:
                copy.write(binary_copy(part))
        assert connection.execute("SELECT * FROM cells ORDER BY c0").fetchall() == rows
