"""Every internal rate of return of a cash flow, by bisection.

Net present value is a polynomial in x = 1 / (1 + rate). Dividing it by a power of x between two flows of opposite sign,
and differentiating, gives a polynomial with one sign change fewer whose roots separate the first one's (Rolle's
theorem). Working back up from one with no sign change brackets each root by itself, however close its neighbour.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from groundline_contracts.errors import InputError
from groundline_parcels.compiled import compiled

Floats = NDArray[np.float64]

LOWEST_RATE, HIGHEST_RATE = -0.99, 10.0
MAX_FLOWS = 5000

# A value this small beside the size of its terms is zero to within rounding: the curve touches the axis.
_TOUCH = 1e-15


class Irr(NamedTuple):
    status: Literal["unique", "multiple", "undefined"]
    # None unless unique: of several roots, none is picked.
    irr: float | None
    roots: tuple[float, ...]


def irr(flows: Sequence[float] | Floats) -> Irr:
    """Rates are per period, from -99% to +1000%. The first flow is at time zero."""
    array = np.array(flows, dtype=np.float64)
    if not 2 <= len(array) <= MAX_FLOWS or not np.isfinite(array).all():
        raise InputError("bad_flows", f"Give from 2 to {MAX_FLOWS:,} finite cash flows, such as: -100 60 60.")
    roots = tuple(sorted(1 / x - 1 for x in _roots(np.trim_zeros(array)).tolist()))
    if len(roots) == 1:
        return Irr("unique", roots[0], roots)
    return Irr("multiple" if roots else "undefined", None, roots)


def mirr(flows: Floats, finance_rate: float, reinvestment_rate: float) -> float | None:
    """The modified IRR, which is unique whenever money goes both in and out. Rates are per period."""
    paid, received = -npv(finance_rate, flows.clip(max=0)), npv(reinvestment_rate, flows.clip(min=0))
    return (
        float((received / paid) ** (1 / (len(flows) - 1)) * (1 + reinvestment_rate) - 1) if paid and received else None
    )


@compiled
def npv(rate: float, flows: Floats) -> float:
    """The first flow is at time zero and is not discounted, unlike a spreadsheet's."""
    total = 0.0
    for flow in flows[::-1]:
        total = total / (1 + rate) + flow
    return total


@compiled
def _sign(terms: Floats, x: float, touch: float) -> int:
    """Above 1 the polynomial is read backwards in 1 / x, which has the same sign and cannot overflow."""
    step, value, size = min(x, 1 / x), 0.0, 0.0
    for index in range(len(terms)):
        term = terms[index if x > 1 else len(terms) - 1 - index]
        value, size = value * step + term, size * step + abs(term)
    return 0 if abs(value) <= touch * size else 1 if value > 0 else -1


@compiled
def _bisect(terms: Floats, low: float, high: float, low_sign: int) -> float:
    while True:
        middle = (low + high) / 2
        sign = _sign(terms, middle, 0.0)
        if sign == 0 or not low < middle < high:
            return middle
        low, high = (middle, high) if sign == low_sign else (low, middle)


@compiled
def _roots_between(terms: Floats, edges: Floats) -> Floats:
    """The roots of a polynomial that has at most one between neighbouring edges."""
    roots, count, before = np.empty(len(edges)), 0, 0
    for index in range(len(edges)):
        sign = _sign(terms, edges[index], _TOUCH)
        if sign == 0 and (index == 0 or before != 0):
            roots[count], count = edges[index], count + 1
        elif sign * before < 0:
            roots[count], count = _bisect(terms, edges[index - 1], edges[index], before), count + 1
        before = sign
    return roots[:count]


def _roots(flows: Floats) -> Floats:
    nonzero = np.flatnonzero(flows)
    levels, terms = [], flows
    for change in nonzero[:-1][np.diff(flows[nonzero] > 0)]:
        # Scaling by a power of two rounds nothing.
        levels.append(np.ldexp(terms, -np.frexp(np.abs(terms).max())[1]))
        terms = levels[-1] * (np.arange(len(flows)) - change - 0.5)
    found = np.empty(0)
    for terms in reversed(levels):
        found = _roots_between(terms, np.array([1 / (1 + HIGHEST_RATE), *found, 1 / (1 + LOWEST_RATE)]))
    return found
