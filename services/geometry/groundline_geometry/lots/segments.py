"""Boundaries packed for compiled kernels, and the measurements that the kernels share."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from groundline_parcels.compiled import compiled
from groundline_parcels.plane import Floats, Shapes

Whole = NDArray[np.int64]

# A segment's columns: its ends, its unit direction, its length, and how many rows on the next of its ring is.
X0, Y0, X1, Y1, DX, DY, LENGTH, ONWARD = range(8)


class Boundaries(NamedTuple):
    """Every segment of some polygons, each running with the interior on its left."""

    segments: Floats
    # Shape `i` has the rows from `starts[i]` to `starts[i + 1]`.
    starts: Whole
    # Each row's place among the segments as the shapes list them, those of no length included.
    source: Whole
    rings: Whole


def boundaries_of(shapes: Shapes, inside_out: bool = False) -> Boundaries:
    parts, shape_of_part = shapely.get_parts(shapes, return_index=True)
    rings, part = shapely.get_rings(parts, return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    joined = ring[:-1] == ring[1:]
    ends, ring = np.hstack([points[:-1], points[1:]])[joined], ring[:-1][joined]
    source = np.flatnonzero((ends[:, :2] != ends[:, 2:]).any(axis=1))
    ring, row = ring[source], np.arange(len(source))
    first, last = np.searchsorted(ring, ring), np.searchsorted(ring, ring, side="right") - 1
    backward = (shapely.is_ccw(rings) != (np.diff(part, prepend=-1) > 0))[ring] != inside_out
    source = source[np.where(backward, first + last - row, row)]
    ends = np.where(backward[:, None], ends[source][:, [2, 3, 0, 1]], ends[source])
    run = ends[:, 2:] - ends[:, :2]
    length = np.hypot(run[:, 0], run[:, 1])
    segments = np.column_stack([ends, run / length[:, None], length, np.where(row == last, first - row, 1)])
    owner = shape_of_part[part]
    starts = np.searchsorted(owner[ring], np.arange(len(shapes) + 1))
    return Boundaries(np.ascontiguousarray(segments), starts, source, np.bincount(owner, minlength=len(shapes)))


@compiled
def distance_to(segments: Floats, i: int, x: float, y: float) -> float:
    x, y = x - segments[i, X0], y - segments[i, Y0]
    along = x * segments[i, DX] + y * segments[i, DY]
    across = y * segments[i, DX] - x * segments[i, DY]
    beyond = max(-along, along - segments[i, LENGTH], 0.0)
    return math.sqrt(across * across + beyond * beyond)


@compiled
def crosses_ray(segments: Floats, i: int, x: float, y: float) -> bool:
    """Whether a segment crosses the ray that runs east from a point."""
    x0, y0, x1, y1 = segments[i, X0], segments[i, Y0], segments[i, X1], segments[i, Y1]
    return bool((y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))


@compiled
def contains(segments: Floats, x: float, y: float) -> bool:
    inside = False
    for i in range(len(segments)):
        inside = inside != crosses_ray(segments, i, x, y)
    return inside


@compiled
def clip(points: Floats, count: int, spare: Floats, nx: float, ny: float, least: float) -> int:
    """One pass of Sutherland-Hodgman, in place: keep the side where nx x + ny y is at least `least`."""
    kept = 0
    for i in range(count):
        last = i - 1 if i else count - 1
        here = nx * points[i, 0] + ny * points[i, 1] - least
        before = nx * points[last, 0] + ny * points[last, 1] - least
        if (here < 0) != (before < 0) and kept < len(spare):
            share = before / (before - here)
            spare[kept, 0] = points[last, 0] + share * (points[i, 0] - points[last, 0])
            spare[kept, 1] = points[last, 1] + share * (points[i, 1] - points[last, 1])
            kept += 1
        if here >= 0 and kept < len(spare):
            spare[kept, 0], spare[kept, 1] = points[i, 0], points[i, 1]
            kept += 1
    for i in range(kept):
        points[i, 0], points[i, 1] = spare[i, 0], spare[i, 1]
    return kept
