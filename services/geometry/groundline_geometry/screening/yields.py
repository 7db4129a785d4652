"""Each parcel's row for the permitted use with the most dwellings, and every scheme that finance should price."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from groundline_contracts.assumptions import Choices
from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Confidence
from groundline_contracts.screen import SCHEME_FIGURES
from groundline_geometry.capacity import uses
from groundline_geometry.capacity.confidence import envelope_doubts
from groundline_geometry.envelope.cache import METHODS
from groundline_geometry.screening.survey import Group, Survey
from groundline_geometry.zoning.schemes import End
from groundline_geometry.zoning.setbacks import setbacks_under
from groundline_jurisdictions.intervals import Numbers
from groundline_jurisdictions.model import RuleSet

# Arrays by name. None and NaN are not known.
Columns = dict[str, Any]
ENDS: tuple[End, End] = ("strict", "lenient")


def confidence_of(provisional: Numbers) -> Any:
    """A concept scheme rests on assumptions, so it is never better than estimated."""
    return np.array([Confidence.ESTIMATED.value, Confidence.PROVISIONAL.value], dtype=object)[provisional * 1]


def yield_rows(
    survey: Survey, rules: RuleSet, choices: Choices, stated: Mapping[str, Scalar]
) -> tuple[Columns, Columns]:
    count, lot_of_part = len(survey.lots), np.array([lot for lot, _ in survey.parts], dtype=np.int64)
    split = np.bincount(lot_of_part, minlength=count) > 1
    groups = list(survey.groups(survey.parts, rules, stated))
    on_parts = uses.unlisted((len(rules.uses), len(lot_of_part)))
    for group in groups:
        for number, use in enumerate(rules.uses):
            on_parts[number, group.rows] = uses.size_on_parts(group, rules, use, choices, bool(split[group.lots].any()))
    # The last row stands for no use at all.
    each = uses.unlisted((len(rules.uses) + 1, count))
    for number, use in enumerate(rules.uses):
        each[number] = uses.on_whole_lots(use, on_parts[number], lot_of_part, count)

    permitted, conditional = (each["sized"] & (each["rank"] == rank) for rank in (uses.PERMITTED, uses.CONDITIONAL))
    built, hoped = permitted & each["buildable"], conditional & each["buildable"]
    # As a study's headline: a use that can be built, else one that is conditional, else the first that is permitted.
    tier = np.select([built, hoped, permitted], [4, 3, 2], 0)
    tier[-1] = 1
    size = [np.where(built | hoped, -each["units"], 0), np.where(built, -each["floor_area"].round(6), 0)]
    chosen = np.lexsort((size[1], size[0], -tier), axis=0)[0]
    row, tier = each[chosen, np.arange(count)], tier[chosen, np.arange(count)]

    no_use, waits = tier == 1, tier == 3
    unknown = no_use & (survey.unmapped | (each["rank"] == uses.NOT_ENCODED).any(axis=0))
    main_part = np.diff(lot_of_part, prepend=-1) > 0
    for group in groups:
        if (bare := no_use[group.lots] & main_part[group.rows] & ~unknown[group.lots]).any():
            row[group.lots[bare]] = _any_use(group)[bare]
    for name in ("units", "floor_area", "storeys"):
        row[name] = np.where(unknown, np.nan, np.where(waits, 0, row[name]))
    for name in ("envelope", "lenient_envelope"):
        row[name][unknown] = np.nan
    provisional = row["provisional"] | row["doubtful_status"] | (no_use & each["doubtful_status"].any(axis=0))
    known, sized = ~np.isnan(row["units"]), ~(no_use | waits)
    lenient_units = np.fmax.reduce(np.where(permitted | conditional, each["lenient_units"], 0), axis=0)
    names, ids = uses.CONSTRAINTS.astype(object), np.array([*(use.id for use in rules.uses), None], dtype=object)
    binding = np.where(no_use, "use", np.where(waits, "condition", names[row["binding"]]))
    rows = {
        "buildable_sqft": row["envelope"],
        "method": np.where(np.isnan(row["envelope"]), np.array(None), METHODS[row["method"]]),
        "confidence": confidence_of(survey.doubtful | provisional | ~known),
        "max_units": row["units"],
        "binding_constraint": np.where(known, binding, np.array(None)),
        "use": ids[chosen],
        "lenient_units": np.where(known, lenient_units, np.nan),
        "lenient_buildable_sqft": row["lenient_envelope"],
        "next_constraint": np.where(known & sized, names[row["next"]], np.array(None)),
        "floor_area": row["floor_area"],
        "storeys": row["storeys"],
    }
    which, lot = np.nonzero(built)
    products = np.array([use.product.value for use in rules.uses], dtype=object)
    schemes = {"row": lot, "use": ids[which], "product": products[which], "shown": chosen[lot] == which}
    figures = {name: each[name][built] for name in SCHEME_FIGURES[:-1]} | {"site.lot_area": survey.lots.area[lot]}
    return rows, schemes | figures


def _any_use(group: Group) -> uses.Outcomes:
    """The envelope with nothing known of the building."""
    site, outcomes = group.site, uses.unlisted((len(group.rows), 1))
    doubts = envelope_doubts(group, site.variables)
    strict, lenient = (group.envelopes.of(setbacks_under(site.standards, site.variables, end)) for end in ENDS)
    for name, (area, _) in (("envelope", strict), ("lenient_envelope", lenient)):
        outcomes[name] = np.where(doubts.unknown, np.nan, area[:, None])
    outcomes["method"], outcomes["provisional"] = strict[1][:, None], doubts.provisional
    return outcomes[:, 0]
