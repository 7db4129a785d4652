"""A hedonic regression of log price: a curve for time, a surface for place, and a curve for each characteristic.

Every coefficient is drawn toward zero, as far as the sales are few or noisy. So a dozen sales give little more than
straight lines, and thousands give the bends that they support.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from groundline_contracts.valuation import Element
from groundline_finance.comps.sales import DAY, EAST, NORTH, Floats, Sales, element_of

_YEAR = 365.25
# Past the last sale, the trend of the last half year runs on at this share of its pace, for at most half a year.
_TREND_CARRIED, _TREND_DAYS = 0.5, 183
_MOST_CENTRES, _MOST_AREAS, _MOST_LABELS = 150, 100, 15
# Bounds the memory of a fit. Beyond it, the regression takes every second sale, or third.
_MOST_CELLS = 16_000_000
_HUBER = 1.345
_LEAST_NOISE = 0.005


class Term(NamedTuple):
    """Some columns of the regression, and the size in log price that each coefficient is expected to have."""

    columns: Callable[[Floats], Floats]
    prior: float


class AdditiveModel:
    def __init__(self, sales: Sales) -> None:
        self.last_day = float(sales.table[:, DAY].max())
        self.trend = list(_trend_terms(sales.table[:, DAY]))
        self.terms = [*self.trend, *_season_terms(sales.table[:, DAY]), *_place_terms(sales.table)]
        for column, name in enumerate(sales.names[NORTH + 1 :], NORTH + 1):
            make = _label_terms if name in sales.labels else _number_terms
            self.terms += make(sales.table[:, column], column, name)
        self.terms.append(Term(lambda rows: np.ones((len(rows), 1)), 1e3))
        priors = np.concatenate([np.full(term.columns(sales.table[:1]).shape[1], term.prior) for term in self.terms])
        self.rows_at_once = _MOST_CELLS // len(priors)
        fitted = sales.where(slice(None, None, 1 + len(sales) // self.rows_at_once))
        self.coefficients = _fit(_design(self.terms, fitted.table), np.log(fitted.prices), priors)
        ends = _design(self.trend, np.array([[self.last_day - _TREND_DAYS], [self.last_day]]))
        self.pace = float((ends[1] - ends[0]) @ self.coefficients[: ends.shape[1]]) / _TREND_DAYS

    def predict(self, rows: Floats) -> Floats:
        beyond = np.clip(rows[:, DAY] - self.last_day, 0, _TREND_DAYS)
        parts = np.array_split(rows, 1 + len(rows) // self.rows_at_once)
        expected = np.concatenate([_design(self.terms, part) @ self.coefficients for part in parts])
        return np.asarray(expected + _TREND_CARRIED * self.pace * beyond)


def _design(terms: list[Term], rows: Floats) -> Floats:
    return np.hstack([term.columns(rows) for term in terms])


def _fit(design: Floats, target: Floats, priors: Floats) -> Floats:
    """Ridge regression, reweighted so that a freak price pulls no harder than an unusual one."""
    weights, noise = np.ones(len(target)), 0.15
    for _ in range(4):
        weighted = design * weights[:, None]
        products = weighted.T @ design
        solved = np.linalg.solve(
            products + np.diag((noise / priors) ** 2), np.column_stack([products, weighted.T @ target])
        )
        coefficients = solved[:, -1].astype(np.float64)
        errors = np.abs(target - design @ coefficients)
        free = max(len(target) - np.trace(solved), 1)
        noise = max(1.4826 * float(np.median(errors)) * np.sqrt(len(target) / free), _LEAST_NOISE)
        weights = _HUBER * noise / np.maximum(errors, _HUBER * noise)
    return coefficients


def _trend_terms(days: Floats) -> Iterator[Term]:
    first, last = days.min(), days.max()
    step = max(45.0, (last - first) / 40)
    knots = np.arange(last - step, first, -step)

    def years_after(starts: Floats) -> Callable[[Floats], Floats]:
        return lambda rows: np.maximum(np.minimum(rows[:, [DAY]], last) - starts, 0) / _YEAR

    yield Term(years_after(np.array([first])), 0.15)
    yield Term(years_after(knots), 0.1 * np.sqrt(step / _YEAR))


def _season_terms(days: Floats) -> Iterator[Term]:
    """Only two full years of sales can tell the season from the trend."""
    if np.ptp(days) >= 2 * _YEAR:
        turns = 2 * np.pi / _YEAR * np.array([1, 1, 2, 2])
        yield Term(lambda rows: np.sin(rows[:, [DAY]] * turns + np.pi / 2 * np.array([0, 1, 0, 1])), 0.01)


def _place_terms(table: Floats) -> Iterator[Term]:
    """Broad and narrow hills of value, centred on sales spread evenly through the rest."""
    points = table[np.isfinite(table[:, EAST])][:, [EAST, NORTH]]
    for count in (min(len(points) // 4, 12), min(len(points) // 15, _MOST_CENTRES)):
        if count < 2:
            continue
        centres = np.unique(points[np.linspace(0, len(points) - 1, count).astype(int)], axis=0)
        if len(centres) > 1:
            widths = np.sqrt(np.sort(_squared_distances(centres, centres)))[:, min(3, len(centres) - 1)]
            yield Term(_hills(centres, widths), 0.12)


def _squared_distances(points: Floats, centres: Floats) -> Floats:
    return (points[:, :1] - centres[:, 0]) ** 2 + (points[:, 1:] - centres[:, 1]) ** 2


def _hills(centres: Floats, widths: Floats) -> Callable[[Floats], Floats]:
    def columns(rows: Floats) -> Floats:
        squared = _squared_distances(rows[:, [EAST, NORTH]], centres) / widths**2
        return np.asarray(np.nan_to_num(1 / (1 + squared) ** 2))

    return columns


def _number_terms(values: Floats, column: int, name: str) -> Iterator[Term]:
    known = values[np.isfinite(values)]
    if len(known) < len(values):
        yield Term(lambda rows: np.isnan(rows[:, [column]]).astype(np.float64), 0.1)
    if len(known) < 2 or not np.ptp(known):
        return
    is_area = name in ("building_area", "lot_area")
    skewed = is_area or (known.min() >= 0 and known.max() > 5 * np.median(known) > 0)
    straighten = (lambda x: np.log1p(np.maximum(x, 0))) if skewed else np.asarray
    known = straighten(known)
    middle, spread = np.median(known), known.std()
    # An area's curve runs on a little past the sales. Any other stops where they do.
    low, high = known.min() - is_area, known.max() + is_area
    knots = np.unique(np.quantile(known, [0.03, 0.15, 0.35, 0.65, 0.85, 0.97]))
    knots = (knots[(knots > known.min()) & (knots < known.max())] - middle) / spread

    def standard(rows: Floats) -> Floats:
        return np.asarray(np.nan_to_num((np.clip(straighten(rows[:, [column]]), low, high) - middle) / spread))

    yield Term(standard, float(spread) if is_area else 0.1)
    if len(knots):
        yield Term(lambda rows: np.maximum((standard(rows) - knots) * np.where(knots < 0, -1, 1), 0), 0.03)


def _label_terms(values: Floats, column: int, name: str) -> Iterator[Term]:
    codes, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    commonest = codes[
        np.argsort(-counts, kind="stable")[: _MOST_AREAS if element_of(name) is Element.LOCATION else _MOST_LABELS]
    ]
    yield Term(lambda rows: (rows[:, [column]] == commonest).astype(np.float64), 0.1)
