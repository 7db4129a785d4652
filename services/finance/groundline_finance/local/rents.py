"""A rents dataset in memory, and the rents that it gives to places."""

import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from groundline_contracts.base import decode
from groundline_contracts.datasets import Dataset
from groundline_contracts.rents import BEDROOMS, RentColumns
from groundline_finance.comps.sales import Places, search_tree
from groundline_finance.irr.roots import Floats

_EARTH_MILES = 3958.8
# A lot that is farther than this from the centre of every ZIP is taken to be in none.
_FARTHEST_ZIP_MILES = 25
NEAREST_COMPARABLES = 5


class Rents(NamedTuple):
    # A row a lot, and a column for each of `BEDROOMS`. NaN where the dataset says nothing.
    dollars: Floats
    # In a table of areas, each lot's entry, or -1.
    entries: Places


class RentBook:
    def __init__(self, dataset: Dataset, columns: RentColumns) -> None:
        self.dataset, self.columns = dataset, columns
        self.rents = np.array(columns.rents, dtype=np.float64).T
        self._points = _in_space(np.array([columns.longitudes, columns.latitudes], dtype=np.float64).T)
        self._entry_of = {code: entry for entry, code in enumerate(columns.zips)}
        self.is_placed = bool(np.isfinite(self._points).any())
        self._trees: dict[int | None, tuple[Places, Any]] = {}

    @classmethod
    def stored(cls, dataset: Dataset, content: bytes) -> "RentBook":
        return cls(dataset, decode(zlib.decompress(content), RentColumns))

    @property
    def has_comparables(self) -> bool:
        return self.columns.level == "comparables"

    def at(self, points: Floats, zips: Sequence[str | None], radius_miles: float) -> Rents:
        """`points` are longitudes and latitudes. A lot's own ZIP comes before the one whose centre is nearest."""
        entries = np.full(len(points), -1)
        if self.has_comparables:
            columns = [self._median_nearby(points, bedrooms, radius_miles) for bedrooms in range(len(BEDROOMS))]
            return Rents(np.column_stack(columns), entries)
        entries = self._nearest(None, points, 1, _FARTHEST_ZIP_MILES)[:, 0]
        for lot, code in enumerate(zips):
            if code:
                entries[lot] = self._entry_of.get(code, -1)
        return Rents(np.where(entries[:, None] < 0, np.nan, self.rents[entries]), entries)

    def _median_nearby(self, points: Floats, bedrooms: int, radius_miles: float) -> Floats:
        rents = self.rents[:, bedrooms]
        if not self.is_placed:
            return np.full(len(points), np.nanmedian(rents) if np.isfinite(rents).any() else np.nan)
        nearest = self._nearest(bedrooms, points, NEAREST_COMPARABLES, radius_miles)
        return row_medians(np.where(nearest < 0, np.nan, rents[nearest]), fewest=1)

    def _nearest(self, bedrooms: int | None, points: Floats, count: int, miles: float) -> Places:
        """Among the entries with a rent for those bedrooms, or among all. Places that none fills are -1."""
        if bedrooms not in self._trees:
            usable = np.isfinite(self._points[:, 0]) & (bedrooms is None or np.isfinite(self.rents[:, bedrooms]))
            self._trees[bedrooms] = np.append(np.flatnonzero(usable), -1), search_tree(self._points[usable])
        entries, tree = self._trees[bedrooms]
        found, placed = np.full((len(points), count), -1), np.isfinite(points[:, 0])
        _, nearest = tree.query(_in_space(points[placed]), k=range(1, count + 1), distance_upper_bound=miles)
        found[placed] = entries[nearest]
        return found


def row_medians(amounts: Floats, fewest: int) -> Floats:
    """NaN for a row that has too few numbers."""
    medians = np.full(len(amounts), np.nan)
    enough = np.isfinite(amounts).sum(axis=1) >= fewest
    medians[enough] = np.nanmedian(amounts[enough], axis=1).round(2)
    return medians


def _in_space(points: Floats) -> Floats:
    """Miles from the Earth's centre, so that one tree serves a whole country."""
    east, north = np.radians(points.T)
    on_unit_sphere = [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    return np.asarray(_EARTH_MILES * np.column_stack(on_unit_sphere))
