"""The monthly pro forma: draws, equity first, the interest reserve, and the residual land value.

Land is paid at month 0. Other flows land at month end, and a month's interest is on its opening balance.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from groundline_finance.irr import Floats, npv
from groundline_runtime.compiled import compiled

# One record a deal. A rental has `sales_months` 0; a building for sale has no lease-up, hold or NOI.
DEAL = np.dtype(
    [
        (name, np.float64)
        for name in (
            *("cost", "noi", "proceeds", "closing_share", "loan_to_cost", "loan_rate", "target"),
            *("construction_months", "lease_up_months", "hold_months", "sales_months"),
        )
    ]
)

# The rows of a schedule.
SPEND, INCOME, INTEREST, BALANCE, EQUITY = range(5)

_SETTLED_DOLLARS = 1e-6
_MAX_PASSES = 200


class ProForma(NamedTuple):
    # Rows by month, from closing: see SPEND to EQUITY.
    schedule: Floats
    interest_reserve: float
    equity: float
    loan: float


def deals(**fields: Any) -> Any:
    """A batch from numbers or arrays, by the names in `DEAL`. Those left out are zero."""
    batch = np.zeros(np.broadcast(*fields.values()).size, dtype=DEAL)
    for name, values in fields.items():
        batch[name] = values
    return batch


def pro_forma(deal: Any, land_price: float) -> ProForma:
    schedule = _schedule(deal)
    reserve = _settle(deal, schedule, land_price)
    total = float(schedule[SPEND].sum()) + reserve
    return ProForma(schedule, reserve, total * (1 - deal["loan_to_cost"]), total * deal["loan_to_cost"])


@compiled
def monthly(annual_rate: float) -> float:
    """The monthly rate that compounds to an annual return."""
    return float((1 + annual_rate) ** (1 / 12) - 1)


@compiled
def s_curve(month: int, months: int) -> float:
    """The share of the cost that is spent by the end of a month."""
    return (1 - math.cos(math.pi * month / months)) / 2


@compiled
def _schedule(deal: Any) -> Floats:
    built, lease_up, selling = int(deal["construction_months"]), int(deal["lease_up_months"]), int(deal["sales_months"])
    end = built + lease_up + int(deal["hold_months"]) + selling
    schedule = np.zeros((5, end + 1))
    for month in range(1, built + 1):
        schedule[SPEND, month] = deal["cost"] * (s_curve(month, built) - s_curve(month - 1, built))
    for month in range(built + 1, end + 1):
        occupancy = min((month - built) / max(lease_up, 1), 1.0)
        schedule[INCOME, month] = deal["proceeds"] / selling if selling else deal["noi"] / 12 * occupancy
    if not selling:
        schedule[INCOME, end] += deal["proceeds"]
    return schedule


@compiled
def fund(schedule: Floats, equity: float, annual_rate: float, reserve_months: int, repay_early: bool) -> float:
    """Fill in interest, the loan and the equity's flows, and return the interest that was added to the loan.

    Equity is spent first. Income pays interest; through `reserve_months` any shortfall is added to the loan. With
    `repay_early` the rest of the income repays it; whatever is left is repaid in the last month.
    """
    balance, reserve, last = 0.0, 0.0, schedule.shape[1] - 1
    for month in range(last + 1):
        interest = balance * annual_rate / 12
        paid_in = min(schedule[SPEND, month], equity)
        equity -= paid_in
        cash = schedule[INCOME, month] - interest
        added = max(-cash, 0.0) if month <= reserve_months else 0.0
        balance += schedule[SPEND, month] - paid_in + added
        repaid = balance if month == last else min(max(cash, 0.0), balance) if repay_early else 0.0
        balance, reserve = balance - repaid, reserve + added
        schedule[INTEREST, month], schedule[BALANCE, month] = interest, balance
        schedule[EQUITY, month] = cash + added - repaid - paid_in
    return reserve


@compiled
def _settle(deal: Any, schedule: Floats, land_price: float) -> float:
    """Equity is a share of a cost that includes interest, which depends on the equity: repeat until it is still."""
    schedule[SPEND, 0] = land_price * (1 + deal["closing_share"])
    spend, reserve = schedule[SPEND, 0] + deal["cost"], 0.0
    months = int(deal["construction_months"] + deal["lease_up_months"])
    step = 1.0
    for _ in range(_MAX_PASSES):
        equity = (spend + reserve) * (1 - deal["loan_to_cost"])
        moved = fund(schedule, equity, deal["loan_rate"], months, deal["sales_months"] > 0) - reserve
        if abs(moved) <= max(_SETTLED_DOLLARS, spend * 1e-14):
            break
        # Over a long, dear loan a full step overshoots by more than it mends, so shorten it as the passes go on.
        reserve, step = reserve + moved * step, step * 0.97
    return reserve


@compiled
def _surplus(deal: Any, schedule: Floats, land_price: float) -> float:
    _settle(deal, schedule, land_price)
    return npv(monthly(deal["target"]), schedule[EQUITY])


@compiled
def residual_land_values(batch: Any) -> Floats:
    """The land price at which the equity earns exactly its target.

    Where even free land falls short, the result is negative: the grant at closing that would close the gap.
    """
    values = np.empty(len(batch))
    for index in range(len(batch)):
        deal, schedule = batch[index], _schedule(batch[index])
        low, at_low = 0.0, _surplus(deal, schedule, 0.0)
        if at_low <= 0:
            values[index] = at_low
            continue
        price = high = at_low
        at_high = _surplus(deal, schedule, high)
        while at_high > 0:
            low, at_low, high = high, at_high, high * 2
            at_high = _surplus(deal, schedule, high)
        # The surplus is piecewise linear in the price, so false position (the Illinois variant) ends in a few steps.
        for _ in range(_MAX_PASSES):
            price = (low * at_high - high * at_low) / (at_high - at_low)
            surplus = _surplus(deal, schedule, price)
            if abs(surplus) <= max(10 * _SETTLED_DOLLARS, high * 1e-13):
                break
            low, at_low = (high, at_high) if surplus * at_high < 0 else (low, at_low / 2)
            high, at_high = price, surplus
        values[index] = price
    return values


def land_at_yield(noi: float, required_yield: float, other_costs: float, closing_share: float) -> float:
    """The static cross-check: the price at which stabilised NOI is a required yield on all cost."""
    return (noi / required_yield - other_costs) / (1 + closing_share)
