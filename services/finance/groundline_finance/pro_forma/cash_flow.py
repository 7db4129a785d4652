"""The monthly pro forma: draws, equity first, the interest reserve, the refinancing, and the residual land value.

Land, the cost of carrying it and the loan's fee are paid at month 0. Design and approvals come next, then construction.
Other flows land at month end, and interest is on the opening balance.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from groundline_finance.irr.roots import Floats, npv
from groundline_finance.pro_forma.loans import loan_limits, payment
from groundline_parcels.compiled import compiled

# One record a deal, in today's dollars and yearly rates. A building for sale has `sales_months`; a rental has none.
DEAL = np.dtype(
    [
        (name, np.float64)
        for name in (
            *("cost", "cost_growth", "construction_months", "closing_share", "selling_share", "target"),
            *("loan_to_cost", "loan_rate", "loan_fee"),
            *("sale_value", "price_growth", "sales_months"),
            *("rent", "rent_growth", "expenses", "expense_growth", "exit_cap", "lease_up_months", "hold_months"),
            *("refinance", "perm_rate", "perm_years", "perm_to_value", "perm_coverage", "perm_debt_yield"),
            *("design_months", "early_share", "perm_interest_only", "perm_cash_out"),
        )
    ]
)

# The rows of a schedule.
SPEND, INCOME, INTEREST, BALANCE, EQUITY = range(5)

_SETTLED_DOLLARS = 1e-6
_MAX_PASSES = 100


class ProForma(NamedTuple):
    # Rows by month, from closing: see SPEND to EQUITY.
    schedule: Floats
    interest_reserve: float
    loan_fee: float

    @property
    def unlevered(self) -> Floats:
        flows: Floats = self.schedule[INCOME] - self.schedule[SPEND]
        flows[0] += self.loan_fee
        return flows


def deals(**fields: Any) -> Any:
    """A batch from numbers or arrays, by the names in `DEAL`. Those left out are zero, but cashing out is allowed."""
    batch = np.zeros(max(map(np.size, fields.values()), key=lambda size: (size != 1, size)), dtype=DEAL)
    for name, values in ({"perm_cash_out": True} | fields).items():
        batch[name] = values
    return batch


def pro_forma(deal: Any, land_price: float) -> ProForma:
    schedule = _schedule(deal)
    reserve = _fund(deal, schedule, float(land_price))
    return ProForma(schedule, reserve, float(schedule[SPEND, 0] - land_price * (1 + deal["closing_share"])))


@compiled
def monthly(annual_rate: float) -> float:
    """The monthly rate that compounds to a yearly one."""
    return math.expm1(math.log1p(annual_rate) / 12)


@compiled
def s_curve(month: int, months: int) -> float:
    """The share of the cost that is spent by the end of a month."""
    return (1 - math.cos(math.pi * month / months)) / 2


@compiled
def noi_at(deal: Any, month: int) -> float:
    """A year's net operating income, fully let, at that month's rents and costs. Never below zero."""
    years = month / 12
    rent, expenses = (
        deal["rent"] * (1 + deal["rent_growth"]) ** years,
        deal["expenses"] * (1 + deal["expense_growth"]) ** years,
    )
    noi: float = max(rent - expenses, 0.0)
    return noi


@compiled
def stabilised_month(deal: Any) -> int:
    return int(deal["design_months"] + deal["construction_months"] + deal["lease_up_months"])


@compiled
def permanent_limits(deal: Any) -> tuple[float, float, float]:
    noi = noi_at(deal, stabilised_month(deal))
    terms = (
        deal["perm_rate"],
        deal["perm_years"],
        deal["perm_to_value"],
        deal["perm_coverage"],
        deal["perm_debt_yield"],
    )
    return loan_limits(noi, noi / deal["exit_cap"], *terms)


@compiled
def _schedule(deal: Any) -> Floats:
    approved, building, early = int(deal["design_months"]), int(deal["construction_months"]), deal["early_share"]
    built, selling, kept = approved + building, int(deal["sales_months"]), 1 - deal["selling_share"]
    end = stabilised_month(deal) + int(deal["hold_months"]) + selling
    schedule = np.zeros((5, end + 1))
    cost, price, rent, expenses = deal["cost"], deal["sale_value"], deal["rent"], deal["expenses"]
    cost_step, price_step = 1 + monthly(deal["cost_growth"]), 1 + monthly(deal["price_growth"])
    rent_step, expense_step = 1 + monthly(deal["rent_growth"]), 1 + monthly(deal["expense_growth"])
    spent = 0.0
    for month in range(1, end + 1):
        cost, price, rent, expenses = cost * cost_step, price * price_step, rent * rent_step, expenses * expense_step
        if month <= built:
            designed = min(month / max(approved, 1), 1.0)
            share = early * designed + (1 - early) * s_curve(max(month - approved, 0), building)
            schedule[SPEND, month], spent = cost * (share - spent), share
        elif selling:
            schedule[INCOME, month] = price * kept / selling
        else:
            # Rent builds up evenly through lease-up, while the operating costs run in full from completion.
            occupancy = min((month - built) / max(deal["lease_up_months"], 1.0), 1.0)
            schedule[INCOME, month] = (rent * occupancy - expenses) / 12
    if deal["rent"] > 0:
        schedule[INCOME, end] += noi_at(deal, end) / deal["exit_cap"] * kept
    return schedule


@compiled
def draw(schedule: Floats, equity: float, annual_rate: float, months: int) -> float:
    """Spend the equity first and then the loan, through `months`, and return the reserve that was needed.

    The reserve pays whatever interest and operating loss the month's income does not.
    """
    balance, reserve = 0.0, 0.0
    for month in range(months + 1):
        interest = balance * annual_rate / 12
        cash = schedule[INCOME, month] - interest
        shortfall = max(-cash, 0.0)
        paid_in = min(schedule[SPEND, month] + shortfall, equity)
        equity, reserve = equity - paid_in, reserve + shortfall
        balance += schedule[SPEND, month] + shortfall - paid_in
        schedule[INTEREST, month], schedule[BALANCE, month] = interest, balance
        schedule[EQUITY, month] = cash + shortfall - paid_in
    return reserve


@compiled
def _settle(deal: Any, schedule: Floats, land_price: float) -> float:
    """The loan is a share of a cost that includes its own interest and fee, so the reserve is solved by secants."""
    land, building, months = land_price * (1 + deal["closing_share"]), 0.0, stabilised_month(deal)
    for month in range(1, months + 1):
        building += schedule[SPEND, month]
    fee_share = deal["loan_fee"] * deal["loan_to_cost"]
    reserve, last_reserve, last_gap = 0.0, 0.0, 0.0
    for attempt in range(_MAX_PASSES):
        total = (land + building + reserve) / (1 - fee_share)
        schedule[SPEND, 0] = land + total * fee_share
        gap = draw(schedule, total * (1 - deal["loan_to_cost"]), deal["loan_rate"], months) - reserve
        if abs(gap) <= max(_SETTLED_DOLLARS, total * 1e-14):
            break
        step = gap if attempt == 0 else gap * (reserve - last_reserve) / (last_gap - gap)
        last_reserve, last_gap, reserve = reserve, gap, reserve + step
    return reserve


@compiled
def _fund(deal: Any, schedule: Floats, land_price: float) -> float:
    """Fill in the loan and the equity's flows, and return the interest reserve.

    Sales repay the loan before the equity. A rental may be refinanced once it is let, and is sold in the last month.
    """
    reserve, start, end = _settle(deal, schedule, land_price), stabilised_month(deal), schedule.shape[1] - 1
    balance, rate, instalment = schedule[BALANCE, start], deal["loan_rate"], 0.0
    if deal["refinance"]:
        permanent, rate = min(permanent_limits(deal)), deal["perm_rate"]
        if not deal["perm_cash_out"]:
            permanent = min(permanent, balance)
        schedule[EQUITY, start] += permanent - balance
        schedule[BALANCE, start] = balance = permanent
        instalment = payment(rate / 12, deal["perm_years"] * 12, permanent)
    for month in range(start + 1, end + 1):
        interest = balance * rate / 12
        cash = schedule[INCOME, month] - interest
        principal = instalment - interest if month - start > deal["perm_interest_only"] else 0.0
        due = cash if deal["sales_months"] else principal
        repaid = balance if month == end else min(max(due, 0.0), balance)
        balance -= repaid
        schedule[INTEREST, month], schedule[BALANCE, month], schedule[EQUITY, month] = interest, balance, cash - repaid
    return reserve


@compiled
def _surplus(deal: Any, schedule: Floats, land_price: float) -> float:
    _fund(deal, schedule, land_price)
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


@compiled
def equity_flows(batch: Any, land_price: float) -> Floats:
    """A row a deal. The deals must share their timetable."""
    flows = np.empty((len(batch), _schedule(batch[0]).shape[1]))
    for index in range(len(batch)):
        schedule = _schedule(batch[index])
        _fund(batch[index], schedule, land_price)
        for month in range(flows.shape[1]):
            flows[index, month] = schedule[EQUITY, month]
    return flows
