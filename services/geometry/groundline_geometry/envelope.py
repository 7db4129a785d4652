"""The buildable envelope: the points of a lot that are at least its setback from every lot line segment."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

import numpy as np
import shapely

from groundline_contracts.errors import InputError
from groundline_geometry.envelope_grid import grid_envelope
from groundline_geometry.half_planes import clip_half_planes
from groundline_geometry.lots import Lot
from groundline_geometry.plane import Floats, Shape

# Arcs are drawn as chords. With this many to a quarter turn, a quarter disc's area is 0.01% short.
_CHORDS = 64
# Smaller fragments are rounding noise.
_LEAST_SQFT = 1e-6


class Method(StrEnum):
    HALF_PLANE = "half-plane"
    EXACT = "exact"
    GRID = "grid"


class Envelope(NamedTuple):
    shape: Shape
    area: float
    method: Method


def envelope_of(lot: Lot, setbacks: float | Mapping[str, float], method: Method | None = None) -> Envelope:
    """`setbacks` are feet: one for all lines, or by `Side` letter. With no `method`, the fastest exact one is used."""
    feet = [setbacks[side] for side in lot.sides] if isinstance(setbacks, Mapping) else [setbacks] * len(lot.sides)
    distances = np.array(feet, dtype=np.float64)
    if method is Method.GRID:
        return _envelope(grid_envelope(lot, distances), method)
    if method is not Method.EXACT:
        clipped = clip_half_planes(lot, distances) if lot.is_convex else None
        if clipped is not None:
            return _envelope(clipped, Method.HALF_PLANE)
        if method is Method.HALF_PLANE:
            why = "its unequal setbacks meet in a rounded corner" if lot.is_convex else "it is not convex"
            raise InputError("method_refused", f"Half-planes would understate this lot, since {why}: use `exact`.")
    return _envelope(_offset(lot, distances), Method.EXACT)


def _offset(lot: Lot, distances: Floats) -> Shape:
    """Each segment is offset by itself, because GEOS simplifies a longer line before it buffers it."""
    held_back = distances > 0
    strips = shapely.buffer(shapely.linestrings(lot.segments[held_back]), distances[held_back], quad_segs=_CHORDS)
    return lot.shape.difference(shapely.union_all(strips)) if held_back.any() else lot.shape


def _envelope(shape: Shape, method: Method) -> Envelope:
    parts = [part for part in shapely.get_parts(shape) if part.area > _LEAST_SQFT]
    kept = parts[0] if len(parts) == 1 else shapely.MultiPolygon(parts)
    return Envelope(kept, float(kept.area), method)
