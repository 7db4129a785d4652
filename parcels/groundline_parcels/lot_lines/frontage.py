"""Which of one lot's segments front on a street, gathered into faces that each look one way."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from groundline_parcels.compiled import compiled_part
from groundline_parcels.lot_lines.exposure import BEHIND_STRIP_FEET, GAP, OPEN, PASSAGE, REACH_FEET, STREET, STREET_FEET
from groundline_parcels.lot_lines.outlines import Floats, Ints

# How a lot's frontage was found. A lot that has none may still be reached by an alley, or over common land.
BY_STREET, BY_NEAREST_STREET, BY_GAP, BY_OPEN_SIDE, BY_ACCESS, NOT_FOUND = range(6)

# Columns of the table of faces: length, outward normal, middle, share of the lot's extent and of its mean width, and the
# longest piece's place and length.
FEET, NX, NY, X, Y, SHARE, OF_WIDTH, PIECE, LONGEST = range(9)
MOST_FACES = 8
# A straight line as long as this is no clipped corner, and no jog in the right of way.
STRAIGHT_RUN_FEET = 35.0

# Numba compiles a function again for each plain integer that it is called with, and not for this one.
_FIRST: Any = np.int64(0)

_LEAST_FRONTAGE_FEET = 5.0
_LEAST_END_FEET = 10.0
_SAME_WAY = math.cos(math.radians(46))
# Ordinances commonly draw the line at 135° between straight frontages. This errs towards a corner by the error of a map.
_SHARP_BEND = math.cos(math.radians(41))
_IN_LINE = math.cos(math.radians(22))
_LONGEST_CORNER_FEET = 50.0
# The ways that a segment may look, to the nearest 5°.
DIRECTIONS = 72


@compiled_part
def find_frontage(length: Floats, kind: Ints, street: Ints, street_feet: Floats, addressed: int, face: Ints) -> int:
    """Set `face` to 0 for each segment of frontage and -1 for the rest, by the best evidence that there is."""
    nearest, rank, perimeter = -1, math.inf, 0.0
    for n in range(len(kind)):
        perimeter += length[n]
        # The street of the lot's address is preferred to any other.
        feet = street_feet[n] + REACH_FEET * (street[n] != addressed)
        down_an_alley = kind[n] == PASSAGE and street_feet[n] > BEHIND_STRIP_FEET
        if length[n] >= _LEAST_FRONTAGE_FEET and feet < rank and not down_an_alley:
            nearest, rank = n, feet
    for attempt in range(BY_ACCESS):
        total = 0.0
        for n in range(len(kind)):
            if attempt == BY_NEAREST_STREET:
                fronts = nearest >= 0 and street[n] == street[nearest] and street_feet[n] < street_feet[nearest] + 12
            else:
                fronts = kind[n] == (STREET if attempt == BY_STREET else GAP if attempt == BY_GAP else OPEN)
            face[n] = 0 if fronts else -1
            total += length[n] * fronts
        if total >= _LEAST_FRONTAGE_FEET and (attempt != BY_OPEN_SIDE or total < 0.4 * perimeter):
            _round_corners(length, kind, street_feet, face)
            return attempt
    for n in range(len(face)):
        face[n] = -1
    return NOT_FOUND


@compiled_part
def find_access(feet: Floats, normal: Floats, length: Floats, is_way: NDArray[np.bool_], face: Ints) -> int:
    """For a lot with no frontage: the end of it, as against the side, that lies on an alley or on common land."""
    end, deepest = -1, 0.0
    for n in range(len(face)):
        if is_way[n] and length[n] >= _LEAST_END_FEET:
            depth = 0.0
            for other in range(len(face)):
                behind = (feet[n, 0] - feet[other, 0]) * normal[n, 0] + (feet[n, 1] - feet[other, 1]) * normal[n, 1]
                depth = max(depth, behind)
            if depth > deepest:
                end, deepest = n, depth
    for n in range(len(face)):
        if end >= 0 and is_way[n] and normal[n, 0] * normal[end, 0] + normal[n, 1] * normal[end, 1] > _SAME_WAY:
            face[n] = 0
    return BY_ACCESS if end >= 0 else NOT_FOUND


@compiled_part
def _round_corners(length: Floats, kind: Ints, street_feet: Floats, face: Ints) -> None:
    """A rounded corner looks across the junction and sees no centreline, but it lies between two frontages."""
    start, between = -1, 0.0
    for step in range(2 * len(face)):
        n = step % len(face)
        if face[n] >= 0:
            if start >= 0 and between <= _LONGEST_CORNER_FEET:
                for open_step in range(start, step):
                    face[open_step % len(face)] = 0
            start, between = step + 1, 0.0
        elif kind[n] < GAP:
            between = math.inf
        elif street_feet[n] > STREET_FEET:
            between += length[n]


@compiled_part
def gather_faces(
    feet: Floats, normal: Floats, length: Floats, street: Ints, face: Ints, faces: Floats, pull: Floats
) -> int:
    """Number the frontage by face and describe each in `faces`. Returns how many there are.

    `pull` is room for the length that looks in each of the `DIRECTIONS`.
    """
    for n in range(len(face)):
        face[n] = MOST_FACES if face[n] >= 0 else -1
    count: int = _FIRST
    while count < MOST_FACES:
        _clear(pull)
        seed = -1
        for n in range(len(face)):
            if face[n] == MOST_FACES:
                bin = int((math.atan2(normal[n, 1], normal[n, 0]) / math.tau + 1) * DIRECTIONS + 0.5) % DIRECTIONS
                pull[bin] += length[n] + 1e-9
                seed = bin if seed < 0 or pull[bin] > pull[seed] else seed
        if seed < 0:
            break
        dx, dy = math.cos(seed * math.tau / DIRECTIONS), math.sin(seed * math.tau / DIRECTIONS)
        own, longest = -1, 0.0
        for n in range(len(face)):
            if face[n] == MOST_FACES and normal[n, 0] * dx + normal[n, 1] * dy > _IN_LINE and length[n] > longest:
                own, longest = street[n], length[n]
        for n in range(len(face)):
            # One street may bend a long way. Two streets make a corner at a much wider angle.
            is_another = own >= 0 and street[n] >= 0 and street[n] != own
            least = _IN_LINE if is_another else _SHARP_BEND if length[n] >= STRAIGHT_RUN_FEET else _SAME_WAY
            if face[n] == MOST_FACES and normal[n, 0] * dx + normal[n, 1] * dy > least:
                face[n] = count
        _describe(feet, normal, length, face, count, faces[count])
        if count and _is_hollow(faces[0], faces[count]):
            for n in range(len(face)):
                face[n] = 0 if face[n] == count else face[n]
            _describe(feet, normal, length, face, _FIRST, faces[0])
        else:
            count += 1
    return count


@compiled_part
def _clear(row: Floats) -> None:
    """`fill` takes several times as long to compile."""
    for n in range(len(row)):
        row[n] = 0.0


@compiled_part
def _is_hollow(one: Floats, other: Floats) -> bool:
    """Faces that look towards each other are one frontage that curves, as round the head of a cul-de-sac."""
    turning = (other[X] - one[X]) * (other[NX] - one[NX]) + (other[Y] - one[Y]) * (other[NY] - one[NY])
    return bool(turning < 0 and one[NX] * other[NX] + one[NY] * other[NY] > -0.7)


@compiled_part
def _describe(feet: Floats, normal: Floats, length: Floats, face: Ints, which: int, row: Floats) -> None:
    _clear(row)
    for n in range(len(face)):
        if face[n] == which:
            row[FEET] += length[n]
            row[NX] += length[n] * normal[n, 0]
            row[NY] += length[n] * normal[n, 1]
            row[X] += length[n] * (feet[n, 0] + feet[n, 2]) / 2
            row[Y] += length[n] * (feet[n, 1] + feet[n, 3]) / 2
            if length[n] > row[LONGEST]:
                row[PIECE], row[LONGEST] = n, length[n]
    size, total = max(math.hypot(row[NX], row[NY]), 1e-12), max(row[FEET], 1e-12)
    row[NX], row[NY], row[X], row[Y] = row[NX] / size, row[NY] / size, row[X] / total, row[Y] / total
    low, high, depth, area = math.inf, -math.inf, 0.0, 0.0
    for n in range(len(face)):
        across = feet[n, 1] * row[NX] - feet[n, 0] * row[NY]
        low, high = min(low, across), max(high, across)
        depth = max(depth, (row[X] - feet[n, 0]) * row[NX] + (row[Y] - feet[n, 1]) * row[NY])
        area += (feet[n, 0] * feet[n, 3] - feet[n, 2] * feet[n, 1]) / 2
    row[OF_WIDTH] = row[FEET] * depth / max(abs(area), 1e-12)
    row[SHARE] = row[FEET] / max(high - low, 1e-12)


@compiled_part
def faces_meet(length: Floats, face: Ints, one: int, other: int) -> bool:
    """Whether they join at a corner, allowing for its being clipped or rounded."""
    last, between = -1, 0.0
    for step in range(2 * len(face)):
        n = step % len(face)
        if face[n] == one or face[n] == other:
            if last >= 0 and face[n] != last and between <= 20:
                return True
            last, between = face[n], 0.0
        else:
            between += length[n] * (1.0 if face[n] < 0 else 0.25)
    return False
