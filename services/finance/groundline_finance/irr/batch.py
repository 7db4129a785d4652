"""The IRRs of many cash flows at once. Every root is still accounted for."""

import numpy as np

from groundline_finance.irr.roots import HIGHEST_RATE, LOWEST_RATE, Floats, irr
from groundline_parcels.compiled import compiled

# Flows are bisected this many side by side, which lets the processor work on several with each instruction.
_BLOCK = 128
# Enough to narrow the range of x = 1 / (1 + rate) to about 1e-12.
_HALVINGS = 46


def batch_irr(flows: Floats) -> tuple[Floats, Floats]:
    """For each row, the IRR (NaN unless it is unique) and the number of roots in range."""
    rates, counts = _lone_roots(np.ascontiguousarray(flows, dtype=np.float64))
    for row in np.flatnonzero(counts > 1):
        result = irr(flows[row])
        rates[row], counts[row] = np.nan if result.irr is None else result.irr, len(result.roots)
    return rates, counts


@compiled
def _most_roots(flows: Floats) -> int:
    """Sign changes in the running total bound the positive rates (Norstrøm), and in the total from the end, the negative."""
    changes, forward, backward, last_forward, last_backward = 0, 0.0, 0.0, 0.0, 0.0
    for index in range(len(flows)):
        forward, backward = forward + flows[index], backward + flows[len(flows) - 1 - index]
        changes += int(forward * last_forward < 0) + int(backward * last_backward < 0)
        last_forward, last_backward = forward or last_forward, backward or last_backward
    return changes if forward else 2


@compiled
def _evaluate(terms: Floats, x: Floats, values: Floats) -> None:
    """Horner's rule down each column. An overflow keeps the right sign."""
    for lane in range(len(x)):
        values[lane] = 0.0
    for power in range(len(terms) - 1, -1, -1):
        row = terms[power]
        for lane in range(len(x)):
            values[lane] = values[lane] * x[lane] + row[lane]


@compiled
def _lone_roots(flows: Floats) -> tuple[Floats, Floats]:
    """A count above 1 only says that the row may have several roots."""
    rates, counts = np.empty(len(flows)), np.empty(len(flows))
    terms, low, x = np.zeros((flows.shape[1], _BLOCK)), np.empty(_BLOCK), np.empty(_BLOCK)
    values, at_low, at_high = np.empty(_BLOCK), np.empty(_BLOCK), np.empty(_BLOCK)
    for first in range(0, len(flows), _BLOCK):
        lanes = min(_BLOCK, len(flows) - first)
        for lane in range(lanes):
            for power in range(flows.shape[1]):
                terms[power, lane] = flows[first + lane, power]
        for lane in range(_BLOCK):
            low[lane], x[lane] = 1 / (1 + HIGHEST_RATE), 1 / (1 + LOWEST_RATE)
        _evaluate(terms, low, at_low)
        _evaluate(terms, x, at_high)
        width = x[0] - low[0]
        for _ in range(_HALVINGS):
            width /= 2
            for lane in range(_BLOCK):
                x[lane] = low[lane] + width
            _evaluate(terms, x, values)
            for lane in range(_BLOCK):
                low[lane] += width * ((values[lane] > 0) == (at_low[lane] > 0))
        for lane in range(lanes):
            crosses = (at_low[lane] > 0) != (at_high[lane] > 0)
            doubtful = at_low[lane] == 0 or at_high[lane] == 0 or _most_roots(flows[first + lane]) > 1
            rates[first + lane] = 1 / (low[lane] + width / 2) - 1 if crosses else np.nan
            counts[first + lane] = 2 if doubtful else crosses
    return rates, counts
