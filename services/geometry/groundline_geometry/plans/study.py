"""Plans on one parcel: each check with its required and actual value, the placement, and how near a miss is."""

import math
from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from groundline_contracts.assumptions import Choices
from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Confidence, Evidence, Value
from groundline_contracts.parcels import Parcel, Side
from groundline_contracts.plans import FIT_TOLERANCE_FEET, Check, Plan, PlanMatch, Verdict
from groundline_contracts.site import SiteAnalysis
from groundline_contracts.stopping import checkpoint
from groundline_geometry.capacity.sizing import scalar
from groundline_geometry.engines import PLAN_MATCH
from groundline_geometry.envelope.methods import envelope_in
from groundline_geometry.lots.shapes import SIDES, outline_of
from groundline_geometry.plans.catalogue import catalogue
from groundline_geometry.plans.checks import FAILS, PASSES, VERDICTS, Checked
from groundline_geometry.plans.fit import Yard
from groundline_geometry.plans.matching import FIT, match_plan
from groundline_geometry.plans.placing import corners_of, place
from groundline_geometry.plans.rows import SPLIT_LOT, UNMAPPED, rows_of
from groundline_geometry.plans.variables import product_of
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Jurisdiction
from groundline_jurisdictions.intervals import Interval, Numbers
from groundline_jurisdictions.limits import NO_LIMIT

# A failing plan is a near miss where each miss is at most this share of its limit.
NEAR = 0.2
_DRAWING_TOLERANCE_FEET = 0.02
_SIDES = [*(Side(letter).label for letter in SIDES), "lesser side"]
_NOTES = {
    SPLIT_LOT: "The lot is split, and another of its districts would answer otherwise.",
    UNMAPPED: "The lot lies outside the zoning map, so its rules are not known.",
}


def match_on(
    survey: Batch, id: str, plan: Plan, choices: Choices, stated: Mapping[str, Scalar]
) -> tuple[PlanMatch, int]:
    """The match, with the surface parking spaces that the plan needs on a batch of one lot."""
    batch = survey  # the parameter keeps its released name
    matches = list(match_plan(batch, plan, batch.jurisdiction.rules, choices, stated))
    rows, _ = rows_of(batch, plan, matches)
    checks = [
        Check(name=name, label="The zoning map", verdict=Verdict.MAYBE, note=note)
        for name, note in _NOTES.items()
        if name in rows["reasons"][0].split(", ")
    ]
    found = PlanMatch(
        id=id,
        name=plan.name,
        units=plan.units,
        use=rows["use"][0],
        product=product_of(plan).value,
        verdict=Verdict(rows["verdict"][0]),
        fit=Verdict(rows["fit"][0]),
        confidence=Confidence(rows["confidence"][0]),
        checks=tuple(checks),
    )
    if not matches:
        return found, 0
    main, info = matches[0], plan.bldg_info
    checks = [
        _fit_check(each, plan, main.fit.strict, main.fit.lenient) if each.name == FIT else _check(each)
        for each in main.checks
        if _applies(each)
    ] + checks
    failed = [check for check in checks if check.verdict is Verdict.FALSE]
    near_miss = found.verdict is Verdict.FALSE and all(_is_near(check, plan) for check in failed)
    product = main.use.product.value if main.use else found.product
    found = replace(found, checks=tuple(checks), near_miss=near_miss, product=product)
    if main.fit.placed.fits[0]:
        yard = main.fit.strict if found.fit is Verdict.TRUE else main.fit.lenient
        envelope = envelope_in(yard.lots, 0, yard.setbacks[0])
        corners = corners_of(main.fit.placed.poses[0], info.width, info.depth)
        found = replace(found, placement=corners, envelope=outline_of(envelope.shape, _DRAWING_TOLERANCE_FEET))
    return found, int(main.stalls[0])


def _applies(checked: Checked) -> bool:
    """False for a standard that sets this plan no limit."""
    limit, bound = checked.limit, checked.bound
    return not (limit and bound) or scalar(limit.strict) != NO_LIMIT[bound] or scalar(checked.verdict) != PASSES


def _shown(number: Numbers) -> float | None:
    return round(value, 4) + 0.0 if math.isfinite(value := scalar(number)) else None


