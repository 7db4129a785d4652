"""Arithmetic and three-valued logic on what is only partly known, for one lot or an array of them.

A number is an `Interval`: the least and the most that it can be. A truth is an interval of 0 and 1, so undecided is (0, 1).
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


class Interval(NamedTuple):
    low: Numbers
    high: Numbers


class Text(NamedTuple):
    value: Any


Operand = Interval | Text

UNKNOWN = Interval(-np.inf, np.inf)
TRUE, FALSE, UNDECIDED = Interval(1.0, 1.0), Interval(0.0, 0.0), Interval(0.0, 1.0)


def exactly(value: Numbers) -> Interval:
    """Both ends are the one object, so `low is high` tells an exact number without comparing arrays."""
    return Interval(value, value)


def operand(value: bool | float | str | None) -> Operand:
    if value is None:
        return UNKNOWN
    return Text(value) if isinstance(value, str) else exactly(float(value))


def number(value: Operand) -> Interval:
    return value if isinstance(value, Interval) else UNKNOWN


def is_open(value: Operand) -> Numbers:
    """Where a value is less than fully known."""
    return value.value == "" if isinstance(value, Text) else value.low != value.high


def _widened(low: Numbers, high: Numbers) -> Interval:
    """Bounds such as infinity less infinity say nothing."""
    return Interval(np.where(np.isnan(low), -np.inf, low), np.where(np.isnan(high), np.inf, high))


def defined(a: Interval) -> Interval:
    """Exact numbers can overflow, and what comes of that is unknown. As NaN it would fail every comparison unseen."""
    return _widened(*a) if a.low is a.high and np.isnan(a.low).any() else a


def add(a: Interval, b: Interval) -> Interval:
    if a.low is a.high and b.low is b.high:
        return exactly(a.low + b.low)
    return _widened(a.low + b.low, a.high + b.high)


def negate(a: Interval) -> Interval:
    return exactly(-a.low) if a.low is a.high else Interval(-a.high, -a.low)


def subtract(a: Interval, b: Interval) -> Interval:
    return add(a, negate(b))


def multiply(a: Interval, b: Interval) -> Interval:
    if a.low is a.high and b.low is b.high:
        return exactly(a.low * b.low)
    # An infinite bound stands for some finite number, so zero times it is zero.
    corners = [np.where((x == 0) | (y == 0), 0.0, x * y) for x in a for y in b]
    return Interval(reduce(np.minimum, corners), reduce(np.maximum, corners))


def divide(a: Interval, b: Interval) -> Interval:
    may_be_zero = (b.low <= 0) & (b.high >= 0)
    if b.low is b.high and a.low is a.high and not np.any(may_be_zero):
        return exactly(a.low / b.low)
    corners = [np.divide(x, y) for x in a for y in b]
    low, high = reduce(np.minimum, corners), reduce(np.maximum, corners)
    return _widened(np.where(may_be_zero, np.nan, low), np.where(may_be_zero, np.nan, high))


def rising(function: Callable[..., Numbers], *operands: Interval) -> Interval:
    """Apply a function that never falls as an argument rises."""
    if all(each.low is each.high for each in operands):
        return exactly(function(*(each.low for each in operands)))
    return Interval(function(*(each.low for each in operands)), function(*(each.high for each in operands)))


def least(*operands: Interval) -> Interval:
    if len(operands) == 1:
        return operands[0]
    return rising(lambda *ends: reduce(np.minimum, ends), *operands)


def most(*operands: Interval) -> Interval:
    if len(operands) == 1:
        return operands[0]
    return rising(lambda *ends: reduce(np.maximum, ends), *operands)


def floor(a: Interval) -> Interval:
    return rising(lambda end: np.floor(end + _SLACK), a)


def ceil(a: Interval) -> Interval:
    return rising(lambda end: np.ceil(end - _SLACK), a)


def _true(surely: Numbers, possibly: Numbers) -> Interval:
    """Multiplying turns one truth, or an array of them, into zeros and ones."""
    return Interval(surely * 1.0, possibly * 1.0)


def truth(value: Operand) -> Interval:
    """A number is true unless it is zero."""
    if isinstance(value, Text):
        return UNDECIDED
    return _true(surely=(value.low > 0) | (value.high < 0), possibly=(value.low != 0) | (value.high != 0))


def deny(a: Interval) -> Interval:
    return Interval(1.0 - a.high, 1.0 - a.low)


def at_most(a: Interval, b: Interval) -> Interval:
    return _true(surely=a.high <= b.low + _SLACK, possibly=a.low <= b.high + _SLACK)


def equal(a: Operand, b: Operand) -> Interval:
    if isinstance(a, Text) and isinstance(b, Text):
        unknown, same = (a.value == "") | (b.value == ""), a.value == b.value
        return _true(surely=np.logical_and(same, np.logical_not(unknown)), possibly=same | unknown)
    if isinstance(a, Interval) and isinstance(b, Interval):
        return least(at_most(a, b), at_most(b, a))
    return UNDECIDED


def choose(condition: Interval, then: Interval, otherwise: Interval) -> Interval:
    """`then` where the condition holds, `otherwise` where it fails, and the interval of both where it is undecided."""
    may, may_not = condition.high > 0, condition.low < 1
    return Interval(
        np.minimum(np.where(may, then.low, np.inf), np.where(may_not, otherwise.low, np.inf)),
        np.maximum(np.where(may, then.high, -np.inf), np.where(may_not, otherwise.high, -np.inf)),
    )


def where(condition: Numbers, then: Operand, otherwise: Operand | None) -> Operand:
    """`then` on the lots where a plain truth holds, and `otherwise` on the rest."""
    if np.all(condition):
        return then
    if isinstance(then, Text):
        return Text(np.where(condition, then.value, otherwise.value if isinstance(otherwise, Text) else ""))
    rest = number(otherwise or UNKNOWN)
    return Interval(np.where(condition, then.low, rest.low), np.where(condition, then.high, rest.high))
