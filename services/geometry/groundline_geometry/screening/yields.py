"""Each parcel's row for the permitted use with the most dwellings, and every scheme that finance should price."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from groundline_contracts.screen import SCHEME_FIGURES
from groundline_geometry.capacity.confidence import level_names, provisional_lots
from groundline_geometry.capacity.outcomes import (
    CONSTRAINTS,
    Outcomes,
    envelope_outcomes,
    on_whole_lots,
    outcomes_of,
    unlisted,
)
from groundline_geometry.capacity.sizing import CONDITIONAL, NOT_ENCODED, PERMITTED, SPECIAL_PERMIT, size_use
from groundline_geometry.envelope.cache import METHODS
from groundline_geometry.lots.segments import Whole
from groundline_geometry.zoning.batch import Batch, Columns, Group
from groundline_geometry.zoning.jurisdiction import Terms
from groundline_geometry.zoning.site import Building

_NOT_KNOWN = np.array(None)


class Claim(IntEnum):
    """A use's claim to be a lot's row, the best first. A study picks its headline in the same order."""

    BUILDABLE = 0
    BUILDABLE_ON_A_CONDITION = 1
    PERMITTED_BUT_TOO_LARGE = 2
    NO_USE = 3
    NONE = 4


def yield_rows(batch: Batch, terms: Terms) -> tuple[Columns, Columns]:
    lot_of_part = np.array([lot for lot, _ in batch.parts], dtype=np.int64)
    groups = list(batch.groups(batch.parts, terms.rules, terms.stated))
    each = _outcomes_by_use(groups, lot_of_part, len(batch.lots), terms)
    claims = _claims(each)
    units = np.where(claims <= Claim.BUILDABLE_ON_A_CONDITION, each["units"], 0)
    floor_area = np.where(claims == Claim.BUILDABLE, each["floor_area"].round(6), 0)
    # The last key sorts first.
    chosen = np.lexsort((-floor_area, -units, claims), axis=0)[0]
    lots = np.arange(len(batch.lots))
    row, claim = each[chosen, lots], claims[chosen, lots]

    no_use, waits = claim == Claim.NO_USE, claim == Claim.BUILDABLE_ON_A_CONDITION
    unknown = no_use & (batch.unmapped | (each["rank"] == NOT_ENCODED).any(axis=0))
    is_main_part = np.diff(lot_of_part, prepend=-1) > 0
    for group in groups:
        bare = no_use[group.lots] & is_main_part[group.rows] & ~unknown[group.lots]
        if bare.any():
            row[group.lots[bare]] = envelope_outcomes(group, Building(group.site))[0][bare]
    for name in ("units", "floor_area", "storeys"):
        row[name][waits] = 0
    for name in ("units", "floor_area", "storeys", "envelope", "lenient_envelope"):
        row[name][unknown] = np.nan

    known = ~np.isnan(row["units"])
    provisional = provisional_lots(batch) | row["provisional"] | row["provisional_status"] | ~known
    provisional |= no_use & each["provisional_status"].any(axis=0)
    allowed = each["sized"] & (each["rank"] <= CONDITIONAL)
    lenient_units = np.fmax.reduce(np.where(allowed, each["lenient_units"], 0), axis=0)
    constraints = CONSTRAINTS.astype(object)
    binding = constraints[row["binding"]]
    binding[no_use], binding[waits] = "use", "condition"
    ids = np.array([*(use.id for use in terms.rules.uses), None], dtype=object)
    rows = {
        "buildable_sqft": row["envelope"],
        "method": np.where(np.isnan(row["envelope"]), _NOT_KNOWN, METHODS[row["method"]]),
        "confidence": level_names(provisional),
        "max_units": row["units"],
        "binding_constraint": np.where(known, binding, _NOT_KNOWN),
        "use": ids[chosen],
        "lenient_units": np.where(known, lenient_units, np.nan),
        "lenient_buildable_sqft": row["lenient_envelope"],
        "next_constraint": np.where(known & ~no_use & ~waits, constraints[row["next"]], _NOT_KNOWN),
        "floor_area": row["floor_area"],
        "storeys": row["storeys"],
    }
    built = claims == Claim.BUILDABLE
    which, lot = np.nonzero(built)
    products = np.array([use.product.value for use in terms.rules.uses], dtype=object)
    schemes = {"row": lot, "use": ids[which], "product": products[which], "shown": chosen[lot] == which}
    figures = {name: each[name][built] for name in SCHEME_FIGURES[:-1]} | {"site.lot_area": batch.lots.area[lot]}
    return rows, schemes | figures


def _outcomes_by_use(groups: Sequence[Group], lot_of_part: Whole, lots: int, terms: Terms) -> Outcomes:
    """A row a use and a column a lot. The last row stands for no use at all."""
    is_split = np.bincount(lot_of_part, minlength=lots) > 1
    each = unlisted((len(terms.rules.uses) + 1, lots))
    for number, use in enumerate(terms.rules.uses):
        on_parts = unlisted((len(lot_of_part),))
        for group in groups:
            # A use that needs a special permit is never a row's, but it may lead a split lot.
            worst = SPECIAL_PERMIT if is_split[group.lots].any() else CONDITIONAL
            if ruling := size_use(group, use, terms, worst):
                on_parts[group.rows] = outcomes_of(ruling)
        each[number] = on_whole_lots(use, on_parts, lot_of_part, lots)
    return each


def _claims(each: Outcomes) -> Whole:
    permitted = each["sized"] & (each["rank"] == PERMITTED)
    claims = np.full(each.shape, Claim.NONE.value)
    claims[permitted] = Claim.PERMITTED_BUT_TOO_LARGE
    claims[permitted & each["buildable"]] = Claim.BUILDABLE
    claims[(each["rank"] == CONDITIONAL) & each["buildable"]] = Claim.BUILDABLE_ON_A_CONDITION
    claims[-1] = Claim.NO_USE
    return claims