def _check(checked: Checked) -> Check:
    verdict, actual, limit = int(scalar(checked.verdict)), checked.actual, checked.limit
    check = Check(
        name=checked.name,
        label=checked.label,
        verdict=Verdict(VERDICTS[verdict]),
        bound=checked.bound,
        actual=actual if isinstance(actual, str) else None,
        unit=checked.unit,
        note=checked.note,
        citation=checked.citation,
    )
    if limit is None or not isinstance(actual, Interval):
        return check
    low, high = map(scalar, actual)
    # Where only a range is known, the end that decides the check is shown.
    value = low if (checked.bound == "min") == (verdict == PASSES) else high
    value = value if low == high or verdict in (PASSES, FAILS) else math.nan
    required = None if scalar(limit.unreadable) else _shown(limit.strict)
    lenient = _shown(limit.lenient)
    missed = lenient if verdict == FAILS else required
    return replace(
        check,
        required=required,
        lenient=None if lenient == required else lenient,
        actual=_shown(value),
        miss=None if verdict == PASSES or missed is None else _shown(abs(value - missed)),
        note="It depends on a value that is not known." if scalar(limit.unreadable) else check.note,
    )


def _fit_check(checked: Checked, plan: Plan, strict: Yard, lenient: Yard) -> Check:
    """Its miss is the feet by which the building would have to be both narrower and shallower."""
    verdict = int(scalar(checked.verdict))
    width = plan.bldg_info.width
    depth = plan.bldg_info.depth
    lines = [
        (side, feet) for side, feet, has in zip(_SIDES, strict.setbacks[0], strict.lots.has[0], strict=True) if has
    ]
    check = replace(
        _check(checked),
        required=", ".join(f"{side} {feet:.4g} ft" for side, feet in lines),
        actual=f"{width:g} by {depth:g} ft",
    )
    yard = lenient if verdict == FAILS else strict

    def fits(less: float) -> bool:
        return bool(place(yard.lots, yard.setbacks, width - less, depth - less, np.ones(1, dtype=bool)).fits[0])

    low, high = 0.0, min(width, depth) - 0.5
    if fits(low) or not fits(high):
        return check
    while high - low > FIT_TOLERANCE_FEET / 4:
        low, high = (low, middle) if fits(middle := (low + high) / 2) else (middle, high)
    note = "It would fit if it were that much both narrower and shallower."
    return replace(check, miss=math.ceil(high * 10 - 0.25) / 10 or 0.1, unit="ft", note=note)


def _is_near(check: Check, plan: Plan) -> bool:
    limit = check.required if check.lenient is None else check.lenient
    size = limit if isinstance(limit, float) else min(plan.bldg_info.width, plan.bldg_info.depth)
    return check.miss is not None and check.miss <= NEAR * size


def with_plans(
    site: SiteAnalysis,
    values: dict[str, Value],
    parcel: Parcel,
    jurisdiction: Jurisdiction,
    choices: Choices,
    stated: Mapping[str, Scalar],
) -> SiteAnalysis:
    """Match the catalogue, and put on record the figures of each plan that may be built, for finance to price."""
    batch = Batch.of(parcel, jurisdiction)
    evidence = Evidence(PLAN_MATCH, values)
    matches = []
    grounds = [evidence[id] for id in ("site.boundary", "site.lot_lines")]
    for id, plan in catalogue().items():
        checkpoint()
        match, stalls = match_on(batch, id, plan, choices, stated)
        matches.append(match)
        if match.verdict is Verdict.FALSE:
            continue
        prefix, formula = match.prefix, "every standard on record, and the fit within the setbacks"
        label = f"Verdict, {plan.name}"
        verdict = evidence.derive(
            f"{prefix}.verdict", label, "", formula, grounds, match.verdict.value, at_most=match.confidence
        )
        for name, label, figure, unit in (
            ("units", "Dwellings", plan.units, "units"),
            ("floor_area", "Gross floor area", plan.floor_area, "sq ft"),
            ("footprint", "Footprint", plan.footprint, "sq ft"),
            ("storeys", "Storeys", plan.storeys, "storeys"),
            ("parking_spaces", "Surface parking spaces", stalls, "spaces"),
        ):
            formula = (
                "the spaces required beyond its own" if unit == "spaces" else "the catalogue plan's, if it is built"
            )
            evidence.derive(f"{prefix}.{name}", f"{label}, {plan.name}", unit, formula, [verdict], figure)
    return replace(site, plans=tuple(matches))
