"""A study's headline scheme as a live model: its estimate, months, funding, returns and verdict."""

import re

from groundline_contracts.reports import StudyReport
from groundline_contracts.site import UseAnalysis
from groundline_report.render.workbook.book import Book
from groundline_report.render.workbook.cells import Cells
from groundline_report.render.workbook.debt import put_debt_service, put_loan_limits
from groundline_report.render.workbook.formulas import (
    ABS,
    AND,
    IF,
    ISNUMBER,
    MAX,
    SUM,
    SUMPRODUCT,
    Formula,
    lift,
    resolved,
    span,
)
from groundline_report.render.workbook.months import Column, Grid, Months
from groundline_report.render.workbook.released_lines import RELEASED_TERMS, released_formulas
from groundline_report.render.workbook.sensitivity import SensitivitySheet
from groundline_report.render.workbook.solver import Solution, Solver
from groundline_report.render.workbook.years import write_years

# Room for an analyst to lengthen the timetable.
_SPARE_MONTHS = 36
_NO_PRICE = "enter a land price"
_SECTIONS = {"cost": "Cost", "revenue": "Revenue", "expense": "Operating costs", "schedule": "Timetable and land"}
# The study works these out from the type of building. Here they are inputs, to be typed over.
_PERIODS = re.compile(r"schedule\.\w+_months")


