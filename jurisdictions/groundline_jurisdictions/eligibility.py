"""Whether a lot meets a use's preconditions, for one lot or an array of them, and the facts that they wait on."""

import ast
from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np

from groundline_contracts.assumptions import Assumption
from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.figures import format_scalar
from groundline_contracts.site import UseStatus
from groundline_contracts.zoning import FACT_PREFIX
from groundline_jurisdictions import intervals
from groundline_jurisdictions.conditions import Variables, parse
from groundline_jurisdictions.governing import STATUS_RANK
from groundline_jurisdictions.intervals import Interval, Numbers, Operand, Text
from groundline_jurisdictions.model import Fact, Permission, Precondition, RuleSet
from groundline_jurisdictions.vocabulary import LOT_MEASURES, LOT_TYPES, Measure

_NEEDED = {
    ast.GtE: "{} is needed",
    ast.Gt: "more than {} is needed",
    ast.LtE: "at most {} is allowed",
    ast.Lt: "less than {} is needed",
    ast.Eq: "{} is needed",
}
_MEASURED = ("lot_width", "lot_depth", "lot_frontage", "lot_street_frontage")


def fact_catalogue(rules: RuleSet) -> dict[str, Assumption]:
    """What a user may state, by its name in a request: the rules' own facts, and measures of the lot."""
    return _catalogue(rules.facts)


@lru_cache(maxsize=64)
def _catalogue(facts: tuple[Fact, ...]) -> dict[str, Assumption]:
    ask = "Not known"
    known = [
        *(Assumption(name, LOT_MEASURES[name].label.capitalize(), None, "ft", ask, 0, 1e5) for name in _MEASURED),
        Assumption("lot_type", "Lot type", None, "", ask, form="text", options=LOT_TYPES),
        Assumption("abuts_alley", "The lot abuts an alley", None, "", ask, form="truth"),
        *(Assumption(f.name, f.label, f.default, f.unit, ask, f.low, f.high, f.form) for f in facts),
    ]
    return {FACT_PREFIX + a.name: Assumption(**{**vars(a), "name": FACT_PREFIX + a.name}) for a in known}


def stated_facts(rules: RuleSet, assumptions: Mapping[str, Scalar]) -> dict[str, Scalar]:
    """The facts among a request's assumptions, checked, under the names that conditions use."""
    catalogue, stated = fact_catalogue(rules), {}
    for name, value in assumptions.items():
        if FACT_PREFIX + name in catalogue:
            raise InputError("unknown_assumption", f"{name} is a fact about the lot: write {FACT_PREFIX}{name}.")
        if name.startswith(FACT_PREFIX):
            if name not in catalogue:
                mend = did_you_mean(name, catalogue) or f" They ask for: {', '.join(catalogue)}."
                raise InputError("unknown_assumption", f"The rules of {rules.name} ask for no {name!r}.{mend}")
            stated[name.removeprefix(FACT_PREFIX)] = catalogue[name].parse(value)
    return stated


def unstated_facts(rules: RuleSet) -> dict[str, Operand]:
    """Each of the rules' facts where neither the record nor the user gives it: its default, or its whole range."""

    def unstated(fact: Fact) -> Operand:
        if fact.default is not None:
            return intervals.operand(fact.default)
        return intervals.UNDECIDED if fact.form == "truth" else Interval(fact.low, fact.high)

    return {fact.name: unstated(fact) for fact in rules.facts}


def hoped_facts(rules: RuleSet, variables: Variables) -> dict[str, Operand]:
    """Each exempting fact, taken as true wherever it is not known to be false. A use that fits only so is conditional."""
    hoped: dict[str, Operand] = {}
    for fact in rules.facts:
        if fact.exempts and is_open(fact.name, variables):
            hoped[fact.name] = intervals.exactly(intervals.truth(variables.get(fact.name) or intervals.UNKNOWN).high)
    return hoped


def is_open(name: str, variables: Variables) -> bool:
    """Whether a variable is less than fully known, on any lot."""
    value = variables.get(name) or intervals.UNKNOWN
    return bool(np.any(value.value == "" if isinstance(value, Text) else value.low != value.high))


