"""Streets that are drawn as parcels, known by the centreline that runs down their middle."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from groundline_contracts.parcels import Street
from groundline_parcels.plane import TangentPlane

_WIDEST_FEET = 130.0
# A centreline that is drawn this far inside a lot may still be meant for its edge.
_WANDER_FEET = 6.0
_SAMPLES = np.linspace(0.05, 0.95, 10)


class Centrelines:
    def __init__(self, streets: Sequence[Street]) -> None:
        self._tree = shapely.STRtree(shapely.from_wkb(np.array([street.wkb for street in streets], dtype=object)))

    def crossings(self, shapes: Any) -> dict[int, bool]:
        """The shapes that a centreline runs well into, each with whether it is a mere strip along that line."""
        shape, line = self._tree.query(shapes, predicate="intersects")
        inside = shapely.intersection(shapes[shape], self._tree.geometries[line])
        # A strip's middle is nearly half its perimeter. This is a loose test, since degrees are not square.
        promising = np.bincount(shape, shapely.length(inside), len(shapes)) > shapely.length(shapes) / 12
        found = {}
        for n in np.flatnonzero(promising).tolist():
            plane = TangentPlane.at_centroid(shapes[n])
            lot = plane.to_feet(shapes[n])
            middle = plane.to_feet(shapely.union_all(inside[shape == n]))
            clearance = _clearance(lot, middle)
            if _is_strip(lot, middle, clearance):
                found[n] = True
            elif clearance > _WANDER_FEET:
                found[n] = False
        return found


def _clearance(shape: Any, middle: Any) -> float:
    """How far the centreline usually keeps from the shape's edge."""
    lines = shapely.multilinestrings([part for part in shapely.get_parts(middle) if part.length])
    points = shapely.line_interpolate_point(lines, _SAMPLES, normalized=True)
    return float(np.median(shapely.distance(points, shape.boundary)))


def _is_strip(shape: Any, middle: Any, clearance: float) -> bool:
    """A lot on a private way holds a centreline across it or along one edge, and a cemetery's drives lie far inside it."""
    width = shape.area / middle.length
    is_narrow = max(width, 2 * shape.area / shape.length) <= _WIDEST_FEET
    is_long = middle.length >= max(2.5 * width, 0.8 * (shape.length / 2 - width))
    return bool(is_narrow and is_long and clearance > width / 4)
