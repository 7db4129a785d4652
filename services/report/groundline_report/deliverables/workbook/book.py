"""Writing sheets. Text is always written as text, so a user's words never become a formula."""

from datetime import datetime
from io import BytesIO
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_rowcol_to_cell

from groundline_report.deliverables.outline import Cell
from groundline_report.deliverables.workbook.formulas import Formula

# A formula goes with its unit.
Entry = str | Cell | tuple[Formula, str]

_DOLLARS = "$#,##0;-$#,##0"
_FORMATS = {"USD": _DOLLARS, "USD/year": _DOLLARS, "fraction": "0.00%", "sq ft": "#,##0", "ratio": "0.00"}


class Book:
    def __init__(self, title: str) -> None:
        self._buffer = BytesIO()
        self.workbook = xlsxwriter.Workbook(self._buffer, {"in_memory": True})
        # A fixed date keeps the bytes the same.
        self.workbook.set_properties(
            {"title": "".join(filter(str.isprintable, title)), "created": datetime(2000, 1, 1)}
        )
        self._styles: dict[str, Any] = {}

    def sheet(self, name: str, *widths: float) -> "Sheet":
        return Sheet(self, name, widths)

    def style(self, **properties: object) -> Any:
        key = repr(properties)
        if key not in self._styles:
            self._styles[key] = self.workbook.add_format({"valign": "top"} | properties)
        return self._styles[key]

    def number_style(self, unit: str, **more: object) -> Any:
        return self.style(num_format=_FORMATS.get(unit, "$#,##0.00" if unit.startswith("USD") else "General"), **more)

    def close(self) -> bytes:
        self.workbook.close()
        return self._buffer.getvalue()


class Sheet:
    def __init__(self, book: Book, name: str, widths: tuple[float, ...]) -> None:
        self.book, self.name, self.row = book, name, 0
        self.worksheet = book.workbook.add_worksheet(name)
        self.worksheet.set_landscape()
        self.worksheet.fit_to_pages(1, 0)
        for column, width in enumerate(widths):
            self.worksheet.set_column(column, column, width)

    def reference(self, row: int, column: int, value: object) -> Formula:
        return Formula(f"'{self.name}'!{xl_rowcol_to_cell(row, column, True, True)}", value)

    def put(self, row: int, column: int, formula: Formula, unit: str = "USD") -> Formula:
        text = formula.text.replace(f"'{self.name}'!", "")
        self.worksheet.write_formula(row, column, f"={text}", self.book.number_style(unit), formula.value)
        return self.reference(row, column, formula.value)

    def label(self, row: int, column: int, text: str) -> None:
        style = self.book.style(bold=True, bg_color="#1d2428", font_color="white", text_wrap=True)
        self.worksheet.write_string(row, column, text, style)

    def title(self, text: str) -> None:
        self.worksheet.write_string(self.row, 0, text, self.book.style(bold=True, font_size=14))
        self.row += 1

    def paragraph(self, text: str) -> None:
        style = self.book.style(text_wrap=True, font_color="#55636a")
        self.worksheet.merge_range(self.row, 0, self.row, 3, "", style)
        self.worksheet.write_string(self.row, 0, text, style)
        self.worksheet.set_row(self.row, 15 * (1 + len(text) // 140) + 3)
        self.row += 1

    def headings(self, *texts: str) -> None:
        for column, text in enumerate(texts):
            self.label(self.row, column, text)
        if self.row == 0:
            self.worksheet.freeze_panes(1, 0)
        self.row += 1

    def append(self, *entries: Entry) -> None:
        for column, entry in enumerate(entries):
            if isinstance(entry, tuple):
                self.put(self.row, column, *entry)
            elif isinstance(entry, Cell) and entry.number is not None:
                self.worksheet.write_number(self.row, column, entry.number, self.book.number_style(entry.unit))
            else:
                text = entry.text if isinstance(entry, Cell) else str(entry)
                self.worksheet.write_string(self.row, column, text, self.book.style(text_wrap="\n" in text))
        self.row += 1
