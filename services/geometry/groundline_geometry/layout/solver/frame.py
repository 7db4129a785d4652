"""A lot turned so that its street is at the bottom, and the land in it that is free for buildings and for cars."""

import math

import numpy as np

from groundline_contracts.parcels import Side
from groundline_geometry.layout.solver.records import (
    ALLEY,
    BARRED_LAND,
    FROM_FRONT,
    FROM_LEFT,
    FRONT_STREET,
    MOST_SIDES,
    MOST_STRIPS,
    OTHER_STREET,
    PARTY_WALL,
    SLACK,
    Record,
    Records,
    inner,
)
from groundline_geometry.lots.segments import DX, DY, LENGTH, X0, X1, Y0, Y1, Whole
from groundline_geometry.lots.shapes import KINDS, LESSER
from groundline_parcels.plane import Floats

# The envelope is cut into this many strips, none thinner than this, and again at each front and rear setback line.
_STRIPS, _THINNEST_STRIP = 44, 5.0
# Paving keeps this far from a lot line.
PAVING_MARGIN = 0.5
# The proportions that a standing building is taken to have where its footprint is not on record.
DEPTH_TO_WIDTH = 1.5
# A vertex this near the back of the standing building is on its rear wall.
_WALL_TOLERANCE = 1.0
# An addition may overhang that wall by this much.
_OVERHANG = 8.0
# Stalls keep this far from a street, where its yard is as deep.
_PLANTED_STRIP = 4.0
FRONT = KINDS.index(Side.FRONT)
# By a limit's column of setbacks: 1 for a line on a street, and for one that may be beside a neighbour.
_IS_STREET = np.array([float(kind in (Side.FRONT, Side.STREET)) for kind in KINDS.ljust(MOST_SIDES)])
_IS_SIDE = np.array([float(kind in (Side.INTERIOR, LESSER, Side.UNKNOWN)) for kind in KINDS.ljust(MOST_SIDES)])


@inner
def turn_to_street(lot: Record, segments: Floats, faces: Whole, second: bool, faces_front: bool) -> bool:
    """Choose the frame, square to the longest lot line. Returns whether there is such a frame.

    The `second` frame faces a corner lot's other street, or is square to a front that meets the sides at an angle.
    A building that `faces_front` by rule has only the latter.
    """
    turns = second and not faces_front and _length_facing(segments, faces, OTHER_STREET) > 0
    street = OTHER_STREET if turns else FRONT_STREET
    longest, around, cos4, sin4 = 0, 0.0, 0.0, 0.0
    longest_weight = 0.0
    for i in range(len(segments)):
        if faces[i] == BARRED_LAND or (second and faces[i] != street):
            continue
        # A building lines up with the wall that it shares.
        weight = segments[i, LENGTH] * (2 if faces[i] == PARTY_WALL else 1)
        if weight > longest_weight + SLACK:
            longest, longest_weight = i, weight
        around += segments[i, LENGTH]
        cos2, sin2 = 2 * segments[i, DX] ** 2 - 1, 2 * segments[i, DX] * segments[i, DY]
        cos4 += segments[i, LENGTH] * (2 * cos2**2 - 1)
        sin4 += segments[i, LENGTH] * 2 * cos2 * sin2
    x, y = segments[longest, DX], segments[longest, DY]
    if longest_weight < 0.06 * around:
        # No line is long, as on a curve: take the mean direction, with directions a right angle apart counted as one.
        angle = math.atan2(sin4, cos4) / 4
        x, y = math.cos(angle), math.sin(angle)
    bx, by, most = x, y, -1.0
    for _ in range(4):
        facing = 0.0
        for i in range(len(segments)):
            if faces[i] == street:
                facing += segments[i, LENGTH] * max(segments[i, DX] * y - segments[i, DY] * x, 0.0) ** 2
        if facing > most + SLACK:
            bx, by, most = x, y, facing
        x, y = -y, x
    # A few degrees make little difference, except to a wall that must follow the front line.
    least_turn = math.radians(0.05 if faces_front else 4.0)
    if second and (around == 0 or bx * lot.bx + by * lot.by > math.cos(least_turn)):
        return False
    # Mirror the frame, if need be, to have a side street or alley on the left, or else a party wall on the right.
    pull = 0.0
    for i in range(len(segments)):
        rightward = segments[i, LENGTH] * (segments[i, DY] * by + segments[i, DX] * bx)
        if faces[i] == PARTY_WALL:
            pull -= rightward
        elif faces[i] != street and is_way_in(faces[i]):
            pull += rightward
    mirror = -1.0 if pull > 1 else 1.0
    lot.ax, lot.ay, lot.bx, lot.by = mirror * by, -mirror * bx, bx, by
    return True


