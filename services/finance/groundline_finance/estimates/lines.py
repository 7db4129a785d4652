"""A line of an estimate: one formula that serves a study, with evidence, a screen's arrays, and a spreadsheet."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np


class Line(NamedTuple):
    """`inputs` name earlier lines, the scheme's figures, local figures, or assumptions.

    `compute` uses only arithmetic and the NumPy functions that `spreadsheet.py` can write.
    """

    name: str
    label: str
    unit: str
    formula: str
    inputs: tuple[str, ...]
    compute: Callable[..., Any]

    def result(self, *values: Any) -> Any:
        """Dollars are whole cents, so that a total is exactly the sum of the lines shown."""
        amount = self.compute(*values)
        return np.rint(amount * 100) / 100 if self.unit == "USD" else amount


def total(name: str, label: str, unit: str, parts: Sequence[str]) -> Line:
    return Line(name, label, unit, "the sum of its inputs", tuple(parts), lambda first, *rest: sum(rest, first))


def same_as(name: str, label: str, unit: str, formula: str, source: str) -> Line:
    return Line(name, label, unit, formula, (source,), lambda value: value)


def nothing(name: str, label: str, why: str, source: str) -> Line:
    return Line(name, label, "USD", why, (source,), lambda _: 0.0)


def sum_of_products(name: str, label: str, unit: str, formula: str, *terms: Sequence[str]) -> Line:
    """Each term names figures that are multiplied together."""
    inputs = tuple(dict.fromkeys(factor for term in terms for factor in term))
    places = [[inputs.index(factor) for factor in term] for term in terms]

    def compute(*values: Any) -> Any:
        first, *rest = (math.prod([values[n] for n in others], start=values[lead]) for lead, *others in places)
        return sum(rest, first)

    return Line(name, label, unit, formula, inputs, compute)


def compute_lines(lines: Sequence[Line], figures: Mapping[str, Any], assumed: Callable[[str], Any]) -> dict[str, Any]:
    """`figures`, with every line's result. A line that is already among them keeps that value."""
    known = dict(figures)
    for line in lines:
        if line.name not in known:
            known[line.name] = line.result(*[known[name] if name in known else assumed(name) for name in line.inputs])
    return known
