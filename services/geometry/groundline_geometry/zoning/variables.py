"""The variables of a batch of lots, each with the shape (lots, 1), as `lot_variables` gives them for one."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from groundline_contracts.base import Scalar
from groundline_contracts.parcels import Parcel
from groundline_geometry.lots.segments import Whole
from groundline_geometry.lots.shapes import Lots
from groundline_jurisdictions import intervals
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.eligibility import unstated_facts
from groundline_jurisdictions.intervals import Operand, Span, Text
from groundline_jurisdictions.limits import names_in
from groundline_jurisdictions.model import District, Overlay, RuleSet
from groundline_jurisdictions.vocabulary import SQFT_PER_ACRE

_RANGED = ("lot_width", "lot_depth", "lot_frontage")


def batch_variables(
    parcels: Sequence[Parcel], lots: Lots, rules: RuleSet, stated: Mapping[str, Scalar]
) -> dict[str, Operand]:
    west, south, east, north = shapely.bounds(lots.shapes).T[:, :, None]
    unmeasured = Span(0.0, np.hypot(east - west, north - south))
    variables: dict[str, Operand] = {"lot_width": unmeasured, "lot_depth": unmeasured, "lot_type": Text("")}
    variables |= unstated_facts(rules)
    facts = [parcel.facts for parcel in parcels]
    recorded: set[str] = set().union(*facts)
    for name in recorded & (_names_read(rules) | variables.keys()):
        variables[name] = _column(facts, name, variables.get(name, intervals.UNKNOWN))
    for name in _RANGED:
        if {f"{name}_low", f"{name}_high"} <= recorded:
            known = variables.get(name, intervals.UNKNOWN)
            low, high = (intervals.number(_column(facts, f"{name}_{end}", known)) for end in ("low", "high"))
            variables[name] = Span(low.low, high.high)
    return (
        variables
        | {name: intervals.operand(value) for name, value in stated.items()}
        | {
            "lot_sqft": intervals.exactly(lots.area[:, None]),
            "lot_area": intervals.exactly(lots.area[:, None] / SQFT_PER_ACRE),
        }
    )


def taken(variables: Mapping[str, Operand], lots: Whole) -> dict[str, Operand]:
    """The same variables, for some of the lots."""

    def rows(value: Operand) -> Operand:
        ends = [end[lots] if np.ndim(end) else end for end in value]
        if isinstance(value, Text):
            return Text(*ends)
        return intervals.exactly(ends[0]) if np.array_equal(*ends) else Span(*ends)

    return {name: rows(value) for name, value in variables.items()}


def _column(facts: Sequence[Mapping[str, Scalar]], name: str, otherwise: Operand) -> Operand:
    values = [each.get(name) for each in facts]
    if str in set(map(type, values)):
        return Text(np.array([value if isinstance(value, str) else "" for value in values])[:, None])
    numbers = np.array(values, dtype=np.float64)[:, None]
    return Span(*(np.where(np.isnan(numbers), end, numbers) for end in intervals.number(otherwise)))


def _names_read(rules: RuleSet) -> set[str]:
    areas: list[District | Overlay] = [*rules.districts, *rules.overlays]
    standards = [standard for area in areas for standard in area.standards]
    tests = {need.test for area in areas for use in area.permissions for need in use.requires if need.test}
    return {standard.name for standard in standards}.union(
        *(names_in(standard.cases) for standard in standards),
        *map(names_in, rules.definitions.values()),
        *(parse(test).names for test in tests),
    )
