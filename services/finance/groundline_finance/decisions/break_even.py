"""The rent, cost and land price at which the scheme earns exactly its target."""

from collections.abc import Callable

import numpy as np

from groundline_contracts.evidence import Result, Unknown
from groundline_finance.decisions.case import Case
from groundline_finance.irr.roots import Floats

# Each pass tries this many values at once and keeps the step in which the answer lies.
_POINTS, _PASSES = 33, 8


def record_break_evens(case: Case) -> None:
    land, inputs, at = case.land
    price, cost = case.price, case.figure("cost.total")

    highest_price = case.choices.catalogue[price.id].high if price.id in case.choices.catalogue else price.number * 100
    needed = _crossing(lambda prices: case.land_values({case.driver: prices}), land, 0.0, highest_price)
    kind = "rent" if case.rental else "sale price"
    case.record(
        "break_even_price",
        f"Break-even {kind}",
        price.unit,
        f"the {kind} that earns the target {at}",
        needed,
        [price, *inputs],
    )
    most = _crossing(lambda costs: case.land_values({"cost.total": costs}), land, 1.0, cost.number * 100)
    case.record(
        "break_even_cost", "Break-even cost", "USD", f"the cost that earns the target {at}", most, [cost, *inputs]
    )
    residual = case.figure("land.residual_value").number
    highest: Result = (
        residual if residual >= 0 else Unknown("No land price breaks even: the scheme misses its target on free land.")
    )
    case.record("break_even_land_price", "Break-even land price", "USD", "the residual land value", highest)


def _crossing(land_values_at: Callable[[Floats], Floats], land: float, low: float, high: float) -> Result:
    for _ in range(_PASSES):
        tried = np.linspace(low, high, _POINTS)
        pencils = land_values_at(tried) >= land
        steps = np.flatnonzero(np.diff(pencils))
        if not len(steps):
            return Unknown(f"It {'meets' if pencils[0] else 'misses'} the target at every value tried.")
        low, high = float(tried[steps[0]]), float(tried[steps[0] + 1])
    return float(f"{(low + high) / 2:.8g}")
