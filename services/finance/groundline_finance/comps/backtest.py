"""Value the newest tenth of some sales from the rest, and measure the errors."""

from typing import NamedTuple

import numpy as np

from groundline_contracts.errors import InputError
from groundline_contracts.valuation import Backtest
from groundline_finance.comps.book import SalesBook
from groundline_finance.comps.market import FEWEST_SALES, Market
from groundline_finance.comps.ratio_study import cod, prb, prd, within_fences
from groundline_finance.comps.sales import DAY, Floats, Sales, day_text
from groundline_finance.comps.selection import Limits
from groundline_finance.engines import COMPS


class HeldOut(NamedTuple):
    """NaN where a sale has too few comparables."""

    values: Floats
    low: Floats
    high: Floats


def value_held_out(known: Sales, held: Sales) -> HeldOut:
    """Each held-out sale as of its own date. Their prices are never read."""
    found = np.full((3, len(held)), np.nan)
    for kind in np.unique(held.kinds):
        if (known.kinds == kind).sum() >= FEWEST_SALES:
            market, rows = Market(known.where(known.kinds == kind)), held.kinds == kind
            estimates = market.estimate(held.table[rows], Limits())
            found[:, rows] = estimates.values, *market.interval(estimates.values, estimates.scatter)
    return HeldOut(*found)


def backtest(book: SalesBook) -> Backtest:
    split = len(book.sales) * 9 // 10
    held = book.sales.where(slice(split, None))
    found = value_held_out(book.sales.where(slice(split)), held)
    valued = np.isfinite(found.values)
    if not valued.any():
        raise InputError(
            "too_few_sales",
            f"None of the newest {len(held):,} of these {len(book.sales):,} sales has enough earlier comparables "
            "of its kind and size nearby. Ingest more sales.",
        )
    values, low, high, prices = (column[valued] for column in (*found, held.prices))
    ratios = values / prices
    errors, inside = np.abs(ratios - 1), within_fences(ratios)
    whole = _uniformity(values, prices)
    trimmed = _uniformity(values[inside], prices[inside])
    return Backtest(
        n=len(values),
        median_ape=_tidy(np.median(errors)),
        median_ratio=_tidy(np.median(ratios)),
        cod=whole[0],
        prd=whole[1],
        prb=whole[2],
        coverage=_tidy(((low <= prices) & (prices <= high)).mean()),
        median_interval_width=_tidy(np.median((high - low) / values)),
        within_10_percent=_tidy((errors <= 0.1).mean()),
        trimmed=dict(zip(("cod", "prd", "prb"), trimmed, strict=True)),
        unvalued=len(held) - len(values),
        fitted_to=split,
        held_out_from=day_text(held.table[0, DAY]),
        dataset_sha256=book.dataset.sha256,
        invented=book.dataset.invented,
        engine_version=COMPS.version,
    )


def _uniformity(values: Floats, prices: Floats) -> tuple[float, float, float | None]:
    bias = prb(values, prices)
    return _tidy(cod(values / prices)), _tidy(prd(values, prices)), None if bias is None else _tidy(bias)


def _tidy(number: float | np.floating) -> float:
    return round(float(number), 6) + 0.0
