"""Measuring in a tangent plane, in feet, from the WGS84 radii of curvature at a shape's centroid."""

import math
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# A Shapely geometry.
Shape = Any

METRES_PER_FOOT = 0.3048
_SEMI_MAJOR_FEET = 6_378_137.0 / METRES_PER_FOOT
_FLATTENING = 1 / 298.257223563
_ECCENTRICITY_SQUARED = _FLATTENING * (2 - _FLATTENING)


def _wrapped(degrees: Any) -> Any:
    """Within half a turn of zero, so that a lot may straddle the antimeridian."""
    return degrees - 360 * np.round(degrees / 360)


class TangentPlane(NamedTuple):
    longitude: float
    latitude: float

    @staticmethod
    def at_centroid(shape: Shape) -> "TangentPlane":
        first = shapely.get_coordinates(shape)[0]
        centre = shapely.transform(shape, lambda points: _wrapped(points - first)).centroid
        return TangentPlane(float(_wrapped(first[0] + centre.x)), float(first[1] + centre.y))

    @property
    def feet_per_degree(self) -> tuple[float, float]:
        """East, from the prime-vertical radius; and north, from the meridional one."""
        latitude = math.radians(self.latitude)
        w = 1 - _ECCENTRICITY_SQUARED * math.sin(latitude) ** 2
        prime_vertical = _SEMI_MAJOR_FEET / math.sqrt(w)
        meridional = prime_vertical * (1 - _ECCENTRICITY_SQUARED) / w
        return math.radians(prime_vertical * math.cos(latitude)), math.radians(meridional)

    def to_feet(self, shape: Shape) -> Shape:
        return shapely.transform(shape, lambda points: _wrapped(points - tuple(self)) * self.feet_per_degree)

    def to_degrees(self, shape: Shape) -> Shape:
        return shapely.transform(shape, lambda points: _wrapped(points / self.feet_per_degree + tuple(self)))
