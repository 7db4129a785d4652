"""Sales as arrays: a row a sale, oldest first, and a column a characteristic."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from groundline_contracts.sales import SalesColumns
from groundline_contracts.valuation import Element
from groundline_finance.irr.roots import Floats as Floats
from groundline_parcels.sphere import feet_from

Places = NDArray[np.intp]

DAYS_A_MONTH = 365.25 / 12
# The first three columns: days since 1970, and feet east and north.
DAY, EAST, NORTH = range(3)

_EPOCH = date(1970, 1, 1)
_NO_CHARACTERISTIC = ("longitude", "latitude", "x", "y", "assessed_total", "noi", "parcel_id", "address")
_ELEMENTS = {
    "day": Element.TIME,
    **dict.fromkeys(("east", "north", "zip", "neighbourhood"), Element.LOCATION),
    "lot_area": Element.LOT,
    **dict.fromkeys(("building_area", "bedrooms", "bathrooms", "storeys", "units"), Element.SIZE),
    **dict.fromkeys(("year_built", "year_renovated"), Element.AGE),
    **dict.fromkeys(("grade", "condition"), Element.QUALITY),
}


def element_of(name: str) -> Element:
    return _ELEMENTS.get(name, Element.OTHER)


def search_tree(points: Floats) -> Any:
    """A k-d tree. SciPy is slow to import, and a study with no sales never needs it."""
    from scipy.spatial import KDTree

    return KDTree(points)


def day_number(day: date) -> int:
    return (day - _EPOCH).days


def day_text(number: float) -> str:
    return (_EPOCH + timedelta(days=int(number))).isoformat()


@dataclass(frozen=True, eq=False)
class Sales:
    names: tuple[str, ...]
    # NaN where not known. A column of labels holds their places in `labels`.
    table: Floats
    labels: Mapping[str, tuple[str, ...]]
    prices: Floats
    kinds: NDArray[np.str_]
    # Each sale's place in the dataset.
    places: Places
    # Longitude and latitude of the plane's origin; None where the sales have no degrees.
    origin: tuple[float, float] | None

    @classmethod
    def of(cls, columns: SalesColumns) -> Self:
        numbers = {name: np.array(values, dtype=np.float64) for name, values in columns.numbers.items()}
        unknown, origin = np.full(len(columns.days), np.nan), None
        east, north = numbers.get("x", unknown), numbers.get("y", unknown)
        if "longitude" in numbers:
            # The oldest sales fix the origin, so that a later one cannot move an earlier value.
            first = np.flatnonzero(np.isfinite(numbers["longitude"]))[:5]
            origin = float(np.median(numbers["longitude"][first])), float(np.median(numbers["latitude"][first]))
            east, north = _on_plane(origin, numbers["longitude"], numbers["latitude"])
        table = {"day": np.array(columns.days, dtype=np.float64), "east": east, "north": north}
        table |= {name: values for name, values in numbers.items() if name not in _NO_CHARACTERISTIC}
        labels = {}
        for name, cells in columns.labels.items():
            if name not in _NO_CHARACTERISTIC:
                codes: dict[str | None, int] = {c: n for n, c in enumerate(dict.fromkeys(filter(None, cells)))}
                labels[name] = tuple(map(str, codes))
                table[name] = np.array([codes.get(cell) for cell in cells], dtype=np.float64)
        prices, kinds = np.array(columns.prices), np.array(columns.kinds, dtype=np.str_)
        return cls(
            tuple(table), np.column_stack(list(table.values())), labels, prices, kinds, np.arange(len(prices)), origin
        )

    def __len__(self) -> int:
        return len(self.prices)

    def __getitem__(self, name: str) -> Floats:
        return self.column(self.table, name)

    def column(self, rows: Floats, name: str) -> Floats:
        return rows[:, self.names.index(name)] if name in self.names else np.full(len(rows), np.nan)

    def where(self, rows: slice | Places | NDArray[np.bool_]) -> Self:
        return replace(
            self, table=self.table[rows], prices=self.prices[rows], kinds=self.kinds[rows], places=self.places[rows]
        )

    def knowing(self, names: Collection[str]) -> Self:
        """With only the date, the place and these characteristics."""
        kept = [n for n, name in enumerate(self.names) if n <= NORTH or name in names]
        return replace(self, names=tuple(self.names[n] for n in kept), table=self.table[:, kept])

    def on_plane(self, points: Floats) -> Floats:
        """Longitudes and latitudes as feet east and north."""
        assert self.origin is not None
        return np.column_stack(_on_plane(self.origin, points[:, 0], points[:, 1]))

    def subject(self, day: int, point: tuple[float, float], facts: Mapping[str, float]) -> Floats:
        """A property to be valued, as a row like these."""
        east, north = self.on_plane(np.array([point]))[0]
        return np.array([day, east, north, *(facts.get(name, np.nan) for name in self.names[NORTH + 1 :])])


def _on_plane(origin: tuple[float, float], longitude: Floats, latitude: Floats) -> tuple[Floats, Floats]:
    east, north = feet_from(origin, longitude, latitude)
    return east.round(2), north.round(2)
