"""How far the residual land value moves when one driver moves and the rest stand still."""

from collections.abc import Iterator

import numpy as np

from groundline_contracts.decisions import Swing
from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_scalar
from groundline_finance.decisions.case import Case
from groundline_finance.pro_forma.cash_flow import residual_land_values


def record_tornado(case: Case) -> tuple[Swing, ...]:
    """The widest swing comes first."""
    swings = []
    for driver, basis, ends in _drivers(case):
        batch = case.deals({driver.id: np.array(ends)})
        results = [
            case.record(
                f"tornado.{driver.id}.{end}",
                f"Residual land value with {driver.label.lower()} at {format_scalar(setting, driver.unit)}",
                "USD",
                "the pro forma again, with that one change",
                float(residual),
                [driver, *basis],
            )
            for end, setting, residual in zip(("low", "high"), ends, residual_land_values(batch), strict=True)
        ]
        swing = Swing(driver=driver.id, low=ends[0], high=ends[1], at_low=results[0].id, at_high=results[1].id)
        swings.append((abs(results[1].number - results[0].number), swing))
    return tuple(swing for _, swing in sorted(swings, key=lambda pair: -pair[0]))


def _drivers(case: Case) -> Iterator[tuple[Value, list[Value], tuple[float, float]]]:
    band = [case.figure("cost.low"), case.figure("cost.high")]
    yield case.evidence["cost.total"], band, (band[0].number, band[1].number)
    spread = case.figure("risk.price_swing")
    yield case.price, [spread], _around(case, case.price, case.price.number * spread.number)
    steps = {
        "loan.rate": "risk.rate_swing",
        "returns.target": "risk.target_swing",
        "schedule.construction_months": "risk.delay",
    }
    if case.rental:
        steps |= {"rental.exit_cap": "risk.cap_swing", "rental.expense_share": "risk.expense_swing"}
    for name, step in steps.items():
        yield case.figure(name), [case.figure(step)], _around(case, case.figure(name), case.figure(step).number)


def _around(case: Case, driver: Value, step: float) -> tuple[float, float]:
    allowed = case.choices.catalogue[driver.id]
    return round(max(driver.number - step, allowed.low), 9), round(min(driver.number + step, allowed.high), 9)
