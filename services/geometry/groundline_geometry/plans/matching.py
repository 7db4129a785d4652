"""Every check of a plan on a batch of lots, and their verdict together."""

from collections.abc import Iterator, Mapping
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from groundline_contracts.assumptions import Choices
from groundline_contracts.base import Scalar
from groundline_contracts.plans import Plan
from groundline_contracts.site import UseStatus
from groundline_geometry.capacity.confidence import (
    anywhere,
    citations_of,
    has_unstated_overlay,
    is_provisional,
    presumed_in_status,
    provisional_lots,
    standards_confidence,
)
from groundline_geometry.capacity.constraints import BESIDE_THE_BUILDING
from groundline_geometry.capacity.sizing import PERMITTED, PROHIBITED
from groundline_geometry.lots.segments import Whole
from groundline_geometry.lots.shapes import KINDS
from groundline_geometry.plans.checks import (
    FAILS,
    PASSES,
    UNDECIDED,
    Checked,
    standard_checks,
    surface_stalls,
    verdict_of,
)
from groundline_geometry.plans.fit import Fit, fit_of, setback_checks
from groundline_geometry.plans.placing import place
from groundline_geometry.plans.variables import PlanVariables, measures_of, res_type_of, use_in
from groundline_geometry.zoning.batch import Batch, Group
from groundline_geometry.zoning.setbacks import SETBACKS
from groundline_jurisdictions.eligibility import status_ranks
from groundline_jurisdictions.intervals import Numbers, Text
from groundline_jurisdictions.model import RuleSet, UseType
from groundline_jurisdictions.res_types import PLAN_RES_TYPE, unsized_id

FIT = "bldg_fit"


class Matched(NamedTuple):
    """A plan on some lots, each taken as wholly under one district's rules. Arrays have an entry a lot."""

    group: Group
    use: UseType | None
    checks: list[Checked]
    fit: Fit
    verdict: Whole
    provisional: Numbers
    stalls: Numbers
    # False where the district's rules are not on record.
    encoded: bool


def match_plan(
    batch: Batch, plan: Plan, rules: RuleSet, choices: Choices, stated: Mapping[str, Scalar]
) -> Iterator[Matched]:
    measures, provisional = measures_of(plan), provisional_lots(batch)
    # Most definitions of a kind of housing read only the plan, so one answer serves every district.
    shared_label: list[str | None] = []
    for group in batch.groups(batch.undivided, rules, stated):
        variables, label = PlanVariables(group.site, measures), None
        if PLAN_RES_TYPE in rules.definitions:
            label = shared_label[0] if shared_label else res_type_of(variables)
            if group.site.reads(rules.definitions[PLAN_RES_TYPE]) <= {*measures, *rules.definitions}:
                shared_label = [label]
            use = next((use for use in rules.uses if use.variables.get("res_type") == label), None)
            variables = PlanVariables(group.site, measures | {"res_type": Text(label or "")}, use)
        else:
            variables = PlanVariables(group.site, measures, use_in(group.district, rules, plan))
        edge = partial(batch.jurisdiction.map.edge_of, group.district.code)
        with np.errstate(all="ignore"):
            matched = _match(batch, group, plan, variables, label, fit_of(plan, group, variables, edge), rules, choices)
        yield matched._replace(provisional=matched.provisional | provisional[group.lots])


def _match(
    batch: Batch,
    group: Group,
    plan: Plan,
    variables: PlanVariables,
    label: str | None,
    fit: Fit,
    rules: RuleSet,
    choices: Choices,
) -> Matched:
    shape, permissions = (len(group.rows), 1), group.district.permissions
    encoded = not permissions or any(each.status is not UseStatus.NOT_ENCODED for each in permissions)
    if not encoded:
        fit = fit._replace(verdict=np.minimum(fit.verdict, UNDECIDED))
    allowed, provisional_status = _use_check(group, variables, label)
    checks = [
        allowed,
        *standard_checks(plan, variables, float(choices.peek("parking.stall_area") or 0)),
        Checked(FIT, "Fit within the setbacks", fit.verdict[:, None]),
        *setback_checks(fit, variables),
    ]
    verdict = np.broadcast_to(reduce(np.minimum, (check.verdict for check in checks)), shape)[:, 0].copy()

    # Rules that are not on record might forbid what passes, or allow what fails, if the bare lot can hold it.
    overlaid = np.array([has_unstated_overlay(batch.placements[lot], rules) for lot in group.lots.tolist()])
    if (open_ended := overlaid | (not encoded)).any():
        lots, info = group.envelopes.lots, plan.bldg_info
        bare = place(lots, np.zeros((len(lots), len(KINDS))), info.width, info.depth, open_ended)
        verdict[open_ended] = np.where(bare.fits, UNDECIDED, FAILS)[open_ended]
        note = "The source does not say how an overlay here changes the rules."
        checks.append(Checked("overlay", "Overlays", np.where(overlaid, UNDECIDED, PASSES)[:, None], note=note))
    if not encoded:
        name = "planned_dev" if PLAN_RES_TYPE in rules.definitions else "not_encoded"
        checks.append(Checked(name, "The district's rules", UNDECIDED, note=permissions[0].note))

    others = [key for key in group.site.standards if key[1] == "max" or key[0] not in SETBACKS]
    others = [key for key in others if key not in BESIDE_THE_BUILDING]
    doubted = (
        fit.confidence.weakened_by(standards_confidence(variables, others)).provisional
        | provisional_status
        | (not encoded)
    )
    provisional = np.broadcast_to(doubted, shape)[:, 0]
    stalls = np.broadcast_to(surface_stalls(plan, variables), shape)[:, 0]
    return Matched(group, variables.use, checks, fit, verdict, provisional, stalls, encoded)


def _use_check(group: Group, variables: PlanVariables, label: str | None) -> tuple[Checked, Numbers]:
    """Whether the plan's kind of housing is permitted, and whether the answer rests on a provisional rule."""
    use, permissions = variables.use, group.district.permissions
    id = use.id if use else label and unsized_id(label)
    permission = next((each for each in permissions if each.use == id), None)
    check = Checked("res_type", "Kind of housing", UNDECIDED, actual=use.name if use else label)
    if permission is None:
        # Whatever the plan is, it fails where nothing at all is allowed.
        barred = not use and permissions and all(each.status is UseStatus.PROHIBITED for each in permissions)
        note = "The rules on record do not say which use this building is, or whether that is permitted."
        return check._replace(verdict=FAILS) if barred else check._replace(note=note), True
    ranks = status_ranks(permission, variables)
    needs = "; ".join(f"it needs {need.text}" for need in permission.requires)
    status = permission.status.value.replace("_", " ").capitalize()
    return check._replace(
        verdict=verdict_of(ranks == PERMITTED, ranks != PROHIBITED),
        note=f"{status} in {group.district.code}{needs and ': '}{needs}.",
        citation=permission.citation.text,
    ), anywhere(presumed_in_status(group.site, permission).values()) | any(
        map(is_provisional, citations_of(permission))
    )