class LiveModel:
    def __init__(self, book: Book, report: StudyReport, use: UseAnalysis) -> None:
        self.book, self.values, finance = book, report.values, report.finance
        self.rental = "revenue.noi" in self.values
        self.cells = cells = Cells(book, self.values, use)
        self.term, self._put = cells.term, cells.put
        formulas = dict(finance.formulas) or released_formulas(self.values, use)
        years = book.sheet("Years", 8, *[16] * 8) if finance.years else None
        self.sensitivity = SensitivitySheet(book, finance.sensitivity, formulas) if finance.sensitivity else None
        cells.section("The price")
        self.priced = ISNUMBER(self.term("land.price"))
        self.land_price = IF(self.priced, self.term("land.price"), "unknown")
        if not finance.formulas:
            cells.by_id |= {id: lift(value) for id, value in RELEASED_TERMS.items()}
            cells.by_id["land.extras_share"] = self.term("land.closing_share")
        self._estimate(formulas)
        months_run = len(finance.cash_flow.spend) if finance.cash_flow else 0
        self.grid = Grid(book.sheet("Cash flow", 8, *[15] * 16), months_run + _SPARE_MONTHS)
        self.grid.sheet.worksheet.freeze_panes(1, 1)
        months = self._months()
        self._fund(months)
        self._fade_spare_months(months)
        if years:
            write_years(years, len(finance.years), self.term, "funding.permanent_loan" in self.values)

    def _estimate(self, formulas: dict[str, str]) -> None:
        sections = dict(_SECTIONS)
        for id, text in formulas.items():
            if name := sections.pop(id.partition(".")[0], None):
                self.cells.section(name)
            value = self.values[id].value
            if _PERIODS.fullmatch(id):
                self.term(id)
            elif value is not None:
                self._put(id, resolved(text, self.term, value))

    def _months(self) -> Months:
        self.cells.section("Timetable and growth")
        term = self.term
        built = term("schedule.design_months") + term("schedule.construction_months")
        built = self._put("built", built, "Month when it is finished")
        let = built + term("schedule.lease_up_months") if self.rental else built
        let = self._put("let", let, "Month when the reserve ends")
        self._put("returns.months", let + term("schedule.hold_months" if self.rental else "schedule.sales_months"))
        for rate in ("cost", "rent", "expenses") if self.rental else ("cost", "price"):
            term(f"escalation.{rate}")
        limit = put_loan_limits(self.cells) if "funding.permanent_loan" in self.values else None
        self.cells.section("Land, sale and funding")
        return Months(self.grid, term, self.rental, limit, cash_out="funding.limit.loan_to_cost" not in self.values)

    def _fade_spare_months(self, months: Months) -> None:
        self.book.workbook.define_name("LastMonth", f"={months.end.text}")
        faded = {"type": "formula", "criteria": "=$A2>LastMonth", "format": self.book.style(font_color="#c9d1d5")}
        self.grid.sheet.worksheet.conditional_format(1, 0, self.grid.months + 1, self.grid.column - 1, faded)

    def _fund(self, months: Months) -> None:
        term, solver = self.term, Solver(self.book.sheet("Solver", 24, *[16] * 160), months)
        best = solver.at_target("At the target", months.flows)
        land = self._land(solver.residual(best))
        actual = solver.at_price("At the land price", land)
        self._sources_and_uses(months, actual, land)
        closing = land * (1 + term("land.extras_share"))
        position = months.position(self.grid, months.flows, actual.equity_left)
        equity = months.equity(self.grid, position, MAX(position[0], 0) - closing - term("funding.loan_fee"))
        spend, income, loan_limit = months.flows
        unlevered = self.grid.add("Unlevered", lambda t, _: income[t] - spend[t] if t else 0 - closing)
        if loan_limit:
            put_debt_service(self.cells, loan_limit)
        self._returns(months, equity, unlevered)
        self._partners(equity)
        if self.sensitivity:
            self.sensitivity.fill(solver, best, self.cells.by_id.get("land.kept_value"))
        settled = ABS(actual.gap) + ABS(best.gap) < 1
        self.check = IF(AND(months.end <= self.grid.months, settled), "OK", "Timetable too long, or not settled")

    def _land(self, at_target: Formula) -> Formula:
        """Puts the residual land value and the verdict, and returns what the pro forma pays for the land."""
        price, kept = self.term("land.price"), self.cells.by_id.get("land.kept_value")
        if "land.added_value" not in self.values:
            residual = at_target = self._put("land.residual_value", at_target)
        elif kept:
            at_target = self._put("land.added_value", at_target)
            residual = self._put("land.residual_value", kept + at_target)
        else:
            # The building that stays has no known value, so no price can be tested.
            self.priced = Formula("FALSE", False)
            return self._put("funding.land", MAX(self._put("land.added_value", at_target), 0))
        known = Formula(price.text, price.value or 0)
        surplus = self._put(
            "deal.surplus", IF(self.priced, residual - known, "unknown"), "Surplus over the price", "USD"
        )
        pencils = IF(Formula(surplus.text, (residual - known).value) > -0.005, "pencils", "does_not_pencil")
        self._put("deal.verdict", IF(self.priced, pencils, "unknown"), "Verdict")
        return self._put("funding.land", IF(self.priced, MAX(known - kept, 0) if kept else known, MAX(at_target, 0)))

    def _sources_and_uses(self, months: Months, actual: Solution, land: Formula) -> None:
        term, building = self.term, SUM(span(months.flows.spend))
        uses = land + self._put("funding.closing", land * term("land.closing_share")) + term("cost.total")
        if "funding.carry" in self.values:
            uses += self._put("funding.carry", land * (term("land.extras_share") - term("land.closing_share")))
        uses += self._put("funding.escalation", building - term("cost.total"))
        uses += self._put("funding.loan_fee", actual.total * term("loan.to_cost") * term("loan.fee"))
        uses += self._put("funding.interest_reserve", months.when_let(actual.position) + actual.equity_left - building)
        total = self._put("funding.total", uses)
        self._put("funding.equity", total - self._put("funding.loan", total * term("loan.to_cost")))
        if "funding.per_unit" in self.values:
            self._put("funding.per_unit", term("cost.per_unit") * total / term("cost.total"))

    def _returns(self, months: Months, equity: Column, unlevered: Column) -> None:
        self.cells.section("Returns")
        term, flows = self.term, span(equity)
        if self.rental:
            on_cost = self._put("returns.yield_on_cost", term("revenue.noi") / term("funding.total"))
            self._put("returns.spread", on_cost - term("rental.exit_cap"), "Spread over the cap rate", "fraction")
        else:
            margin = term("revenue.value") * (1 - term("sale.selling_share")) / term("funding.total") - 1
            self._put("returns.margin", margin, "Margin on cost", "fraction")
        self._irr("returns.irr", equity)
        self._irr("returns.unlevered_irr", unlevered)
        paid_in = self.grid.add("Paid in", lambda t, _: MAX(0 - equity[t], 0))
        figures = {
            "returns.npv": SUMPRODUCT(flows, span(months.discount)),
            "returns.equity_multiple": 1 + SUM(flows) / SUM(span(paid_in)),
            "returns.profit": SUM(flows),
        }
        for id, formula in figures.items():
            self._put(id, IF(self.priced, formula, _NO_PRICE))

    def _partners(self, equity: Column) -> None:
        term = self.term
        growth = (1 + term("partners.preferred_return")) ** (lift(1) / 12)
        owed = self.grid.add(
            "Capital and preferred return owed", lambda t, above: MAX((above[-1] * growth if t else 0) - equity[t], 0)
        )
        promote = self.grid.add(
            "Promote", lambda t, _: MAX(equity[t] - (owed[t - 1] * growth if t else 0), 0) * term("partners.promote")
        )
        investor = self.grid.add("Investor", lambda t, _: (equity[t] - promote[t]) * term("partners.investor_share"))
        self._irr("returns.investor_irr", investor)
        self._irr("returns.sponsor_irr", self.grid.add("Sponsor", lambda t, _: equity[t] - investor[t]))
        self._put("returns.promote", IF(self.priced, SUM(span(promote)), _NO_PRICE))

    def _irr(self, id: str, flows: Column) -> None:
        """A spreadsheet's IRR would pick one of several roots unseen, so where the study found several it is left out."""
        reported = self.values[id]
        if reported.value is None and self.priced.value:
            self.cells.put_unknown(id)
            return
        yearly = Formula(f'IFERROR((1+IRR({span(flows).text},0.01))^12-1,"undefined")', reported.value)
        self._put(id, IF(self.priced, yearly, _NO_PRICE))
