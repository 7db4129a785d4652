"""A boundary of many vertices as fewer, longer lines that stay near it, by the method of Douglas and Peucker.

Work that compares every line with every other runs on these, so that its cost is bounded on any lot.
"""

import math

import numpy as np

from groundline_geometry.lots.segments import DX, DY, LENGTH, ONWARD, X0, X1, Y0, Y1, Whole, distance_to
from groundline_parcels.compiled import compiled
from groundline_parcels.plane import Floats

# A vertex that is nearer than this to the line between its neighbours is never worth keeping.
FINEST_FEET = 0.01


@compiled
def _join(segments: Floats, first: int, last: int, lines: Floats, row: int) -> tuple[float, int]:
    """Write the line from the start of `first` to the end of `last`. Gives the vertex farthest from it, and how far."""
    lines[row, X0], lines[row, Y0] = segments[first, X0], segments[first, Y0]
    lines[row, X1], lines[row, Y1] = segments[last, X1], segments[last, Y1]
    dx, dy = lines[row, X1] - lines[row, X0], lines[row, Y1] - lines[row, Y0]
    length = max(math.hypot(dx, dy), 1e-12)
    lines[row, DX], lines[row, DY], lines[row, LENGTH], lines[row, ONWARD] = dx / length, dy / length, length, 1
    farthest, vertex = 0.0, (first + last + 1) // 2
    for i in range(first + 1, last + 1):
        away = distance_to(lines, row, segments[i, X0], segments[i, Y0])
        if away > farthest:
            farthest, vertex = away, i
    return farthest, vertex


@compiled
def thinned(segments: Floats, feet: Floats, most: int) -> tuple[Floats, Whole, Floats]:
    """The lines, each one's first segment, and the most by which each strays from the boundary.

    There are about `most` of them, or fewer where that follows the boundary to `FINEST_FEET`. A line never joins
    segments that have different setbacks in `feet`.
    """
    # Each line runs from segment `starts[line]` to `ends[line]`, and would best be split at `splits[line]`.
    size = len(segments)
    starts, ends, splits = np.empty(size, np.int64), np.empty(size, np.int64), np.empty(size, np.int64)
    lines, strays = np.empty((size, 8)), np.empty(size)
    count = first = 0
    for i in range(size):
        ends_ring = segments[i, ONWARD] != 1
        if ends_ring or feet[i] != feet[i + 1]:
            # In thirds, so that no ring collapses to a line.
            third = (i - first) // 3 + 1
            for start in range(first, i + 1, third):
                starts[count], ends[count] = start, min(start + third - 1, i)
                strays[count], splits[count] = _join(segments, start, ends[count], lines, count)
                count += 1
            first = i + 1
    while count < most:
        worst = np.argmax(strays[:count])
        if strays[worst] <= FINEST_FEET:
            break
        starts[count], ends[count], ends[worst] = splits[worst], ends[worst], splits[worst] - 1
        strays[worst], splits[worst] = _join(segments, starts[worst], ends[worst], lines, int(worst))
        strays[count], splits[count] = _join(segments, starts[count], ends[count], lines, count)
        count += 1
    order, ring_start = np.argsort(starts[:count]), 0
    lines = lines[order]
    for row in range(count):
        if segments[ends[order[row]], ONWARD] != 1:
            lines[row, ONWARD], ring_start = ring_start - row, row + 1
    return lines, starts[order], strays[order]