def met(precondition: Precondition, variables: Variables) -> Interval:
    return parse(precondition.test).holds(variables) if precondition.test else intervals.UNDECIDED


def eligible(permission: Permission, variables: Variables) -> Interval:
    return intervals.least(intervals.TRUE, *(met(precondition, variables) for precondition in permission.requires))


def status_ranks(permission: Permission, variables: Variables) -> Numbers:
    """Each lot's status as its `STATUS_RANK`: prohibited where a precondition fails, at best conditional where one is open."""
    own, (certain, possible) = STATUS_RANK[permission.status], eligible(permission, variables)
    at_best = np.where(certain, 0, STATUS_RANK[UseStatus.CONDITIONAL])
    return np.maximum(own, np.where(possible, at_best, STATUS_RANK[UseStatus.PROHIBITED]))


def rule_on(permission: Permission, variables: Variables, rules: RuleSet) -> tuple[UseStatus, str | None]:
    """One lot's status, and the reason where a precondition fails or is open."""
    if permission.status in (UseStatus.PROHIBITED, UseStatus.NOT_ENCODED) or not permission.requires:
        return permission.status, None
    status = list(UseStatus)[int(np.asarray(status_ranks(permission, variables)).item())]
    sentences = []
    for precondition in permission.requires:
        certain, possible = (bool(np.all(end)) for end in met(precondition, variables))
        needs = f"It needs {precondition.text} ({precondition.citation.text})"
        if not possible:
            sentences.append(f"{needs}: {'; and '.join(_shortfalls(str(precondition.test), variables, rules))}.")
        elif not certain and status is not UseStatus.PROHIBITED:
            names = sorted(parse(precondition.test).names) if precondition.test else []
            sentences.append(f"{needs}. {how_to_state([n for n in names if is_open(n, variables)], rules)}".strip())
    return status, " ".join(sentences) or None


def how_to_state(names: list[str], rules: RuleSet) -> str:
    """A sentence naming the facts that would decide a rule; empty where none can be stated."""
    catalogue = fact_catalogue(rules)
    wanted = [catalogue[FACT_PREFIX + name] for name in names if FACT_PREFIX + name in catalogue]
    forms = {"truth": "yes|no", "text": "|".join(LOT_TYPES)}
    options = " ".join(f"--set {fact.name}={forms.get(fact.form, 'NUMBER')}" for fact in wanted)
    return f"To decide it: {options}." if wanted else ""


def _shortfalls(test: str, variables: Variables, rules: RuleSet) -> Iterator[str]:
    """Each clause that fails, in words: "frontage is 62 ft; 75 ft is needed"."""
    measures = LOT_MEASURES | {fact.name: Measure(fact.name.replace("_", " "), fact.unit) for fact in rules.facts}

    def written(text: str, unit: str, truth: bool = False) -> str:
        value = parse(text).evaluate(variables)
        if isinstance(value, Text):
            return str(np.asarray(value.value).item())
        low, high = (float(np.asarray(end).item()) for end in value)
        ends = (format_scalar(bool(end) if truth else end, unit) for end in (low, high))
        return " to ".join(dict.fromkeys(ends))

    if np.all(parse(test).holds(variables).high):
        return
    match ast.parse(test.strip(), mode="eval").body:
        case ast.BoolOp(values=clauses):
            for clause in clauses:
                yield from _shortfalls(ast.unparse(clause), variables, rules)
        case ast.Compare(left=ast.Name(id=name), ops=[op], comparators=[other]):
            label, unit = measures.get(name, Measure(name, ""))
            needed = f"; {_NEEDED[type(op)].format(written(ast.unparse(other), unit))}" if type(op) in _NEEDED else ""
            yield f"{label} is {written(name, unit)}{needed}"
        case ast.Name(id=name) | ast.UnaryOp(op=ast.Not(), operand=ast.Name(id=name)):
            yield f"{measures.get(name, Measure(name, '')).label} is {written(name, '', truth=True)}"
        case _:
            yield f"`{test}` is false"
