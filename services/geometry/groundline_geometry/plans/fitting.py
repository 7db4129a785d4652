"""Whether a rectangle fits within a lot's setbacks, at any position and any angle.

At one angle the test is exact. The centres that fit make a region whose upper edge is where the rectangle touches the
envelope, so it is slid along each such contact in search of a gap. Angles are searched by branch and bound: a slightly
smaller rectangle lies within every turn of the true one over a range of angles, so where it fails, they all do.

A placement is accepted only once it is measured against the lot lines themselves.
"""

import math

import numpy as np

from groundline_contracts.plans import FIT_TOLERANCE_FEET
from groundline_geometry.envelope.offsets import CENTRE_X, CENTRE_Y, RADIUS, SWEEP, area_within, trace_envelope
from groundline_geometry.lots.segments import DX, DY, X0, X1, Y0, Y1, clip, contains, distance_to
from groundline_parcels.compiled import compiled
from groundline_parcels.plane import Floats

# Limits are inclusive and coordinates are rounded, so a wall may stand this far over a setback: 1/16 of an inch.
SLACK_FEET = 0.005
# Half the tolerance goes to each wall. Drawing arcs as tangents takes some of that, and the search of angles the rest.
_ARC_FEET = FIT_TOLERANCE_FEET * 0.2
_TURN_FEET = FIT_TOLERANCE_FEET * 0.3
_TOUCH_FEET = 1e-7
# The most edges that are used to rule out angles quickly.
_WALLS = 12
_FIRST_RANGES = 8

# Half the width, half the depth, and the cosine and sine of the width's direction.
_Rectangle = tuple[float, float, float, float]


@compiled
def gap_to(segments: Floats, i: int, x: float, y: float, rectangle: _Rectangle) -> float:
    """From a rectangle centred at (x, y) to a segment. Negative where they cross."""
    a, b, cos, sin = rectangle
    px, py, qx, qy = segments[i, X0] - x, segments[i, Y0] - y, segments[i, X1] - x, segments[i, Y1] - y
    px, py, qx, qy = px * cos + py * sin, py * cos - px * sin, qx * cos + qy * sin, qy * cos - qx * sin
    apart = abs(px * qy - py * qx) - a * abs(qy - py) - b * abs(qx - px)
    if apart < 0 and min(px, qx) < a and max(px, qx) > -a and min(py, qy) < b and max(py, qy) > -b:
        return -1.0
    gap = math.sqrt(
        min(
            max(abs(px) - a, 0.0) ** 2 + max(abs(py) - b, 0.0) ** 2,
            max(abs(qx) - a, 0.0) ** 2 + max(abs(qy) - b, 0.0) ** 2,
        )
    )
    for u, v in ((a, b), (-a, b), (a, -b), (-a, -b)):
        gap = min(gap, distance_to(segments, i, x + u * cos - v * sin, y + u * sin + v * cos))
    return gap


@compiled
def is_clear(segments: Floats, feet: Floats, x: float, y: float, rectangle: _Rectangle) -> bool:
    a, b, cos, sin = rectangle
    reach, eased = math.sqrt(a * a + b * b), (a - SLACK_FEET / 2, b - SLACK_FEET / 2, cos, sin)
    for i in range(len(segments)):
        if distance_to(segments, i, x, y) < reach + feet[i] and gap_to(segments, i, x, y, eased) < feet[i]:
            return False
    return contains(segments, x, y)


@compiled
def _edges(pieces: Floats) -> Floats:
    """The envelope's boundary as straight edges. Arcs become tangents, which lie within the envelope."""
    steps, count = np.empty(len(pieces), np.int64), 0
    for i in range(len(pieces)):
        widest = min(2 * math.acos(pieces[i, RADIUS] / (pieces[i, RADIUS] + _ARC_FEET)), 1.0)
        steps[i] = math.ceil(pieces[i, SWEEP] / widest) if pieces[i, RADIUS] * pieces[i, SWEEP] ** 2 > 1e-3 else 0
        count += steps[i] + 1
    edges, count = np.empty((count, 4)), 0
    for i in range(len(pieces)):
        x, y = pieces[i, X0], pieces[i, Y0]
        ux, uy = x - pieces[i, CENTRE_X], y - pieces[i, CENTRE_Y]
        for step in range(steps[i] + 1):
            edges[count, X0], edges[count, Y0] = x, y
            x, y = pieces[i, X1], pieces[i, Y1]
            if step < steps[i]:
                half = pieces[i, SWEEP] / steps[i] / 2
                cos, sin = math.cos((2 * step + 1) * half), math.sin((2 * step + 1) * half)
                x = pieces[i, CENTRE_X] + (ux * cos + uy * sin) / math.cos(half)
                y = pieces[i, CENTRE_Y] + (uy * cos - ux * sin) / math.cos(half)
            edges[count, X1], edges[count, Y1] = x, y
            count += 1
    return edges


