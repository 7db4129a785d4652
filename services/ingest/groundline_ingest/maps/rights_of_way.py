"""Streets that are drawn as parcels, known by the centreline that runs down their middle."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from groundline_contracts.parcels import Street
from groundline_parcels.plane import feet_per_degree

_WIDEST_FEET = 130.0
_SAMPLES = np.linspace(0.05, 0.95, 10)


class Centrelines:
    def __init__(self, streets: Sequence[Street]) -> None:
        self._tree = shapely.STRtree(shapely.from_wkb(np.array([street.wkb for street in streets], dtype=object)))

    def run_down(self, shapes: Any) -> NDArray[np.bool_]:
        """Whether each shape is a right of way."""
        found = np.zeros(len(shapes), np.bool_)
        shape, line = self._tree.query(shapes, predicate="intersects")
        inside = shapely.intersection(shapes[shape], self._tree.geometries[line])
        # A strip's middle is nearly half its perimeter. This is a loose test, since degrees are not square.
        promising = np.bincount(shape, shapely.length(inside), len(shapes)) > shapely.length(shapes) / 8
        for n in np.flatnonzero(promising):
            found[n] = _is_strip(shapes[n], shapely.union_all(inside[shape == n]))
        return found


def _is_strip(shape: Any, middle: Any) -> bool:
    """A lot on a private way may hold a centreline too, but across it or along one edge."""
    scale = feet_per_degree(shape.bounds[1])
    shape, middle = shapely.transform([shape, middle], lambda points: points * scale)
    width = shape.area / middle.length
    if width > _WIDEST_FEET or middle.length < max(2.5 * width, 0.8 * (shape.length / 2 - width)):
        return False
    lines = shapely.multilinestrings([part for part in shapely.get_parts(middle) if part.length])
    clearance = shapely.distance(shapely.line_interpolate_point(lines, _SAMPLES, normalized=True), shape.boundary)
    return bool(np.median(clearance) > width / 4)
