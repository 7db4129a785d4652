"""The pro forma's two circles, unrolled into passes so that the workbook needs no iteration, macro or Goal Seek.

Each pass guesses the equity that is left after closing, runs the months, and measures how far the loan comes out from
its share of the cost. The next guess is the secant's.
"""

from collections.abc import Callable
from typing import NamedTuple

from groundline_report.render.workbook.book import Sheet
from groundline_report.render.workbook.formulas import ABS, IF, MAX, Formula, lift
from groundline_report.render.workbook.months import Column, Flows, Grid, Months, PresentValue

_PASSES = 9
_SETTLED_DOLLARS = 0.0001
# Rows above the months.
_PASS, _GUESS, _FOR_LAND, _TOTAL, _GAP, _TOP = range(6)
_ROWS = ("Pass", "Equity left after closing", "For the land", "All-in cost", "Loan less its share")


class Solution(NamedTuple):
    equity_left: Formula
    # With its closing and carrying costs, and the loan's fee on them. Below zero, it is the grant that is needed.
    for_land: Formula
    total: Formula
    gap: Formula
    position: Column


class Solver:
    def __init__(self, sheet: Sheet, months: Months) -> None:
        self.months, self.term = months, months.term
        self.after_fee = 1 - self.term("loan.fee") * self.term("loan.to_cost")
        self.grid = Grid(sheet, len(months.month) - 1, _TOP)
        for row, label in enumerate(_ROWS):
            sheet.label(row, 0, label, right=False)
        self.grid.add("Month", lambda t, _: months.month[t], "")
        self.present_value = PresentValue(self.grid, months)
        sheet.worksheet.freeze_panes(_TOP + 1, 1)

    def at_price(self, name: str, price: Formula) -> Solution:
        for_land = price * (1 + self.term("land.extras_share")) / self.after_fee
        return self._solve(name, self.months.flows, lambda *_: for_land, None, _PASSES)

    def at_target(self, name: str, flows: Flows, guess: Formula | None = None, passes: int = _PASSES) -> Solution:
        """At closing the equity pays in what its later flows are worth at the target return."""

        def for_land(left: Formula, position: Column) -> Formula:
            funds = self.present_value.of(flows, position) + MAX(left, 0) + self.months.when_let(position)
            return funds - self._without_land(left, position)

        return self._solve(name, flows, for_land, guess, passes)

    def residual(self, found: Solution) -> Formula:
        price = found.for_land * self.after_fee / (1 + self.term("land.extras_share"))
        return IF(found.for_land > 0, price, found.for_land)

    def _without_land(self, left: Formula, position: Column) -> Formula:
        return (self.months.when_let(position) + left) / self.after_fee

    def _solve(
        self,
        name: str,
        flows: Flows,
        for_land_of: Callable[[Formula, Column], Formula],
        guess: Formula | None,
        count: int,
    ) -> Solution:
        sheet, passes = self.grid.sheet, list[Solution]()
        first = guess or self.term("cost.total") * (1 - self.term("loan.to_cost"))
        for number in range(1, count + 1):
            column = self.grid.column
            sheet.label(_PASS, column, f"{name}, {number}")
            left = sheet.put(_GUESS, column, _next_guess(passes) if passes else first)
            position = self.months.position(self.grid, flows, left)
            for_land = sheet.put(_FOR_LAND, column, for_land_of(left, position))
            total = sheet.put(_TOTAL, column, self._without_land(left, position) + MAX(for_land, lift(0)))
            gap = sheet.put(_GAP, column, self.months.when_let(position) - total * self.term("loan.to_cost"))
            passes.append(Solution(left, for_land, total, gap, position))
        return passes[-1]


def _next_guess(passes: list[Solution]) -> Formula:
    last = passes[-1]
    step = last.gap
    if len(passes) > 1:
        step = step * (last.equity_left - passes[-2].equity_left) / (passes[-2].gap - last.gap)
    return last.equity_left + IF(ABS(last.gap) < _SETTLED_DOLLARS, 0, step)