@inner
def _length_facing(segments: Floats, faces: Whole, what: np.int64) -> float:
    length = 0.0
    for i in range(len(segments)):
        length += segments[i, LENGTH] if faces[i] == what else 0.0
    return length


@inner
def is_way_in(faces: np.int64) -> bool:
    return bool(faces in (FRONT_STREET, OTHER_STREET, ALLEY))


@inner
def measure_lot(lot: Record, edges: Records, segments: Floats, faces: Whole, sides: Whole) -> None:
    """Put the lot lines in the frame, and note the lot's extent and where cars can come in."""
    lot.x0 = lot.y0 = lot.front_x0 = math.inf
    lot.x1 = lot.y1 = lot.front_x1 = lot.front_y = lot.front_y1 = -math.inf
    lot.envelope_cut[0] = lot.pavable_cut[0] = math.nan
    lot.rear_street = lot.rear_alley = lot.left_street = lot.left_alley = lot.party_wall = lot.drives_found = False
    for i in range(len(segments)):
        edge = edges[i]
        edge.x0 = segments[i, X0] * lot.ax + segments[i, Y0] * lot.ay
        edge.y0 = segments[i, X0] * lot.bx + segments[i, Y0] * lot.by
        edge.x1 = segments[i, X1] * lot.ax + segments[i, Y1] * lot.ay
        edge.y1 = segments[i, X1] * lot.bx + segments[i, Y1] * lot.by
        edge.nx = segments[i, DY] * lot.ax - segments[i, DX] * lot.ay
        edge.ny = segments[i, DY] * lot.bx - segments[i, DX] * lot.by
        edge.faces, edge.side = faces[i], sides[i]
        lot.x0, lot.x1 = min(lot.x0, edge.x0), max(lot.x1, edge.x0)
        lot.y0, lot.y1 = min(lot.y0, edge.y0), max(lot.y1, edge.y0)
        if is_way_in(edge.faces) and edge.ny < -0.5:
            lot.front_x0 = min(lot.front_x0, min(edge.x0, edge.x1))
            lot.front_x1 = max(lot.front_x1, max(edge.x0, edge.x1))
            lot.front_y = max(lot.front_y, min(edge.y0, edge.y1))
            lot.front_y1 = max(lot.front_y1, max(edge.y0, edge.y1))
        lot.rear_street |= is_way_in(edge.faces) and edge.ny > 0.7
        lot.rear_alley |= edge.faces == ALLEY and edge.ny > 0.7
        lot.left_alley |= edge.faces == ALLEY and edge.nx < -0.7
        lot.left_street |= is_way_in(edge.faces) and edge.nx < -0.7
        lot.party_wall |= edge.faces == PARTY_WALL


@inner
def cut_land(lot: Record, edges: Records, corners: Floats, design: Record, limit: Record) -> None:
    """Find the land that is free for this design and for cars, where it is not the same as for the last."""
    _measure_standing(lot, corners, limit.setbacks, limit.side_yard)
    new_envelope = new_paving = False
    for side in range(MOST_SIDES):
        yard = max(limit.setbacks[side], design.side_gap * _IS_SIDE[side])
        margin = max(min(limit.setbacks[side], _PLANTED_STRIP * _IS_STREET[side]), PAVING_MARGIN)
        new_envelope |= lot.envelope_cut[side] != yard
        new_paving |= lot.pavable_cut[side] != margin
        lot.envelope_cut[side], lot.pavable_cut[side] = yard, margin
    if new_envelope:
        _cut_strips(lot.envelope, lot, edges, lot.envelope_cut)
    if new_paving:
        _cut_strips(lot.pavable, lot, edges, lot.pavable_cut)


