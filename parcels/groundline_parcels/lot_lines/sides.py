"""From a lot's frontage to a label for each segment, its type, and its frontage, width and depth."""

import math

import numpy as np
from numpy.typing import NDArray

from groundline_parcels.compiled import compiled
from groundline_parcels.lot_lines.frontage import (
    BY_OPEN_SIDE,
    FEET,
    MOST_FACES,
    NOT_FOUND,
    NX,
    NY,
    ON_STREET,
    SHARE,
    X,
    Y,
    faces_meet,
    find_frontage,
    gather_faces,
)
from groundline_parcels.lot_lines.outlines import Floats, Ints, Outlines

Letters = NDArray[np.uint8]
FRONT, REAR, INTERIOR, STREET_SIDE, UNKNOWN = b"FRISU"

LOT_TYPES = ("interior", "corner", "through", "flag")
_INTERIOR_LOT, _CORNER, _THROUGH, _FLAG = range(4)
CORNER_RULES = ("shortest", "address", "both")
_SHORTEST, _ADDRESS, _BOTH = range(3)

# Columns of the table of results, which has a row a lot.
FOUND, TIED, TYPE, FRONTAGE, ALL_FRONTAGE, WIDTH, DEPTH, FRONT_STREET = range(8)

_OPPOSITE = -math.cos(math.radians(45))
_SECTIONS = 24
# A flag lot is still narrow this far back from the street.
_POLE_FEET = 25.0
_WIDEST_POLE_FEET = 45.0


@compiled
def label(
    lots: Outlines,
    length: Floats,
    kind: Ints,
    street: Ints,
    street_feet: Floats,
    addressed: Ints,
    rule: int,
    given: bool,
    sides: Letters,
    results: Floats,
) -> None:
    """`addressed` is the street of each lot's address. Where labels are `given` in `sides`, they are only measured."""
    all_faces, faces = np.zeros(len(kind), np.int64), np.zeros((MOST_FACES, 8))
    for lot in range(len(results)):
        a, b = lots.starts[lot], lots.starts[lot + 1]
        feet, normal, face, result = lots.feet[a:b], lots.normal[a:b], all_faces[a:b], results[lot]
        result[FOUND] = find_frontage(length[a:b], kind[a:b], street[a:b], street_feet[a:b], addressed[lot], face)
        if result[FOUND] == NOT_FOUND:
            continue
        count = gather_faces(feet, normal, length[a:b], street[a:b], face, faces)
        if result[FOUND] == BY_OPEN_SIDE and count > 1:
            # Either open side may be only the edge of the map.
            result[FOUND] = NOT_FOUND
            continue
        front, tied = _choose_front(faces, count, addressed[lot], rule)
        if given:
            front, tied = _labelled_front(length[a:b], face, sides[a:b], front), False
        else:
            _label_segments(normal, length[a:b], lots.hole[a:b], face, faces, front, rule, sides[a:b])
        result[TIED], result[FRONT_STREET], result[FRONTAGE] = tied, faces[front, ON_STREET], faces[front, FEET]
        for other in range(count):
            result[ALL_FRONTAGE] += faces[other, FEET]
            if other != front and _counts(faces, other) and result[TYPE] != _CORNER:
                result[TYPE] = _CORNER if _makes_corner(length[a:b], face, faces, front, other) else _THROUGH
        _measure(feet, normal, lots.turn[a:b], sides[a:b], faces[front], result)


@compiled
def _counts(faces: Floats, which: int) -> bool:
    """A clipped corner, or a jog in the right of way, is no frontage of its own."""
    if faces[which, SHARE] >= 0.5 and faces[which, FEET] >= 12:
        return True
    return bool(which == 0 or (faces[which, FEET] >= 25 and faces[which, ON_STREET] != faces[0, ON_STREET]))


@compiled
def _makes_corner(length: Floats, face: Ints, faces: Floats, one: int, other: int) -> bool:
    facing = faces[one, NX] * faces[other, NX] + faces[one, NY] * faces[other, NY]
    return bool(facing > -0.94 and faces_meet(length, face, one, other))


@compiled
def _choose_front(faces: Floats, count: int, addressed: int, rule: int) -> tuple[int, bool]:
    """The front face, and whether another at right angles has as good a claim."""
    front, by_address = 0, -1
    for other in range(count):
        if _counts(faces, other):
            shorter = faces[front, SHARE] < 0.5 or faces[other, FEET] < faces[front, FEET]
            front = other if faces[other, SHARE] >= 0.5 and shorter else front
            if addressed >= 0 and faces[other, ON_STREET] == addressed and by_address < 0:
                by_address = other
    as_short = 1.05 * faces[front, FEET]
    if by_address >= 0:
        facing = faces[front, NX] * faces[by_address, NX] + faces[front, NY] * faces[by_address, NY]
        if rule != _SHORTEST or facing < _OPPOSITE or faces[by_address, FEET] <= as_short:
            return by_address, False
    for other in range(count):
        facing = faces[front, NX] * faces[other, NX] + faces[front, NY] * faces[other, NY]
        rival = other != front and faces[other, SHARE] >= 0.5 and _counts(faces, other) and facing > _OPPOSITE
        if rival and rule != _BOTH and (rule == _ADDRESS or faces[other, FEET] <= as_short):
            return front, True
    return front, False


