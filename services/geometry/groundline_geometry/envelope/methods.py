"""The buildable envelope: the points of a lot that are at least its setback from every lot line segment."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from groundline_contracts.errors import InputError
from groundline_contracts.site import Outline
from groundline_geometry.envelope.grid import grid_envelope
from groundline_geometry.envelope.half_planes import clip_half_planes
from groundline_geometry.envelope.offsets import area_within, trace_envelope
from groundline_geometry.lots.segments import X0, X1, Y0, Y1, Whole
from groundline_geometry.lots.shapes import BARRED, SIDES, Lot, Lots, outline_of, polygons_of
from groundline_geometry.lots.thinning import thinned
from groundline_parcels.compiled import compiled
from groundline_parcels.plane import Floats, Shape

Truths = NDArray[np.bool_]

# For drawing only: areas use true arcs.
_CHORD_TOLERANCE_FEET, _DRAWING_TOLERANCE_FEET = 0.03, 0.02
_MOST_CHORDS, _MOST_DRAWN = 32, 256
# Clipping compares every line with every other. Beyond this many, the exact method is the faster.
_MOST_CLIPPED = 500
# Smaller fragments are rounding noise.
_LEAST_SQFT = 1e-6


class Method(StrEnum):
    HALF_PLANE = "half-plane"
    EXACT = "exact"
    GRID = "grid"


@dataclass(frozen=True)
class Envelope:
    area: float
    method: Method
    _draw: Callable[[], Shape]

    @cached_property
    def shape(self) -> Shape:
        """Drawn only when asked for, since that costs many times as much as the area."""
        parts = [part for part in polygons_of(self._draw()) if self.area and part.area > _LEAST_SQFT]
        return parts[0] if len(parts) == 1 else shapely.MultiPolygon(parts)

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.shape, _DRAWING_TOLERANCE_FEET)


def envelope_of(lot: Lot, setbacks: float | Mapping[str, float], method: Method | None = None) -> Envelope:
    """`setbacks` are feet: one for all lines, or by `Side` letter. With no `method`, the fastest exact one is used."""
    feet = setbacks if isinstance(setbacks, Mapping) else dict.fromkeys(SIDES, setbacks)
    return envelope_in(lot.batch, 0, np.array([feet.get(side, 0) for side in SIDES], dtype=np.float64), method)


def envelope_in(lots: Lots, row: int, setbacks: Floats, method: Method | None = None) -> Envelope:
    """The envelope of one lot of a batch. `setbacks` are in the order of KINDS."""
    lot = lots.lot(row)

    def lines(most: float = math.inf) -> tuple[Floats, Floats]:
        segments, kinds = lots.lines_of(row)
        feet = setbacks[kinds]
        if len(segments) > most:
            segments, firsts, _ = thinned(segments, feet, int(most))
            feet = feet[firsts]
        return segments[:, [X0, Y0, X1, Y1]].reshape(-1, 2, 2), feet

    if method is Method.GRID:
        sampled = _less_barred(grid_envelope(lot.shape, *lines()), lot)
        return Envelope(float(sampled.area), method, lambda: sampled)
    (area,), (clipped,) = envelope_areas(
        lots, np.array([row]), setbacks[None, :], clip=method is not Method.EXACT, insist=method is Method.HALF_PLANE
    )
    if clipped:
        own = slice(*lots.starts[row : row + 2])
        corners = clip_half_planes(lots.segments[own], setbacks[lots.kinds[own]])[0]
        return Envelope(float(area), Method.HALF_PLANE, lambda: shapely.Polygon(corners if len(corners) > 2 else None))
    if method is Method.HALF_PLANE:
        why = "its unequal setbacks meet in a rounded corner" if lots.convex[row] else "it is not convex"
        raise InputError("method_refused", f"Half-planes would understate this lot, since {why}: use `exact`.")
    return Envelope(float(area), Method.EXACT, lambda: _less_barred(_offset(lot.shape, *lines(_MOST_DRAWN)), lot))


def envelope_areas(
    lots: Lots, which: Whole, setbacks: Floats, clip: bool = True, insist: bool = False
) -> tuple[Floats, Truths]:
    """For each row of setbacks, in the order of KINDS, on lot `which`: the area, and whether half-planes gave it."""
    areas, clipped = np.empty(len(which)), lots.convex[which] & clip
    if not insist:
        clipped &= lots.starts[which + 1] - lots.starts[which] <= _MOST_CLIPPED
    _measure(lots.segments, lots.starts, lots.kinds, lots.area, which, np.ascontiguousarray(setbacks), areas, clipped)
    return areas, clipped


@compiled
def _measure(
    segments: Floats,
    starts: Whole,
    kinds: Whole,
    lot_areas: Floats,
    which: Whole,
    setbacks: Floats,
    areas: Floats,
    clipped: Truths,
) -> None:
    for row in range(len(which)):
        start, end = starts[which[row]], starts[which[row] + 1]
        feet, whole = np.empty(end - start), True
        for i in range(start, end):
            feet[i - start] = 0.0 if kinds[i] == BARRED else setbacks[row, kinds[i]]
            whole = whole and feet[i - start] == 0 and kinds[i] != BARRED
        area = lot_areas[which[row]]
        if not whole and clipped[row]:
            area = clip_half_planes(segments[start:end], feet)[1]
            clipped[row] = area >= 0
        if not whole and not clipped[row]:
            area = area_within(trace_envelope(segments[start:end], feet))
        areas[row] = area if area > _LEAST_SQFT else 0.0


def _less_barred(shape: Shape, lot: Lot) -> Shape:
    return shape if lot.barred is None else shape.difference(lot.barred)


def _offset(shape: Shape, segments: Floats, distances: Floats) -> Shape:
    """Each segment is offset by itself, because GEOS simplifies a longer line before it buffers it."""
    held_back = distances > 0
    if not held_back.any():
        return shape
    chords = min(math.ceil(math.pi / 4 * math.sqrt(distances.max() / 2 / _CHORD_TOLERANCE_FEET)), _MOST_CHORDS)
    strips = shapely.buffer(shapely.linestrings(segments[held_back]), distances[held_back], quad_segs=chords)
    return shape.difference(shapely.union_all(strips))
