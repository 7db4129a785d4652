"""What nearby sales show of a ratio to price, such as the assessment's or the net income's."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from groundline_contracts.evidence import Unknown
from groundline_contracts.units import FEET_PER_MILE
from groundline_finance.comps.book import SalesBook
from groundline_finance.comps.grid import Subject
from groundline_finance.comps.market import Market
from groundline_finance.comps.sales import DAY, DAYS_A_MONTH, EAST, NORTH, Floats
from groundline_finance.comps.selection import Limits

FEWEST_RATIOS = 5
# A figure that may be out by more than this factor, either way, is no guide to a price.
WIDEST_ERROR = 3

_NEAREST = 30


class LocalRatio(NamedTuple):
    median: float
    sales: int
    median_age_months: float
    # Half the range of the middle 80% of the ratios, in logs.
    spread: float


@lru_cache(maxsize=16)
def _prices_on(market: Market, day: int) -> Floats:
    return market.sales.prices * market.growth(market.sales.table, day)


def local_ratio(
    book: SalesBook, subject: Subject, limits: Limits, amounts: Floats, *, current: bool
) -> LocalRatio | Unknown:
    """`amounts` has an entry for every sale. `current` amounts are of today, so prices are brought to the valuation date."""
    market = book.market(subject.kind, subject.day, frozenset(subject.facts)) if book.sales.origin else None
    too_few = Unknown(f"fewer than {FEWEST_RATIOS} nearby {subject.kind} sales")
    if market is None:
        return too_few
    sales = market.sales
    row = sales.subject(subject.day, subject.point, subject.facts)
    miles = np.hypot(sales.table[:, EAST] - row[EAST], sales.table[:, NORTH] - row[NORTH]) / FEET_PER_MILE
    months = (subject.day - sales.table[:, DAY]) / DAYS_A_MONTH
    usable = np.flatnonzero(
        (amounts[sales.places] > 0) & (miles <= limits.radius_miles) & (months <= limits.age_months)
    )
    if len(usable) < FEWEST_RATIOS:
        return too_few
    nearest = usable[np.argsort(miles[usable].round(6), kind="stable")[:_NEAREST]]
    prices = (_prices_on(market, subject.day) if current else sales.prices)[nearest]
    ratios = amounts[sales.places[nearest]] / prices
    low, high = np.quantile(np.log(ratios), [0.1, 0.9])
    if high - low > 2 * np.log(WIDEST_ERROR):
        return Unknown(f"only {subject.kind} sales whose ratios are widely scattered")
    median = float(f"{np.median(ratios):.4g}")
    return LocalRatio(median, len(nearest), float(np.median(months[nearest])), float(high - low) / 2)
