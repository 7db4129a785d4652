"""A scheme is one use at some number of dwellings and storeys. Rules are resolved against its variables.

Every quantity is an array that broadcasts to (lots, storeys), so one lot and a million take the same path.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from groundline_contracts.products import Product
from groundline_geometry.zoning.narrowing import narrowed, narrowed_cases
from groundline_jurisdictions import intervals
from groundline_jurisdictions.intervals import Numbers, Operand, Text, exactly
from groundline_jurisdictions.limits import Limit, first_match, names_in, resolve
from groundline_jurisdictions.model import Bound, Case, Standard, UseType
from groundline_jurisdictions.vocabulary import SIZE_VARIABLES, SQFT_PER_ACRE

End = Literal["strict", "lenient"]
Key = tuple[str, Bound]
# Envelope areas for setbacks by `Side` letter, in the shape of those.
EnvelopeAreas = Callable[[Mapping[str, Numbers]], Numbers]

# A use with no dwellings is sized in modules of this much gross floor area, and needs at least ten.
MODULE_SQFT = 100.0
_LEAST_MODULES = 10
_MOST_UNITS = 2**16


def limit_at(limit: Limit, end: End) -> Numbers:
    """A limit that cannot be read has only its lenient end."""
    if end == "lenient" or not isinstance(limit.unreadable, np.ndarray):
        return limit.lenient if end == "lenient" or limit.unreadable else limit.strict
    return np.where(limit.unreadable, limit.lenient, limit.strict)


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
        building = [number(f"{product}.{name}") for name in ("efficiency", "storey_height", "max_storeys")]
        names = ("unit_size", "min_unit_size", "bedrooms") if product.residential else ()
        size, least, bedrooms = [number(f"{product}.{name}") for name in names] or (0, 0, 0)
        stall = number("parking.stall_area")
        return Program(building[0], building[1], int(building[2]), stall, size, min(least, size), int(bedrooms))


def _described(use: UseType) -> dict[str, str]:
    """What every scheme of a use has, where neither the lot nor the jurisdiction says otherwise."""
    return {"use": use.id, "roof_type": "flat"}


@dataclass(frozen=True)
class Site:
    """A batch of lots under one set of standards. Variables have the shape (lots, 1)."""

    standards: Mapping[Key, Standard]
    definitions: Mapping[str, tuple[Case, ...]]
    variables: Mapping[str, Operand]
    area: Numbers
    envelope_areas: EnvelopeAreas

    def reads(self, cases: tuple[Case, ...]) -> set[str]:
        """The variables that the cases read, through the jurisdiction's definitions too."""
        names, waiting = set(), set(names_in(cases))
        while waiting:
            names |= waiting
            waiting = {inner for name in waiting for inner in names_in(self.definitions.get(name, ()))} - names
        return names

    def for_use(self, use: UseType) -> "Site":
        """The same site, with standards that are quicker to resolve and hold for this use only."""
        given = {
            n: text for n, text in _described(use).items() if n not in self.variables and n not in self.definitions
        }
        known = tuple((given | use.variables).items())
        return replace(
            self,
            standards={key: narrowed(standard, known) for key, standard in self.standards.items()},
            definitions={name: narrowed_cases(cases, known) for name, cases in self.definitions.items()},
        )

    @cached_property
    def sized(self) -> frozenset[Key]:
        """The standards that change with the number of dwellings."""
        return frozenset(key for key, standard in self.standards.items() if self.reads(standard.cases) & SIZE_VARIABLES)


