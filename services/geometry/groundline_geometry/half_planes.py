"""A convex lot's envelope, by clipping it to each lot line's offset."""

import math

import shapely

from groundline_geometry.lots import Lot
from groundline_geometry.plane import Floats, Shape

_TOUCH_FEET = 1e-7

_Point = tuple[float, float]


def clip_half_planes(lot: Lot, distances: Floats) -> Shape | None:
    """None where clipping is not exact.

    With one setback all round it always is. With several, a deep setback's half-plane runs on past the end of its own
    lot line and cuts off land that the rule allows. That cannot happen while each edge of the result faces its line.
    """
    segments = lot.segments.tolist()
    inward = 1.0 if shapely.is_ccw(shapely.get_parts(lot.shape)[0].exterior) else -1.0
    lines = []
    for ((x, y), (end_x, end_y)), distance in zip(segments, distances.tolist(), strict=True):
        if length := math.hypot(end_x - x, end_y - y):
            lines.append((x, y, (end_x - x) / length, (end_y - y) / length, length, distance))
    points: list[_Point] = [(x, y) for (x, y), _ in segments]
    for x, y, dx, dy, _, distance in lines:
        points = _clip(points, [inward * (dx * (py - y) - dy * (px - x)) - distance for px, py in points])
    if distances.min() != distances.max():
        for x, y, dx, dy, length, distance in lines:
            on_offset = [
                p for p in points if abs(inward * (dx * (p[1] - y) - dy * (p[0] - x)) - distance) < _TOUCH_FEET
            ]
            along = [dx * (px - x) + dy * (py - y) for px, py in on_offset]
            if len(along) < 2 or min(along) < -_TOUCH_FEET or max(along) > length + _TOUCH_FEET:
                return None
    return shapely.Polygon(points if len(points) > 2 else None)


def _clip(points: list[_Point], clearances: list[float]) -> list[_Point]:
    """One pass of Sutherland-Hodgman: keep the side where the clearance is not negative."""
    kept = []
    for index, ((x, y), here) in enumerate(zip(points, clearances, strict=True)):
        (last_x, last_y), before = points[index - 1], clearances[index - 1]
        if (here < 0) != (before < 0):
            share = before / (before - here)
            kept.append((last_x + share * (x - last_x), last_y + share * (y - last_y)))
        if here >= 0:
            kept.append((x, y))
    return kept
