"""How far the residual land value moves when one driver moves and the rest stand still."""

from collections.abc import Iterator

import numpy as np

from groundline_contracts.decisions import Swing
from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_scalar
from groundline_finance.decisions.case import Case

# Each driver that swings by a step, and the assumption that sets the step.
_STEPS = {
    "loan.rate": "risk.rate_swing",
    "returns.target": "risk.target_swing",
    "schedule.construction_months": "risk.delay",
}


def record_tornado(case: Case) -> tuple[Swing, ...]:
    """The widest swing comes first."""
    swings = []
    for name, basis, ends in _drivers(case):
        driver = case.evidence.values.get(name) or case.figure(name)
        results = [
            case.record(
                f"tornado.{name}.{end}",
                f"Residual land value with {driver.label.lower()} at {format_scalar(setting, driver.unit)}",
                "USD",
                "the pro forma again, with that one change",
                float(residual),
                [driver, *basis],
            )
            for end, setting, residual in zip(
                ("low", "high"), ends, case.land_values({name: np.array(ends)}), strict=True
            )
        ]
        swing = Swing(driver=name, low=ends[0], high=ends[1], at_low=results[0].id, at_high=results[1].id)
        swings.append((abs(results[1].number - results[0].number), swing))
    return tuple(swing for _, swing in sorted(swings, key=lambda pair: -pair[0]))


def _drivers(case: Case) -> Iterator[tuple[str, list[Value], tuple[float, float]]]:
    band = [case.figure("cost.low"), case.figure("cost.high")]
    yield "cost.total", band, (band[0].number, band[1].number)
    spread = case.figure("risk.price_swing")
    yield case.driver, [spread], _around(case, case.driver, case.price.number * spread.number)
    for name, step in (_STEPS | {"rental.exit_cap": "risk.cap_swing"} if case.rental else _STEPS).items():
        yield name, [case.figure(step)], _around(case, name, case.figure(step).number)
    if case.rental:
        share = case.figure("risk.expense_swing")
        if case.own("expense.tax"):
            dollars = share.number * case.figure("revenue.collected").number
            yield "revenue.expenses", [share], _around(case, "revenue.expenses", dollars)
        else:
            yield "rental.expense_share", [share], _around(case, "rental.expense_share", share.number)


def _around(case: Case, name: str, step: float) -> tuple[float, float]:
    middle, allowed = case.figure(name).number, case.choices.catalogue.get(name)
    lowest, highest = (allowed.low, allowed.high) if allowed else (0, np.inf)
    return round(max(middle - step, lowest), 9), round(min(middle + step, highest), 9)
