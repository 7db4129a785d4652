"""Each way in which standards cap a building, as a ceiling on its footprint, floor area or dwellings, or as a test."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from groundline_contracts.units import SQFT_PER_ACRE
from groundline_geometry.zoning.setbacks import SETBACKS, setbacks_of, width_between
from groundline_geometry.zoning.site import Building, Key, Site
from groundline_geometry.zoning.trial import MIXED_USE, Trial
from groundline_jurisdictions import intervals
from groundline_jurisdictions.intervals import Numbers
from groundline_jurisdictions.model import Bound, UseType
from groundline_jurisdictions.vocabulary import STANDARDS

# "storeys" and "test" are met or not, with a ceiling of infinity or zero. A "minimum" is a test that a larger building
# meets more easily, so it is applied once the size is known.
Measure = Literal["footprint", "floor_area", "units", "storeys", "test", "minimum"]


@dataclass(frozen=True)
class Constraint:
    name: str
    label: str
    measure: Measure
    # It applies where the district has one of these; where there are none, always.
    standards: tuple[Key, ...]
    ceiling: Callable[[Trial], Numbers]
    formula: str
    also_reads: tuple[Key, ...] = ()
    # For a cap: what its standard is multiplied by, such as the lot's area for a floor area ratio.
    scale: Callable[[Building], Numbers] | None = None

    @property
    def reads(self) -> tuple[Key, ...]:
        return self.standards + self.also_reads

    def changes_with_size(self, site: Site) -> bool:
        """Whether a standard that it reads depends on the number of dwellings."""
        return not site.sized.isdisjoint(self.reads)


PARKING: tuple[Key, ...] = tuple((f"parking{kind}", "min") for kind in ("", "_covered", "_enclosed", "_uncovered"))
DWELLING_SIZES: tuple[Key, ...] = (
    ("unit_size", "min"),
    ("unit_size", "max"),
    ("unit_size_avg", "min"),
    ("unit_size_avg", "max"),
    *MIXED_USE,
)
# These say what goes with a building, and do not limit its size.
BESIDE_THE_BUILDING: tuple[Key, ...] = (
    ("accessory_units", "max"),
    ("accessory_size", "max"),
    ("affordable_share", "min"),
    ("affordable_income", "max"),
)
_YARDS: tuple[Key, ...] = tuple((name, "min") for name in SETBACKS)
_SIDE_YARDS = tuple(key for key in _YARDS if key[0].startswith("setback_side"))
_WIDTH: tuple[Key, ...] = (("unit_width", "min"),)
_OPEN_SPACE: tuple[Key, ...] = (("open_space", "min"),)
_FLOOR_PLATES: tuple[Key, ...] = (("footprint", "max"), ("fl_area_first", "max"))
# The variable that a standard limits, where their names differ.
_VARIABLES = {"lot_size": "lot_sqft", "unit_qty": "total_units"} | {
    f"unit_{n}bed_qty": f"units_{n}bed" for n in range(5)
}
# The variable behind each measure that a cap can limit.
_CAPPED = {"footprint": "footprint", "floor_area": "fl_area", "units": "total_units"}


def stalls_of(trial: Trial) -> Numbers:
    total, *kinds = (trial.limit(*key) for key in PARKING)
    # Rounded up, but not for an error in the last place. Adding zero turns -0.0 into 0.0.
    return np.ceil(np.maximum(total, sum(kinds)) - 1e-9) + 0.0


def actual_of(trial: Trial, standard: str) -> intervals.Interval:
    if standard == "unit_width":
        return width_between(setbacks_of(trial, trial.end), trial)
    return measure_of(trial, standard)


def measure_of(building: Building, standard: str) -> intervals.Interval:
    """What a building, or its lot, comes to in a standard's own terms."""
    if (known := building.get(_VARIABLES.get(standard, standard))) is not None:
        return intervals.number(known)
    for cap in _ALL:
        if cap.scale and cap.standards == ((standard, "max"),):
            capped = intervals.number(building.get(_CAPPED[cap.measure]) or intervals.UNKNOWN)
            scale = cap.scale(building)
            return intervals.Interval(np.divide(capped.low, scale), np.divide(capped.high, scale))
    return intervals.UNKNOWN


def _unbuilt(trial: Trial) -> Numbers:
    return trial.site.area * (1 - trial.limit("open_space", "min") / 100)


def _unpaved(trial: Trial) -> Numbers:
    allowed = trial.site.area * trial.limit("impervious_cover", "max") / 100
    return np.maximum(allowed - stalls_of(trial) * trial.program.stall_area, 0)


def _side_by_side(trial: Trial) -> Numbers:
    width = actual_of(trial, "unit_width")
    least = trial.limit("unit_width", "min")
    return np.where(least > 0, np.divide(width.low if trial.end == "strict" else width.high, least), np.inf)


def _build_to(name: str, standard: str) -> Constraint:
    """A building can always stand at its least setback, so a maximum stops it only where the two surely conflict."""

    def ceiling(trial: Trial) -> Numbers:
        conflict = trial.limit_at("lenient", standard, "min") > trial.limit_at("lenient", standard, "max") + 1e-9
        if standard == "setback_side_ext":
            corner = intervals.equal(trial.get("lot_type") or intervals.Text(""), intervals.Text("corner"))
            conflict = conflict & (corner.low > 0)
        return np.where(conflict, 0.0, np.inf)

    label = f"maximum {STANDARDS[standard].label}"
    formula = "the least setback is no more than the greatest"
    return Constraint(name, label, "test", ((standard, "max"),), ceiling, formula, ((standard, "min"),))