@compiled
def _labelled_front(length: Floats, face: Ints, sides: Letters, chosen: int) -> int:
    front, longest = chosen, 0.0
    for n in range(len(face)):
        if sides[n] == FRONT and face[n] == chosen:
            return chosen
        if sides[n] == FRONT and length[n] > longest and face[n] < MOST_FACES:
            front, longest = face[n], length[n]
    return front


@compiled
def _label_segments(
    normal: Floats,
    length: Floats,
    hole: NDArray[np.bool_],
    face: Ints,
    faces: Floats,
    front: int,
    rule: int,
    sides: Letters,
) -> None:
    dx, dy = faces[front, NX], faces[front, NY]
    # A wedge has no line that faces squarely back, so the one that comes nearest is its rear.
    backmost = 0.0
    for n in range(len(face)):
        if length[n] >= 5 and not hole[n]:
            backmost = min(backmost, normal[n, 0] * dx + normal[n, 1] * dy)
    rear = _OPPOSITE if backmost < _OPPOSITE else min(backmost + 0.02, -0.5)
    for n in range(len(face)):
        which = face[n]
        if which < 0:
            sides[n] = REAR if normal[n, 0] * dx + normal[n, 1] * dy < rear and not hole[n] else INTERIOR
        elif which in (front, MOST_FACES) or rule == _BOTH or faces[which, NX] * dx + faces[which, NY] * dy < _OPPOSITE:
            sides[n] = FRONT
        else:
            sides[n] = (
                STREET_SIDE if _makes_corner(length, face, faces, front, which) and _counts(faces, which) else FRONT
            )


@compiled
def _measure(feet: Floats, normal: Floats, turn: Floats, sides: Letters, front: Floats, result: Floats) -> None:
    """Depth is the mean distance from front to rear, and width is area over depth; a flag lot's is that of its body."""
    dx, dy = front[NX], front[NY]
    line = front[X] * dx + front[Y] * dy
    area = deepest = rear_width = rear_moment = 0.0
    for n in range(len(sides)):
        x0, y0, x1, y1 = feet[n, 0], feet[n, 1], feet[n, 2], feet[n, 3]
        area += turn[n] * (x0 * y1 - x1 * y0) / 2
        deepest = max(deepest, line - x0 * dx - y0 * dy)
        if sides[n] == REAR or (sides[n] == FRONT and normal[n, 0] * dx + normal[n, 1] * dy < _OPPOSITE):
            across = abs((y1 - y0) * dx - (x1 - x0) * dy)
            rear_width += across
            rear_moment += across * (line - (x0 + x1) / 2 * dx - (y0 + y1) / 2 * dy)
    depth = rear_moment / rear_width if rear_width > 0 else 0.0
    result[DEPTH] = depth if depth * rear_width > 0.5 * area else deepest
    result[WIDTH] = area / max(result[DEPTH], 1e-9)
    if result[TYPE] == _INTERIOR_LOT and front[SHARE] < 0.55 and deepest > 40:
        pole = _section(feet, turn, dx, dy, line - _POLE_FEET)
        total = wide = 0.0
        for n in range(_SECTIONS):
            width = _section(feet, turn, dx, dy, line - deepest * (n + 0.5) / _SECTIONS)
            if width > 1.9 * pole:
                total, wide = total + width, wide + 1
        if pole < min(1.3 * front[FEET] + 3, _WIDEST_POLE_FEET) and total * deepest / _SECTIONS > area / 2:
            result[TYPE], result[WIDTH] = _FLAG, total / wide


@compiled
def _section(feet: Floats, turn: Floats, dx: float, dy: float, line: float) -> float:
    """How much of a line parallel to the front lies within the lot."""
    width = 0.0
    for n in range(len(turn)):
        a, b = feet[n, 0] * dx + feet[n, 1] * dy - line, feet[n, 2] * dx + feet[n, 3] * dy - line
        if (a < 0) != (b < 0):
            start, end = feet[n, 1] * dx - feet[n, 0] * dy, feet[n, 3] * dx - feet[n, 2] * dy
            width += turn[n] * (1 if a < 0 else -1) * (start + (end - start) * a / (a - b))
    return abs(width)
