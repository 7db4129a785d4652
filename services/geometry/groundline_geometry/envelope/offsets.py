"""Any lot's envelope, as the straight lines and true arcs that bound it.

A setback is a round-ended strip along its segment. The envelope's boundary is what is left of the strips' outlines
once each is cut where it crosses the others, and the stretches within a strip or outside the lot are dropped. Green's
theorem gives the area from those pieces in any order, so they are never joined up.
"""

import math

import numpy as np

from groundline_geometry.lots.segments import DX, DY, LENGTH, ONWARD, X0, X1, Y0, Y1, Whole, crosses_ray, distance_to
from groundline_parcels.compiled import compiled
from groundline_parcels.plane import Floats

# A piece has its ends in the columns X0 to Y1, with the envelope on its left. An arc runs clockwise about a centre.
CENTRE_X, CENTRE_Y, RADIUS, SWEEP = range(4, 8)

# A curve is (x, y, ux, uy, radius). With no radius it is the line (x, y) + t (ux, uy). Otherwise it is an arc about
# (x, y) whose middle lies toward (ux, uy), and t is the tangent of half the clockwise angle from there.
_Curve = tuple[float, float, float, float, float]

_ROUNDING_FEET = 1e-10
# Setbacks grow by this much, so that no two outlines coincide, and a lot line with no setback still has a strip.
_GROWTH, _LEAST_FEET = 1 + 1e-8, 1e-7
# A crossing this near a strip's outline is on it, and not on the rest of that line or circle.
_ON_OUTLINE_FEET = 1e-6
# With fewer segments than this, it is quicker to cut each curve by them all than to shorten it first.
_MANY_SEGMENTS = 100


@compiled
def _point(curve: _Curve, t: float) -> tuple[float, float]:
    x, y, ux, uy, radius = curve
    if radius == 0:
        return x + t * ux, y + t * uy
    along, across = radius * (1 - t * t) / (1 + t * t), radius * 2 * t / (1 + t * t)
    return x + along * ux + across * uy, y + along * uy - across * ux


@compiled
def _crossings(curve: _Curve, segments: Floats, j: int, reach: float, which: int) -> tuple[float, float]:
    """Where a curve meets a strip's two straight sides (0, 1) or its two end circles (2, 3). NaN where it does not."""
    x, y, ux, uy, radius = curve
    if which < 2:
        nx, ny = -segments[j, DY], segments[j, DX]
        level = nx * (segments[j, X0] - x) + ny * (segments[j, Y0] - y) + (reach if which else -reach)
        if radius == 0:
            return level / (nx * ux + ny * uy), math.nan
    else:
        nx, ny = segments[j, X0 if which == 2 else X1] - x, segments[j, Y0 if which == 2 else Y1] - y
        if radius == 0:
            square = reach * reach - (nx * uy - ny * ux) ** 2
            half = math.sqrt(square) if square >= 0 else math.nan
            return nx * ux + ny * uy - half, nx * ux + ny * uy + half
        level = (nx * nx + ny * ny + radius * radius - reach * reach) / 2
    a, b = radius * (nx * ux + ny * uy), radius * (nx * uy - ny * ux)
    square = a * a + b * b - level * level
    root = b + math.copysign(math.sqrt(square), b) if square >= 0 else math.nan
    return root / (a + level), (level - a) / root


@compiled
def _onward(along: Floats, j: int, feet: float) -> int:
    """The next segment that may be `feet` nearer to some point than segment `j` is. Those between cannot be."""
    step = 1
    while j + 2 * step < len(along) and along[j + 2 * step] - along[j] < feet:
        step *= 2
    return j + step


@compiled
def _contains(segments: Floats, along: Floats, x: float, y: float) -> bool:
    inside, j = False, 0
    while j < len(segments):
        inside = inside != crosses_ray(segments, j, x, y)
        j = _onward(along, j, abs(segments[j, Y1] - y))
    return inside


@compiled
def _way_out(curve: _Curve, start: float, end: float, segments: Floats, j: int, reach: float) -> float:
    """How far a curve stays within one strip, going from `start` toward `end`."""
    x, y = _point(curve, start)
    if distance_to(segments, j, x, y) >= reach - _ON_OUTLINE_FEET:
        return start
    for which in range(4):
        for t in _crossings(curve, segments, j, reach, which):
            if min(start, end) < t < max(start, end):
                x, y = _point(curve, t)
                if abs(distance_to(segments, j, x, y) - reach) < _ON_OUTLINE_FEET:
                    end = t
    x, y = _point(curve, (start + end) / 2)
    return end if distance_to(segments, j, x, y) < reach - _ROUNDING_FEET else start


@compiled
def _shortened(curve: _Curve, end: float, segments: Floats, reach: Floats, i: int) -> tuple[float, float]:
    """Segment `i`'s curve, without the ends that lie in the strips of the segments 1, 2, 4, 8 and so on from it.

    On a jagged boundary that leaves nothing of most curves, each of which would otherwise cross thousands of strips.
    """
    low, high, step = -end, end, 1
    while step < len(segments) and low < high:
        for j in ((i + step) % len(segments), (i - step) % len(segments)):
            low = _way_out(curve, low, high, segments, j, reach[j])
            high = _way_out(curve, high, low, segments, j, reach[j])
        step *= 2
    return low, high


