"""Rough distances between scattered points, true to about 1% across a county: enough to tell near from far.

Lots are measured more exactly, in `plane`.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# On a sphere of the earth's mean radius.
_FEET_PER_DEGREE = 364_813


def feet_from(
    origin: tuple[Floats | float, Floats | float], longitude: Floats, latitude: Floats
) -> tuple[Floats, Floats]:
    """Feet east and north of a longitude and latitude, which may be one for all points or one for each."""
    origin_longitude, origin_latitude = origin
    # The shorter way round, which may cross the antimeridian.
    degrees_east = (longitude - origin_longitude + 180) % 360 - 180
    east = degrees_east * _FEET_PER_DEGREE * np.cos(np.radians(origin_latitude))
    return east, (latitude - origin_latitude) * _FEET_PER_DEGREE


def on_earth(longitude: Floats, latitude: Floats) -> NDArray[np.bool_]:
    """Geocoders write 0, 0 where they fail."""
    return np.asarray((np.abs(longitude) <= 180) & (np.abs(latitude) <= 90) & ((longitude != 0) | (latitude != 0)))
