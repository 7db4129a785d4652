"""The pro forma's months as columns of formulas: what is spent and earned, and how a given equity funds it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from groundline_report.render.workbook.book import FLOW, Sheet
from groundline_report.render.workbook.formulas import (
    AND,
    COS,
    IF,
    INDEX,
    MAX,
    MIN,
    PI,
    SUM,
    SUMPRODUCT,
    Formula,
    lift,
    positive_sumproduct,
    span,
)

Column = list[Formula]
Term = Callable[[str], Formula]


@dataclass
class Grid:
    """Columns of months, added from left to right below `top` rows of other figures."""

    sheet: Sheet
    months: int
    top: int = 0
    column: int = 0

    def add(self, heading: str, cell: Callable[[int, Column], Formula], unit: str = FLOW) -> Column:
        """`cell` is given the month and the cells above."""
        self.sheet.label(self.top, self.column, heading)
        self.sheet.worksheet.set_row(self.top, 46)
        cells: Column = []
        for month in range(self.months + 1):
            cells.append(self.sheet.put(self.top + 1 + month, self.column, cell(month, cells), unit))
        self.column += 1
        return cells


class Flows(NamedTuple):
    """The building's own cash, at one level of revenue and of cost."""

    spend: Column
    income: Column
    # The least of the permanent loan's limits. None where there is no such loan.
    loan_limit: Formula | None


class Months:
    """The columns that do not depend on the land price."""

    def __init__(self, grid: Grid, term: Term, rental: bool, loan_limit: Formula | None, cash_out: bool) -> None:
        self.term, self.rental, self.cash_out = term, rental, cash_out
        self.built = term("built")
        self.let = term("let")
        self.end = term("returns.months")
        self.month = month = grid.add("Month", lambda t, above: above[-1] + 1 if t else lift(0), "")
        spent = grid.add("Share of the cost spent", lambda t, _: self._spent(month[t]), "fraction")

        def drawn(t: int, _: Column) -> Formula:
            return _grown(term, "cost.total", "escalation.cost", month[t]) * (spent[t] - spent[t - 1]) if t else lift(0)

        self.flows = Flows(
            grid.add("Design and construction", drawn), self.income(grid, "Income and sale", term), loan_limit
        )
        self.unpaid = grid.add("Share of the permanent loan owed", self._unpaid, "fraction") if loan_limit else None
        self.discount = grid.add(
            "Discount factor", lambda t, _: lift(1) / (1 + term("returns.target")) ** (month[t] / 12), "ratio"
        )

    def income(self, grid: Grid, heading: str, term: Term) -> Column:
        def cell(t: int, _: Column) -> Formula:
            month = self.month[t]
            open_now = AND(month > self.built, month <= self.end)
            if not self.rental:
                proceeds = _grown(term, "revenue.value", "escalation.price", month) * (1 - term("sale.selling_share"))
                return IF(open_now, proceeds / term("schedule.sales_months"), 0)
            rent = _grown(term, "revenue.collected", "escalation.rent", month)
            costs = _grown(term, "revenue.expenses", "escalation.expenses", month)
            occupancy = MIN((month - self.built) / term("schedule.lease_up_months"), 1)
            sale = MAX(rent - costs, 0) / term("rental.exit_cap") * (1 - term("rental.selling_share"))
            return IF(open_now, (rent * occupancy - costs) / 12, 0) + IF(month.equals(self.end), sale, 0)

        return grid.add(heading, cell)

    def _spent(self, month: Formula) -> Formula:
        design = self.term("schedule.design_months")
        early = self.term("schedule.early_share")
        building = MIN(MAX(month - design, 0) / self.term("schedule.construction_months"), 1)
        return early * MIN(month / MAX(design, 1), 1) + (1 - early) * (1 - COS(PI() * building)) / 2

    def _unpaid(self, t: int, above: Column) -> Formula:
        if t == 0:
            return lift(0)
        owed = above[-1] * (1 + self.term("permanent.rate") / 12) - self.term("mortgage_constant") / 12
        amortising = self.month[t] > self.let + self.term("permanent.interest_only_months")
        return IF(amortising, MAX(owed, 0), IF(self.month[t] >= self.let, 1, 0))

    def position(self, grid: Grid, flows: Flows, equity_left: Formula) -> Column:
        """The construction loan, which is negative while some of the equity left after closing is still unspent."""

        def cell(t: int, above: Column) -> Formula:
            if t == 0:
                return 0 - equity_left
            cash = flows.income[t] - MAX(above[-1], 0) * self.term("loan.rate") / 12
            later = above[-1] if self.rental else MAX(above[-1] - MAX(cash, 0), 0)
            return IF(self.month[t] <= self.let, above[-1] + flows.spend[t] + MAX(0 - cash, 0), later)

        return grid.add("Loan less unspent equity", cell)

    def when_let(self, column: Column) -> Formula:
        return INDEX(span(column), self.let + 1)

    def permanent_loan(self, limit: Formula, position: Column) -> Formula:
        return limit if self.cash_out else MIN(limit, MAX(self.when_let(position), 0))

    def equity(self, grid: Grid, position: Column, at_closing: Formula) -> Column:
        """Adds the columns of debt, interest and the equity's flow, and returns the last."""
        spend, income, limit = self.flows

        def owed(t: int, _: Column) -> Formula:
            debt = MAX(position[t], 0)
            if self.unpaid and limit:
                debt = IF(self.month[t] >= self.let, self.permanent_loan(limit, position) * self.unpaid[t], debt)
            return IF(self.month[t] < self.end, debt, 0)

        def rate(t: int) -> Formula:
            loan = self.term("loan.rate")
            return IF(self.month[t] > self.let, self.term("permanent.rate"), loan) if limit else loan

        debt = grid.add("Loan balance", owed)
        interest = grid.add("Interest", lambda t, _: debt[t - 1] * rate(t) / 12 if t else lift(0))
        return grid.add(
            "Equity", lambda t, _: income[t] - spend[t] - interest[t] + debt[t] - debt[t - 1] if t else at_closing
        )


class PresentValue:
    """What the equity's flows after closing are worth at the target return, with no column for the flows themselves.

    A dollar that is owed through a month is received at its start, and repaid with interest at its end.
    """

    def __init__(self, grid: Grid, months: Months) -> None:
        self.months, term, month = months, months.term, months.month
        step = (1 + term("returns.target")) ** (lift(1) / 12)

        def gain(t: int, rate: str) -> Formula:
            repaid = months.discount[t] * (1 + term(rate) / 12) / step
            return months.discount[t] - repaid if t else 0 - repaid

        until = months.let if months.unpaid else months.end
        self.on_loan = grid.add(
            "Worth of a dollar of construction loan",
            lambda t, _: IF(month[t] < until, gain(t, "loan.rate"), 0),
            "fraction",
        )
        if unpaid := months.unpaid:
            self.on_permanent = grid.add(
                "Worth of a dollar of permanent loan",
                lambda t, _: IF(month[t] < months.end, unpaid[t] * gain(t, "permanent.rate"), 0),
                "fraction",
            )

    def of(self, flows: Flows, position: Column) -> Formula:
        discount = span(self.months.discount)
        worth = SUMPRODUCT(span(flows.income), discount) - SUMPRODUCT(span(flows.spend), discount)
        worth += positive_sumproduct(span(position), span(self.on_loan))
        if flows.loan_limit:
            worth += self.months.permanent_loan(flows.loan_limit, position) * SUM(span(self.on_permanent))
        return worth


def _grown(term: Term, amount: str, rate: str, month: Formula) -> Formula:
    return term(amount) * (1 + term(rate)) ** (month / 12)