@compiled
def _trim(
    curve: _Curve,
    start: float,
    end: float,
    segments: Floats,
    reach: Floats,
    along: Floats,
    near: Whole,
    cuts: Floats,
    pieces: Floats,
    count: int,
) -> int:
    """Add to `pieces` the stretches of a curve, from `start` to `end`, that bound the envelope. Counts any overflow."""
    radius = curve[4]
    middle_x, middle_y = _point(curve, (start + end) / 2)
    start_x, start_y = _point(curve, start)
    end_x, end_y = _point(curve, end)
    extent = max(math.hypot(start_x - middle_x, start_y - middle_y), math.hypot(end_x - middle_x, end_y - middle_y))
    nearby, stops = 0, 2
    cuts[0], cuts[1] = start, end
    j = 0
    while j < len(segments):
        away = distance_to(segments, j, middle_x, middle_y)
        if away + extent < reach[j] - _ROUNDING_FEET:
            return count
        if away - extent < reach[j]:
            near[nearby] = j
            nearby += 1
        j = _onward(along, j, away - extent - reach[j])
    for j in near[:nearby]:
        for which in range(4):
            for t in _crossings(curve, segments, j, reach[j], which):
                if start < t < end:
                    x, y = _point(curve, t)
                    if abs(distance_to(segments, j, x, y) - reach[j]) < _ON_OUTLINE_FEET:
                        place = stops
                        while cuts[place - 1] > t:
                            cuts[place] = cuts[place - 1]
                            place -= 1
                        cuts[place] = t
                        stops += 1
    for stop in range(1, stops):
        low, high = cuts[stop - 1], cuts[stop]
        x, y = _point(curve, (low + high) / 2)
        clear = high > low
        for j in near[:nearby]:
            if not clear:
                break
            clear = distance_to(segments, j, x, y) >= reach[j] - _ROUNDING_FEET
        if clear and _contains(segments, along, x, y):
            if count < len(pieces):
                pieces[count, X0], pieces[count, Y0] = _point(curve, low)
                pieces[count, X1], pieces[count, Y1] = _point(curve, high)
                pieces[count, CENTRE_X], pieces[count, CENTRE_Y], pieces[count, RADIUS] = curve[0], curve[1], radius
                pieces[count, SWEEP] = 2 * (math.atan(high) - math.atan(low)) if radius else 0.0
            count += 1
    return count


@compiled
def _outline(segments: Floats, reach: Floats, least: float, i: int, which: int) -> tuple[_Curve, float]:
    """A segment's inner offset (0), outer offset (1), or the arc at its end (2), and how far that runs each way.

    Outside the lot, a strip matters only where it reaches across a line with a smaller setback and back into the lot.
    """
    dx, dy = segments[i, DX], segments[i, DY]
    if which < 2:
        side = -1.0 if which else 1.0
        x = (segments[i, X0] + segments[i, X1]) / 2 - side * dy * reach[i]
        y = (segments[i, Y0] + segments[i, Y1]) / 2 + side * dx * reach[i]
        return (x, y, side * dx, side * dy, 0.0), segments[i, LENGTH] / 2 if which == 0 or reach[i] > least else 0.0
    j = i + int(segments[i, ONWARD])
    x, y, next_dx, next_dy = segments[i, X1], segments[i, Y1], segments[j, DX], segments[j, DY]
    if reach[i] > reach[j]:
        return (x, y, dx, dy, reach[i]), 1.0
    if reach[i] < reach[j]:
        return (x, y, -next_dx, -next_dy, reach[j]), 1.0
    # Between equal setbacks, the arc spans only the turn from one segment to the next.
    turn = math.atan2(dx * next_dy - dy * next_dx, dx * next_dx + dy * next_dy)
    side = -1.0 if turn > 0 else 1.0
    cos, sin = math.cos(turn / 2), math.sin(turn / 2)
    curve = (x, y, -side * (dy * cos + dx * sin), side * (dx * cos - dy * sin), reach[i])
    return curve, math.tan(abs(turn) / 4) if turn < 0 or reach[i] > least else 0.0


@compiled
def trace_envelope(segments: Floats, feet: Floats) -> Floats:
    """The pieces of the envelope's boundary, for a setback on each segment."""
    size = len(segments)
    reach, near, cuts, least = np.empty(size), np.empty(size, np.int64), np.empty(8 * size + 2), math.inf
    for i in range(size):
        reach[i] = feet[i] * _GROWTH + _LEAST_FEET
        least = min(least, reach[i])
    # Feet along the boundary to each segment's end, with any step between rings and any growth in the setback.
    along = np.zeros(size)
    for i in range(1, size):
        step = math.hypot(segments[i, X0] - segments[i - 1, X1], segments[i, Y0] - segments[i - 1, Y1])
        along[i] = along[i - 1] + step + segments[i, LENGTH] + max(reach[i] - reach[i - 1], 0.0) + _LEAST_FEET
    room = 4 * size
    while True:
        pieces, count = np.empty((room, 8)), np.int64(0)
        for i in range(size):
            for which in range(3):
                curve, end = _outline(segments, reach, least, i, which)
                if end * (curve[4] or 1.0) <= _LEAST_FEET:
                    continue
                start, end = _shortened(curve, end, segments, reach, i) if size > _MANY_SEGMENTS else (-end, end)
                if start < end:
                    count = _trim(curve, start, end, segments, reach, along, near, cuts, pieces, count)  # type: ignore[assignment, arg-type]
        if count <= room:
            return pieces[:count]
        room = int(count)


@compiled
def area_within(pieces: Floats) -> float:
    area = 0.0
    for i in range(len(pieces)):
        area += pieces[i, X0] * pieces[i, Y1] - pieces[i, X1] * pieces[i, Y0]
        area -= pieces[i, RADIUS] ** 2 * (pieces[i, SWEEP] - math.sin(pieces[i, SWEEP]))
    # To a thousandth of a square foot, which hides the growth of the setbacks.
    return max(math.floor(area * 500 + 0.5) / 1000, 0.0)
