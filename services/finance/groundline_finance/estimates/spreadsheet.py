"""Write a line as a spreadsheet's formula, by running it on symbols. So the workbook holds no second copy of it."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from groundline_finance.estimates.lines import Line

_SUM, _PRODUCT, _ATOM = range(3)
_OPERATORS = {np.add: ("+", _SUM), np.subtract: ("-", _SUM), np.multiply: ("*", _PRODUCT), np.divide: ("/", _PRODUCT)}
_FUNCTIONS = {np.minimum: "MIN({})", np.maximum: "MAX({})", np.floor: "INT({})", np.ceil: "(-INT(-({})))"}


class _Symbol(NDArrayOperatorsMixin):
    def __init__(self, text: str, binding: int = _ATOM) -> None:
        self.text, self.binding = text, binding

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **_: Any) -> "_Symbol":
        symbols = [_symbol(operand) for operand in operands]
        if ufunc in _FUNCTIONS:
            return _Symbol(_FUNCTIONS[ufunc].format(",".join(each.text for each in symbols)))
        (sign, binding), (left, right) = _OPERATORS[ufunc], symbols
        return _Symbol(
            left.bracketed(left.binding < binding) + sign + right.bracketed(right.binding <= binding), binding
        )

    def bracketed(self, needed: bool) -> str:
        return f"({self.text})" if needed else self.text


def _symbol(operand: Any) -> _Symbol:
    return operand if isinstance(operand, _Symbol) else _Symbol(np.format_float_positional(operand, trim="-"))


@lru_cache(maxsize=4096)
def formula_of(line: Line, ids: tuple[str, ...]) -> str:
    """`ids` stand for the line's inputs, and are written in square brackets."""
    return _symbol(line.compute(*(_Symbol(f"[{id}]") for id in ids))).text
