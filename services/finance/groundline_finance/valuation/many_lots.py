"""The as-is values of many lots, each found exactly as a study finds it."""

from collections.abc import Mapping, Sequence

import numpy as np

from groundline_contracts.base import Scalar
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Evidence
from groundline_contracts.stopping import checkpoint
from groundline_finance.comps.book import SalesBook
from groundline_finance.comps.grid import comps_grids
from groundline_finance.deal.price import number_of, valued
from groundline_finance.engines import VALUATION
from groundline_finance.estimates.deal_choices import DealChoices
from groundline_finance.irr.roots import Floats
from groundline_finance.valuation import appraise
from groundline_finance.valuation.property import RECORDED, Property

# The evidence of each lot is dropped once its value is read, so its facts need no real source.
_RECORD = Dataset(kind="jurisdiction", sha256="", source="The parcel's record")
_AT_ONCE = 250


def value_lots(
    points: Floats, areas: Floats, facts: Sequence[Mapping[str, Scalar]], book: SalesBook | None, choices: DealChoices
) -> tuple[Floats, Floats, Floats]:
    """Each lot's as-is value, its assessed value, and the local ratio of assessments to prices. NaN is not known."""
    found = np.full((len(facts), 3), np.nan)
    assessed = (own.get("assessed_total", np.nan) for own in facts)
    found[:, 1] = [np.nan if isinstance(total, str) else total for total in assessed]
    # With no sales, and nothing said of the property, every approach abstains.
    if book or choices.describes_the_property:
        measured = np.flatnonzero(np.isfinite(areas)).tolist()
        for start in range(0, len(measured), _AT_ONCE):
            checkpoint()
            lots = measured[start : start + _AT_ONCE]
            subjects = [
                Property(_on_record(areas[n], facts[n]), choices, tuple(points[n].tolist()), book) for n in lots
            ]
            if book:
                _find_grids(book, subjects)
            for lot, subject in zip(lots, subjects, strict=True):
                appraise(subject)
                found[lot] = list(map(number_of, valued(subject.evidence)))
    return found[:, 0], found[:, 1], found[:, 2]


def _on_record(area: float, facts: Mapping[str, Scalar]) -> Evidence:
    evidence = Evidence(VALUATION)
    evidence.fact("site.lot_area", "Lot area", float(area), "sq ft", _RECORD)
    for name in facts.keys() & RECORDED:
        evidence.fact(f"site.{name}", name, facts[name], "", _RECORD)
    for name in facts.keys() & {"owners", "existing_use"}:
        evidence.fact(f"existing.{name.removeprefix('existing_')}", name, facts[name], "", _RECORD)
    return evidence


def _find_grids(book: SalesBook, subjects: Sequence[Property]) -> None:
    for as_vacant in (False, True):
        searches = [subject.search(as_vacant=as_vacant) for subject in subjects]
        grids = comps_grids(book, [sought for sought, _, _ in searches], searches[0][1])
        for subject, grid in zip(subjects, grids, strict=True):
            subject.grids[as_vacant] = grid
