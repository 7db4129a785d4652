"""From a lot's frontage to a label for each segment, its type, and its frontage, width and depth."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from groundline_parcels.compiled import compiled_in_place, compiled_part
from groundline_parcels.lot_lines.exposure import Exposure
from groundline_parcels.lot_lines.frontage import (
    BY_OPEN_SIDE,
    DIRECTIONS,
    FEET,
    LONGEST,
    MOST_FACES,
    NOT_FOUND,
    NX,
    NY,
    OF_WIDTH,
    PIECE,
    SHARE,
    STRAIGHT_RUN_FEET,
    X,
    Y,
    faces_meet,
    find_access,
    find_frontage,
    gather_faces,
)
from groundline_parcels.lot_lines.outlines import Floats, Ints, Outlines

Letters = NDArray[np.uint8]
FRONT, REAR, INTERIOR, STREET_SIDE, UNKNOWN = b"FRISU"

LOT_TYPES = ("interior", "corner", "through", "flag")
_INTERIOR_LOT, _CORNER, _THROUGH, _FLAG = range(4)
# Which frontage of a corner lot is its front.
CORNER_RULES = ("shortest", "address", "both", "principal")
_SHORTEST, _ADDRESS, _BOTH, _PRINCIPAL = range(4)

# Columns of the table of results, which has a row a lot.
FOUND, TIED, TYPE, FRONTAGE, ALL_FRONTAGE, WIDTH, DEPTH, FRONT_FACE = range(8)

# Further columns of the table of faces: whether one counts as a frontage of its own, and its `Claims`.
_COUNTS, _IS_ADDRESS, _FRONTED_BESIDE, _IMPORTANCE = range(LONGEST + 1, LONGEST + 5)

_OPPOSITE = -math.cos(math.radians(45))
_PARALLEL = -0.94
# No line is a rear unless it faces within 60° of straight back.
_BACKWARD = -0.5
# A front that is turned further than this from square to its side lines is slanted.
_SLANTED = math.cos(math.radians(30))
_LEAST_SIDE_FEET = 20.0
_SECTIONS = 24
_LEAST_FACE_FEET = 12.0
_NARROWEST_LOT_FEET = 8.0
# A flag lot is still narrow this far back from the street.
_POLE_FEET = 25.0
_WIDEST_POLE_FEET = 45.0


class Claims(NamedTuple):
    """What speaks for one frontage as the front."""

    # For each lot: its `CORNER_RULES` number, and the street of its address.
    rule: Ints
    addressed: Ints
    # For each segment: whether a lot beside it surely fronts the same way, and how important its street is.
    fronted_beside: NDArray[np.bool_]
    importance: Floats
    # For each segment: whether it lies on an alley or on common land.
    is_way: NDArray[np.bool_]


def label(
    lots: Outlines,
    length: Floats,
    seen: Exposure,
    claims: Claims,
    given: bool,
    sides: Letters,
    face_of: Ints,
    results: Floats,
) -> None:
    """Fill in the last three. Where labels are `given` in `sides`, they are only measured."""
    faces, pull = np.zeros((MOST_FACES, _IMPORTANCE + 1)), np.zeros(DIRECTIONS)
    _label(lots, length, seen, claims, given, sides, face_of, results, faces, pull)


@compiled_in_place
def _label(
    lots: Outlines,
    length: Floats,
    seen: Exposure,
    claims: Claims,
    given: bool,
    sides: Letters,
    face_of: Ints,
    results: Floats,
    faces: Floats,
    pull: Floats,
) -> None:
    for lot in range(len(results)):
        a, b = lots.starts[lot], lots.starts[lot + 1]
        feet, normal, face, street, result = (
            lots.feet[a:b],
            lots.normal[a:b],
            face_of[a:b],
            seen.street[a:b],
            results[lot],
        )
        addressed, rule = claims.addressed[lot], claims.rule[lot]
        result[FOUND] = find_frontage(length[a:b], seen.kind[a:b], street, seen.street_feet[a:b], addressed, face)
        if result[FOUND] == NOT_FOUND:
            result[FOUND] = find_access(feet, normal, length[a:b], claims.is_way[a:b], face)
        if result[FOUND] == NOT_FOUND:
            continue
        count = gather_faces(feet, normal, length[a:b], street, face, faces, pull)
        if result[FOUND] == BY_OPEN_SIDE and count > 1:
            # Either open side may be only the edge of the map.
            result[FOUND] = NOT_FOUND
            for n in range(len(face)):
                face[n] = -1
            continue
        _weigh_faces(faces, count, a, seen.street, claims, addressed)
        front, tied = _choose_front(faces, count, rule)
        if given:
            front, tied = _labelled_front(length[a:b], face, sides[a:b], front), False
        else:
            _label_segments(normal, length[a:b], lots.hole[a:b], face, faces, front, rule, sides[a:b])
        result[TIED], result[FRONT_FACE], result[FRONTAGE] = tied, front, faces[front, FEET]
        for n in range(count):
            result[ALL_FRONTAGE] += faces[n, FEET]
        result[TYPE] = _lot_type(length[a:b], face, faces, count)
        _measure(feet, normal, lots.turn[a:b], sides[a:b], faces[front], result)


@compiled_part
def _is_whole_side(face: Floats) -> bool:
    """The second test is for a lot that meets its street at a slant."""
    return bool(face[SHARE] >= 0.5 or face[OF_WIDTH] >= 0.85)


@compiled_part
def _weigh_faces(faces: Floats, count: int, start: int, street: Ints, claims: Claims, addressed: int) -> None:
    """A clipped corner, or a jog in the right of way, is no frontage of its own."""
    main = street[start + int(faces[0, PIECE])]
    for n in range(count):
        piece = start + int(faces[n, PIECE])
        on_another_street = street[piece] != main and min(street[piece], main) >= 0
        if _is_whole_side(faces[n]):
            least = _NARROWEST_LOT_FEET
        elif on_another_street:
            least = _LEAST_FACE_FEET
        elif street[piece] != main or faces[n, NX] * faces[0, NX] + faces[n, NY] * faces[0, NY] < _OPPOSITE:
            least = 2 * _LEAST_FACE_FEET
        else:
            # The pieces of a curve are short, however long the curve.
            least = _LEAST_FACE_FEET if faces[n, LONGEST] >= STRAIGHT_RUN_FEET else math.inf
        faces[n, _COUNTS] = n == 0 or faces[n, FEET] >= least
        faces[n, _IS_ADDRESS] = addressed >= 0 and street[piece] == addressed
        faces[n, _FRONTED_BESIDE], faces[n, _IMPORTANCE] = claims.fronted_beside[piece], claims.importance[piece]


@compiled_part
def _facing(faces: Floats, one: int, other: int) -> float:
    """1 where two faces look the same way, and -1 where they look opposite ways."""
    return float(faces[one, NX] * faces[other, NX] + faces[one, NY] * faces[other, NY])


@compiled_part
def _makes_corner(length: Floats, face: Ints, faces: Floats, one: int, other: int) -> bool:
    return _facing(faces, one, other) > _PARALLEL and faces_meet(length, face, one, other)


@compiled_part
def _runs_through(faces: Floats, one: int, other: int) -> bool:
    """Whether two frontages lie opposite each other. An L-shaped or a staggered lot has two, and is no through lot."""
    apart = abs((faces[other, Y] - faces[one, Y]) * faces[one, NX] - (faces[other, X] - faces[one, X]) * faces[one, NY])
    overlap = (faces[one, FEET] + faces[other, FEET]) / 2 - apart
    return _facing(faces, one, other) < _OPPOSITE and bool(overlap >= _LEAST_FACE_FEET)


@compiled_part
def _lot_type(length: Floats, face: Ints, faces: Floats, count: int) -> int:
    found = _INTERIOR_LOT
    for one in range(count):
        for other in range(one):
            if faces[one, _COUNTS] and faces[other, _COUNTS]:
                if _makes_corner(length, face, faces, one, other):
                    return _CORNER
                found = _THROUGH if _runs_through(faces, other, one) else found
    return found


@compiled_part
def _choose_front(faces: Floats, count: int, rule: int) -> tuple[int, bool]:
    """The front face, and whether another at right angles has as good a claim."""
    front, by_address, principal, is_alone = count - 1, -1, -1, False
    for n in range(count):
        if not faces[n, _COUNTS]:
            continue
        shorter = not _is_whole_side(faces[front]) or faces[n, FEET] < faces[front, FEET]
        if n == 0 or (_is_whole_side(faces[n]) and shorter):
            front = n
        if by_address < 0 and faces[n, _IS_ADDRESS]:
            by_address = n
        if n == 0 or faces[n, _IMPORTANCE] >= faces[principal, _IMPORTANCE]:
            principal, is_alone = n, n == 0 or faces[n, _IMPORTANCE] > faces[principal, _IMPORTANCE]
    if rule == _PRINCIPAL and is_alone:
        return principal, False
    as_short = 1.05 * faces[front, FEET]
    if by_address >= 0:
        # Where both frontages seem to be on that street, the address does not choose between them.
        if faces[front, _IS_ADDRESS] and faces[front, _FRONTED_BESIDE] >= faces[by_address, _FRONTED_BESIDE]:
            return front, False
        is_behind = _facing(faces, front, by_address) < _OPPOSITE
        if rule != _SHORTEST or is_behind or faces[by_address, FEET] <= as_short:
            return by_address, False
    for n in range(count):
        is_rival = (
            n != front and faces[n, _COUNTS] and _is_whole_side(faces[n]) and _facing(faces, front, n) > _OPPOSITE
        )
        if is_rival and rule != _BOTH and (rule == _ADDRESS or faces[n, FEET] <= as_short):
            # The block's other lots settle it, if they front on just one of the two streets.
            if faces[n, _FRONTED_BESIDE] > faces[front, _FRONTED_BESIDE]:
                return n, False
            return front, bool(faces[n, _FRONTED_BESIDE] == faces[front, _FRONTED_BESIDE])
    return front, False


@compiled_part
def _labelled_front(length: Floats, face: Ints, sides: Letters, chosen: int) -> int:
    front, longest = chosen, 0.0
    for n in range(len(face)):
        if sides[n] == FRONT and face[n] == chosen:
            return chosen
        if sides[n] == FRONT and length[n] > longest and face[n] < MOST_FACES:
            front, longest = face[n], length[n]
    return front


@compiled_part
def _forward(normal: Floats, length: Floats, face: Ints, front: int, dx: float, dy: float) -> tuple[float, float]:
    """The way that a lot faces: that of its front, (dx, dy), unless the front cuts across parallel sides at a slant."""
    before = after = -1
    for n in range(len(face)):
        if face[n] < 0 and length[n] >= _LEAST_SIDE_FEET:
            before = n if face[(n + 1) % len(face)] == front else before
            after = n if face[n - 1] == front else after
    if min(before, after) < 0:
        return dx, dy
    if normal[before, 0] * normal[after, 0] + normal[before, 1] * normal[after, 1] > _PARALLEL:
        return dx, dy
    side = before if length[before] > length[after] else after
    along_x, along_y = -normal[side, 1], normal[side, 0]
    squareness = along_x * dx + along_y * dy
    if abs(squareness) > _SLANTED:
        return dx, dy
    return (along_x, along_y) if squareness > 0 else (-along_x, -along_y)


@compiled_part
def _backmost(normal: Floats, length: Floats, hole: NDArray[np.bool_], dx: float, dy: float) -> float:
    """How nearly any outer line faces away from (dx, dy): -1 where one does so squarely."""
    backmost = 0.0
    for n in range(len(length)):
        if length[n] >= 5 and not hole[n]:
            backmost = min(backmost, normal[n, 0] * dx + normal[n, 1] * dy)
    return backmost


@compiled_part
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
    forward_x, forward_y = _forward(normal, length, face, front, dx, dy)
    if _backmost(normal, length, hole, forward_x, forward_y) >= _BACKWARD:
        forward_x, forward_y = dx, dy
    # A wedge has no line that faces squarely back, so the one that comes nearest is its rear.
    backmost = _backmost(normal, length, hole, forward_x, forward_y)
    rear = _OPPOSITE if backmost < _OPPOSITE else min(backmost + 0.02, _BACKWARD)
    for n in range(len(face)):
        which = face[n]
        if which < 0:
            faces_back = normal[n, 0] * forward_x + normal[n, 1] * forward_y < rear
            sides[n] = REAR if faces_back and not hole[n] else INTERIOR
        elif which in (front, MOST_FACES) or rule == _BOTH or faces[which, NX] * dx + faces[which, NY] * dy < _OPPOSITE:
            sides[n] = FRONT
        else:
            sides[n] = (
                STREET_SIDE if _makes_corner(length, face, faces, front, which) and faces[which, _COUNTS] else FRONT
            )


@compiled_part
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


@compiled_part
def _section(feet: Floats, turn: Floats, dx: float, dy: float, line: float) -> float:
    """How much of a line parallel to the front lies within the lot."""
    width = 0.0
    for n in range(len(turn)):
        a, b = feet[n, 0] * dx + feet[n, 1] * dy - line, feet[n, 2] * dx + feet[n, 3] * dy - line
        if (a < 0) != (b < 0):
            start, end = feet[n, 1] * dx - feet[n, 0] * dy, feet[n, 3] * dx - feet[n, 2] * dy
            width += turn[n] * (1 if a < 0 else -1) * (start + (end - start) * a / (a - b))
    return abs(width)
