"""A study's headline scheme as a live model: the Assumptions, Pro forma, Cash flow and Solver sheets."""

import re

from groundline_contracts.evidence import Value
from groundline_contracts.reports import StudyReport
from groundline_contracts.site import UseAnalysis
from groundline_report.outline.blocks import Cell
from groundline_report.render.evidence_table import provenance
from groundline_report.render.workbook.book import Book, Sheet
from groundline_report.render.workbook.formulas import (
    ABS,
    AND,
    IF,
    ISNUMBER,
    MAX,
    MIN,
    SUM,
    SUMPRODUCT,
    Formula,
    lift,
    span,
)
from groundline_report.render.workbook.lines import LINES
from groundline_report.render.workbook.months import Column, Grid, Months
from groundline_report.render.workbook.solver import Solution, Solver

# Room for an analyst to lengthen the timetable.
_SPARE_MONTHS = 36
_NAME = re.compile(r"\[([^]]+)]")
_NO_PRICE = "enter a land price"
_FIRST_LINES = {"cost.hard": "Cost", "revenue.commercial_area": "Revenue"}
_TOTALS = (
    *("cost.total", "revenue.noi", "revenue.value", "funding.permanent_loan"),
    *("land.residual_value", "funding.total", "returns.irr"),
)


class LiveModel:
    def __init__(self, book: Book, report: StudyReport, use: UseAnalysis) -> None:
        self.book, self.values, self.use = book, report.values, use
        self.rental = self.values[f"{use.product}.tenure"].value == "rental"
        # Each figure's cell, by its id.
        self.cells: dict[str, Formula] = {}
        self.inputs = book.sheet("Assumptions", 52, 14, 18, 30, 14, 90)
        self.inputs.headings("Input", "Value", "Unit", "Id", "Confidence", "Source", figures=[1])
        # The headings that go above the next input and the next result.
        self._waiting: dict[Sheet, str] = {}
        self.results = book.sheet("Pro forma", 46, 18, 30, 110)
        self.results.headings("Figure", "Value", "Id", "Method", figures=[1])
        self.inputs.band("The price and the land")
        self.term(f"{use.product}.{'rent' if self.rental else 'sale_price'}")
        self.term("land.price")
        self._estimate()
        flow = report.finance.cash_flow
        self.grid = Grid(book.sheet("Cash flow", 8, *[15] * 16), len(flow.spend if flow else ()) + _SPARE_MONTHS)
        self.grid.sheet.worksheet.freeze_panes(1, 1)
        months = self._months()
        self._fund(months)
        self._fade_spare_months(months)

    def term(self, id: str) -> Formula:
        """A figure's cell. One that the model does not compute becomes an input."""
        if id not in self.cells:
            value, sheet = self.values[id], self._headed(self.inputs)
            source = value.reason or provenance(value)
            unit = "" if value.unit in ("fraction", "ratio") else value.unit
            sheet.append(value.label, "", unit, id, value.confidence, source)
            style = self.book.number_style(value.unit, font_color="#0b4a75", bg_color="#dcebf7")
            sheet.worksheet.write(sheet.row - 1, 1, None if value.value is None else value.number, style)
            self.cells[id] = sheet.reference(sheet.row - 1, 1, value.value)
        return self.cells[id]

    def _section(self, name: str) -> None:
        self._waiting = dict.fromkeys((self.inputs, self.results), name)

    def _headed(self, sheet: Sheet) -> Sheet:
        if name := self._waiting.pop(sheet, None):
            sheet.band(name)
        return sheet

    def _put(self, id: str, formula: Formula, label: str = "", unit: str = "") -> Formula:
        known: Value | None = self.values.get(f"{self.use.prefix}.{id}")
        entry = (formula, known.unit if known else unit)
        about = (id, str(known.formula)) if known else ()
        self._headed(self.results).append(known.label if known else label, entry, *about, bold=id in _TOTALS)
        self.cells[id] = self.results.reference(self.results.row - 1, 1, formula.value)
        return self.cells[id]

    def _estimate(self) -> None:
        """A line's inputs in the evidence say which of its forms this study used."""
        for id, forms in LINES.items():
            if id in _FIRST_LINES:
                self._section(_FIRST_LINES[id])
            if value := self.values.get(f"{self.use.prefix}.{id}"):
                read = set(value.inputs) | self.cells.keys()
                texts = [form.replace("@", self.use.product) for form in forms]
                text = next(t for t in texts if all(n in read or n.startswith("yield.") for n in _NAME.findall(t)))
                self._put(id, Formula(_NAME.sub(lambda name: self.term(name[1]).text, text), value.value))

    def _months(self) -> Months:
        self._section("Timetable and growth")
        term, built = self.term, self.term("schedule.construction_months")
        let = self._put(
            "let", built + term("schedule.lease_up_months") if self.rental else built, "Month when the reserve ends"
        )
        end = self._put(
            "returns.months", let + term("schedule.hold_months" if self.rental else "schedule.sales_months")
        )
        for rate in ("cost", "rent", "expenses") if self.rental else ("cost", "price"):
            term(f"escalation.{rate}")
        permanent = self._permanent_loan(let) if "funding.permanent_loan" in self.values else None
        self._section("Land, sale and funding")
        return Months(self.grid, term, self.rental, let, end, permanent)

    def _fade_spare_months(self, months: Months) -> None:
        self.book.workbook.define_name("LastMonth", f"={months.end.text}")
        faded = {"type": "formula", "criteria": "=$A2>LastMonth", "format": self.book.style(font_color="#c9d1d5")}
        self.grid.sheet.worksheet.conditional_format(1, 0, self.grid.months + 1, self.grid.column - 1, faded)

    def _permanent_loan(self, let: Formula) -> Formula:
        self._section("Permanent loan")
        term, years = self.term, let / 12
        rent, costs = term("revenue.collected"), term("revenue.expenses")
        grown = rent * (1 + term("escalation.rent")) ** years - costs * (1 + term("escalation.expenses")) ** years
        noi, rate, life = (
            self._put("funding.noi_when_let", MAX(grown, 0)),
            term("permanent.rate"),
            term("permanent.years"),
        )
        level = IF(rate > 0, rate / (1 - lift(1) / (1 + rate / 12) ** (life * 12)), lift(1) / life)
        constant = self._put("mortgage_constant", level, "Mortgage constant, a year", "fraction")
        limits = (
            self._put("funding.limit.loan_to_value", term("permanent.max_to_value") * noi / term("rental.exit_cap")),
            self._put("funding.limit.coverage", noi / (term("permanent.min_coverage") * constant)),
            self._put("funding.limit.debt_yield", noi / term("permanent.min_debt_yield")),
        )
        return self._put("funding.permanent_loan", MIN(*limits))

    def _fund(self, months: Months) -> None:
        term, solver = self.term, Solver(self.book.sheet("Solver", 24, *[16] * 60), months)
        fee_share = term("loan.fee") * term("loan.to_cost")
        free = solver.at_price("On free land", lift(0))
        surplus = solver.worth(free.position) - (free.total * fee_share - MAX(0 - free.equity_left, 0))
        best = solver.at_target()
        for_land = best.total * (1 - fee_share) - months.when_let(best.position) - best.equity_left
        residual = self._put(
            "land.residual_value", IF(surplus > 0, for_land / (1 + term("land.closing_share")), surplus)
        )
        self.priced = ISNUMBER(term("land.price"))
        self.land_price = IF(self.priced, term("land.price"), "unknown")
        land = self._put("funding.land", IF(self.priced, term("land.price"), MAX(residual, 0)))
        actual = solver.at_price("At the land price", land)
        self._sources_and_uses(months, actual, land)
        closing = land + self.cells["funding.closing"]
        position = months.position(self.grid, "Loan less unspent equity", actual.equity_left)
        equity = months.equity(self.grid, position, MAX(position[0], 0) - closing - self.cells["funding.loan_fee"])
        unlevered = self.grid.add("Unlevered", lambda t, _: months.income[t] - months.spend[t] if t else 0 - closing)
        self._returns(months, equity, unlevered)
        settled = ABS(actual.gap) + ABS(free.gap) + IF(surplus > 0, ABS(best.gap), 0) < 1
        self.check = IF(AND(months.end <= self.grid.months, settled), "OK", "Timetable too long, or not settled")

    def _sources_and_uses(self, months: Months, actual: Solution, land: Formula) -> None:
        term, building = self.term, SUM(span(months.spend))
        uses = land + self._put("funding.closing", land * term("land.closing_share")) + term("cost.total")
        uses += self._put("funding.escalation", building - term("cost.total"))
        uses += self._put("funding.loan_fee", actual.total * term("loan.to_cost") * term("loan.fee"))
        uses += self._put("funding.interest_reserve", months.when_let(actual.position) + actual.equity_left - building)
        total = self._put("funding.total", uses)
        self._put("funding.equity", total - self._put("funding.loan", total * term("loan.to_cost")))

    def _returns(self, months: Months, equity: Column, unlevered: Column) -> None:
        self._section("Returns")
        term, flows = self.term, span(equity)
        self._irr("returns.irr", equity)
        self._irr("returns.unlevered_irr", unlevered)
        paid_in = self.grid.add("Paid in", lambda t, _: MAX(0 - equity[t], 0))
        figures = {
            "returns.npv": SUMPRODUCT(flows, span(months.discount)),
            "returns.equity_multiple": 1 + SUM(flows) / SUM(span(paid_in)),
            "returns.profit": SUM(flows),
        }
        if self.rental:
            figures["returns.yield_on_cost"] = term("revenue.noi") / term("funding.total")
        for id, formula in figures.items():
            self._put(id, IF(self.priced, formula, _NO_PRICE))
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
            self._headed(self.results).append(reported.label, Cell("unknown"), id, str(reported.reason))
            return
        yearly = Formula(f'IFERROR((1+IRR({span(flows).text},0.01))^12-1,"undefined")', reported.value)
        self._put(id, IF(self.priced, yearly, _NO_PRICE))
