"""Excel and OpenDocument workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from groundline_contracts.errors import InputError, Question, did_you_mean
from groundline_ingest.tables.cells import cell_text
from groundline_ingest.tables.rows import HEAD_ROWS, Known, Layout, Row, layout_of

Sheets = dict[str, Callable[[], Iterator[Row]]]

_ZERO_PADDED = re.compile(r"0{2,}")


def open_workbook(content: bytes, name: str, sheet: str | None, known: Known) -> Layout | None:
    """Without `sheet`, the visible one with the most known headings is read; among equals, the fullest and first."""
    try:
        sheets, hidden = _excel_sheets(content) if _is_xlsx(content) else _other_sheets(content)
    except Exception as error:  # The libraries raise many kinds for a damaged file.
        raise _damaged(name, error) from None
    sheets = {title: partial(_guarded, rows, name) for title, rows in sheets.items()}
    if sheet is None:
        shown = [title for title in sheets if title not in hidden] or list(sheets)
        sheet = max(shown, key=lambda title: _promise(sheets[title], known), default=None)
        if sheet is None:
            return None
    elif sheet not in sheets:
        mend = f"{did_you_mean(sheet, sheets)} Its sheets are: {', '.join(sheets)}."
        raise InputError("unknown_sheet", f"{name} has no sheet {sheet!r}.{mend}", Question.of("sheet", sheets))
    layout = layout_of(sheets[sheet], known)
    if layout:
        layout.found |= {"format": "workbook", "sheet": sheet}
        if others := [title for title in sheets if title != sheet]:
            layout.found["sheets_not_read"] = ", ".join(others)
    return layout


def _damaged(name: str, error: Exception) -> InputError:
    return InputError("bad_table", f"{name} cannot be read as a workbook ({error}). Save it again as .xlsx or CSV.")


def _guarded(rows: Callable[[], Iterator[Row]], name: str) -> Iterator[Row]:
    try:
        yield from rows()
    except Exception as error:
        raise _damaged(name, error) from None


def _promise(rows: Callable[[], Iterator[Row]], known: Known) -> tuple[int, int]:
    head = [cells for _, cells in islice(rows(), HEAD_ROWS) if any(cells)]
    return max(map(known, head), default=0), len(head)


def _is_xlsx(content: bytes) -> bool:
    return content.startswith(b"PK") and "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(content)).namelist()


def _excel_sheets(content: bytes) -> tuple[Sheets, set[str]]:
    """Read with openpyxl, which streams, and gives the number formats that hold a ZIP code's leading zeros."""
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True)
    # The author and dates are of no use here, and HUD's files write them in a form that openpyxl refuses.
    reader.read_properties = lambda: None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        reader.read()
    book = reader.wb

    def rows(sheet: Any) -> Iterator[Row]:
        sheet.reset_dimensions()
        width = 0
        for line, cells in enumerate(sheet.iter_rows(), 1):
            width = max(width, len(cells))
            yield line, [_shown(cell) for cell in cells] + [""] * (width - len(cells))

    hidden = {sheet.title for sheet in book.worksheets if sheet.sheet_state != "visible"}
    return {sheet.title: partial(rows, sheet) for sheet in book.worksheets}, hidden


def _shown(cell: Any) -> str:
    if type(cell.value) is int and _ZERO_PADDED.fullmatch(cell.number_format or ""):
        return str(cell.value).zfill(len(cell.number_format))
    return cell_text(cell.value)


def _other_sheets(content: bytes) -> tuple[Sheets, set[str]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))

    def rows(title: str) -> Iterator[Row]:
        for line, cells in enumerate(book.get_sheet_by_name(title).to_python(skip_empty_area=False), 1):
            yield line, [cell_text(cell) for cell in cells]

    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    return {title: partial(rows, title) for title in book.sheet_names}, hidden
