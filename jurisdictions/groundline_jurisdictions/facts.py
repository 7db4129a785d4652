"""The facts that rules may read and a user may state: the lot's measures, what the map says, and a bundle's own."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import get_args

from groundline_contracts.assumptions import Assumption
from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.hints import Hint, to_set
from groundline_contracts.parcel_facts import ExistingUse
from groundline_contracts.zoning import FACT_PREFIX
from groundline_jurisdictions import intervals
from groundline_jurisdictions.intervals import Interval, Operand, Text
from groundline_jurisdictions.model import Fact, RuleSet
from groundline_jurisdictions.vocabulary import LOT_MEASURES, LOT_TYPES, MAP_FACTS, SPECIAL_PERMIT

_MEASURED = ("lot_width", "lot_depth", "lot_frontage", "lot_street_frontage")
_WORDS = {
    "existing_use": get_args(ExistingUse),
    "party_side": ("left", "right"),
    **dict.fromkeys(("land_use", "front_street", "side_street"), ()),
}
_MOST = {"party_walls": 2, "neighbours_built": 2}
# What a user says of the property, to value it by, the rules read too.
_SAID_OF_THE_PROPERTY = {
    "existing.units": "existing_units",
    "existing.building_area": "building_area",
    "existing.year_built": "year_built",
    "existing.storeys": "existing_stories",
}


def _map_fact(name: str, label: str, unit: str) -> Fact:
    if name in _WORDS:
        return Fact(name=name, label=label, form="text", options=_WORDS[name])
    return Fact(name=name, label=label, form="number" if unit else "truth", unit=unit, high=_MOST.get(name, 1e9))


_BUILT_IN = (
    *(Fact(name=n, label=LOT_MEASURES[n].label.capitalize(), form="number", unit="ft", high=1e5) for n in _MEASURED),
    Fact(name="lot_type", label="Lot type", form="text", options=LOT_TYPES),
    Fact(name="abuts_alley", label="The lot abuts an alley"),
    Fact(name=SPECIAL_PERMIT, label="A special permit has been granted", default=False),
    *(_map_fact(name, *measure) for name, measure in MAP_FACTS.items()),
)


@lru_cache(maxsize=64)
def all_facts(own: tuple[Fact, ...]) -> Mapping[str, Fact]:
    """By name: the built-in facts, and a rule set's `own`."""
    return {fact.name: fact for fact in (*_BUILT_IN, *own)}


@lru_cache(maxsize=64)
def unstated_facts(own: tuple[Fact, ...]) -> Mapping[str, Operand]:
    """Each fact where neither the record nor the user gives it: its default, or its whole range."""

    def unstated(fact: Fact) -> Operand:
        if fact.default is not None:
            return intervals.operand(fact.default)
        if fact.form == "text":
            return Text("")
        if fact.form == "truth":
            return intervals.UNDECIDED
        return Interval(fact.low, fact.high)

    return {name: unstated(fact) for name, fact in all_facts(own).items()}


def stated_facts(rules: RuleSet, assumptions: Mapping[str, Scalar]) -> dict[str, Scalar]:
    """The facts among a request's assumptions, checked, under the names that conditions use."""
    facts, stated = all_facts(rules.facts), {}
    for given, value in sorted(assumptions.items()):
        if given in facts:
            raise InputError("unknown_assumption", f"{given} is a fact about the lot: write {FACT_PREFIX}{given}.")
        if not given.startswith(FACT_PREFIX) and given not in _SAID_OF_THE_PROPERTY:
            continue
        name = _SAID_OF_THE_PROPERTY.get(given, given.removeprefix(FACT_PREFIX))
        if name not in facts:
            known = [FACT_PREFIX + each for each in facts]
            mend = did_you_mean(given, known) or f" They ask for: {', '.join(known)}."
            raise InputError("unknown_assumption", f"The rules of {rules.name} ask for no {given!r}.{mend}")
        fact = facts[name]
        asked = Assumption(given, fact.label, None, fact.unit, "", fact.low, fact.high, fact.form, fact.options)
        stated[name] = asked.parse(value)
    return stated


def hints_to_state(names: Iterable[str], rules: RuleSet) -> tuple[Hint, ...]:
    """For each of the names that a user can state."""
    facts = all_facts(rules.facts)
    wanted = (facts[name] for name in dict.fromkeys(names) if name in facts)
    return tuple(to_set(FACT_PREFIX + f.name, *(("yes", "no") if f.form == "truth" else f.options)) for f in wanted)
