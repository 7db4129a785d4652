"""Arithmetic and three-valued logic on what is only partly known, for one lot or an array of them.

A number is a `Span`: the least and the most that it can be. A truth is a span of 0 and 1, so undecided is (0, 1).
Text is a `Text`, which is empty where unknown.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

# A float or a NumPy array of floats. Shapes broadcast.
Numbers = Any

# Limits are inclusive, and decimals are not exact in binary: 0.07 * 100 must equal 7.
_SLACK = 1e-9


class Span(NamedTuple):
    low: Numbers
    high: Numbers


class Text(NamedTuple):
    value: Any


Operand = Span | Text

UNKNOWN = Span(-np.inf, np.inf)
TRUE, FALSE, UNDECIDED = Span(1.0, 1.0), Span(0.0, 0.0), Span(0.0, 1.0)


def exactly(value: Numbers) -> Span:
    return Span(value, value)


def operand(value: bool | float | str | None) -> Operand:
    if value is None:
        return UNKNOWN
    return Text(value) if isinstance(value, str) else exactly(float(value))


def number(value: Operand) -> Span:
    return value if isinstance(value, Span) else UNKNOWN


def _widened(low: Numbers, high: Numbers) -> Span:
    """Bounds such as infinity less infinity say nothing."""
    return Span(np.where(np.isnan(low), -np.inf, low), np.where(np.isnan(high), np.inf, high))


def defined(a: Span) -> Span:
    """Exact numbers can overflow, and what comes of that is unknown. As NaN it would fail every comparison unseen."""
    return _widened(*a) if a.low is a.high and np.isnan(a.low).any() else a


def add(a: Span, b: Span) -> Span:
    if a.low is a.high and b.low is b.high:
        return exactly(a.low + b.low)
    return _widened(a.low + b.low, a.high + b.high)


def negate(a: Span) -> Span:
    return exactly(-a.low) if a.low is a.high else Span(-a.high, -a.low)


def subtract(a: Span, b: Span) -> Span:
    return add(a, negate(b))


def multiply(a: Span, b: Span) -> Span:
    if a.low is a.high and b.low is b.high:
        return exactly(a.low * b.low)
    # An infinite bound stands for some finite number, so zero times it is zero.
    corners = [np.where((x == 0) | (y == 0), 0.0, x * y) for x in a for y in b]
    return Span(reduce(np.minimum, corners), reduce(np.maximum, corners))


def divide(a: Span, b: Span) -> Span:
    may_be_zero = (b.low <= 0) & (b.high >= 0)
    if b.low is b.high and a.low is a.high and not np.any(may_be_zero):
        return exactly(a.low / b.low)
    corners = [np.divide(x, y) for x in a for y in b]
    low, high = reduce(np.minimum, corners), reduce(np.maximum, corners)
    return _widened(np.where(may_be_zero, np.nan, low), np.where(may_be_zero, np.nan, high))


def rising(function: Callable[..., Numbers], *spans: Span) -> Span:
    """Apply a function that never falls as an argument rises."""
    if all(span.low is span.high for span in spans):
        return exactly(function(*(span.low for span in spans)))
    return Span(function(*(span.low for span in spans)), function(*(span.high for span in spans)))


def least(*spans: Span) -> Span:
    return rising(lambda *ends: reduce(np.minimum, ends), *spans)


def most(*spans: Span) -> Span:
    return rising(lambda *ends: reduce(np.maximum, ends), *spans)


def floor(a: Span) -> Span:
    return rising(lambda end: np.floor(end + _SLACK), a)


def ceil(a: Span) -> Span:
    return rising(lambda end: np.ceil(end - _SLACK), a)


def truth(value: Operand) -> Span:
    if isinstance(value, Text):
        return UNDECIDED
    return Span(((value.low > 0) | (value.high < 0)) * 1.0, ((value.low != 0) | (value.high != 0)) * 1.0)


def deny(a: Span) -> Span:
    return Span(1.0 - a.high, 1.0 - a.low)


def at_most(a: Span, b: Span) -> Span:
    return Span((a.high <= b.low + _SLACK) * 1.0, (a.low <= b.high + _SLACK) * 1.0)


def equal(a: Operand, b: Operand) -> Span:
    if isinstance(a, Text) and isinstance(b, Text):
        unknown, same = (a.value == "") | (b.value == ""), a.value == b.value
        return Span(np.logical_and(same, np.logical_not(unknown)) * 1.0, (same | unknown) * 1.0)
    if isinstance(a, Span) and isinstance(b, Span):
        return least(at_most(a, b), at_most(b, a))
    return UNDECIDED


def choose(condition: Span, then: Span, otherwise: Span) -> Span:
    """`then` where the condition holds, `otherwise` where it fails, and the span of both where it is undecided."""
    may, may_not = condition.high > 0, condition.low < 1
    return Span(
        np.minimum(np.where(may, then.low, np.inf), np.where(may_not, otherwise.low, np.inf)),
        np.maximum(np.where(may, then.high, -np.inf), np.where(may_not, otherwise.high, -np.inf)),
    )
