"""What one use and option ask of the solver, on some lots."""

from dataclasses import dataclass

import numpy as np

from groundline_contracts.assumptions.layout import STALL_KINDS
from groundline_contracts.parcels import Side
from groundline_contracts.schemes import Option
from groundline_geometry.layout.limits import Limits
from groundline_geometry.layout.solver.records import Records
from groundline_geometry.layout.standing import Standing
from groundline_geometry.lots.segments import Whole
from groundline_geometry.lots.shapes import KINDS
from groundline_geometry.zoning.variables import per_lot
from groundline_jurisdictions.intervals import Numbers
from groundline_parcels.plane import Floats


@dataclass
class Request:
    """One use and option, on the lots of a sizing's group at `rows`."""

    rules: Limits
    standing: Standing
    option: Option
    rows: Whole
    # For each lot of the group: the most dwellings that it may come to have, with those that are kept.
    most_units: Floats

    def __post_init__(self) -> None:
        self.sizing, self.brief = self.rules.sizing, self.rules.brief
        self.designs = self.brief.designs(self.sizing.use, self.option, self.rules.over_shops)

    @property
    def keeps(self) -> bool:
        return self.option in (Option.ACCESSORY, Option.ADD, Option.CONVERT)

    @property
    def may_waive(self) -> bool:
        """Whether a scheme may go without the market's stalls. Parking that the user asked for is never waived."""
        return self.brief.fixed("parking_per_unit") is None and not self.brief.fixed("parking")

    @property
    def shares_walls(self) -> bool:
        return self.sizing.use.party_walls > 0

    @property
    def storeys(self) -> int | None:
        """Those that the user fixed. A conversion has the storeys that stand."""
        fixed = self.brief.fixed("storeys")
        return int(fixed) if fixed and self.option is not Option.CONVERT else None

    def asks_for(self, plans: Records) -> Numbers:
        """Whether each plan has the type, storeys and kind of stall that the user fixed."""
        asked = self.designs.wanted[plans["design"]]
        if self.storeys:
            asked &= plans["storeys"] == self.storeys
        return asked & self.has_stalls_asked_for(plans)

    def has_stalls_asked_for(self, plans: Records) -> Numbers:
        if not (kind := self.brief.fixed("parking")):
            return np.ones(len(plans), bool)
        number = STALL_KINDS.index(str(kind))
        # A scheme's kind is that of its dearest stalls.
        return (plans["parked"] == 0) | (
            (plans["stalls"][:, number] > 0) & ~plans["stalls"][:, number + 1 :].any(axis=1)
        )

    @property
    def is_landlocked(self) -> Numbers:
        return self.standing.is_landlocked[self.sizing.group.lots]

    def kept(self, figures: Floats) -> Numbers:
        """A figure of the standing building, by row of the group; 0 where it is cleared."""
        return per_lot(np.fmax(figures[self.sizing.group.lots], 0)) if self.keeps else 0.0

    def limits(self, most_units: Floats | None = None) -> Records:
        """By lot and storeys. They are those of a building of the capacity's size, unless `most_units` gives another."""
        if most_units is None:
            limits = self.rules.at_capacity.copy()
            limits["most_units"] = np.minimum(limits["most_units"], self.most_units[:, None])
        else:
            limits = self.rules.at(most_units)
        return self.for_option(limits)

    def for_option(self, limits: Records) -> Records:
        """What is left for new work, beside whatever is kept."""
        standing = self.standing
        if not self.keeps:
            # A lot with no front line has no line to build up to.
            has_front = self.sizing.group.envelopes.lots.has[:, KINDS.index(Side.FRONT)]
            limits["most_front_yard"][~has_front] = np.inf
            return limits
        units, floor_area = self.kept(standing.units), self.kept(standing.floor_area)
        limits["least_footprint"] = limits["least_floor_area"] = 0
        limits["most_front_yard"] = np.inf
        if self.option is Option.CONVERT:
            # The solver parks the dwellings that are added, and builds nothing.
            limits["enclosed_area"] = limits["footprint"] = np.inf
            limits["cover"] = np.maximum(limits["cover"] - self.kept(standing.footprint), 0)
        else:
            limits["enclosed_area"] -= floor_area
            limits["floor_area"] = np.minimum(limits["floor_area"], limits["enclosed_area"])
            limits["footprint"] -= self.kept(standing.footprint)
            limits["cover"] -= self.kept(standing.footprint)
        if self.option is Option.ACCESSORY:
            most = self.sizing.trial.limit("accessory_size", "max")
            limits["floor_area"] = np.minimum(limits["floor_area"], most)
            limits["typical_size"] = np.minimum(self.brief.number("accessory.unit_size"), most)
            limits["least_size"] = np.minimum(self.brief.number("accessory.min_unit_size"), limits["typical_size"])
            limits["least_units"], limits["most_units"] = 1, np.minimum(limits["most_units"], 1)
            limits["stalls_per_unit"] = limits["covered_per_unit"] = limits["least_width"] = 0
            if self.brief.fixed("parking_per_unit") is None:
                limits["market_stalls_per_unit"] = 0
        else:
            limits["least_units"] = np.maximum(limits["least_units"] - units, 1)
            limits["most_units"] -= np.asarray(units, dtype=np.int64)
        return limits
