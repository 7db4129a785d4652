"""The Assumptions and Pro forma sheets, and the cell that each figure has on one of them."""

from collections.abc import Mapping

from groundline_contracts.evidence import Value
from groundline_contracts.site import UseAnalysis
from groundline_report.outline.blocks import Cell
from groundline_report.render.evidence_table import provenance
from groundline_report.render.workbook.book import Book, Sheet
from groundline_report.render.workbook.formulas import Formula

_TOTALS = (
    *("cost.total", "revenue.noi", "revenue.value", "funding.permanent_loan"),
    *("land.residual_value", "funding.total", "returns.irr", "deal.verdict"),
)


class Cells:
    def __init__(self, book: Book, values: Mapping[str, Value], use: UseAnalysis) -> None:
        self.book, self.values, self.use = book, values, use
        self.by_id: dict[str, Formula] = {}
        self.inputs = book.sheet("Assumptions", 52, 14, 18, 30, 14, 90)
        self.inputs.headings("Input", "Value", "Unit", "Id", "Confidence", "Source", figures=[1])
        self.results = book.sheet("Pro forma", 46, 18, 30, 110)
        self.results.headings("Figure", "Value", "Id", "Method", figures=[1])
        # The headings that go above the next input and the next result.
        self._waiting: dict[Sheet, str] = {}

    def section(self, name: str) -> None:
        self._waiting = dict.fromkeys((self.inputs, self.results), name)

    def term(self, id: str) -> Formula:
        """A figure's cell. One that the model does not compute becomes an input."""
        if id not in self.by_id:
            value, sheet = self._own(id) or self.values[id], self._headed(self.inputs)
            source = value.reason or provenance(value)
            unit = "" if value.unit in ("fraction", "ratio") else value.unit
            sheet.append(value.label, "", unit, self._plain(id), value.confidence, source)
            style = self.book.number_style(value.unit, font_color="#0b4a75", bg_color="#dcebf7")
            sheet.worksheet.write(sheet.row - 1, 1, None if value.value is None else value.number, style)
            self.by_id[id] = sheet.reference(sheet.row - 1, 1, value.value)
        return self.by_id[id]

    def put(self, id: str, formula: Formula, label: str = "", unit: str = "") -> Formula:
        """A figure that the study does not have takes `label` and `unit`, and is shown with no id."""
        known = self._own(id) or self.values.get(id)
        entry = (formula, known.unit if known else unit)
        about = (id, str(known.formula)) if known else ()
        self._headed(self.results).append(known.label if known else label, entry, *about, bold=id in _TOTALS)
        self.by_id[id] = self.results.reference(self.results.row - 1, 1, formula.value)
        return self.by_id[id]

    def put_unknown(self, id: str) -> None:
        value = self.values[id]
        self._headed(self.results).append(value.label, Cell("unknown"), id, str(value.reason))

    def _own(self, id: str) -> Value | None:
        """The use's figure has the formula. The headline's only repeats it."""
        return self.values.get(f"{self.use.prefix}.{id}")

    def _plain(self, id: str) -> str:
        name = id.removeprefix(f"{self.use.prefix}.")
        return next((plain for plain in (name, f"yield.{name}") if plain in self.values), id)

    def _headed(self, sheet: Sheet) -> Sheet:
        if name := self._waiting.pop(sheet, None):
            sheet.band(name)
        return sheet
