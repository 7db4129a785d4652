"""Writing sheets. Text is always written as text, so a user's words never become a formula."""

from collections.abc import Container
from datetime import datetime
from io import BytesIO
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_rowcol_to_cell

from groundline_report.outline.blocks import Cell, Phrase
from groundline_report.render.workbook.formulas import Formula

# A formula goes with its unit.
Entry = str | Cell | Phrase | tuple[Formula, str]

_DOLLARS = "$#,##0;-$#,##0"
# In a column of months, those in which nothing moves are left blank.
FLOW = "USD in a month"
_FORMATS = {
    "USD": _DOLLARS,
    FLOW: f"{_DOLLARS};;@",
    "USD/year": _DOLLARS,
    "fraction": "0.00%",
    "sq ft": "#,##0",
    "ratio": "0.00",
}
_LINE_POINTS, _TALLEST_ROW = 15, 400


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
        form = _FORMATS.get(unit, "$#,##0.00" if unit.startswith("USD") else "General")
        return self.style(num_format=form, align="right", **more)

    def close(self) -> bytes:
        self.workbook.close()
        return self._buffer.getvalue()


class Sheet:
    def __init__(self, book: Book, name: str, widths: tuple[float, ...]) -> None:
        self.book, self.name, self.widths, self.row = book, name, widths, 0
        self.worksheet = book.workbook.add_worksheet(name)
        self.worksheet.set_landscape()
        self.worksheet.fit_to_pages(1, 0)
        for column, width in enumerate(widths):
            self.worksheet.set_column(column, column, width)

    def reference(self, row: int, column: int, value: object) -> Formula:
        return Formula(f"'{self.name}'!{xl_rowcol_to_cell(row, column, True, True)}", value)

    def put(self, row: int, column: int, formula: Formula, unit: str = "USD", bold: bool = False) -> Formula:
        text = formula.text.replace(f"'{self.name}'!", "")
        self.worksheet.write_formula(row, column, f"={text}", self.book.number_style(unit, bold=bold), formula.value)
        return self.reference(row, column, formula.value)

    def label(self, row: int, column: int, text: str, right: bool = True) -> None:
        side = {"align": "right"} if right else {"align": "left", "indent": min(column, 1)}
        style = self.book.style(bold=True, bg_color="#0b4a75", font_color="white", text_wrap=True, **side)
        self.worksheet.write_string(row, column, text, style)

    def title(self, text: str) -> None:
        self.worksheet.hide_gridlines(2)
        self.worksheet.write_string(self.row, 0, text, self.book.style(bold=True, font_size=16))
        self.worksheet.set_row(self.row, 26)
        self.row += 1

    def band(self, text: str) -> None:
        """A heading within a sheet."""
        style = self.book.style(bold=True, font_color="#0b4a75", bottom=1, bottom_color="#0b4a75", valign="bottom")
        for column in range(len(self.widths)):
            self.worksheet.write_string(self.row, column, "" if column else text, style)
        self.worksheet.set_row(self.row, 24)
        self.row += 1

    def paragraph(self, text: str, **look: object) -> None:
        style = self.book.style(text_wrap=True, **look)
        self.worksheet.merge_range(self.row, 0, self.row, len(self.widths) - 1, "", style)
        self.worksheet.write_string(self.row, 0, text, style)
        self._end_row(_lines(text, sum(self.widths)))

    def headings(self, *texts: str, figures: Container[int] = ()) -> None:
        for column, text in enumerate(texts):
            self.label(self.row, column, text, right=column in figures)
        if self.row == 0:
            self.worksheet.freeze_panes(1, 0)
            self.worksheet.repeat_rows(0)
        self._end_row(max(map(_lines, texts, self.widths)))

    def append(self, *entries: Entry, bold: bool = False, wrap: bool = True) -> None:
        lines = 1
        for column, entry in enumerate(entries):
            if isinstance(entry, tuple):
                self.put(self.row, column, *entry, bold=bold)
            elif isinstance(entry, Cell) and entry.number is not None:
                unit = entry.unit or ("" if entry.number == int(entry.number) else "ratio")
                self.worksheet.write_number(self.row, column, entry.number, self.book.number_style(unit))
            else:
                text = _text(entry)
                side = {"align": "right"} if isinstance(entry, Cell) else {"align": "left", "indent": min(column, 1)}
                self.worksheet.write_string(self.row, column, text, self.book.style(text_wrap=wrap, bold=bold, **side))
                lines = max(lines, _lines(text, self.widths[column]) if wrap else 1)
        self._end_row(lines)

    def _end_row(self, lines: int) -> None:
        """Not every spreadsheet fits a row to its wrapped text."""
        if lines > 1:
            self.worksheet.set_row(self.row, min(_LINE_POINTS * lines, _TALLEST_ROW))
        self.row += 1


def _text(entry: str | Cell | Phrase) -> str:
    if isinstance(entry, Phrase):
        return f"{entry.text}\n{entry.detail}".strip()
    return entry.text if isinstance(entry, Cell) else str(entry)


def _lines(text: str, width: float) -> int:
    return sum(1 + int(len(line) // (width + 1)) for line in text.split("\n"))
