"""Each parcel's row for one plan."""

from collections.abc import Mapping, Sequence

import numpy as np

from groundline_contracts.assumptions import Choices
from groundline_contracts.base import Scalar
from groundline_contracts.plans import Plan
from groundline_geometry.capacity.confidence import level_names
from groundline_geometry.envelope.cache import METHODS
from groundline_geometry.envelope.methods import Truths
from groundline_geometry.lots.segments import Whole
from groundline_geometry.lots.shapes import KINDS
from groundline_geometry.plans.checks import FAILS, PASSES, UNDECIDED, VERDICTS
from groundline_geometry.plans.matching import FIT, Matched, match_plan
from groundline_geometry.plans.placing import place
from groundline_geometry.plans.variables import product_of
from groundline_geometry.zoning.batch import Batch, Columns
from groundline_jurisdictions.model import RuleSet

SPLIT_LOT, UNMAPPED = "split_lot", "unmapped"


def plan_rows(
    batch: Batch, plan: Plan, rules: RuleSet, choices: Choices, stated: Mapping[str, Scalar]
) -> tuple[Columns, Columns]:
    return rows_of(batch, plan, list(match_plan(batch, plan, rules, choices, stated)))


def rows_of(batch: Batch, plan: Plan, matches: Sequence[Matched]) -> tuple[Columns, Columns]:
    """A lot's row is under the district that covers most of it. Where another would answer otherwise, it is MAYBE."""
    count, info = len(batch.lots), plan.bldg_info
    # A lot beyond the map has no match. All that is known of it is whether the plan fits with no setbacks.
    bare = place(batch.lots, np.zeros((count, len(KINDS))), info.width, info.depth, batch.unmapped).fits
    fit = np.where(bare, UNDECIDED, FAILS)
    verdict = fit.copy()
    provisional = np.ones(count, bool)
    stalls = np.zeros(count)
    reasons = np.where(bare, UNMAPPED, FIT).astype(object)
    area, lenient_area = np.full((2, count), np.nan)
    method, use = np.full((2, count), None)
    product = np.full(count, product_of(plan).value, dtype=object)
    for match in matches:
        main = batch.districts[match.group.lots] == match.group.district.code
        lots = match.group.lots[main]
        known = np.logical_not(match.fit.confidence.unknown) & match.encoded
        known = np.broadcast_to(known, (len(main), 1))[main, 0]
        fit[lots] = match.fit.verdict[main]
        verdict[lots] = match.verdict[main]
        reasons[lots] = _reasons(match)[main]
        provisional[lots] = match.provisional[main]
        stalls[lots] = match.stalls[main]
        area[lots[known]] = match.fit.strict.area[main][known]
        lenient_area[lots[known]] = match.fit.lenient.area[main][known]
        method[lots[known]] = METHODS[match.fit.strict.method[main][known]]
        if match.use:
            use[lots], product[lots] = match.use.id, match.use.product.value
    disputed = _disputed(batch, plan, matches, verdict)
    verdict[disputed] = UNDECIDED
    reasons[disputed] = [", ".join(filter(None, (SPLIT_LOT, listed))) for listed in reasons[disputed]]

    allowed, possible = verdict == PASSES, verdict != FAILS
    binding = {listed: _first_two(listed) for listed in set(reasons)}
    rows = {
        "buildable_sqft": area,
        "method": method,
        "confidence": level_names(provisional),
        "max_units": np.where(allowed, float(plan.units), 0.0),
        "binding_constraint": np.array([binding[listed][0] for listed in reasons], dtype=object),
        "verdict": VERDICTS[verdict],
        "fit": VERDICTS[fit],
        "reasons": reasons,
        "use": use,
        "lenient_units": np.where(possible, float(plan.units), 0.0),
        "lenient_buildable_sqft": lenient_area,
        "next_constraint": np.array([binding[listed][1] for listed in reasons], dtype=object),
        "floor_area": np.where(possible, plan.floor_area, 0.0),
        "storeys": np.where(possible, float(plan.storeys), 0.0),
    }
    figures = {"floor_area": plan.floor_area, "footprint": plan.footprint, "storeys": plan.storeys, "units": plan.units}
    schemes = {name: np.full(count, float(figure)) for name, figure in figures.items()} | {
        "row": np.arange(count),
        "use": use,
        "product": product,
        "shown": possible,
        "parking_spaces": stalls,
        "site.lot_area": batch.lots.area,
    }
    return rows, {name: values[possible] for name, values in schemes.items()}


def _disputed(batch: Batch, plan: Plan, matches: Sequence[Matched], verdict: Whole) -> Truths:
    """The split lots where another district would overturn the main one's verdict."""
    disputed = np.zeros(len(verdict), bool)
    for match in matches:
        differing = match.group.lots[match.verdict != verdict[match.group.lots]]
        for lot in differing.tolist():
            # A district can allow a building only if its part of the lot is large enough for one.
            land = batch.placements[lot].districts[match.group.district.code] * batch.lots.area[lot]
            disputed[lot] |= verdict[lot] == PASSES or (verdict[lot] == FAILS and land >= plan.footprint)
    return disputed


def _first_two(reasons: str) -> tuple[str, str | None]:
    """What binds, and what would bind next. Where no check stands in the way, the plan's own size binds."""
    if not reasons:
        return "plan", None
    first, *others = reasons.split(", ")
    return first, others[0] if others else None


def _reasons(match: Matched) -> Whole:
    """The checks that fail where the verdict is FALSE; else those that are undecided, and any that this puts in doubt."""
    shape, verdict = (len(match.verdict), 1), match.verdict[:, None]
    verdicts = np.hstack([np.broadcast_to(check.verdict, shape) for check in match.checks])
    # Each lot's checks as one string of bytes, which is far quicker to sort than a row.
    listed = np.ascontiguousarray(verdicts <= np.minimum(verdict, UNDECIDED))
    _, first, each = np.unique(listed.view(f"V{listed.shape[1]}")[:, 0], return_index=True, return_inverse=True)
    names = np.array([check.name for check in match.checks], dtype=object)
    texts: Whole = np.array([", ".join(dict.fromkeys(names[listed[row]])) for row in first], dtype=object)[each]
    return texts
