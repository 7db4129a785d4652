"""Assumptions that depend on the local market, and so stay provisional until the user gives their own."""

from functools import partial

from groundline_contracts.assumptions.choices import Assumption
from groundline_contracts.evidence import Confidence

market = partial(Assumption, confidence=Confidence.PROVISIONAL, topic="market")


def market_share(name: str, label: str, default: float, basis: str, low: float = 0, high: float = 1) -> Assumption:
    return market(name, label, default, "fraction", basis, low, high)
