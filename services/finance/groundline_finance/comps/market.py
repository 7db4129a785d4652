"""The sales of one kind of property, fitted once, from which any number of subjects are valued."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from groundline_finance.comps.model import BOOSTED_FROM, PriceModel
from groundline_finance.comps.sales import DAY, Floats, Sales
from groundline_finance.comps.selection import Chosen, Limits, Selector

FEWEST_SALES = 6
COVERAGE = 0.8

# Older sales than these add time, and nothing to a value.
_MOST_SALES, _MOST_DAYS = 100_000, 15 * 365
_MOST_TRIALS = 3000
_FOLDS = 8


class Estimates(NamedTuple):
    """A row a subject. The value is NaN where there are too few comparables."""

    values: Floats
    chosen: Chosen
    # The subjects as the model sees them.
    described: Floats
    # To be multiplied by the market's `margin`, for the interval's half-width in log price.
    scatter: Floats


class Market:
    def __init__(self, sales: Sales) -> None:
        recent = int((sales.table[:, DAY] >= sales.table[-1, DAY] - _MOST_DAYS).sum())
        self.sales = sales.where(slice(-min(max(recent, FEWEST_SALES), _MOST_SALES), None))
        self.model = PriceModel(self.sales)
        self.selector = Selector(self.sales, self.model)

    def estimate(self, subjects: Floats, limits: Limits) -> Estimates:
        described = self.model.describe(subjects)
        expected = self.model.predict(described)
        chosen = self.selector.choose(subjects, expected, limits)
        # A comparable's price, moved by all that the model expects to differ between it and the subject.
        adjusted = np.exp(expected[:, None] + self.selector.errors[chosen.places])
        values = np.where(chosen.weights.any(axis=1), (adjusted * chosen.weights).sum(axis=1), np.nan)
        usual = np.minimum(np.abs(self.selector.errors), 5 * self.selector.noise).mean()
        return Estimates(values, chosen, described, (chosen.scatter + 0.002) / (usual + 0.002))

    def growth(self, rows: Floats, days: Floats | int) -> Floats:
        """What the market's trend multiplies the prices of these sales by, from their own days to those given."""
        moved = rows.copy()
        moved[:, DAY] = days
        return np.exp(self.model.additive.predict(moved) - self.model.additive.predict(rows))

    def interval(self, values: Floats, scatter: Floats) -> tuple[Floats, Floats]:
        widening = np.exp(self.margin * scatter)
        return values / widening, values * widening

    @cached_property
    def margin(self) -> float:
        """The error that four in five sales stay within, when each is valued by a market fitted without it."""
        sales, misses = self.sales, []
        if len(sales) >= BOOSTED_FROM:
            trials = [np.arange(len(sales)) >= len(sales) - min(len(sales) // 10, _MOST_TRIALS)]
        else:
            trials = [np.arange(len(sales)) % _FOLDS == fold for fold in range(min(_FOLDS, len(sales)))]
        for held in trials:
            market, subjects = Market(sales.where(~held)), sales.table[held]
            # A sale from the midst of the others is brought to the last of them, so that none is later than it.
            days = np.maximum(subjects[:, DAY], market.sales.table[-1, DAY])
            prices = sales.prices[held] * market.growth(subjects, days)
            subjects[:, DAY] = days
            found = market.estimate(subjects, Limits(radius_miles=math.inf, age_months=math.inf))
            values = np.where(np.isnan(found.values), np.exp(market.model.predict(found.described)), found.values)
            misses.append(np.abs(np.log(prices / values)) / found.scatter)
        ranked = np.sort(np.concatenate(misses))
        return float(ranked[min(math.ceil(COVERAGE * (len(ranked) + 1)), len(ranked)) - 1])
