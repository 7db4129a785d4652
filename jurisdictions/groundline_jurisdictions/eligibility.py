"""Whether a lot meets a use's preconditions, for one lot or an array of them."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from groundline_contracts.figures import format_scalar
from groundline_contracts.hints import Hint
from groundline_contracts.site import UseStatus
from groundline_jurisdictions import intervals
from groundline_jurisdictions.conditions import Supposing, Variables, parse
from groundline_jurisdictions.facts import all_facts, hints_to_state
from groundline_jurisdictions.governing import STATUS_RANK
from groundline_jurisdictions.intervals import Interval, Numbers, Operand, Text
from groundline_jurisdictions.model import Permission, Precondition, RuleSet
from groundline_jurisdictions.vocabulary import LOT_MEASURES, SPECIAL_PERMIT, Measure

_NEEDED = {
    ast.GtE: "{} is needed",
    ast.Gt: "more than {} is needed",
    ast.LtE: "at most {} is allowed",
    ast.Lt: "less than {} is needed",
    ast.Eq: "{} is needed",
}


def hoped_facts(rules: RuleSet, variables: Variables) -> dict[str, Operand]:
    """Each exempting fact, taken as true wherever it is not known to be false. A use that fits only so is conditional."""
    hoped: dict[str, Operand] = {}
    for fact in rules.facts:
        if fact.exempts and is_open(fact.name, variables):
            hoped[fact.name] = intervals.exactly(intervals.truth(variables.get(fact.name) or intervals.UNKNOWN).high)
    return hoped


def is_open(name: str, variables: Variables) -> bool:
    """Whether a variable is less than fully known, on any lot."""
    return bool(np.any(intervals.is_open(variables.get(name) or intervals.UNKNOWN)))


def met(precondition: Precondition, variables: Variables) -> Interval:
    return parse(precondition.test).holds(variables) if precondition.test else intervals.UNDECIDED


def eligible(permission: Permission, variables: Variables) -> Interval:
    return intervals.least(intervals.TRUE, *(met(precondition, variables) for precondition in permission.requires))


def names_tested(permission: Permission) -> frozenset[str]:
    return frozenset(name for need in permission.requires if need.test for name in parse(need.test).names)


def status_ranks(permission: Permission, variables: Variables) -> Numbers:
    """Each lot's status as its `STATUS_RANK`: prohibited where a precondition fails, at best conditional where one is open.

    A precondition that a special permit would meet makes the use need one.
    """
    own: Numbers = STATUS_RANK[permission.status]
    if permission.status is UseStatus.SPECIAL_PERMIT:
        granted = intervals.truth(variables.get(SPECIAL_PERMIT) or intervals.FALSE).low
        own = np.where(granted, STATUS_RANK[UseStatus.PERMITTED], own)
    if not permission.requires:
        return own
    certain, possible = eligible(permission, variables)
    failing: Numbers = STATUS_RANK[UseStatus.PROHIBITED]
    if SPECIAL_PERMIT in names_tested(permission):
        by_permit = eligible(permission, Supposing(variables, {SPECIAL_PERMIT: intervals.TRUE})).high
        failing = np.where(by_permit, STATUS_RANK[UseStatus.SPECIAL_PERMIT], failing)
    at_best = np.where(certain, STATUS_RANK[UseStatus.PERMITTED], STATUS_RANK[UseStatus.CONDITIONAL])
    return np.maximum(own, np.where(possible, at_best, failing))


class Status(NamedTuple):
    status: UseStatus
    # Why it is not simply permitted, and what would settle that.
    reason: str | None = None
    hints: tuple[Hint, ...] = ()


def rule_on(permission: Permission, code: str, variables: Variables, rules: RuleSet) -> Status:
    """A use's status on one lot in district `code`."""
    if permission.status is UseStatus.NOT_ENCODED:
        return Status(permission.status, permission.note or f"The rules for this use in {code} are not encoded.")
    if permission.status is UseStatus.PROHIBITED:
        return Status(permission.status, f"Not permitted in {code}.")
    status = list(UseStatus)[int(np.asarray(status_ranks(permission, variables)).item())]
    sentences, waiting = [], []
    if status is UseStatus.SPECIAL_PERMIT:
        sentences.append(f"It needs a special permit ({permission.citation.text}).")
    for precondition in permission.requires:
        certain, possible = (bool(np.all(end)) for end in met(precondition, variables))
        needs = f"It needs {precondition.text} ({precondition.citation.text})"
        if not possible:
            sentences.append(f"{needs}: {'; and '.join(_shortfalls(str(precondition.test), variables, rules))}.")
        elif not certain and status is not UseStatus.PROHIBITED:
            sentences.append(f"{needs}.")
            waiting += sorted(parse(precondition.test).names) if precondition.test else []
    hints = hints_to_state((name for name in waiting if is_open(name, variables)), rules)
    return Status(status, " ".join(sentences) or None, hints)


def _shortfalls(test: str, variables: Variables, rules: RuleSet) -> Iterator[str]:
    """Each clause that fails, in words: "frontage is 62 ft; 75 ft is needed"."""
    facts = all_facts(rules.facts).items()
    measures = {name: Measure(name.replace("_", " "), fact.unit) for name, fact in facts} | LOT_MEASURES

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
        case ast.Compare(left=ast.BinOp() | ast.Call() as left, ops=[op], comparators=[other]) if type(op) in _NEEDED:
            formula, names = ast.unparse(left), parse(ast.unparse(left)).names
            units = {measures.get(name, Measure(name, "")).unit for name in names}
            unit = units.pop() if len(units) == 1 and not re.search("[*/]", formula) else ""
            needed = _NEEDED[type(op)].format(written(ast.unparse(other), unit))
            yield f"{formula.replace('_', ' ')} is {written(formula, unit)}; {needed}"
        case ast.Name(id=name) | ast.UnaryOp(op=ast.Not(), operand=ast.Name(id=name)):
            yield f"{measures.get(name, Measure(name, '')).label} is {written(name, '', truth=True)}"
        case _:
            yield f"`{test}` is false"
