"""What lies beyond each lot line, found by looking straight out from it."""

import math
from typing import NamedTuple

import numpy as np

from groundline_parcels.compiled import compiled_in_place, compiled_part
from groundline_parcels.lot_lines.grid import Grid, cell_of
from groundline_parcels.lot_lines.outlines import Floats, Ints

# A neighbour; a street; an alley; a gap too narrow for a street; one wide enough; nothing in reach.
NEIGHBOUR, STREET, ALLEY, PASSAGE, GAP, OPEN = range(6)
# What a centreline is. A line with no name is an alley unless it runs down a gap as wide as a street.
STREET_LINE, ALLEY_LINE, UNNAMED_LINE = range(3)

REACH_FEET = 150.0
NARROWEST_STREET_FEET = 28.0
# A street this near may be the lot's own, though a strip of other land lies between.
BEHIND_STRIP_FEET = 32.0
# Neighbours drawn this far apart still touch.
_TOUCH_FEET = 4.0
_WIDEST_ALLEY_FEET = 40.0
# From a lot line to the centreline of its street, and of its alley. Further, if the land between is known to be open.
STREET_FEET = 60.0
_ALLEY_FEET = 25.0
# Lots on a private way run to its middle, and the centreline wanders this far to either side.
_WANDER_FEET = 8.0
_ASKEW = math.radians(35)


class Exposure(NamedTuple):
    """For each segment of some outlines."""

    kind: Ints
    # The street that it fronts on or might, or -1, and how far off that street's centreline is.
    street: Ints
    street_feet: Floats
    # The width of the open land between it and the next lot. It is infinite where there is none in reach.
    gap: Floats
    # The lot that it touches, or -1.
    neighbour: Ints

    @staticmethod
    def unseen(count: int) -> "Exposure":
        none, far = np.full(count, -1), np.full(count, np.inf)
        return Exposure(np.full(count, NEIGHBOUR), none, far, far.copy(), none.copy())


@compiled_part
def _cast(grid: Grid, x: float, y: float, dx: float, dy: float, near: float, far: float, lot: int) -> tuple[float, int]:
    """How far a ray goes before it meets a lot, and at which segment; with `lot` negative, a street that it crosses squarely."""
    best, met, overlaps = far, -1, False
    xs, ys = (x + near * dx, x + far * dx), (y + near * dy, y + far * dy)
    west, east = cell_of(grid, min(xs[0], xs[1])), cell_of(grid, max(xs[0], xs[1]))
    for row in range(cell_of(grid, min(ys[0], ys[1])), cell_of(grid, max(ys[0], ys[1])) + 1):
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
                best, met, overlaps = distance, n, lot >= 0 and leaving
    return (math.inf, -1) if met < 0 else (0.0 if overlaps else best, met)


@compiled_part
def _gap_askew(lots: Grid, x: float, y: float, dx: float, dy: float, lot: int) -> float:
    """Opposite a junction, a straight look runs down the other street. The lots on its corners give the true width."""
    width = math.inf
    for angle in (-_ASKEW, _ASKEW):
        cos, sin = math.cos(angle), math.sin(angle)
        feet, met = _cast(lots, x, y, dx * cos - dy * sin, dx * sin + dy * cos, _TOUCH_FEET, REACH_FEET, lot)
        if met >= 0 and feet > 2 * _TOUCH_FEET:
            ex, ey = lots.segments[met, 2] - lots.segments[met, 0], lots.segments[met, 3] - lots.segments[met, 1]
            faces_back = abs(ex * dy - ey * dx) > 0.95 * math.hypot(ex, ey)
            if faces_back:
                width = min(width, feet * cos)
    return width


