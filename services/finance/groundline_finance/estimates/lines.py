"""A line of an estimate: one formula that serves a single scheme, with evidence, and arrays of them, without."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np


class Line(NamedTuple):
    """`inputs` name earlier lines, the scheme's figures, or assumptions; `{product}` stands for the use's product."""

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


def compute_lines(lines: Sequence[Line], product: str, given: Callable[[str], Any]) -> dict[str, Any]:
    """Every line's result. `given` supplies what is not a line."""
    results: dict[str, Any] = {}
    for line in lines:
        names = (name.format(product=product) for name in line.inputs)
        results[line.name] = line.result(*(results[name] if name in results else given(name) for name in names))
    return results
