"""Each standard of a district against a plan, on a batch of lots. What cannot be decided is MAYBE, never a pass."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from groundline_contracts.plans import Plan, Verdict
from groundline_geometry.capacity.constraints import BESIDE_THE_BUILDING, PARKING, measure_of
from groundline_geometry.plans.variables import PlanVariables
from groundline_geometry.zoning.setbacks import SETBACKS
from groundline_jurisdictions import intervals
from groundline_jurisdictions.intervals import Interval, Numbers, exactly
from groundline_jurisdictions.limits import NO_LIMIT, Limit
from groundline_jurisdictions.model import Standard
from groundline_jurisdictions.vocabulary import STANDARDS, Measure

# Verdicts as numbers, so that the least of several is their verdict together.
FAILS, UNDECIDED, PASSES = range(3)
VERDICTS = np.array([Verdict.FALSE.value, Verdict.MAYBE.value, Verdict.TRUE.value], dtype=object)


def verdict_of(sure: Numbers, possible: Numbers) -> Numbers:
    """It passes where it surely meets a rule, is undecided where it only may, and fails elsewhere."""
    if_not_sure = np.where(possible, UNDECIDED, FAILS)
    return np.where(sure, PASSES, if_not_sure)


class Checked(NamedTuple):
    """One rule on every lot. Its arrays broadcast to (lots, 1)."""

    name: str
    label: str
    verdict: Numbers
    bound: Literal["min", "max"] | None = None
    limit: Limit | None = None
    actual: Interval | str | None = None
    unit: str = ""
    note: str | None = None
    citation: str | None = None


def compared(standard: Standard, limit: Limit, actual: Interval, note: str | None = None) -> Checked:
    """Limits are inclusive. It passes if it meets the strict end, and fails if it misses the lenient one."""

    def meets(end: Numbers) -> Interval:
        met = (
            intervals.at_most(exactly(end), actual)
            if standard.bound == "min"
            else intervals.at_most(actual, exactly(end))
        )
        unlimited = end == NO_LIMIT[standard.bound]
        return Interval((met.low > 0) | unlimited, (met.high > 0) | unlimited)

    sure = meets(limit.strict).low & np.logical_not(limit.unreadable)
    verdict = verdict_of(sure, meets(limit.lenient).high)
    label, unit = STANDARDS.get(standard.name, Measure(standard.name, standard.unit))
    label = f"{standard.bound.capitalize()}imum {label}"
    return Checked(standard.name, label, verdict, standard.bound, limit, actual, unit, note, standard.citation.text)


def surface_stalls(plan: Plan, variables: PlanVariables) -> Numbers:
    """Spaces on the ground: those that the plan states, or else those that the rules ask for beyond its own."""
    info = plan.bldg_info
    if info.parking_uncovered is not None:
        return float(info.parking_uncovered + (info.parking_covered or 0))
    total, covered, _, uncovered = (variables.limit_at("strict", *key) for key in PARKING)
    return np.ceil(np.maximum(total - info.parking, covered + uncovered) - 1e-9) + 0.0


def standard_checks(plan: Plan, variables: PlanVariables, stall_area: float) -> Iterator[Checked]:
    """Every standard but the setbacks, which the fit decides."""
    for key, standard in variables.site.standards.items():
        if standard.name == "unit_size":
            for bedrooms in sorted({each.bedrooms for each in plan.unit_info if each.qty}):
                sizes = [each.fl_area for each in plan.unit_info if each.qty and each.bedrooms == bedrooms]
                own = replace(variables, measures={**variables.measures, "bedrooms": exactly(float(bedrooms))})
                size = exactly(min(sizes) if standard.bound == "min" else max(sizes))
                yield compared(standard, own.both_ends(key), size, f"For its {bedrooms}-bedroom dwellings.")
        elif standard.name not in SETBACKS and key not in BESIDE_THE_BUILDING:
            actual, note = _actual(standard, plan, variables, stall_area)
            yield compared(standard, variables.both_ends(key), actual, note)


def _actual(standard: Standard, plan: Plan, variables: PlanVariables, stall_area: float) -> tuple[Interval, str | None]:
    name, info, area = standard.name, plan.bldg_info, variables.site.area
    if name == "lot_size_per_unit":
        return exactly(area / plan.units), None
    if name == "unit_width":
        return exactly(info.width / plan.units if info.sep_platting else info.width), None
    if name.startswith("commercial_"):
        spare = max(1 - sum(each.fl_area * each.qty for each in plan.unit_info) / plan.floor_area, 0)
        most = 100 * spare if name == "commercial_share" else np.floor(spare * plan.storeys + 1e-9)
        return Interval(0.0, most), "The plan does not say what its floor area outside the dwellings is for."
    if name in ("open_space", "impervious_cover"):
        paved = plan.footprint + surface_stalls(plan, variables) * stall_area
        if name == "impervious_cover":
            return exactly(100 * paved / area), "The building and its surface parking."
        return exactly(np.maximum(100 * (1 - paved / area), 0)), "The lot less the building and its surface parking."
    if name == "parking":
        own = float(info.parking + (info.parking_covered or 0) + (info.parking_uncovered or 0))
        if info.parking_uncovered is None and standard.bound == "min":
            room = np.floor(np.maximum(area - plan.footprint, 0) / stall_area)
            return exactly(own + room), "Its own spaces, and as many as the rest of the lot has the area for."
        return Interval(own, np.inf if info.parking_uncovered is None else own), None
    if name not in STANDARDS:
        return intervals.UNKNOWN, "This constraint is not one that Groundline knows."
    actual = measure_of(variables, name)
    return actual, "The plan does not say." if name.startswith("parking_") and actual.low != actual.high else None
