"""Resolve a standard's cases into a limit, for one lot or an array of them."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from groundline_jurisdictions import spans
from groundline_jurisdictions.conditions import Variables, parse
from groundline_jurisdictions.model import Bound, Case, Standard
from groundline_jurisdictions.spans import Numbers, Span
from groundline_jurisdictions.vocabulary import CONVERSIONS, STANDARDS

NO_LIMIT: dict[Bound, float] = {"min": 0.0, "max": np.inf}


class Limit(NamedTuple):
    """The two ends of a standard, in its usual unit. They are equal where it is decided.

    Where a formula cannot be bounded, as when it uses a misspelt name, `unreadable` is true and `strict` means nothing.
    """

    strict: Numbers
    lenient: Numbers
    unreadable: Numbers


def applies(case: Case, variables: Variables) -> Span:
    doubt = spans.UNDECIDED if case.doubt else spans.TRUE
    return spans.least(doubt, *(parse(condition).holds(variables) for condition in case.when))


def _amount(case: Case, variables: Variables) -> Span:
    values = [spans.number(parse(value).evaluate(variables)) for value in case.values]
    if len(values) == 1:
        return values[0]
    if case.pick:
        return (spans.least if case.pick == "min" else spans.most)(*values)
    return Span(reduce(np.minimum, (v.low for v in values)), reduce(np.maximum, (v.high for v in values)))


def first_match(cases: Sequence[Case], variables: Variables, otherwise: Span) -> Span:
    """The first true case's value, widened by every undecided case before it."""
    result = otherwise
    for case in reversed(cases):
        holds = applies(case, variables)
        if np.ndim(holds.low) or np.ndim(holds.high) or holds.low != holds.high:
            result = spans.choose(holds, _amount(case, variables), result)
        elif holds.low:
            result = _amount(case, variables)
    return result


def resolve(standard: Standard, variables: Variables) -> Limit:
    low, high = first_match(standard.cases, variables, spans.exactly(NO_LIMIT[standard.bound]))
    measure = STANDARDS.get(standard.name)
    scale = CONVERSIONS.get((standard.unit, measure.unit), 1.0) if measure else 1.0
    if standard.bound == "min":
        return Limit(np.maximum(high * scale, 0.0), np.maximum(low * scale, 0.0), high == np.inf)
    return Limit(np.maximum(low * scale, 0.0), np.maximum(high * scale, 0.0), low == -np.inf)


@lru_cache(maxsize=8192)
def names_in(cases: tuple[Case, ...]) -> frozenset[str]:
    """Every variable that the cases read."""
    return frozenset(name for case in cases for text in (*case.when, *case.values) for name in parse(text).names)
