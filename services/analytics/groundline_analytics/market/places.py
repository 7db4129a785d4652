"""Distances from a point, and which named boundary each location lies in."""

from collections.abc import Sequence

import numpy as np
import pyproj
import shapely
from numpy.typing import NDArray

from groundline_analytics.market.table import LocationTable, Mask, Rows
from groundline_contracts.businesses import Boundary
from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.market import Circle
from groundline_contracts.units import METRES_PER_FOOT

_EARTH = pyproj.Geod(ellps="WGS84")
# A degree of latitude is never shorter, and one of longitude is never shorter than this times its latitude's cosine.
_LEAST_FEET_PER_DEGREE = 362_000


def distances(table: LocationTable, rows: Rows, circle: Circle) -> NDArray[np.float64]:
    """Feet along the ellipsoid."""
    origin = np.full(len(rows), circle.longitude), np.full(len(rows), circle.latitude)
    return np.asarray(_EARTH.inv(*origin, table.longitude[rows], table.latitude[rows])[2] / METRES_PER_FOOT)


def within(table: LocationTable, among: Mask, circle: Circle) -> Mask:
    reach = circle.radius / _LEAST_FEET_PER_DEGREE
    rows = np.flatnonzero(
        among & (table.latitude >= circle.latitude - reach) & (table.latitude <= circle.latitude + reach)
    )
    east = np.abs((table.longitude[rows] - circle.longitude + 180) % 360 - 180)
    rows = rows[east * np.cos(np.radians(min(90, abs(circle.latitude) + reach))) <= reach]
    inside = np.zeros(len(among), dtype=bool)
    inside[rows[distances(table, rows, circle) <= circle.radius]] = True
    return inside


class BoundaryMap:
    def __init__(self, dataset: Dataset, boundaries: Sequence[Boundary]) -> None:
        self.dataset = dataset
        self.boundaries = boundaries
        self._shapes = shapely.from_wkb([boundary.wkb for boundary in boundaries])
        shapely.prepare(self._shapes)

    def number_of(self, name: str) -> int:
        names = [boundary.name for boundary in self.boundaries]
        for number, known in enumerate(names):
            if known.casefold() == " ".join(name.split()).casefold():
                return number
        raise InputError("unknown_neighbourhood", f"There is no neighbourhood {name!r}.{did_you_mean(name, names)}")

    def locate(self, longitude: NDArray[np.float64], latitude: NDArray[np.float64]) -> NDArray[np.int32]:
        """The boundary that holds each point, or -1. A point on a shared edge goes to the first, so it counts once."""
        found = np.full(len(longitude), -1, dtype=np.int32)
        eastward = np.argsort(longitude)
        sorted_longitude = longitude[eastward]
        for number, shape in enumerate(self._shapes):
            west, south, east, north = shape.bounds
            rows = eastward[np.searchsorted(sorted_longitude, west) : np.searchsorted(sorted_longitude, east, "right")]
            rows = rows[(found[rows] < 0) & (latitude[rows] >= south) & (latitude[rows] <= north)]
            found[rows[shapely.intersects_xy(shape, longitude[rows], latitude[rows])]] = number
        return found

    def name_at(self, longitude: float, latitude: float) -> str | None:
        number = self.locate(np.array([longitude]), np.array([latitude]))[0]
        return None if number < 0 else self.boundaries[number].name


class Neighbourhoods:
    """A map, and where on it each of a table's locations lies."""

    def __init__(self, table: LocationTable, boundaries: BoundaryMap) -> None:
        self.map = boundaries
        self.numbers = boundaries.locate(table.longitude, table.latitude)
