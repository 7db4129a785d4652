"""Sizings as one record a lot, and the parts of a split lot put together."""

from typing import Any

import numpy as np

from groundline_geometry.capacity.confidence import (
    LotConfidence,
    anywhere,
    citations_of,
    envelope_confidence,
    is_provisional,
    is_stated,
    presumed_in_status,
    standards_confidence,
)
from groundline_geometry.capacity.constraints import APPLIED, LABELS, standards_beyond_the_envelope
from groundline_geometry.capacity.sizing import NOT_ENCODED, Ruling, Sizing
from groundline_geometry.lots.segments import Whole
from groundline_geometry.zoning.batch import Group
from groundline_geometry.zoning.setbacks import setbacks_of
from groundline_geometry.zoning.site import Building
from groundline_jurisdictions.governing import STATUS_RANK
from groundline_jurisdictions.intervals import Numbers
from groundline_jurisdictions.model import UseType

# The rank of a use that a district does not list.
UNLISTED = len(STATUS_RANK)
CONSTRAINTS = np.array(sorted(LABELS))

_ADDED = ("units", "floor_area", "footprint", "parking_spaces", "envelope", "lenient_units", "lenient_envelope")
# One use on one part or lot. A figure that is not known is NaN. `binding` and `next` are places in CONSTRAINTS, and
# `method` in METHODS. It is `sized` where a building was tried, and `buildable` where one fits.
OUTCOME = np.dtype(
    [
        *((name, np.float64) for name in (*_ADDED, "storeys", "accessory_units")),
        *((name, np.int8) for name in ("rank", "binding", "next", "method")),
        *((name, np.bool_) for name in ("sized", "buildable", "provisional", "provisional_status")),
    ]
)
Outcomes = Any


def unlisted(shape: tuple[int, ...]) -> Outcomes:
    outcomes = np.zeros(shape, OUTCOME)
    outcomes["rank"] = UNLISTED
    return outcomes


def outcomes_of(ruling: Ruling) -> Outcomes:
    outcomes = unlisted((len(ruling.ranks),))
    if isinstance(ruling, Sizing):
        with np.errstate(divide="ignore", invalid="ignore"):
            outcomes[ruling.tried] = _figures_of(ruling)[ruling.tried]
    outcomes["rank"] = ruling.ranks
    presumed = anywhere(presumed_in_status(ruling.group.site, ruling.permission).values())
    outcomes["provisional_status"] = np.ravel(presumed) | any(map(is_provisional, citations_of(ruling.permission)))
    return outcomes


def envelope_outcomes(group: Group, building: Building) -> tuple[Outcomes, LotConfidence]:
    """Outcomes that hold the envelope alone, with its confidence."""
    outcomes = unlisted((len(group.rows),))
    confidence = envelope_confidence(group, building)
    strict, outcomes["method"] = group.envelopes.of(setbacks_of(building, "strict"))
    lenient, _ = group.envelopes.of(setbacks_of(building, "lenient"))
    unknown = np.ravel(confidence.unknown)
    outcomes["envelope"] = np.where(unknown, np.nan, strict)
    outcomes["lenient_envelope"] = np.where(unknown, np.nan, lenient)
    outcomes["provisional"] = np.ravel(confidence.provisional)
    return outcomes, confidence


def _figures_of(sizing: Sizing) -> Outcomes:
    strict, trial, has_dwellings = sizing.strict, sizing.trial, sizing.use.product.residential
    outcomes, confidence = envelope_outcomes(sizing.group, trial)
    confidence = confidence.weakened_by(standards_confidence(trial, standards_beyond_the_envelope(trial)))
    for key in trial.site.standards.keys() - APPLIED:
        # A standard that the capacity does not test might forbid the building.
        confidence = confidence.weakened_by(LotConfidence(provisional=True), is_stated(trial, key))
    figures = {
        "units": strict.units.value if has_dwellings else 0,
        "lenient_units": sizing.lenient.units.value if has_dwellings else 0,
        "floor_area": strict.floor_area,
        "footprint": strict.floor_area / strict.storeys,
        "storeys": np.where(strict.units.value > 0, strict.storeys, 0),
        "parking_spaces": strict.stalls,
        "accessory_units": sizing.accessory_units,
    }
    for name, figure in figures.items():
        outcomes[name] = np.where(np.ravel(confidence.unknown), np.nan, figure)
    outcomes["binding"] = np.searchsorted(CONSTRAINTS, strict.units.binding)
    outcomes["next"] = np.searchsorted(CONSTRAINTS, strict.units.next)
    outcomes["sized"], outcomes["buildable"] = True, outcomes["floor_area"] > 0
    outcomes["provisional"] = np.ravel(confidence.provisional)
    return outcomes


def counted_parts(use: UseType, parts: Outcomes) -> tuple[Numbers, Whole]:
    """Which parts' figures add up to each lot's, and the index of the part that leads. `parts` is (parts, lots).

    The lead is the part with the best status among those where the use fits, then the most dwellings and floor area.
    Others of that status add to it, unless the use is one building of a set size. A part whose rules are not encoded
    leads where it is the largest, or where the use fits nowhere else: the answer is then not known.
    """
    fits, ranks = parts["buildable"], parts["rank"]
    units, floor_area = (np.where(fits, parts[name], 0) for name in ("units", "floor_area"))
    unknown = ranks == NOT_ENCODED
    # The last key sorts first.
    best = np.lexsort((-floor_area, -units, ranks, ~unknown, ~fits), axis=0)[0]
    lead = np.where(unknown[0], 0, best)
    leading = np.arange(len(parts))[:, None] == lead
    if use.max_units:
        return leading, lead
    return leading | (fits & (ranks == np.take_along_axis(ranks, lead[None, :], axis=0))), lead


def joined(name: str, figures: Numbers) -> Numbers:
    """A lot's figure from its counted parts', which run along the first axis."""
    return np.max(figures, axis=0) if name == "storeys" else np.sum(figures, axis=0)


def on_whole_lots(use: UseType, parts: Outcomes, lot_of_part: Whole, lots: int) -> Outcomes:
    """Each lot's parts are together, the largest first."""
    place_in_lot = np.arange(len(parts)) - np.searchsorted(lot_of_part, lot_of_part)
    whole = unlisted((lots,))
    whole[lot_of_part[place_in_lot == 0]] = parts[place_in_lot == 0]
    split = np.unique(lot_of_part[place_in_lot > 0])
    if len(split):
        each = unlisted((place_in_lot.max() + 1, len(split)))
        among = np.isin(lot_of_part, split)
        each[place_in_lot[among], np.searchsorted(split, lot_of_part[among])] = parts[among]
        counted, lead = counted_parts(use, each)
        whole[split] = each[lead, np.arange(len(split))]
        for name in (*_ADDED, "storeys"):
            whole[name][split] = joined(name, np.where(counted, each[name], 0))
    return whole
