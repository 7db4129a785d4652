"""The pro forma's months as columns of formulas: what is spent and earned, and how a given equity funds it."""

from collections.abc import Callable
from dataclasses import dataclass

from groundline_report.render.workbook.book import FLOW, Sheet
from groundline_report.render.workbook.formulas import AND, COS, IF, INDEX, MAX, MIN, PI, Formula, lift, span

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


class Months:
    """The columns that do not depend on the land price."""

    def __init__(
        self, grid: Grid, term: Term, rental: bool, let: Formula, end: Formula, permanent: Formula | None
    ) -> None:
        self.term, self.rental, self.let, self.end = term, rental, let, end
        self.built = term("schedule.construction_months")
        self.month = grid.add("Month", lambda t, above: above[-1] + 1 if t else lift(0), "")
        spent = grid.add(
            "Share built", lambda t, _: (1 - COS(PI() * MIN(self.month[t] / self.built, 1))) / 2, "fraction"
        )
        self.spend = grid.add(
            "Construction",
            lambda t, _: (
                self._grown("cost.total", "escalation.cost", self.month[t]) * (spent[t] - spent[t - 1])
                if t
                else lift(0)
            ),
        )
        self.income = grid.add("Income and sale", lambda t, _: self._income(self.month[t]))
        self.permanent = (
            None
            if permanent is None
            else grid.add("Permanent loan", lambda t, above: self._permanent(permanent, t, above))
        )
        self.discount = grid.add(
            "Discount factor", lambda t, _: lift(1) / (1 + term("returns.target")) ** (self.month[t] / 12), "ratio"
        )

    def _grown(self, amount: str, rate: str, month: Formula) -> Formula:
        return self.term(amount) * (1 + self.term(rate)) ** (month / 12)

    def _income(self, month: Formula) -> Formula:
        term, open_now = self.term, AND(month > self.built, month <= self.end)
        if not self.rental:
            proceeds = self._grown("revenue.value", "escalation.price", month) * (1 - term("sale.selling_share"))
            return IF(open_now, proceeds / term("schedule.sales_months"), 0)
        rent = self._grown("revenue.collected", "escalation.rent", month)
        costs = self._grown("revenue.expenses", "escalation.expenses", month)
        occupancy = MIN((month - self.built) / term("schedule.lease_up_months"), 1)
        sale = MAX(rent - costs, 0) / term("rental.exit_cap") * (1 - term("rental.selling_share"))
        return IF(open_now, (rent * occupancy - costs) / 12, 0) + IF(month.equals(self.end), sale, 0)

    def _permanent(self, loan: Formula, t: int, above: Column) -> Formula:
        if t == 0:
            return lift(0)
        owed = above[-1] * (1 + self.term("permanent.rate") / 12) - loan * self.term("mortgage_constant") / 12
        return IF(self.month[t].equals(self.let), loan, MAX(owed, 0))

    def position(self, grid: Grid, heading: str, equity_left: Formula) -> Column:
        """The construction loan, which is negative while some of the equity left after closing is still unspent."""

        def cell(t: int, above: Column) -> Formula:
            if t == 0:
                return 0 - equity_left
            cash = self.income[t] - MAX(above[-1], 0) * self.term("loan.rate") / 12
            later = above[-1] if self.rental else MAX(above[-1] - MAX(cash, 0), 0)
            return IF(self.month[t] <= self.let, above[-1] + self.spend[t] + MAX(0 - cash, 0), later)

        return grid.add(heading, cell)

    def when_let(self, column: Column) -> Formula:
        return INDEX(span(column), self.let + 1)

    def equity(self, grid: Grid, position: Column, at_closing: Formula) -> Column:
        """Adds the columns of debt, interest and the equity's flow, and returns the last."""

        def owed(t: int, _: Column) -> Formula:
            debt = MAX(position[t], 0)
            if self.permanent:
                debt = IF(self.month[t] >= self.let, self.permanent[t], debt)
            return IF(self.month[t] < self.end, debt, 0)

        def rate(t: int) -> Formula:
            loan = self.term("loan.rate")
            return IF(self.month[t] > self.let, self.term("permanent.rate"), loan) if self.permanent else loan

        debt = grid.add("Loan balance", owed)
        interest = grid.add("Interest", lambda t, _: debt[t - 1] * rate(t) / 12 if t else lift(0))
        return grid.add(
            "Equity",
            lambda t, _: self.income[t] - self.spend[t] - interest[t] + debt[t] - debt[t - 1] if t else at_closing,
        )
