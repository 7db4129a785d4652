"""Choose and weigh comparables, by nearness in place, date, size and what the model expects them to fetch."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from groundline_contracts.sales import PropertyKind
from groundline_contracts.units import FEET_PER_MILE
from groundline_finance.comps.model import PriceModel
from groundline_finance.comps.sales import (
    DAY,
    DAYS_A_MONTH,
    EAST,
    NORTH,
    Floats,
    Places,
    Sales,
    search_tree,
)

FEWEST_COMPARABLES = 3
# A comparable's building, or a land sale's lot, is within this factor of the subject's.
SIZE_FACTOR = 3.0

_CANDIDATES = 60
# The differences that each count as one step of unlikeness. For place it is the distance to the 30th nearest sale.
_STEP = {"day": 3 * 365.0, "size": 0.3, "lot_area": 1.0, "year_built": 30.0, "expected": 0.25}


class Limits(NamedTuple):
    comparables: int = 10
    radius_miles: float = 10.0
    age_months: float = 60.0


class Chosen(NamedTuple):
    """A row a subject. A place that no sale fills has weight zero; so has every place where too few are filled."""

    places: Places
    weights: Floats
    found: Places
    # How far the sales most like each subject stray from the model, in log price.
    scatter: Floats


class Selector:
    def __init__(self, sales: Sales, model: PriceModel) -> None:
        self.sales = sales
        self.errors = np.log(sales.prices) - model.fitted
        self.noise = max(1.4826 * float(np.median(np.abs(self.errors))), 0.01)
        built = sales.kinds[0] != PropertyKind.LAND and np.isfinite(sales["building_area"]).any()
        self.size = "building_area" if built else "lot_area"
        placed = np.isfinite(sales["east"])
        self.usable = np.flatnonzero(placed) if placed.any() else np.arange(len(sales))
        points = np.nan_to_num(sales.table[self.usable][:, [EAST, NORTH]])
        sample = points[:: max(1, len(points) // 500)]
        self.reach = max(float(np.median(search_tree(points).query(sample, k=[min(30, len(points))])[0])), 300.0)
        traits = self._traits(sales.table, model.fitted)[self.usable]
        self.typical = np.array([np.median(t[np.isfinite(t)]) if np.isfinite(t).any() else 0.0 for t in traits.T])
        self.tree = search_tree(np.where(np.isfinite(traits), traits, self.typical))

    def _traits(self, rows: Floats, expected: Floats) -> Floats:
        traits = [
            rows[:, EAST] / self.reach,
            rows[:, NORTH] / self.reach,
            rows[:, DAY] / _STEP["day"],
            np.log(self.sales.column(rows, self.size)) / _STEP["size"],
            np.log(self.sales.column(rows, "lot_area")) / _STEP["lot_area"],
            self.sales.column(rows, "year_built") / _STEP["year_built"],
            expected / _STEP["expected"],
        ]
        return np.column_stack(traits).round(6)

    def choose(self, subjects: Floats, expected: Floats, limits: Limits) -> Chosen:
        traits = self._traits(subjects, expected)
        traits = np.where(np.isfinite(traits), traits, self.typical)
        count = min(max(_CANDIDATES, limits.comparables), len(self.usable))
        steps, nearest = self.tree.query(traits, k=range(1, count + 1))
        candidates = self.usable[nearest]
        scatter = np.minimum(np.abs(self.errors[candidates]), 5 * self.noise).mean(axis=1)
        allowed = self._allowed(subjects, candidates, limits)
        first = np.argsort(~allowed, axis=1, kind="stable")[:, : limits.comparables]
        places = np.take_along_axis(candidates, first, 1)
        steps = np.take_along_axis(steps, first, 1)
        allowed = np.take_along_axis(allowed, first, 1)
        # Where the limits bar many of the likest sales, others may still pass them: look through all.
        for n in np.flatnonzero(~allowed.all(axis=1)) if count < len(self.usable) else ():
            passing = self._allowed(subjects[[n]], self.usable[None], limits)[0]
            apart = np.linalg.norm(self.tree.data - traits[n], axis=1)
            best = np.lexsort([apart, ~passing])[: limits.comparables]
            places[n], steps[n], allowed[n] = self.usable[best], apart[best], passing[best]
        # A sale counts for less as it is unlike the subject, and as its price is out of line with its own description.
        weights = allowed / (1 + steps**2) / (1 + (self.errors[places] / (2 * self.noise)) ** 2)
        found = allowed.sum(axis=1)
        weights *= (found >= FEWEST_COMPARABLES)[:, None] / np.maximum(weights.sum(axis=1, keepdims=True), 1e-300)
        return Chosen(places, weights, found, scatter)

    def _allowed(self, subjects: Floats, candidates: Places, limits: Limits) -> NDArray[np.bool_]:
        days, east, north = (subjects[:, [n]] - self.sales.table[:, n][candidates] for n in (DAY, EAST, NORTH))
        size = self.sales.column(subjects, self.size)[:, None]
        unlike = np.isfinite(size) & ~(np.abs(np.log(self.sales[self.size][candidates] / size)) <= np.log(SIZE_FACTOR))
        # Coordinates of an unknown system have no known unit, so no radius applies to them.
        radius = limits.radius_miles * FEET_PER_MILE if self.sales.origin else np.inf
        barred = (np.hypot(east, north) > radius) | unlike
        return np.asarray((days >= 0) & (days <= limits.age_months * DAYS_A_MONTH) & ~barred)