@inner
def _measure_standing(lot: Record, points: Floats, setbacks: Floats, side_yard: float) -> None:
    """`points` are the corners of the building that is kept, if one is.

    A single point holds the area of one whose place is not known. It is taken to be at the front, and half again as
    deep as it is wide where the side yards allow.
    """
    lot.keeps, lot.past_x0, lot.past_x1 = len(points) > 0, _OVERHANG, _OVERHANG
    if len(points) == 1:
        # Its place follows the yards, and the drives must pass it.
        lot.drives_found = False
        width = min(math.sqrt(points[0, 0] / DEPTH_TO_WIDTH), max(lot.x1 - lot.x0 - 2 * side_yard, 12.0))
        lot.kept_x1 = lot.wall_x1 = lot.x1 - side_yard
        lot.kept_x0 = lot.wall_x0 = lot.kept_x1 - width
        lot.kept_y0 = max(lot.front_y, lot.y0) + setbacks[0]
        lot.kept_y1 = lot.kept_y0 + points[0, 0] / width
        return
    lot.kept_x0 = lot.kept_y0 = math.inf
    lot.kept_x1 = lot.kept_y1 = -math.inf
    for i in range(len(points)):
        x, y = _in_frame(lot, points, i)
        lot.kept_x0, lot.kept_x1 = min(lot.kept_x0, x), max(lot.kept_x1, x)
        lot.kept_y0, lot.kept_y1 = min(lot.kept_y0, y), max(lot.kept_y1, y)
    _find_rear_wall(lot, points)


@inner
def _in_frame(lot: Record, points: Floats, i: int) -> tuple[float, float]:
    return points[i, 0] * lot.ax + points[i, 1] * lot.ay, points[i, 0] * lot.bx + points[i, 1] * lot.by


@inner
def _find_rear_wall(lot: Record, points: Floats) -> None:
    """The longest unbroken stretch of it. An addition must not close the light court between that and another wing."""
    lot.wall_x0 = lot.wall_x1 = 0.0
    low, high, first, last = math.inf, -math.inf, math.inf, -math.inf
    # Twice round, since the outline may begin in the middle of the wall.
    for i in range(2 * len(points)):
        x, y = _in_frame(lot, points, i % len(points))
        if y < lot.kept_y1 - _WALL_TOLERANCE:
            low, high = math.inf, -math.inf
            continue
        low, high, first, last = min(low, x), max(high, x), min(first, x), max(last, x)
        if high - low > lot.wall_x1 - lot.wall_x0:
            lot.wall_x0, lot.wall_x1 = low, high
    lot.past_x0 = 0.0 if first < lot.wall_x0 else _OVERHANG
    lot.past_x1 = 0.0 if last > lot.wall_x1 else _OVERHANG


@inner
def _cut_strips(strips: Record, lot: Record, edges: Records, setbacks: Floats) -> None:
    """The land at least its setback from every line. Where a strip has several free stretches, it keeps the widest."""
    steps = int(min(_STRIPS, max((lot.y1 - lot.y0) / _THINNEST_STRIP, 1.0)))
    for i in range(steps + 1):
        strips.y[i] = lot.y0 + (lot.y1 - lot.y0) * i / steps
    strips.count = steps
    for i in range(len(edges)):
        edge, feet = edges[i], setbacks[edges[i].side]
        if abs(edge.ny) > 0.9 and abs(edge.x1 - edge.x0) > 8:
            _cut_at(strips, max(edge.y0, edge.y1) + feet if edge.ny < 0 else min(edge.y0, edge.y1) - feet)
    _cut_at(strips, lot.front_y + setbacks[0])
    for i in range(strips.count):
        _free_stretch(strips, i, lot.gaps, edges, setbacks)


