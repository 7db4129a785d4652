"""A convex lot's envelope, by clipping it to each lot line's offset."""

import numpy as np

from groundline_geometry.lots.segments import DX, DY, LENGTH, X0, Y0, clip
from groundline_parcels.compiled import compiled
from groundline_parcels.plane import Floats

_TOUCH_FEET = 1e-7


@compiled
def clip_half_planes(segments: Floats, feet: Floats) -> tuple[Floats, float]:
    """The envelope's corners and its area, which is negative where clipping is not exact.

    With one setback all round it always is. With several, a deep setback's half-plane runs on past the end of its own
    lot line and cuts off land that the rule allows. That cannot happen while each edge of the result faces its line.
    """
    count = len(segments)
    points, spare = np.empty((3 * count, 2)), np.empty((3 * count, 2))
    alike = True
    for i in range(count):
        points[i, 0], points[i, 1] = segments[i, X0], segments[i, Y0]
        alike = alike and feet[i] == feet[0]
    for i in range(len(segments)):
        nx, ny = -segments[i, DY], segments[i, DX]
        count = clip(points, count, spare, nx, ny, nx * segments[i, X0] + ny * segments[i, Y0] + feet[i])
    for i in range(0 if alike else len(segments)):
        touching = 0
        for p in range(count):
            x, y = points[p, 0] - segments[i, X0], points[p, 1] - segments[i, Y0]
            if abs(segments[i, DX] * y - segments[i, DY] * x - feet[i]) < _TOUCH_FEET:
                along = segments[i, DX] * x + segments[i, DY] * y
                if along < -_TOUCH_FEET or along > segments[i, LENGTH] + _TOUCH_FEET:
                    return points[:0], -1.0
                touching += 1
        if touching < 2:
            return points[:0], -1.0
    area = 0.0
    for p in range(count):
        last = p - 1 if p else count - 1
        area += (points[last, 0] * points[p, 1] - points[p, 0] * points[last, 1]) / 2
    return points[:count], max(area, 0.0)