def _test(name: str, standard: str, bound: Bound, measure: Measure, also_reads: tuple[Key, ...] = ()) -> Constraint:
    """A standard that is met or not, so that its ceiling is infinity or zero."""

    def ceiling(trial: Trial) -> Numbers:
        actual = actual_of(trial, standard)
        limit = intervals.exactly(trial.limit(standard, bound))
        met = intervals.at_most(limit, actual) if bound == "min" else intervals.at_most(actual, limit)
        unlimited = limit.low == (0 if bound == "min" else np.inf)
        return np.where(unlimited | ((met.low if trial.end == "strict" else met.high) > 0), np.inf, 0.0)

    label = STANDARDS[standard].label
    formula = f"{label} is at {'least' if bound == 'min' else 'most'} the standard"
    return Constraint(name, f"{bound}imum {label}", measure, ((standard, bound),), ceiling, formula, also_reads)


def _cap(name: str, measure: Measure, standard: str, scale: Callable[[Building], Numbers], formula: str) -> Constraint:
    """A ceiling on `measure`: the standard's maximum, times what `scale` finds of the lot."""

    def ceiling(trial: Trial) -> Numbers:
        return trial.limit(standard, "max") * scale(trial)

    return Constraint(name, STANDARDS[standard].label, measure, ((standard, "max"),), ceiling, formula, scale=scale)


# Every constraint. Where two allow the same, the earlier is named as the one that binds.
_ALL = (
    _test("lot_size", "lot_size", "min", "test"),
    _test("lot_width", "lot_width", "min", "test"),
    _test("lot_depth", "lot_depth", "min", "test"),
    _test("frontage", "lot_frontage", "min", "test"),
    _test("dwelling_width", "unit_width", "min", "test", _SIDE_YARDS),
    _build_to("max_front_setback", "setback_front"),
    _build_to("max_street_setback", "setback_side_ext"),
    _test("max_lot_size", "lot_size", "max", "test"),
    Constraint(
        "use", "the use itself", "units", (), lambda trial: trial.use.max_units or np.inf, "the most that the use has"
    ),
    _cap(
        "density", "units", "unit_density", lambda trial: trial.site.area / SQFT_PER_ACRE, "density × lot area in acres"
    ),
    _cap("unit_cap", "units", "unit_qty", lambda _: 1.0, "the standard"),
    Constraint(
        "lot_area_per_unit",
        "lot area for each dwelling",
        "units",
        (("lot_size_per_unit", "min"),),
        lambda trial: np.divide(trial.site.area, trial.limit("lot_size_per_unit", "min")),
        "lot area ÷ lot area for each dwelling",
    ),
    Constraint(
        "row_width",
        "the width of a row",
        "units",
        _WIDTH,
        _side_by_side,
        "width between the side yards ÷ dwelling width",
        _SIDE_YARDS,
    ),
    _cap("floor_area_ratio", "floor_area", "far", lambda trial: trial.site.area, "floor area ratio × lot area"),
    _cap("floor_area_cap", "floor_area", "fl_area", lambda _: 1.0, "the standard"),
    Constraint(
        "envelope",
        "the envelope",
        "footprint",
        (),
        lambda trial: trial.site.envelope_areas(setbacks_of(trial, trial.end)),
        "the envelope's area",
        _YARDS,
    ),
    _cap("coverage", "footprint", "lot_cov_bldg", lambda trial: trial.site.area / 100, "coverage × lot area"),
    Constraint(
        "footprint_cap",
        "footprint",
        "footprint",
        _FLOOR_PLATES,
        lambda trial: np.minimum(*(trial.limit(*key) for key in _FLOOR_PLATES)),
        "the standard",
    ),
    Constraint("open_space", "open space", "footprint", _OPEN_SPACE, _unbuilt, "lot area less open space"),
    Constraint(
        "parking",
        "parking",
        "footprint",
        PARKING,
        lambda trial: np.maximum(_unbuilt(trial) - stalls_of(trial) * trial.program.stall_area, 0),
        "lot area less open space and surface parking",
        _OPEN_SPACE,
    ),
    Constraint(
        "impervious_cover",
        "impervious coverage",
        "footprint",
        (("impervious_cover", "max"),),
        _unpaved,
        "impervious coverage × lot area, less surface parking",
        PARKING,
    ),
    _test("height", "height", "max", "storeys"),
    _test("eave_height", "height_eave", "max", "storeys"),
    _test("storeys", "stories", "max", "storeys"),
    *(
        _test(f"min_{name}", name, "min", "minimum")
        for name in ("unit_qty", "unit_density", "fl_area", "fl_area_first", "footprint", "far", "stories", "height")
    ),
)

# Beside the constraints: the bare lot, and the most storeys that the assumptions try.
LABELS = {constraint.name: constraint.label for constraint in _ALL} | {
    "lot": "the lot itself",
    "assumed_storeys": "the most storeys tried",
}
APPLIED = frozenset({key for constraint in _ALL for key in constraint.reads} | {*DWELLING_SIZES, *BESIDE_THE_BUILDING})


def constraints_for(site: Site, use: UseType) -> list[Constraint]:
    found = [c for c in _ALL if not c.standards or any(key in site.standards for key in c.standards)]
    if not use.product.residential:
        found = [c for c in found if c.measure != "units" and not c.name.startswith(("min_unit", "dwelling"))]
    if not use.needs_subdivision:
        # Dwellings that share a lot may be stacked.
        found = [c for c in found if c.name != "row_width"]
    return found


def standards_beyond_the_envelope(trial: Trial) -> set[Key]:
    """Those that the number of dwellings rests on, other than through the envelope."""
    constraints = (each for each in constraints_for(trial.site, trial.use) if each.name != "envelope")
    return {key for each in constraints for key in each.reads}.union(DWELLING_SIZES) & trial.site.standards.keys()