@inner
def _cut_at(strips: Record, y: float) -> None:
    if strips.count < MOST_STRIPS and strips.y[0] < y < strips.y[strips.count]:
        at = strips.count + 1
        while strips.y[at - 1] > y:
            strips.y[at] = strips.y[at - 1]
            at -= 1
        # A strip has some depth, however near two cuts are.
        strips.y[at] = max(y, strips.y[at - 1] + 4 * SLACK)
        strips.count += 1


@inner
def _free_stretch(strips: Record, strip: int, gaps: Floats, edges: Records, setbacks: Floats) -> None:
    low, high = strips.y[strip] + SLACK, strips.y[strip + 1] - SLACK
    gaps[0, 0], gaps[0, 1], count = -math.inf, math.inf, 1
    for i in range(len(edges)):
        edge, feet = edges[i], setbacks[edges[i].side]
        if min(edge.y0, edge.y1) - feet > high or max(edge.y0, edge.y1) + feet < low:
            continue
        start, end = _shadow(edge, feet, low, high)
        for g in range(count - 1, -1, -1):
            if end <= gaps[g, 0] or start >= gaps[g, 1]:
                continue
            if end < gaps[g, 1] and count < len(gaps):
                gaps[count, 0], gaps[count, 1] = end, gaps[g, 1]
                count += 1
            gaps[g, 1] = start
            if start - gaps[g, 0] < 1:
                count -= 1
                gaps[g, 0], gaps[g, 1] = gaps[count, 0], gaps[count, 1]
    left, right = 0.0, -1.0
    for g in range(count):
        width = gaps[g, 1] - gaps[g, 0]
        if right - left < width < math.inf and _is_inside(edges, gaps[g, 0] + width / 2, (low + high) / 2):
            left, right = gaps[g, 0], gaps[g, 1]
    strips.left[strip], strips.right[strip] = left, right


@inner
def _shadow(edge: Record, feet: float, low: float, high: float) -> tuple[float, float]:
    """The range of x over which some of a strip is within `feet` of a line: its two ends' discs, and its two offsets."""
    start, end = math.inf, -math.inf
    for sign in (-1.0, 1.0):
        x, y = (edge.x0, edge.y0) if sign < 0 else (edge.x1, edge.y1)
        away = max(max(low - y, y - high), 0.0)
        if away <= feet:
            half = math.sqrt(feet * feet - away * away)
            start, end = min(start, x - half), max(end, x + half)
        dx, dy = sign * feet * edge.nx, sign * feet * edge.ny
        first, last, _ = _clipped(edge.y0 + dy, edge.x0 + dx, edge.y1 + dy, edge.x1 + dx, low, high)
        start, end = min(start, first), max(end, last)
    return start, end


@inner
def _clipped(u0: float, v0: float, u1: float, v1: float, low: float, high: float) -> tuple[float, float, float]:
    """Of the part of a segment with u from `low` to `high`: its least and greatest v, and its length in u."""
    start, end = max(min(u0, u1), low), min(max(u0, u1), high)
    if start > end:
        return math.inf, -math.inf, 0.0
    if abs(u1 - u0) > 1e-12:
        slope = (v1 - v0) / (u1 - u0)
        v0, v1 = v0 + (start - u0) * slope, v0 + (end - u0) * slope
    return min(v0, v1), max(v0, v1), end - start


@inner
def _is_inside(edges: Records, x: float, y: float) -> bool:
    inside = False
    for i in range(len(edges)):
        edge = edges[i]
        if (edge.y0 > y) != (edge.y1 > y) and x < edge.x0 + (y - edge.y0) * (edge.x1 - edge.x0) / (edge.y1 - edge.y0):
            inside = not inside
    return inside


