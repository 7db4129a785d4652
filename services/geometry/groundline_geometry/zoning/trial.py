"""A trial is one use at some number of dwellings and storeys, tried against the rules. It has a size but no shape.

Every quantity is an array that broadcasts to (lots, storeys), so one lot and a million take the same path.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from groundline_contracts.products import Product
from groundline_contracts.units import SQFT_PER_ACRE
from groundline_geometry.zoning.site import Building, End, Key, described
from groundline_jurisdictions import intervals
from groundline_jurisdictions.intervals import Numbers, Operand, Text, exactly
from groundline_jurisdictions.limits import Limit, resolve
from groundline_jurisdictions.model import Bound, UseType

# A use with no dwellings is sized in modules of this much gross floor area, and needs at least ten.
MODULE_SQFT = 100.0
_LEAST_MODULES = 10
_MOST_UNITS = 2**16
_STOREYS = ("floors", "stories")
_FEET_HIGH = ("height", "height_top", "height_plate", "height_eave", "height_deck")
# The variables by which a standard may read how tall a building is.
HEIGHTS = frozenset((*_STOREYS, *_FEET_HIGH))
MIXED_USE: tuple[Key, ...] = (("commercial_share", "min"), ("commercial_stories", "min"))


@dataclass(frozen=True)
class Program:
    """How a product is built, from the assumptions. Sizes are net square feet."""

    efficiency: float
    storey_height: float
    max_storeys: int
    stall_area: float
    unit_size: float = 0
    min_unit_size: float = 0
    bedrooms: int = 0

    @staticmethod
    def read(product: Product, number: Callable[[str], float]) -> "Program":
        """`number` gives the value of a named assumption."""
        efficiency = number(f"{product}.efficiency")
        storey_height = number(f"{product}.storey_height")
        max_storeys = int(number(f"{product}.max_storeys"))
        if not product.residential:
            return Program(efficiency, storey_height, max_storeys, number("parking.stall_area"))
        size = number(f"{product}.unit_size")
        least_size = min(number(f"{product}.min_unit_size"), size)
        bedrooms = int(number(f"{product}.bedrooms"))
        return Program(efficiency, storey_height, max_storeys, number("parking.stall_area"), size, least_size, bedrooms)


@dataclass
class Trial(Building):
    use: UseType
    program: Program
    end: End
    storeys: Numbers
    # Dwellings, or modules where the use has none.
    units: Numbers
    # Shared between trials that differ only in size.
    _unsized_limits: dict[Key, Limit] = field(default_factory=dict)

    def with_units(self, units: Numbers) -> "Trial":
        return Trial(self.site, self.use, self.program, self.end, self.storeys, units, self._unsized_limits)

    @property
    def least_units(self) -> int:
        return self.use.min_units if self.use.product.residential else _LEAST_MODULES

    @property
    def most_units(self) -> int:
        return (self.use.max_units if self.use.product.residential else None) or _MOST_UNITS

    def both_ends(self, key: Key) -> Limit:
        known = self._limits if key in self.site.sized else self._unsized_limits
        if key not in known:
            known[key] = resolve(self.site.standards[key], self)
        return known[key]

    def limit(self, name: str, bound: Bound) -> Numbers:
        """The limit at this trial's end of its range: 0 or infinity where none is stated."""
        return self.limit_at(self.end, name, bound)

    @cached_property
    def net_sizes(self) -> tuple[Numbers, Numbers]:
        """The floor area of a typical dwelling and of the smallest, held to any standard on their size."""
        sizes = (self.program.unit_size, self.program.min_unit_size)
        # A size standard that reads the floor area finds the assumed sizes here, in place of recursing.
        self.__dict__["net_sizes"] = sizes
        least = np.maximum(self.limit("unit_size", "min"), self.limit("unit_size_avg", "min"))
        most = np.minimum(self.limit("unit_size", "max"), self.limit("unit_size_avg", "max"))
        typical, smallest = (np.maximum(np.minimum(size, most), np.maximum(least, 1)) for size in sizes)
        return typical, smallest

    @cached_property
    def commercial_share(self) -> Numbers:
        """The least share of the floor area, as a fraction, that a building of dwellings must give to business."""
        self.__dict__["commercial_share"] = 0.0
        if not self.site.standards.keys() & MIXED_USE:
            return 0.0
        share, storeys = (self.limit(*key) for key in MIXED_USE)
        # Short of the whole, so that a building with no floor left for dwellings holds none, and nothing divides by 0.
        return np.minimum(np.maximum(share / 100, storeys / self.storeys), 1 - 1e-9)

    @cached_property
    def gross_sizes(self) -> tuple[Numbers, Numbers]:
        """The building's floor area for each typical dwelling, and for each of the smallest."""
        if not self.use.product.residential:
            return MODULE_SQFT, MODULE_SQFT
        typical, smallest = (size / self.program.efficiency / (1 - self.commercial_share) for size in self.net_sizes)
        return typical, smallest

    def _variable(self, name: str) -> Operand | None:
        if name in self.use.variables:
            return intervals.operand(self.use.variables[name])
        if defined := self._defined(name):
            return defined
        if name in (words := described(self.use)):
            return Text(words[name])
        return exactly(_MEASURES[name](self)) if name in _MEASURES else None

    @property
    def dwellings(self) -> Numbers:
        return self.units if self.use.product.residential else 0.0

    @property
    def floor_area(self) -> Numbers:
        return self.units * self.gross_sizes[0]


def _own_doors(trial: Trial) -> Numbers:
    return 0.0 if trial.use.product is Product.APARTMENT else trial.dwellings


def _with_bedrooms(count: int, measure: Callable[[Trial], Numbers]) -> Callable[[Trial], Numbers]:
    return lambda trial: measure(trial) if min(trial.program.bedrooms, 4) == count else 0.0


# What a trial comes to, in each of the variables that a standard may read of a building.
_MEASURES: dict[str, Callable[[Trial], Numbers]] = {
    **dict.fromkeys(_STOREYS, lambda trial: trial.storeys),
    **dict.fromkeys(_FEET_HIGH, lambda trial: trial.storeys * trial.program.storey_height),
    **dict.fromkeys(("height_tower", "height_parapet", "roof_pitch", "parking_enclosed"), lambda _: 0.0),
    **dict.fromkeys(("footprint", "fl_area_first", "fl_area_top"), lambda trial: trial.floor_area / trial.storeys),
    **dict.fromkeys(
        ("min_unit_size", "max_unit_size", "unit_size_avg"),
        lambda trial: trial.net_sizes[0] if trial.use.product.residential else MODULE_SQFT * trial.program.efficiency,
    ),
    **dict.fromkeys(("n_outside_entry", "n_ground_entry"), _own_doors),
    **{f"units_{n}bed": _with_bedrooms(n, lambda trial: trial.dwellings) for n in range(5)},
    **{f"unit_pct_{n}bed": _with_bedrooms(n, lambda _: 100.0) for n in range(5)},
    "total_units": lambda trial: trial.dwellings,
    "bedrooms": lambda trial: float(trial.program.bedrooms),
    "total_bedrooms": lambda trial: trial.dwellings * trial.program.bedrooms,
    "fl_area": lambda trial: trial.floor_area,
    "far": lambda trial: trial.floor_area / trial.site.area,
    "lot_cov_bldg": lambda trial: 100 * trial.floor_area / trial.storeys / trial.site.area,
    "unit_density": lambda trial: trial.dwellings * SQFT_PER_ACRE / trial.site.area,
}
