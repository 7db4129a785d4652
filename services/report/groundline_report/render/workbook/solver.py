"""The pro forma's two circles, unrolled into passes so that the workbook needs no iteration, macro or Goal Seek.

Each pass guesses the equity that is left after closing, runs the months, and measures how far the loan comes out from
its share of the cost. The next guess is the secant's.
"""

from collections.abc import Callable
from typing import NamedTuple

from groundline_report.render.workbook.book import Sheet
from groundline_report.render.workbook.formulas import ABS, IF, MAX, SUMPRODUCT, Formula, lift, span
from groundline_report.render.workbook.months import Column, Grid, Months

_PASSES = 9
_SETTLED_DOLLARS = 0.0001
# Rows above the months.
_PASS, _GUESS, _TOTAL, _GAP, _TOP = range(5)


class Solution(NamedTuple):
    equity_left: Formula
    total: Formula
    gap: Formula
    position: Column


class Solver:
    def __init__(self, sheet: Sheet, months: Months) -> None:
        self.months, self.term = months, months.term
        self.grid = Grid(sheet, len(months.month) - 1, _TOP)
        for row, label in enumerate(("Pass", "Equity left after closing", "All-in cost", "Loan less its share")):
            sheet.label(row, 0, label, right=False)
        self.grid.add("Month", lambda t, _: months.month[t], "")
        sheet.worksheet.freeze_panes(_TOP + 1, 1)

    def at_price(self, name: str, price: Formula) -> Solution:
        land = price * (1 + self.term("land.closing_share"))
        fee_share = self.term("loan.fee") * self.term("loan.to_cost")
        return self._solve(
            name, lambda left, position: (land + self.months.when_let(position) + left) / (1 - fee_share)
        )

    def at_target(self) -> Solution:
        """At closing the equity pays in what its later flows are worth at the target return."""

        def total(left: Formula, position: Column) -> Formula:
            return self.worth(position) + MAX(left, 0) + self.months.when_let(position)

        return self._solve("At the target", total)

    def worth(self, position: Column) -> Formula:
        """The present value of the equity's flows after closing."""
        return SUMPRODUCT(span(self.months.equity(self.grid, position, lift(0))), span(self.months.discount))

    def _solve(self, name: str, total_of: Callable[[Formula, Column], Formula]) -> Solution:
        sheet, passes = self.grid.sheet, list[Solution]()
        for number in range(1, _PASSES + 1):
            column = self.grid.column
            sheet.label(_PASS, column, f"{name}, {number}")
            left = sheet.put(_GUESS, column, self._guess(passes))
            position = self.months.position(self.grid, "Loan less unspent equity", left)
            total = sheet.put(_TOTAL, column, total_of(left, position))
            gap = sheet.put(_GAP, column, self.months.when_let(position) - total * self.term("loan.to_cost"))
            passes.append(Solution(left, total, gap, position))
        return passes[-1]

    def _guess(self, passes: list[Solution]) -> Formula:
        if not passes:
            return self.term("cost.total") * (1 - self.term("loan.to_cost"))
        last = passes[-1]
        step = last.gap
        if len(passes) > 1:
            step = step * (last.equity_left - passes[-2].equity_left) / (passes[-2].gap - last.gap)
        return last.equity_left + IF(ABS(last.gap) < _SETTLED_DOLLARS, 0, step)
