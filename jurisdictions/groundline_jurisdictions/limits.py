"""Resolve a standard's cases into a limit, for one lot or an array of them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import groupby
from typing import NamedTuple, TypeVar, cast

import numpy as np

from groundline_jurisdictions import intervals
from groundline_jurisdictions.conditions import Supposing, Variables, parse
from groundline_jurisdictions.intervals import Interval, Numbers, Operand, Text
from groundline_jurisdictions.model import Bound, Case, Standard
from groundline_jurisdictions.vocabulary import ALLOWANCES, CONVERSIONS, STANDARDS

T = TypeVar("T")

NO_LIMIT: dict[Bound, float] = {"min": 0.0, "max": np.inf}
_PICKS = {"min": intervals.least, "max": intervals.most}
# Enough for one lot at each number of storeys.
_MOST_REMEMBERED = 32


class Limit(NamedTuple):
    """The two ends of a standard, in its usual unit. They are equal where it is decided.

    Where a formula cannot be bounded, as when it uses a misspelt name, `unreadable` is true and `strict` means nothing.
    """

    strict: Numbers
    lenient: Numbers
    unreadable: Numbers


def unstated(name: str, bound: Bound) -> float:
    """The limit where no case of a standard holds."""
    return 0.0 if name in ALLOWANCES else NO_LIMIT[bound]


def applies(case: Case, variables: Variables) -> Interval:
    truths = [intervals.UNDECIDED] if case.doubt else []
    for condition in case.when:
        use = variables.get("use") if parse(condition).names == {"use"} else None
        holds = _holds_for_use(condition, use.value) if isinstance(use, Text) else parse(condition).holds(variables)
        if np.ndim(holds.high) == 0 and not holds.high:
            return intervals.FALSE
        truths.append(holds)
    return intervals.least(*truths) if truths else intervals.TRUE


@lru_cache(maxsize=8192)
def _holds_for_use(condition: str, use: str) -> Interval:
    """Most of a bundle's conditions only say which uses a row is for."""
    return parse(condition).holds({"use": Text(use)})


def _amount(case: Case, variables: Variables) -> Interval:
    values = [intervals.number(parse(value).evaluate(variables)) for value in case.values]
    if len(values) == 1:
        return values[0]
    if case.pick:
        return _PICKS[case.pick](*values)
    return Interval(reduce(np.minimum, (v.low for v in values)), reduce(np.maximum, (v.high for v in values)))


def first_match(
    cases: Sequence[Case], variables: Variables, otherwise: Interval, pick: Bound | None = None
) -> Interval:
    """The first true case's value, widened by every undecided case before it.

    With `pick`, a case gives the least or the most of its own value and `otherwise`.
    """

    def amount(case: Case) -> Interval:
        own = _amount(case, variables)
        return _PICKS[pick](own, otherwise) if pick else own

    result = otherwise
    for case in reversed(cases):
        holds = applies(case, variables)
        varies_by_lot = np.ndim(holds.low) or np.ndim(holds.high)
        if varies_by_lot or holds.low != holds.high:
            result = intervals.choose(holds, amount(case), result)
        elif holds.low:
            result = amount(case)
    return result


def _steps(standard: Standard, variables: Variables) -> Iterator[tuple[list[Case], Variables, Interval, Interval]]:
    """The standard's own cases, then each amendment: its cases, what they read, and the value before and after."""
    value = intervals.exactly(unstated(standard.name, standard.bound))
    for (effect, _), group in groupby(standard.cases, lambda case: (case.effect, case.by)):
        cases = list(group)
        read = Supposing(variables, {"base": value}) if effect else variables
        pick: Bound | None = None
        if effect == "tighten":
            # The tighter of two minimums is the greater, and of two maximums the lesser.
            pick = "max" if standard.bound == "min" else "min"
        elif effect == "relax":
            pick = standard.bound
        before, value = value, first_match(cases, read, value, pick)
        yield cases, read, before, value


def cases_in_force(standard: Standard, variables: Variables) -> list[tuple[Case, Numbers]]:
    """The cases that give the standard its value, or may, each with the lots where it does.

    An amendment that changes nothing is left out.
    """
    return _remembered(_cases_in_force, standard, variables)


def _cases_in_force(standard: Standard, variables: Variables) -> list[tuple[Case, Numbers]]:
    found = []
    for cases, read, before, after in _steps(standard, variables):
        reached = (before.low != after.low) | (before.high != after.high) if cases[0].effect else np.True_
        for case in cases:
            if not np.any(reached):
                break
            certain, possible = applies(case, read)
            live = np.logical_and(reached, possible > 0)
            if live.any():
                found.append((case, live))
            reached = np.logical_and(reached, certain == 0)
    return found


def resolve(standard: Standard, variables: Variables) -> Limit:
    return _remembered(_resolve, standard, variables)


@dataclass(frozen=True)
class _Read:
    """What a standard reads. Two are equal where their values are."""

    values: tuple[Hashable, ...]
    operands: dict[str, Operand] = field(compare=False)


def _remembered(work: Callable[[Standard, Variables], T], standard: Standard, variables: Variables) -> T:
    """Most standards read nothing, or only what many lots share, such as the use and the storeys."""
    values: list[Hashable] = []
    operands = {}
    for name in _names_read_by(standard):
        if operand := variables.get(name):
            operands[name] = operand
            for end in operand:
                if isinstance(end, np.ndarray) and end.size > _MOST_REMEMBERED:
                    return work(standard, variables)
                values.append((end.shape, *end.ravel().tolist()) if isinstance(end, np.ndarray) else end)
        values.append(None)
    return cast(T, _work_once(work, standard, _Read(tuple(values), operands)))


@lru_cache(maxsize=8192)
def _work_once(work: Callable[[Standard, Variables], object], standard: Standard, read: _Read) -> object:
    return work(standard, read.operands)


def _resolve(standard: Standard, variables: Variables) -> Limit:
    low, high = intervals.exactly(unstated(standard.name, standard.bound))
    for *_, after in _steps(standard, variables):
        low, high = after
    measure = STANDARDS.get(standard.name)
    scale = CONVERSIONS.get((standard.unit, measure.unit), 1.0) if measure else 1.0
    if standard.bound == "min":
        return Limit(np.maximum(high * scale, 0.0), np.maximum(low * scale, 0.0), high == np.inf)
    return Limit(np.maximum(low * scale, 0.0), np.maximum(high * scale, 0.0), low == -np.inf)


@lru_cache(maxsize=8192)
def _names_read_by(standard: Standard) -> frozenset[str]:
    """A standard keeps its hash, which a tuple of cases does not."""
    return names_in(standard.cases)


@lru_cache(maxsize=8192)
def names_in(cases: tuple[Case, ...]) -> frozenset[str]:
    """Every variable that the cases read."""
    return frozenset(name for case in cases for text in (*case.when, *case.values) for name in parse(text).names)