@inner
def free_between(strips: Record, y0: float, y1: float) -> tuple[float, float]:
    """The range of x that is free all the way from `y0` to `y1`. Where none is, its end comes before its start."""
    if y0 < strips.y[0] - SLACK or y1 > strips.y[strips.count] + SLACK:
        return 0.0, -1.0
    left, right = -math.inf, math.inf
    for i in range(strips.count):
        if strips.y[i + 1] > y0 + SLACK and strips.y[i] < y1 - SLACK:
            left, right = max(left, strips.left[i]), min(right, strips.right[i])
    return left, right


@inner
def front_yard_of(building: Record, edges: Records) -> float:
    """The shortest distance from its front wall to a front lot line, or 0 on a lot that has none."""
    yard, y = math.inf, building.y0
    for i in range(len(edges)):
        edge = edges[i]
        for end in range(2 if edge.faces == FRONT_STREET else 0):
            x = building.x1 if end else building.x0
            yard = min(yard, _distance(x, y, edge.x0, edge.y0, edge.x1, edge.y1))
            x, line_y = (edge.x1, edge.y1) if end else (edge.x0, edge.y0)
            yard = min(yard, _distance(x, line_y, building.x0, y, building.x1, y))
    return yard if yard < math.inf else 0.0


@inner
def _distance(x: float, y: float, x0: float, y0: float, x1: float, y1: float) -> float:
    """From a point to a segment."""
    dx, dy = x1 - x0, y1 - y0
    along = min(max(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy + SLACK), 0.0), 1.0)
    return math.hypot(x - x0 - along * dx, y - y0 - along * dy)


@inner
def find_way_in(way: Record, edges: Records, side: np.int64, low: float, high: float) -> bool:
    """Whether a straight drive between `low` and `high` meets a street or alley across its whole width.

    Distances inward are y from the front, x from the left, and −y from the rear.
    """
    way.low, way.high, way.near, way.far, way.average, way.reach = low, high, math.inf, -math.inf, 0.0, math.inf
    covered = 0.0
    for i in range(len(edges)):
        edge = edges[i]
        if side == FROM_LEFT:
            near, far, width = _clipped(edge.y0, edge.x0, edge.y1, edge.x1, low + SLACK, high - SLACK)
            outward = -edge.nx
        else:
            sign = 1.0 if side == FROM_FRONT else -1.0
            near, far, width = _clipped(edge.x0, sign * edge.y0, edge.x1, sign * edge.y1, low + SLACK, high - SLACK)
            outward = -sign * edge.ny
        if is_way_in(edge.faces) and outward > 0.5:
            way.near, way.far = min(way.near, near), max(way.far, far)
            way.average += (near + far) / 2 * width / (high - low) if width else 0.0
            covered += width
        elif edge.faces != BARRED_LAND:
            way.reach = min(way.reach, near)
    way.found = abs(covered - (high - low)) < 1e-3 and way.reach > way.far
    return bool(way.found)


@inner
def find_drive(drive: Record, lot: Record, edges: Records, width: float) -> None:
    """The drive from the front that goes deepest, keeping to a side of the lot if it can."""
    left, right = lot.front_x0 + PAVING_MARGIN, lot.front_x1 - PAVING_MARGIN - width
    depth, best, best_x = lot.y1 - lot.y0, -math.inf, left
    for attempt in range(11):
        if attempt < 8:
            inset = (attempt // 2) ** 2 * 1.0
            x, cost = (right - inset if attempt % 2 else left + inset), inset * 0.015 * depth
            # A drive does not run alongside a street.
            cost += 0.5 * depth if lot.left_street and attempt % 2 == 0 else 0.0
        else:
            x, cost = left + (right - left) * (attempt - 7) / 4, 0.2 * depth
        if lot.y1 - cost <= best or (lot.keeps and x < lot.kept_x1 and x + width > lot.kept_x0):
            continue
        if find_way_in(drive, edges, FROM_FRONT, x, x + width) and drive.reach - cost > best + 0.03 * depth:
            best, best_x = drive.reach - cost, x
    drive.found = best > -math.inf and find_way_in(drive, edges, FROM_FRONT, best_x, best_x + width)