@compiled
def _walls(edges: Floats) -> Floats:
    """Half-planes (nx, ny, least) that hold the whole envelope, parallel to its longest edges, the longest first."""
    walls, lengths = np.empty((min(len(edges), _WALLS), 3)), np.empty(len(edges))
    for i in range(len(edges)):
        lengths[i] = math.hypot(edges[i, X1] - edges[i, X0], edges[i, Y1] - edges[i, Y0])
    for wall in range(len(walls)):
        best = 0
        for i in range(len(edges)):
            if lengths[i] > lengths[best]:
                best = i
        if lengths[best] < 1e-3:
            return walls[:wall]
        nx, ny = (
            (edges[best, Y0] - edges[best, Y1]) / lengths[best],
            (edges[best, X1] - edges[best, X0]) / lengths[best],
        )
        least, lengths[best] = math.inf, 0.0
        for i in range(len(edges)):
            least = min(least, nx * edges[i, X0] + ny * edges[i, Y0], nx * edges[i, X1] + ny * edges[i, Y1])
        walls[wall, 0], walls[wall, 1], walls[wall, 2] = nx, ny, least
    return walls


@compiled
def _between(low: float, high: float, at: float, rate: float, half: float) -> tuple[float, float]:
    """Narrow a range of t to where at + rate t is nearer zero than `half`."""
    if abs(rate) < 1e-12:
        return (low, high) if abs(at) < half else (1.0, 0.0)
    first, second = (-half - at) / rate, (half - at) / rate
    return max(low, min(first, second)), min(high, max(first, second))


@compiled
def _slide(
    segments: Floats,
    feet: Floats,
    turned: Floats,
    blocked: Floats,
    path: tuple[float, float, float, float],
    rectangle: _Rectangle,
) -> tuple[float, float]:
    """A centre that fits on the path (x, y) + t (dx, dy), t from 0 to 1, in the rectangle's own axes. NaN for none."""
    x, y, dx, dy = path
    a, b, cos, sin = rectangle
    a, b, count = a - SLACK_FEET / 4 - _TOUCH_FEET, b - SLACK_FEET / 4 - _TOUCH_FEET, 0
    for j in range(len(turned)):
        ex, ey = turned[j, X1] - turned[j, X0], turned[j, Y1] - turned[j, Y0]
        px, py = x - turned[j, X0] - ex / 2, y - turned[j, Y0] - ey / 2
        low, high = _between(0.0, 1.0, px, dx, a + abs(ex) / 2)
        if low < high:
            low, high = _between(low, high, py, dy, b + abs(ey) / 2)
        if low < high:
            low, high = _between(low, high, px * ey - py * ex, dx * ey - dy * ex, a * abs(ey) + b * abs(ex))
        if low == 0 and high == 1:
            return math.nan, math.nan
        if low < high:
            blocked[count, 0], blocked[count, 1] = low, high
            count += 1
    t = 0.0
    while t < 1:
        covered, following = t, 1.0
        for j in range(count):
            if blocked[j, 0] <= t:
                covered = max(covered, blocked[j, 1])
            else:
                following = min(following, blocked[j, 0])
        if covered == t:
            u, v = x + (t + following) / 2 * dx, y + (t + following) / 2 * dy
            if is_clear(segments, feet, u * cos - v * sin, u * sin + v * cos, rectangle):
                return u * cos - v * sin, u * sin + v * cos
            covered = following
        t = covered
    return math.nan, math.nan


