"""Coordinates from two columns, or from one that holds WKB, WKT or "(latitude, longitude)"."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import shapely
from numpy.typing import NDArray

from groundline_ingest.tables import texts
from groundline_ingest.tables.cells import Column
from groundline_ingest.tables.numbers import numbers

Degrees = NDArray[np.float64]

_NUMBER = r"-?\d+(?:\.\d+)?"
_SPELLINGS = (
    rf"(?i)POINT ?\( ?(?P<x>{_NUMBER}) +(?P<y>{_NUMBER})",
    rf"\[ ?(?P<x>{_NUMBER}), ?(?P<y>{_NUMBER}) ?\]",
    rf"(?:^|\()(?P<y>{_NUMBER})°?, *(?P<x>{_NUMBER})°?\)?$",
)


def degrees(column: Column) -> Degrees:
    """No coordinate has thousands, so a comma in one is its decimal mark."""
    if not pa.types.is_floating(column.type):
        column = pc.replace_substring(texts(column), ",", ".")
    return numbers(column, "", ".", insist=True)


def points(column: Column) -> tuple[Degrees, Degrees]:
    if pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type):
        centres = shapely.centroid(shapely.from_wkb(column.to_numpy(zero_copy_only=False), on_invalid="ignore"))
        bounds = shapely.bounds(centres)
        return bounds[:, 0], bounds[:, 1]
    column = texts(column)
    found = [pc.extract_regex(column, spelling) for spelling in _SPELLINGS]
    x, y = (degrees(pc.coalesce(*(pc.struct_field(match, axis) for match in found))) for axis in "xy")
    return x, y
