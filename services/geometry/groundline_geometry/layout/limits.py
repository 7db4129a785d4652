"""What the rules allow a scheme, as the solver's table of limits; and whether a scheme, once laid out, meets them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from groundline_contracts.parcels import Side
from groundline_contracts.products import Product
from groundline_geometry.capacity.constraints import BESIDE_THE_BUILDING, PARKING, constraints_for
from groundline_geometry.capacity.sizing import Sizing
from groundline_geometry.layout.brief import Brief
from groundline_geometry.layout.solver.records import LIMIT, SLACK, Records
from groundline_geometry.lots.shapes import KINDS, LESSER
from groundline_geometry.zoning.setbacks import setbacks_of
from groundline_geometry.zoning.site import Key
from groundline_geometry.zoning.trial import MODULE_SQFT, Trial
from groundline_geometry.zoning.variables import per_lot
from groundline_jurisdictions.intervals import Numbers, Operand, exactly

_HEIGHTS = ("height", "height_top", "height_plate", "height_eave", "height_deck")
_CEILINGS = (
    "floor_area",
    "enclosed_area",
    "footprint",
    "cover",
    *(f"most_{x}" for x in ("front_yard", "size", "stalls", "units")),
)
AFFORDABLE: Key = ("affordable_share", "min")
_HIGHEST_THRESHOLD = 60
# No mapped front is quite straight, so a wall may stand this many feet behind a build-to line.
_BUILD_TO_TOLERANCE = 0.4


@dataclass
class Measured(Trial):
    """A trial some of whose measures are known from a layout, and not assumed."""

    measures: dict[str, Numbers] = field(default_factory=dict)

    def _variable(self, name: str) -> Operand | None:
        if name in self.measures and name not in self.site.definitions and name not in self.use.variables:
            return exactly(self.measures[name])
        return super()._variable(name)


def trial_of(
    sizing: Sizing,
    storeys: Numbers,
    units: Numbers,
    added_height: Numbers = 0.0,
    floor_area: Numbers | None = None,
    footprint: Numbers | None = None,
) -> Measured:
    measures = dict.fromkeys(_HEIGHTS, storeys * sizing.program.storey_height + added_height)
    if floor_area is not None and footprint is not None:
        area = sizing.site.area
        measures |= dict.fromkeys(("footprint", "fl_area_first", "fl_area_top"), footprint)
        measures |= {"fl_area": floor_area, "far": floor_area / area, "lot_cov_bldg": 100 * footprint / area}
    return Measured(sizing.site, sizing.use, sizing.program, "strict", storeys, units, measures=measures)


def needs_shops(sizing: Sizing, brief: Brief) -> Numbers:
    """Whether each lot's flats stand over shops, by the user's wish or by rule."""
    lots = len(sizing.ranks)
    if sizing.use.product is not Product.APARTMENT or not brief.shops:
        return np.zeros(lots, bool)
    required = sizing.trial.limit("commercial_share", "min") + sizing.trial.limit("commercial_stories", "min")
    return np.full((lots, 1), required + brief.shop_ground_share > 0)[:, 0]


@dataclass
class Limits:
    """One use's limits on a group of lots, by lot and storeys."""

    sizing: Sizing
    brief: Brief
    over_shops: bool
    # For a building that stands in several districts: the same lots' sizings under the others.
    others: Sequence[Sizing] = ()
    # By lot, where the capacity is not the sizing's.
    most_floor_area: Numbers = np.inf

    @property
    def sizings(self) -> tuple[Sizing, ...]:
        return (self.sizing, *self.others)

    @property
    def added_height(self) -> float:
        shops = self.brief.shops
        return max(shops.ground_height - self.sizing.program.storey_height, 0) if self.over_shops and shops else 0.0

    @cached_property
    def at_capacity(self) -> Records:
        return self.at(np.maximum(self.sizing.strict.units.value, 1))

    def at(self, units: Numbers) -> Records:
        """For a building of so many dwellings on each lot."""
        return self.strictest([self._under(sizing, units) for sizing in self.sizings])

    def _under(self, sizing: Sizing, units: Numbers) -> Records:
        storeys = np.arange(1.0, sizing.program.max_storeys + 1)[None, :]
        trial = trial_of(sizing, storeys, per_lot(units), self.added_height)
        # Leave out the storeys that no lot may have, since the table is wide.
        allowed = trial.limit("stories", "max") >= storeys
        if "height" not in sizing.site.definitions:
            allowed = allowed & (trial.limit("height", "max") + SLACK >= trial.measures["height"])
        top = int(np.max(np.where(allowed, storeys, 1)))
        if top < storeys.size:
            trial = trial_of(sizing, storeys[:, :top], per_lot(units), self.added_height)
        return limits_of(trial, self.brief, (len(units), top))

    def strictest(self, tables: Sequence[Records]) -> Records:
        """Of a table for each of the sizings, and within the capacity."""
        top = min(table.shape[1] for table in tables)
        limits = tables[0][:, :top]
        for table in tables[1:]:
            for name in LIMIT.names or ():
                limits[name] = (np.minimum if name in _CEILINGS else np.maximum)(limits[name], table[name][:, :top])
        capacity = np.minimum(self.sizing.strict.floor_area, self.most_floor_area)
        limits["floor_area"] = np.minimum(limits["floor_area"], per_lot(capacity))
        return limits

    def threshold(self) -> Numbers:
        """By lot: the most dwellings below a step up in the stalls for each or in the affordable share; 0 for none."""
        sizing, steps = self.sizing, np.zeros((len(self.sizing.ranks), 1), bool)
        top = min(sizing.strict.units.value.max(), _HIGHEST_THRESHOLD)
        if top <= sizing.use.min_units or not sizing.site.sized & {AFFORDABLE, PARKING[0]}:
            return np.zeros(len(steps))
        units = np.arange(sizing.use.min_units, top + 1)[None, :]
        trial = trial_of(sizing, 2.0, units)
        for asked in (trial.limit(*AFFORDABLE) + 0 * units, trial.limit(*PARKING[0]) / units):
            steps = steps | (asked[:, 1:] > 1.25 * asked[:, :-1] + SLACK)
        return np.max(steps * units[:, :-1], axis=1)