@compiled_part
def _look(
    lots: Grid, streets: Grid, classes: Ints, x: float, y: float, dx: float, dy: float, lot: int, no_lot: int
) -> tuple[int, int, float, float, int]:
    """What is seen from a point, as a row of `Exposure`."""
    gap, met = _cast(lots, x, y, dx, dy, -_TOUCH_FEET, _TOUCH_FEET, lot)
    if gap > _TOUCH_FEET:
        gap, met = _cast(lots, x, y, dx, dy, 0.0, REACH_FEET, lot)
    # A centreline that is drawn just beyond a gap as wide as a street is meant for that gap.
    open_feet = gap + _WANDER_FEET if gap >= NARROWEST_STREET_FEET else gap
    reach = min(max(open_feet, BEHIND_STRIP_FEET), REACH_FEET)
    feet, line = _cast(streets, x, y, dx, dy, -_WANDER_FEET, reach, no_lot)
    street = streets.owner[line] if line >= 0 else -1
    width = gap if gap < NARROWEST_STREET_FEET else min(gap, _gap_askew(lots, x, y, dx, dy, lot))
    if street >= 0 and feet <= max(open_feet, _WANDER_FEET):
        in_a_street = classes[street] == UNNAMED_LINE and _WIDEST_ALLEY_FEET <= width < REACH_FEET and feet > width / 3
        if classes[street] == STREET_LINE or in_a_street:
            if feet <= STREET_FEET or feet <= 0.7 * gap < REACH_FEET:
                return STREET, street, feet, width, -1
        elif feet <= _ALLEY_FEET:
            return ALLEY, street, math.inf, width, -1
    if gap <= _TOUCH_FEET:
        if street >= 0 and classes[street] == STREET_LINE:
            return NEIGHBOUR, street, feet, 0.0, lots.owner[met]
        return NEIGHBOUR, -1, math.inf, 0.0, lots.owner[met]
    feet, street, head_on = _nearest(streets, classes, x, y, dx, dy)
    if head_on and feet <= min(gap, STREET_FEET):
        return STREET, street, feet, math.inf, -1
    return (PASSAGE if width < NARROWEST_STREET_FEET else GAP if width < REACH_FEET else OPEN), street, feet, width, -1


@compiled_part
def _nearest(streets: Grid, classes: Ints, x: float, y: float, dx: float, dy: float) -> tuple[float, int, bool]:
    """The nearest street on a lot line's outer side, and whether it ends straight ahead, as a cul-de-sac does."""
    best, street, ahead, nearest_of_all = REACH_FEET, -1, 0.0, REACH_FEET
    west, east = cell_of(streets, x - best), cell_of(streets, x + best)
    for row in range(cell_of(streets, y - best), cell_of(streets, y + best) + 1):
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
            if feet < best and px * dx + py * dy >= 0.2 * feet and classes[streets.owner[n]] == STREET_LINE:
                best, street, ahead = feet, streets.owner[n], px * dx + py * dy
    return best if street >= 0 else math.inf, street, best <= nearest_of_all and ahead >= 0.7 * best


def expose(
    segments: Floats, normal: Floats, lot: Ints, lots: Grid, streets: Grid, classes: Ints, found: Exposure
) -> None:
    """Fill in what each segment mostly faces."""
    votes, named = np.zeros((2, OPEN + 1), np.int64)
    _expose(segments, normal, lot, lots, streets, classes, found, votes, named, np.zeros(OPEN + 1))


@compiled_in_place
def _expose(
    segments: Floats,
    normal: Floats,
    lot: Ints,
    lots: Grid,
    streets: Grid,
    classes: Ints,
    found: Exposure,
    votes: Ints,
    named: Ints,
    widths: Floats,
) -> None:
    """The last three are room to work in, with a place for each kind of thing that may be seen."""
    for n in range(len(found.kind)):
        x, y, dx, dy = segments[n, 0], segments[n, 1], normal[n, 0], normal[n, 1]
        ex, ey = segments[n, 2] - x, segments[n, 3] - y
        looks = 1 + 2 * min(int(math.hypot(ex, ey) / 60 + 0.8), 4)
        for seen in range(OPEN + 1):
            votes[seen], widths[seen] = 0, math.inf
        for look in range(looks):
            share = (look + 0.5) / looks
            seen, street, feet, width, other = _look(
                lots, streets, classes, x + share * ex, y + share * ey, dx, dy, lot[n], -1 - n
            )
            votes[seen] += 1
            named[seen], widths[seen] = street, min(widths[seen], width)
            if feet < found.street_feet[n]:
                found.street[n], found.street_feet[n] = street, feet
            if other >= 0 and (found.neighbour[n] < 0 or look <= looks // 2):
                found.neighbour[n] = other
        kind = NEIGHBOUR
        for seen in range(OPEN + 1):
            kind = seen if votes[seen] > votes[kind] else kind
        # A cross street opposite a lot hides its own street from some of the looks.
        wide = votes[STREET] + votes[GAP] + votes[OPEN]
        if wide > looks / 2:
            kind = STREET if 3 * votes[STREET] >= looks else GAP if votes[GAP] else OPEN
        found.kind[n], found.gap[n] = kind, widths[kind]
        if kind == ALLEY:
            found.street[n], found.street_feet[n] = named[ALLEY], math.inf