@compiled
def _place(
    segments: Floats, feet: Floats, edges: Floats, walls: Floats, scratch: Floats, rectangle: _Rectangle
) -> tuple[float, float]:
    """A centre at which the rectangle fits at its angle, or NaN."""
    a, b, cos, sin = rectangle
    a, b = a - SLACK_FEET / 4, b - SLACK_FEET / 4
    turned, points, spare = scratch[0, : len(edges)], scratch[1], scratch[2]
    west, south, east, north = math.inf, math.inf, -math.inf, -math.inf
    for i in range(len(edges)):
        for end in (X0, X1):
            u, v = edges[i, end] * cos + edges[i, end + 1] * sin, edges[i, end + 1] * cos - edges[i, end] * sin
            turned[i, end], turned[i, end + 1] = u, v
            west, south, east, north = min(west, u + a), min(south, v + b), max(east, u - a), max(north, v - b)
    count = 4 if west <= east and south <= north else 0
    points[0, 0], points[1, 0], points[2, 0], points[3, 0] = west, east, east, west
    points[0, 1], points[1, 1], points[2, 1], points[3, 1] = south, south, north, north
    for i in range(len(walls)):
        nx, ny = walls[i, 0] * cos + walls[i, 1] * sin, walls[i, 1] * cos - walls[i, 0] * sin
        count = clip(points, count, spare, nx, ny, walls[i, 2] + a * abs(nx) + b * abs(ny))
    if count == 0:
        return math.nan, math.nan
    u = v = 0.0
    for i in range(count):
        u, v = u + points[i, 0] / count, v + points[i, 1] / count
    if is_clear(segments, feet, u * cos - v * sin, u * sin + v * cos, rectangle):
        return u * cos - v * sin, u * sin + v * cos
    for i in range(2 * len(turned)):
        x, y = turned[i // 2, X0], turned[i // 2, Y0]
        dx, dy = turned[i // 2, X1] - x, turned[i // 2, Y1] - y
        # An upper corner runs along each edge that faces down, and the upper wall past each vertex that may point down.
        path = (x - a, y - b, 2 * a, 0.0) if i % 2 else (x - a if dy >= 0 else x + a, y - b, dx, dy)
        if (dy >= 0 if i % 2 else dx < 0) and max(path[1], path[1] + path[3]) >= south:
            x, y = _slide(segments, feet, turned, spare, path, rectangle)
            if not math.isnan(x):
                return x, y
    return math.nan, math.nan


@compiled
def fit_rectangle(segments: Floats, feet: Floats, width: float, depth: float, front: int) -> tuple[float, float, float]:
    """A centre and the angle of the width, or NaN. Square to segment `front` is tried first, then to the long edges."""
    pieces, a, b = trace_envelope(segments, feet), width / 2, depth / 2
    if area_within(pieces) < (width - SLACK_FEET) * (depth - SLACK_FEET) - 0.01:
        return math.nan, math.nan, math.nan
    edges = _edges(pieces)
    walls, scratch = _walls(edges), np.empty((3, len(edges) + 4 * _WALLS, 4))
    # Angles to try, each with how far either way it stands for.
    waiting, count = np.empty((128, 2)), 0
    for i in range(_FIRST_RANGES):
        waiting[count, 0], waiting[count, 1] = math.pi * i / _FIRST_RANGES, math.pi / _FIRST_RANGES / 2
        count += 1
    for i in range(min(len(walls), 3) - 1, -2, -1):
        angle = math.atan2(walls[i, 1], walls[i, 0]) if i >= 0 else math.atan2(segments[front, DY], segments[front, DX])
        waiting[count, 0], waiting[count, 1] = angle + math.pi / 2, 0.0
        waiting[count + 1, 0], waiting[count + 1, 1] = angle, 0.0
        count += 2
    while count:
        count -= 1
        angle, spread = waiting[count, 0], waiting[count, 1]
        cos, sin, swing = math.cos(angle), math.sin(angle), math.sin(spread)
        core = (a - b * swing, b - a * swing, cos, sin)
        bounded = spread > 0 and min(core[0], core[1]) > SLACK_FEET
        if bounded and math.isnan(_place(segments, feet, edges, walls, scratch, core)[0]):
            continue
        x, y = _place(segments, feet, edges, walls, scratch, (a, b, cos, sin))
        if not math.isnan(x):
            return x, y, angle
        if max(a, b) * swing > _TURN_FEET:
            waiting[count, 0], waiting[count, 1] = angle - spread / 2, spread / 2
            waiting[count + 1, 0], waiting[count + 1, 1] = angle + spread / 2, spread / 2
            count += 2
    return math.nan, math.nan, math.nan
