"""Shapes from well-known binary."""

from typing import Any

import numpy as np
import shapely

from groundline_ingest.features.batches import Shapes

# Circular strings, compound curves, curved polygons and their collections.
_CURVED = range(8, 13)
_COLLECTION = b"\x07\x00\x00\x00"
_MOST_COLLECTIONS = 1000


def _type_of(wkb: bytes) -> int:
    return int.from_bytes(wkb[1:5], "little" if wkb[0] else "big") % 2**16 % 1000


def is_curved(wkb: bytes) -> bool:
    return _type_of(wkb) in _CURVED


def _is_readable(wkb: Any) -> bool:
    """GEOS follows nested collections by recursion, without a limit."""
    if not (isinstance(wkb, bytes) and wkb):
        return False
    kind = _type_of(wkb)
    return kind < 7 or (kind == 7 and wkb.count(_COLLECTION) < _MOST_COLLECTIONS)


def shapes_from_wkb(cells: list[Any]) -> tuple[Shapes, dict[int, str]]:
    """The shapes, and why each that is missing could not be read."""
    with np.errstate(invalid="ignore"):
        readable = np.array([cell if _is_readable(cell) else None for cell in cells], dtype=object)
        shapes = shapely.from_wkb(readable, on_invalid="fix")
    return shapes, {int(n): "its geometry is malformed" for n in np.flatnonzero(shapely.is_missing(shapes)) if cells[n]}
