"""Measuring in a tangent plane, in feet, from the WGS84 radii of curvature at a shape's centroid."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from groundline_contracts.units import METRES_PER_FOOT

Floats = NDArray[np.float64]
# A Shapely geometry.
Shape = Any
Shapes = NDArray[Any]

_SEMI_MAJOR_FEET = 6_378_137.0 / METRES_PER_FOOT
_FLATTENING = 1 / 298.257223563
_ECCENTRICITY_SQUARED = _FLATTENING * (2 - _FLATTENING)


def _wrapped(degrees: Any) -> Any:
    """Within half a turn of zero, so that a lot may straddle the antimeridian."""
    return degrees - 360 * np.round(degrees / 360)


def centroids_of(shapes: Shapes) -> Floats:
    """Longitudes and latitudes, for shapes that are not empty."""
    points, owner = shapely.get_coordinates(shapes, return_index=True)
    first = points[np.searchsorted(owner, np.arange(len(shapes)))]
    about_first = shapely.set_coordinates(shapes.copy(), _wrapped(points - first[owner]))
    centres: Floats = first + shapely.get_coordinates(shapely.centroid(about_first))
    centres[:, 0] = _wrapped(centres[:, 0])
    return centres


def feet_per_degree(latitudes: Floats | float) -> Floats:
    """On the last axis: east, from the prime-vertical radius; and north, from the meridional one."""
    latitude = np.radians(latitudes)
    w = 1 - _ECCENTRICITY_SQUARED * np.sin(latitude) ** 2
    prime_vertical = _SEMI_MAJOR_FEET / np.sqrt(w)
    meridional = prime_vertical * (1 - _ECCENTRICITY_SQUARED) / w
    scales: Floats = np.radians(np.stack([prime_vertical * np.cos(latitude), meridional], axis=-1))
    return scales


@lru_cache(maxsize=256)
def _scale_at(latitude: float) -> tuple[float, float]:
    east, north = feet_per_degree(np.array([latitude]))[0].tolist()
    return east, north


def in_feet(shapes: Shapes, origins: Floats) -> Shapes:
    """Each shape in the tangent plane at its own origin."""
    points, owner = shapely.get_coordinates(shapes, return_index=True)
    feet = _wrapped(points - origins[owner]) * feet_per_degree(origins[:, 1])[owner]
    projected: Shapes = shapely.set_coordinates(shapes.copy(), feet)
    return projected


class TangentPlane(NamedTuple):
    longitude: float
    latitude: float

    @staticmethod
    def at_centroid(shape: Shape) -> "TangentPlane":
        return TangentPlane(*centroids_of(np.array([shape]))[0].tolist())

    @property
    def feet_per_degree(self) -> tuple[float, float]:
        return _scale_at(self.latitude)

    def to_feet(self, shape: Shape) -> Shape:
        return shapely.transform(shape, lambda points: _wrapped(points - tuple(self)) * self.feet_per_degree)

    def to_degrees(self, shape: Shape) -> Shape:
        return shapely.transform(shape, lambda points: _wrapped(points / self.feet_per_degree + tuple(self)))
