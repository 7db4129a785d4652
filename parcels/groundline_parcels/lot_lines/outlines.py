"""Shapes as arrays of segments in feet, and the straight lines that a lot's segments make up."""

import math
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from groundline_parcels.compiled import compiled_in_place
from groundline_parcels.plane import Floats as Floats
from groundline_parcels.plane import feet_per_degree

Ints = NDArray[np.int64]

# Maps are often snapped to a grid of most of a metre, so a smaller kink is not a corner.
STRAIGHT_FEET = 3.0


def segments_of(lines: Any) -> tuple[Floats, Ints]:
    """Rows of x0, y0, x1, y1, and the line or ring that each comes from."""
    points, line = shapely.get_coordinates(lines, return_index=True)
    within = line[:-1] == line[1:]
    return np.hstack([points[:-1], points[1:]])[within], line[:-1][within]


class Outlines(NamedTuple):
    """A row for each boundary segment of some lots, in the order of their parts, rings and vertices."""

    degrees: Floats
    # Each lot in a plane of its own.
    feet: Floats
    lot: Ints
    # Where each lot's rows start, and then where the last one's end.
    starts: Ints
    hole: NDArray[np.bool_]
    # 1 where the lot lies to the left of the segment, else -1.
    turn: Floats
    # The straight line that it is part of, and that line's outward normal.
    line: Ints
    normal: Floats

    @staticmethod
    def of(shapes: Any) -> "Outlines":
        parts, owner = shapely.get_parts(shapes, return_index=True)
        rings, part = shapely.get_rings(parts, return_index=True)
        degrees, ring = segments_of(rings)
        lot = owner[part][ring]
        starts = np.searchsorted(lot, np.arange(len(shapes) + 1))
        origin = degrees[starts[:-1], :2]
        feet = (degrees - np.tile(origin, 2)[lot]) * np.tile(feet_per_degree(origin[:, 1]), 2)[lot]
        hole = np.diff(part, prepend=-1) == 0
        turn = np.where(shapely.is_ccw(rings) != hole, 1.0, -1.0)[ring]
        line, normal = np.zeros(len(feet), np.int64), np.zeros((len(feet), 2))
        work = np.zeros(len(feet) + 1, np.bool_)
        _straighten(feet, np.searchsorted(ring, np.arange(len(rings) + 1)), turn, work, line, normal)
        return Outlines(degrees, feet, lot, starts, hole[ring], turn, line, normal)

    def areas(self) -> Floats:
        x0, y0, x1, y1 = self.feet.T
        return np.bincount(self.lot, self.turn * (x0 * y1 - x1 * y0) / 2, len(self.starts) - 1).astype(np.float64)


@compiled_in_place
def _straighten(feet: Floats, rings: Ints, turn: Floats, corner: NDArray[np.bool_], line: Ints, normal: Floats) -> None:
    """Douglas and Peucker's simplification of each ring, begun from a vertex that must be a corner."""
    count = 0
    for ring in range(len(rings) - 1):
        first, size = rings[ring], rings[ring + 1] - rings[ring]
        start, reach = 0, -1.0
        for n in range(size):
            away = math.hypot(feet[first + n, 0] - feet[first, 0], feet[first + n, 1] - feet[first, 1])
            if away > reach:
                start, reach = n, away
        for n in range(size + 1):
            corner[n] = n in (0, size)
        low = 0
        while low < size:
            high = low + 1
            while not corner[high]:
                high += 1
            a, b = first + (start + low) % size, first + (start + high) % size
            dx, dy = feet[b, 0] - feet[a, 0], feet[b, 1] - feet[a, 1]
            squared = max(dx * dx + dy * dy, 1e-18)
            worst, furthest = -1, STRAIGHT_FEET if high - low < size else 0.0
            for n in range(low + 1, high):
                at = first + (start + n) % size
                x, y = feet[at, 0] - feet[a, 0], feet[at, 1] - feet[a, 1]
                along = min(max((x * dx + y * dy) / squared, 0.0), 1.0)
                away = math.hypot(x - along * dx, y - along * dy)
                if away > furthest:
                    worst, furthest = n, away
            if worst >= 0:
                corner[worst] = True
                continue
            for n in range(low, high):
                at = first + (start + n) % size
                line[at] = count
                normal[at, 0], normal[at, 1] = turn[at] * dy / math.sqrt(squared), -turn[at] * dx / math.sqrt(squared)
            count, low = count + 1, high
