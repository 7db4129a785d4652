"""The Sensitivity sheet. Each cell is solved in its own passes, since only Excel recalculates a data table."""

from collections.abc import Mapping
from dataclasses import dataclass

from groundline_contracts.finance import Sensitivity
from groundline_report.render.workbook.book import Book
from groundline_report.render.workbook.debt import loan_limits, noi_when_let
from groundline_report.render.workbook.formulas import MIN, Formula, resolved
from groundline_report.render.workbook.months import Column, Flows, Term
from groundline_report.render.workbook.solver import Solution, Solver

_TOP = 3
# A cell starts from the study's own solution, so it needs fewer.
_PASSES = 5


@dataclass
class SensitivitySheet:
    book: Book
    table: Sensitivity
    formulas: Mapping[str, str]

    def __post_init__(self) -> None:
        self.sheet = self.book.sheet("Sensitivity", 34, *[16] * len(self.table.cost_changes))
        self.sheet.title("Residual land value")
        self.sheet.paragraph("Market rents or prices change down the side, and the cost across the top.")

    def fill(self, solver: Solver, base: Solution, kept_value: Formula | None) -> None:
        spends = [
            self._scaled(solver, self._step(_TOP, column, change))
            for column, change in enumerate(self.table.cost_changes, 1)
        ]
        self.sheet.row = _TOP + len(self.table.revenue_changes) + 2
        self.sheet.band("What each change in revenue makes of the lines below it")
        first_line = self.sheet.row
        for row, change in enumerate(self.table.revenue_changes, 1):
            term = self._restated(solver.term, self._step(_TOP + row, 0, change), row, first_line)
            income = solver.months.income(solver.grid, f"Income and sale, row {row}", term)
            limit = MIN(*loan_limits(term, noi_when_let(term)).values()) if solver.months.unpaid else None
            for column, (spend, factor) in enumerate(spends, 1):
                name, flows = f"Row {row}, column {column}", Flows(spend, income, limit)
                residual = solver.residual(solver.at_target(name, flows, base.equity_left * factor, _PASSES))
                self.sheet.put(_TOP + row, column, residual + kept_value if kept_value else residual)

    def _step(self, row: int, column: int, change: float) -> Formula:
        """The steps are inputs too."""
        style = self.book.number_style("fraction", bold=True, font_color="#0b4a75", bg_color="#dcebf7")
        self.sheet.worksheet.write_number(row, column, change, style)
        return 1 + self.sheet.reference(row, column, change)

    def _scaled(self, solver: Solver, factor: Formula) -> tuple[Column, Formula]:
        spend = solver.months.flows.spend
        return solver.grid.add("Design and construction, changed", lambda t, _: spend[t] * factor), factor

    def _restated(self, base: Term, factor: Formula, column: int, row: int) -> Term:
        """Market revenue, and every line that follows from it, down one column."""
        changed, values = dict[str, Formula](), self.table.revenue_lines[column - 1]

        def term(id: str) -> Formula:
            return changed.get(id) or base(id)

        for id, text in self.formulas.items():
            if id == "revenue.market" or any(f"[{name}]" in text for name in changed):
                formula = resolved(text, term, values.get(id, base(id).value)) if changed else base(id) * factor
                self.sheet.worksheet.write_string(row + len(changed), 0, id)
                changed[id] = self.sheet.put(row + len(changed), column, formula)
        return term
