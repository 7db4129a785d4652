"""What lies beyond each lot line, found by looking straight out from it."""

import math
from typing import NamedTuple

import numpy as np

from groundline_parcels.compiled import compiled
from groundline_parcels.lot_lines.outlines import Floats, Ints

# A neighbour; a street's centreline; an alley's; a gap too narrow for a street; one wide enough; nothing in reach.
NEIGHBOUR, STREET, ALLEY, PASSAGE, GAP, OPEN = range(6)

REACH_FEET = 150.0
# Neighbours drawn this far apart still touch.
_TOUCH_FEET = 4.0
_NARROWEST_STREET_FEET = 28.0
# From a lot line to the centreline of its street, and of its alley. Further, if the land between is known to be open.
_STREET_FEET = 60.0
_ALLEY_FEET = 25.0
# Lots on a private way run to its middle, and the centreline wanders this far to either side.
_WANDER_FEET = 8.0
# A street this near may be the lot's own, though a strip of other land lies between.
_BEHIND_STRIP_FEET = 32.0
_CELL_FEET = 50.0
_MOST_CELLS = 600
_MOST_ENTRIES = 500_000


class Grid(NamedTuple):
    """Segments by the square cells that they may cross."""

    # Rows of x0, y0, x1, y1. A lot lies to the left of each of its own.
    segments: Floats
    # The lot, or the street.
    owner: Ints
    cell: float
    across: int
    starts: Ints
    members: Ints

    @staticmethod
    def of(segments: Floats, owner: Ints, span: float) -> "Grid":
        """It covers a square from the origin to `span` feet."""
        low, high = np.minimum(segments[:, :2], segments[:, 2:]), np.maximum(segments[:, :2], segments[:, 2:])
        inside = ((high >= 0) & (low <= span)).all(axis=1)
        cell = max(_CELL_FEET, span / _MOST_CELLS)
        while True:
            across = int(span / cell) + 1
            first, last = (np.clip(ends[inside] / cell, 0, across - 1).astype(np.int64) for ends in (low, high))
            width, height = (last - first + 1).T
            # Long diagonal lines each cover many cells.
            if (width * height).sum() <= _MOST_ENTRIES + 4 * len(width):
                break
            cell *= 2
        segment = np.repeat(np.arange(len(width)), width * height)
        nth = np.arange(len(segment)) - (np.cumsum(width * height) - width * height)[segment]
        cells = (first[segment, 1] + nth // width[segment]) * across + first[segment, 0] + nth % width[segment]
        starts = np.concatenate([[0], np.cumsum(np.bincount(cells, minlength=across * across))])
        return Grid(segments[inside], owner[inside], cell, across, starts, segment[np.argsort(cells, kind="stable")])


@compiled
def _cell(grid: Grid, feet: float) -> int:
    return min(max(int(feet / grid.cell), 0), grid.across - 1)


@compiled
def _cast(grid: Grid, x: float, y: float, dx: float, dy: float, near: float, far: float, lot: int) -> tuple[float, int]:
    """How far a ray goes before it meets a lot, and which; with `lot` negative, before it squarely crosses a street."""
    best, owner = far, -1
    xs, ys = (x + near * dx, x + far * dx), (y + near * dy, y + far * dy)
    west, east = _cell(grid, min(xs[0], xs[1])), _cell(grid, max(xs[0], xs[1]))
    for row in range(_cell(grid, min(ys[0], ys[1])), _cell(grid, max(ys[0], ys[1])) + 1):
        for member in range(grid.starts[row * grid.across + west], grid.starts[row * grid.across + east + 1]):
            n = grid.members[member]
            ax, ay = grid.segments[n, 0] - x, grid.segments[n, 1] - y
            ex, ey = grid.segments[n, 2] - grid.segments[n, 0], grid.segments[n, 3] - grid.segments[n, 1]
            cross = dx * ey - dy * ex
            if cross == 0 or not -1e-9 <= (ax * dy - ay * dx) / cross <= 1 + 1e-9:
                continue
            distance, leaving = (ax * ey - ay * ex) / cross, cross > 0
            if lot < 0:
                counts = cross * cross > 0.36 * (ex * ex + ey * ey)
            elif grid.owner[n] == lot:
                counts = not leaving and distance > _TOUCH_FEET
            else:
                counts = not leaving or distance > _TOUCH_FEET
            # Leaving a lot that the ray never entered means that the two overlap. Entering wins a tie.
            distance += 0.01 * leaving if lot >= 0 else 0.0
            if counts and near <= distance < best:
                best, owner = distance, grid.owner[n] if lot < 0 or not leaving else -2
    return (math.inf, -1) if owner == -1 else (0.0 if owner == -2 else best, owner)


@compiled
def _look(
    lots: Grid, streets: Grid, alley: Ints, x: float, y: float, dx: float, dy: float, lot: int, no_lot: int
) -> tuple[int, int, float]:
    """What is seen from a point; and the street that it fronts on or might, with how far that is."""
    gap, _ = _cast(lots, x, y, dx, dy, -_TOUCH_FEET, _TOUCH_FEET, lot)
    if gap > _TOUCH_FEET:
        gap, _ = _cast(lots, x, y, dx, dy, 0.0, REACH_FEET, lot)
    feet, street = _cast(streets, x, y, dx, dy, -_WANDER_FEET, min(max(gap, _BEHIND_STRIP_FEET), REACH_FEET), no_lot)
    if street >= 0 and feet <= max(gap, _WANDER_FEET):
        if alley[street] and feet <= _ALLEY_FEET:
            return ALLEY, -1, math.inf
        if not alley[street] and (feet <= _STREET_FEET or feet <= 0.7 * gap < REACH_FEET):
            return STREET, street, feet
    if gap <= _TOUCH_FEET:
        return (NEIGHBOUR, street, feet) if street >= 0 and not alley[street] else (NEIGHBOUR, -1, math.inf)
    feet, street, head_on = _nearest(streets, alley, x, y, dx, dy)
    if head_on and feet <= min(gap, _STREET_FEET):
        return STREET, street, feet
    return (PASSAGE if gap < _NARROWEST_STREET_FEET else GAP if gap < REACH_FEET else OPEN), street, feet


@compiled
def _nearest(streets: Grid, alley: Ints, x: float, y: float, dx: float, dy: float) -> tuple[float, int, bool]:
    """The nearest street on a lot line's outer side, and whether it ends straight ahead, as a cul-de-sac does."""
    best, street, ahead, nearest_of_all = REACH_FEET, -1, 0.0, REACH_FEET
    west, east = _cell(streets, x - best), _cell(streets, x + best)
    for row in range(_cell(streets, y - best), _cell(streets, y + best) + 1):
        for member in range(
            streets.starts[row * streets.across + west], streets.starts[row * streets.across + east + 1]
        ):
            n = streets.members[member]
            ax, ay = streets.segments[n, 0] - x, streets.segments[n, 1] - y
            ex, ey = streets.segments[n, 2] - x - ax, streets.segments[n, 3] - y - ay
            along = min(max(-(ax * ex + ay * ey) / max(ex * ex + ey * ey, 1e-12), 0.0), 1.0)
            px, py = ax + along * ex, ay + along * ey
            feet = math.hypot(px, py)
            nearest_of_all = min(nearest_of_all, feet)
            if feet < best and px * dx + py * dy >= 0.2 * feet and not alley[streets.owner[n]]:
                best, street, ahead = feet, streets.owner[n], px * dx + py * dy
    return best if street >= 0 else math.inf, street, best <= nearest_of_all and ahead >= 0.7 * best


@compiled
def expose(
    segments: Floats,
    normal: Floats,
    lot: Ints,
    lots: Grid,
    streets: Grid,
    alley: Ints,
    kind: Ints,
    street: Ints,
    street_feet: Floats,
) -> None:
    """Fill in what each segment mostly faces and the nearest street that is seen from it."""
    votes = np.zeros(OPEN + 1, np.int64)
    for n in range(len(kind)):
        x, y, dx, dy = segments[n, 0], segments[n, 1], normal[n, 0], normal[n, 1]
        ex, ey = segments[n, 2] - x, segments[n, 3] - y
        looks = 1 + 2 * min(int(math.hypot(ex, ey) / 60 + 0.8), 4)
        votes.fill(0)
        for look in range(looks):
            share = (look + 0.5) / looks
            seen, which, feet = _look(lots, streets, alley, x + share * ex, y + share * ey, dx, dy, lot[n], -1 - n)
            votes[seen] += 1
            if feet < street_feet[n]:
                street[n], street_feet[n] = which, feet
        for seen in range(OPEN + 1):
            if votes[seen] > votes[kind[n]]:
                kind[n] = seen
        # A cross street opposite a lot hides its own street from some of the looks.
        if votes[STREET] and votes[STREET] + votes[GAP] + votes[OPEN] > looks / 2 and 3 * votes[STREET] >= looks:
            kind[n] = STREET
