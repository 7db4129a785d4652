"""Lots under one set of standards, and the limits that those set a building on them."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, cast

import numpy as np

from groundline_geometry.zoning.narrowing import narrowed, narrowed_cases
from groundline_geometry.zoning.variables import LotVariables
from groundline_jurisdictions import intervals
from groundline_jurisdictions.intervals import Numbers, Operand
from groundline_jurisdictions.limits import Limit, first_match, names_in, resolve, unstated
from groundline_jurisdictions.model import Bound, Case, Standard, UseType
from groundline_jurisdictions.vocabulary import LESSER_SIDE, SIZE_VARIABLES

End = Literal["strict", "lenient"]
ENDS: tuple[End, End] = ("strict", "lenient")
Key = tuple[str, Bound]
# Envelope areas for setbacks by `Side` letter, in the shape of those.
EnvelopeAreas = Callable[[Mapping[str, Numbers]], Numbers]


def limit_at(limit: Limit, end: End) -> Numbers:
    """A limit that cannot be read has only its lenient end."""
    if end == "lenient":
        return limit.lenient
    if isinstance(limit.unreadable, np.ndarray):
        return np.where(limit.unreadable, limit.lenient, limit.strict)
    return limit.lenient if limit.unreadable else limit.strict


def described(use: UseType) -> dict[str, str]:
    """What every building of a use has, where neither the lot nor the jurisdiction says otherwise."""
    return {"use": use.id, "roof_type": "flat"}


@dataclass(frozen=True)
class Site:
    """A batch of lots under one set of standards. Variables have the shape (lots, 1)."""

    standards: Mapping[Key, Standard]
    definitions: Mapping[str, tuple[Case, ...]]
    # What is known of the lots; and the same, with whatever is supposed of them.
    record: LotVariables
    variables: Mapping[str, Operand]
    area: Numbers
    envelope_areas: EnvelopeAreas
    # The one use that the standards hold for, if they have been narrowed to it.
    use: str | None = None

    def reads(self, cases: tuple[Case, ...]) -> set[str]:
        """The variables that the cases read, through the jurisdiction's definitions too."""
        names, waiting = set(), set(names_in(cases))
        while waiting:
            names |= waiting
            waiting = {inner for name in waiting for inner in names_in(self.definitions.get(name, ()))} - names
        return names

    def for_use(self, use: UseType) -> "Site":
        """The same site, with standards that are quicker to resolve and hold for this use only."""
        if self.use == use.id:
            return self
        given = {n: text for n, text in described(use).items() if n not in self.variables and n not in self.definitions}
        known = tuple((given | use.variables).items())
        standards = {key: narrowed(standard, known) for key, standard in self.standards.items()}
        lesser = standards.get((LESSER_SIDE, "min"))
        side = standards.get(("setback_side_int", "min"))
        if lesser and side and lesser.cases == side.cases:
            del standards[LESSER_SIDE, "min"]
        return replace(
            self,
            use=use.id,
            standards=standards,
            definitions={name: narrowed_cases(cases, known) for name, cases in self.definitions.items()},
        )

    def supposing(self, facts: Mapping[str, Operand], where: Numbers = True) -> "Site":
        """The same site, with these facts in place of its own on the lots `where`."""
        supposed = {name: intervals.where(where, fact, self.variables.get(name)) for name, fact in facts.items()}
        return replace(self, variables=ChainMap(supposed, cast(dict[str, Operand], self.variables)))

    @cached_property
    def names_read(self) -> dict[Key, set[str]]:
        return {key: self.reads(standard.cases) for key, standard in self.standards.items()}

    def any_reads(self, name: str) -> bool:
        return any(name in names for names in self.names_read.values())

    @cached_property
    def sized(self) -> frozenset[Key]:
        """The standards that change with the number of dwellings."""
        return frozenset(key for key, names in self.names_read.items() if names & SIZE_VARIABLES)


@dataclass
class Building:
    """What standards are resolved against. This one is any building at all: only the lots' variables are known."""

    site: Site
    _limits: dict[Key, Limit] = field(default_factory=dict, init=False)
    _variables: dict[str, Operand | None] = field(default_factory=dict, init=False)

    def get(self, name: str, /) -> Operand | None:
        if name not in self._variables:
            # A definition that refers to itself finds it unknown.
            self._variables[name] = None
            self._variables[name] = self._variable(name)
        return self._variables[name]

    def _variable(self, name: str) -> Operand | None:
        return self.site.variables.get(name)

    def _defined(self, name: str) -> Operand | None:
        """A variable of the lots, or one that the jurisdiction defines for itself."""
        if name in self.site.definitions and name not in self.site.variables:
            return first_match(self.site.definitions[name], self, intervals.UNKNOWN)
        return self.site.variables.get(name)

    def both_ends(self, key: Key) -> Limit:
        if key not in self._limits:
            self._limits[key] = resolve(self.site.standards[key], self)
        return self._limits[key]

    def limit_at(self, end: End, name: str, bound: Bound) -> Numbers:
        if (name, bound) not in self.site.standards:
            return unstated(name, bound)
        return limit_at(self.both_ends((name, bound)), end)