@dataclass
class Scheme:
    site: Site
    use: UseType
    program: Program
    end: End
    storeys: Numbers
    # Dwellings, or modules where the use has none.
    units: Numbers
    # Shared between schemes that differ only in size.
    _unsized_limits: dict[Key, Limit] = field(default_factory=dict)
    _limits: dict[Key, Limit] = field(default_factory=dict, init=False)
    _variables: dict[str, Operand | None] = field(default_factory=dict, init=False)

    def with_units(self, units: Numbers) -> "Scheme":
        return Scheme(self.site, self.use, self.program, self.end, self.storeys, units, self._unsized_limits)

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
        """The limit at this scheme's end of its range: 0 or infinity where none is stated."""
        if (name, bound) not in self.site.standards:
            return 0.0 if bound == "min" else np.inf
        return limit_at(self.both_ends((name, bound)), self.end)

    @cached_property
    def gross_sizes(self) -> tuple[Numbers, Numbers]:
        """The gross floor area of a typical dwelling and of the smallest, held to any standard on their size."""
        if not self.use.product.residential:
            return MODULE_SQFT, MODULE_SQFT
        sizes: tuple[Numbers, Numbers] = (self.program.unit_size, self.program.min_unit_size)
        # A size standard that reads the floor area finds the assumed sizes here, in place of recursing.
        self.__dict__["gross_sizes"] = tuple(size / self.program.efficiency for size in sizes)
        least = np.maximum(self.limit("unit_size", "min"), self.limit("unit_size_avg", "min"))
        most = np.minimum(self.limit("unit_size", "max"), self.limit("unit_size_avg", "max"))
        typical, smallest = (np.maximum(np.minimum(size, most), np.maximum(least, 1)) for size in sizes)
        return typical / self.program.efficiency, smallest / self.program.efficiency

    def get(self, name: str, /) -> Operand | None:
        if name not in self._variables:
            # A definition that refers to itself finds it unknown.
            self._variables[name] = None
            self._variables[name] = self._compute(name)
        return self._variables[name]

    def _compute(self, name: str) -> Operand | None:
        if name in self.use.variables:
            return intervals.operand(self.use.variables[name])
        if name in self.site.variables:
            return self.site.variables[name]
        if name in self.site.definitions:
            return first_match(self.site.definitions[name], self, intervals.UNKNOWN)
        if name in (words := _described(self.use)):
            return Text(words[name])
        return exactly(_MEASURES[name](self)) if name in _MEASURES else None

    @property
    def dwellings(self) -> Numbers:
        return self.units if self.use.product.residential else 0.0

    @property
    def floor_area(self) -> Numbers:
        return self.units * self.gross_sizes[0]


def _own_doors(scheme: Scheme) -> Numbers:
    return 0.0 if scheme.use.product is Product.APARTMENT else scheme.dwellings


def _with_bedrooms(count: int, measure: Callable[[Scheme], Numbers]) -> Callable[[Scheme], Numbers]:
    return lambda s: measure(s) if min(s.program.bedrooms, 4) == count else 0.0


_MEASURES: dict[str, Callable[[Scheme], Numbers]] = {
    **dict.fromkeys(("floors", "stories"), lambda s: s.storeys),
    **dict.fromkeys(
        ("height", "height_top", "height_plate", "height_eave", "height_deck"),
        lambda s: s.storeys * s.program.storey_height,
    ),
    **dict.fromkeys(("height_tower", "height_parapet", "roof_pitch", "parking_enclosed"), lambda _: 0.0),
    **dict.fromkeys(("footprint", "fl_area_first", "fl_area_top"), lambda s: s.floor_area / s.storeys),
    **dict.fromkeys(
        ("min_unit_size", "max_unit_size", "unit_size_avg"), lambda s: s.gross_sizes[0] * s.program.efficiency
    ),
    **dict.fromkeys(("n_outside_entry", "n_ground_entry"), _own_doors),
    **{f"units_{n}bed": _with_bedrooms(n, lambda s: s.dwellings) for n in range(5)},
    **{f"unit_pct_{n}bed": _with_bedrooms(n, lambda _: 100.0) for n in range(5)},
    "total_units": lambda s: s.dwellings,
    "bedrooms": lambda s: float(s.program.bedrooms),
    "total_bedrooms": lambda s: s.dwellings * s.program.bedrooms,
    "fl_area": lambda s: s.floor_area,
    "far": lambda s: s.floor_area / s.site.area,
    "lot_cov_bldg": lambda s: 100 * s.floor_area / s.storeys / s.site.area,
    "unit_density": lambda s: s.dwellings * SQFT_PER_ACRE / s.site.area,
}