def limits_of(trial: Measured, brief: Brief, shape: tuple[int, ...]) -> Records:
    """The rules as they apply to the buildings of `trial`. Where one forbids a building, `most_units` is 0."""
    use, area, limits = trial.use, trial.site.area, np.zeros(shape, LIMIT)
    least: dict[str, Any] = dict.fromkeys(("units", "floor_area", "footprint"), np.inf)
    for constraint in constraints_for(trial.site, use):
        # The envelope and the parking are drawn, in place of being allowed for by area.
        if constraint.name == "envelope" or constraint.measure == "minimum" or PARKING[0] in constraint.reads:
            continue
        measure = constraint.measure if constraint.measure in least else "units"
        least[measure] = np.minimum(least[measure], constraint.ceiling(trial))
    limits["least_units"] = trial.least_units
    limits["most_units"] = np.minimum(least["units"] + SLACK, trial.units)
    limits["enclosed_area"] = limits["floor_area"] = least["floor_area"]
    limits["footprint"] = least["footprint"]
    unpaved = np.maximum(trial.limit("open_space", "min"), 100 - trial.limit("impervious_cover", "max"))
    limits["cover"] = area * (1 - unpaved / 100)
    limits["least_footprint"] = np.maximum(trial.limit("footprint", "min"), trial.limit("fl_area_first", "min"))
    limits["least_floor_area"] = np.maximum(trial.limit("fl_area", "min"), trial.limit("far", "min") * area)
    _set_yards(limits, trial, brief)
    _set_sizes(limits, trial, brief)
    _set_parking(limits, trial, brief)
    return limits


def _set_yards(limits: Records, trial: Trial, brief: Brief) -> None:
    setbacks = setbacks_of(trial, "strict")
    setbacks = {LESSER: setbacks[Side.INTERIOR]} | setbacks
    limits["side_yard"] = setbacks[LESSER]
    if trial.use.product.residential:
        setbacks = setbacks | {Side.REAR.value: np.maximum(setbacks[Side.REAR], brief.number("layout.rear_light"))}
    for column, side in enumerate(KINDS):
        limits["setbacks"][..., column] = setbacks[side]
    limits["most_front_yard"] = trial.limit("setback_front", "max") + _BUILD_TO_TOLERANCE
    limits["hugs_side_street"] = np.isfinite(trial.limit("setback_side_ext", "max"))


def _set_sizes(limits: Records, trial: Trial, brief: Brief) -> None:
    if not trial.use.product.residential:
        limits["typical_size"] = limits["least_size"] = MODULE_SQFT * trial.program.efficiency
        limits["most_size"] = np.inf
        return
    limits["typical_size"], limits["least_size"] = trial.net_sizes
    limits["most_size"] = np.minimum(trial.limit("unit_size", "max"), trial.limit("unit_size_avg", "max"))
    limits["least_width"] = trial.limit("unit_width", "min")
    if trial.use.product is Product.APARTMENT:
        limits["shop_ground_share"] = brief.shop_ground_share if brief.shops else 0
        limits["shop_share"] = trial.limit("commercial_share", "min") / 100
        limits["shop_storeys"] = np.ceil(trial.limit("commercial_stories", "min"))


def _set_parking(limits: Records, trial: Trial, brief: Brief) -> None:
    total, covered, enclosed, uncovered = (trial.limit(*key) for key in PARKING)
    limits["stalls_per_unit"] = np.maximum(total, covered + enclosed + uncovered) / trial.units
    limits["covered_per_unit"] = (covered + enclosed) / trial.units
    limits["most_stalls"] = trial.limit("parking", "max")
    product, fixed = trial.use.product, brief.fixed("parking_per_unit")
    ratio = brief.number(f"{product}.market_parking") if fixed is None else float(fixed)
    limits["market_stalls_per_unit"] = ratio if product.residential else ratio * MODULE_SQFT / 1000


def depends_on_size(sizing: Sizing) -> bool:
    """Whether a scheme that is smaller than the capacity might have other limits."""
    return bool(sizing.site.sized - {*BESIDE_THE_BUILDING}) or any(
        each.measure == "minimum" for each in constraints_for(sizing.site, sizing.use)
    )


def meets_minimums(trial: Measured) -> Numbers:
    met: Numbers = True
    for constraint in constraints_for(trial.site, trial.use):
        if constraint.measure == "minimum":
            met = met & (constraint.ceiling(trial) > 0)
    return met
