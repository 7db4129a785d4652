"""Spreadsheet formulas that carry their own values, so that a reader which does not recalculate still sees figures."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

# How a report writes a figure that a formula reads.
NAME = re.compile(r"\[([^]]+)]")


def _binary(
    symbol: str, apply: Callable[[Any, Any], Any], reflected: bool = False
) -> Callable[["Formula", Any], "Formula"]:
    def method(self: "Formula", other: Any) -> "Formula":
        left, right = (lift(other), self) if reflected else (self, lift(other))
        try:
            value = apply(left.value, right.value)
        except ZeroDivisionError:
            # Only in the branch that an IF leaves aside.
            value = math.nan
        return Formula(f"{left.operand}{symbol}{right.operand}", value, compound=True)

    return method


@dataclass(frozen=True)
class Formula:
    text: str
    value: Any
    compound: bool = False

    @property
    def operand(self) -> str:
        return f"({self.text})" if self.compound else self.text

    __add__ = _binary("+", operator.add)
    __radd__ = _binary("+", operator.add, reflected=True)
    __sub__ = _binary("-", operator.sub)
    __rsub__ = _binary("-", operator.sub, reflected=True)
    __mul__ = _binary("*", operator.mul)
    __truediv__ = _binary("/", operator.truediv)
    __pow__ = _binary("^", operator.pow)
    __lt__ = _binary("<", operator.lt)
    __le__ = _binary("<=", operator.le)
    __gt__ = _binary(">", operator.gt)
    __ge__ = _binary(">=", operator.ge)
    equals = _binary("=", operator.eq)


def lift(item: Formula | float | str) -> Formula:
    """Text here is always ours, never a user's."""
    return item if isinstance(item, Formula) else Formula(f'"{item}"' if isinstance(item, str) else repr(item), item)


def resolved(text: str, cell_of: Callable[[str], Formula], value: Any) -> Formula:
    """A report's formula, with each figure's cell in place of its id."""
    return Formula(NAME.sub(lambda name: cell_of(name[1]).text, text), value, compound=True)


def _function(name: str, apply: Callable[..., Any]) -> Callable[..., Formula]:
    def call(*arguments: Formula | float | str) -> Formula:
        lifted = [lift(argument) for argument in arguments]
        return Formula(f"{name}({','.join(each.text for each in lifted)})", apply(*(each.value for each in lifted)))

    return call


def span(cells: Sequence[Formula]) -> Formula:
    """A run of cells down one column."""
    return Formula(f"{cells[0].text}:{cells[-1].text.rpartition('!')[2]}", [cell.value for cell in cells])


ABS = _function("ABS", abs)
AND = _function("AND", lambda *tests: all(tests))
COS = _function("COS", math.cos)
IF = _function("IF", lambda test, then, otherwise: then if test else otherwise)
INDEX = _function("INDEX", lambda cells, position: cells[int(position) - 1])
ISNUMBER = _function("ISNUMBER", lambda value: isinstance(value, int | float))
MAX = _function("MAX", max)
MIN = _function("MIN", min)
PI = _function("PI", lambda: math.pi)
SUM = _function("SUM", sum)
SUMPRODUCT = _function("SUMPRODUCT", lambda a, b: sum(map(operator.mul, a, b)))


def positive_sumproduct(amounts: Formula, weights: Formula) -> Formula:
    """Over the amounts that are above zero."""
    value = sum(max(amount, 0) * weight for amount, weight in zip(amounts.value, weights.value, strict=True))
    return Formula(f"SUMPRODUCT(({amounts.text}>0)*{amounts.text}*{weights.text})", value)
