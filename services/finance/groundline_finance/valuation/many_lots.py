"""The as-is values of many lots, each found exactly as a study finds it."""

from collections.abc import Mapping, Sequence

import numpy as np

from groundline_contracts.base import Scalar
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Evidence
from groundline_contracts.stopping import checkpoint
from groundline_finance.comps.book import SalesBook
from groundline_finance.deal.price import number_of, valued
from groundline_finance.engines import VALUATION
from groundline_finance.estimates.deal_choices import DealChoices
from groundline_finance.irr.roots import Floats
from groundline_finance.valuation import value_as_is
from groundline_finance.valuation.property import RECORDED

# The evidence of each lot is dropped once its value is read, so its facts need no real source.
_RECORD = Dataset(kind="jurisdiction", sha256="", source="The parcel's record")


def value_lots(
    points: Floats, areas: Floats, facts: Sequence[Mapping[str, Scalar]], book: SalesBook | None, choices: DealChoices
) -> tuple[Floats, Floats, Floats]:
    """Each lot's as-is value, its assessed value, and the local ratio of assessments to prices. NaN is not known."""
    found = np.full((len(facts), 3), np.nan)
    found[:, 1] = [np.nan if isinstance(total := own.get("assessed_total", np.nan), str) else total for own in facts]
    # With no sales, and nothing said of the property, every approach abstains.
    if book or choices.describes_the_property:
        for lot in np.flatnonzero(np.isfinite(areas)).tolist():
            longitude, latitude = points[lot].tolist()
            checkpoint()
            evidence = Evidence(VALUATION)
            evidence.fact("site.lot_area", "Lot area", float(areas[lot]), "sq ft", _RECORD)
            for name in facts[lot].keys() & RECORDED:
                evidence.fact(f"site.{name}", name, facts[lot][name], "", _RECORD)
            value_as_is(evidence, choices, (longitude, latitude), book)
            found[lot] = list(map(number_of, valued(evidence)))
    return found[:, 0], found[:, 1], found[:, 2]
