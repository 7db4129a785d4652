"""The measures of the IAAO's Standard on Ratio Studies. A ratio is estimate ÷ price."""

import numpy as np
from numpy.typing import NDArray

from groundline_finance.comps.sales import Floats


def cod(ratios: Floats) -> float:
    """The coefficient of dispersion, in percent."""
    median = np.median(ratios)
    return float(100 * np.abs(ratios - median).mean() / median)


def prd(estimates: Floats, prices: Floats) -> float:
    """The price-related differential. Above 1, dear properties are undervalued."""
    return float((estimates / prices).mean() / (estimates.sum() / prices.sum()))


def prb(estimates: Floats, prices: Floats) -> float | None:
    """The coefficient of price-related bias: how ratios change as value doubles. None where value does not vary."""
    ratios = estimates / prices
    median = np.median(ratios)
    doublings = np.log2((estimates / median + prices) / 2)
    if np.ptp(doublings) < 1e-9:
        return None
    doublings -= doublings.mean()
    return float(doublings @ ((ratios - median) / median) / (doublings @ doublings))


def within_fences(ratios: Floats) -> NDArray[np.bool_]:
    """The ratios no more than three interquartile ranges outside the quartiles."""
    low, high = np.quantile(ratios, [0.25, 0.75])
    return np.asarray((ratios >= low - 3 * (high - low)) & (ratios <= high + 3 * (high - low)))
