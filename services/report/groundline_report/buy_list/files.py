"""A buy list as a CSV, a workbook, a PDF or a page."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from groundline_contracts.buy_list import ExportLots
from groundline_contracts.screen import ScreenReport
from groundline_contracts.screen_columns import COLUMNS
from groundline_report.buy_list.wording import Lot, cell_of, doubts, lots_table
from groundline_report.outline.blocks import Outline, Words, is_invented, warnings
from groundline_report.render.page import render_page
from groundline_report.render.pdf import render_pdf
from groundline_report.render.workbook.book import Book
from groundline_report.screens.files import write_csv

# What a buyer reads first. The screen's other columns follow.
_FIRST = (
    *("parcel_id", "address", "land_use", "existing_units", "district", "overlays", "lot_sqft", "scheme_type"),
    *("scheme_units", "net_new_units", "best_land_value", "value_apart", "price", "surplus", "deal_verdict", "doubts"),
)
_DOUBTS = "What to check before relying on the row"


def export(lots: Sequence[Lot], query: ExportLots, report: ScreenReport, sha256: str, notes: Sequence[str]) -> bytes:
    have = (*report.columns, "doubts")
    names = query.columns or tuple(dict.fromkeys((*(name for name in _FIRST if name in have), *have)))
    if query.extension == "csv":
        return _csv(lots, names)
    order = f"{'Smallest' if query.ascending else 'Largest'} {query.sort} first" if query.sort else ""
    filters = (query.where and f"where {query.where}", f"in {', '.join(query.districts)}" if query.districts else None)
    outline = Outline(
        kicker="Buy list",
        title=f"Lots to {'join' if 'lots' in report.columns else 'buy'} in {report.jurisdiction_name}",
        subtitle=", ".join(filter(None, (order, *filters, query.within and "within a drawn area"))),
        warnings=warnings(report, (flag.message for flag in report.flags)),
        notice=report.notice,
        sha256=sha256,
        invented=is_invented(report),
        blocks=[],
        landscape=True,
    )
    if query.extension == "xlsx":
        return _workbook(lots, names, outline, notes)
    outline.blocks = [lots_table(lots, query), Words("small", " ".join(notes))]
    return render_pdf(outline) if query.extension == "pdf" else render_page(outline, {})


def _csv(lots: Sequence[Lot], names: Sequence[str]) -> bytes:
    columns = [[doubts(lot) if name == "doubts" else lot[name] for lot in lots] for name in names]
    with tempfile.TemporaryDirectory(prefix="groundline-") as folder:
        write_csv(path := Path(folder, "lots.csv"), iter([pa.table(list(map(pa.array, columns)), list(names))]))
        return path.read_bytes()


def _workbook(lots: Sequence[Lot], names: Sequence[str], outline: Outline, notes: Sequence[str]) -> bytes:
    book = Book(outline.title)
    widths = {"address": 30, "land_use": 24, "doubts": 60}
    sheet = book.sheet("Lots", *(widths.get(name, max(len(name) + 3, 13)) for name in names))
    sheet.headings(*names, figures=[n for n, name in enumerate(names) if _kind(name) in ("number", "whole")])
    for lot in lots:
        sheet.append(
            *("" if name != "doubts" and lot[name] is None else cell_of(name, lot) for name in names), wrap=False
        )
    sheet.worksheet.autofilter(0, 0, len(lots), len(names) - 1)
    about = book.sheet("About", 26, 100)
    about.title(outline.title)
    for line in (outline.subtitle, *outline.warnings, *notes, outline.notice, f"Screen {outline.sha256}"):
        about.paragraph(line)
    about.band("Columns")
    for name in names:
        about.append(name, COLUMNS[name].meaning if name in COLUMNS else _DOUBTS)
    return book.close()


def _kind(name: str) -> str:
    return COLUMNS[name].kind if name in COLUMNS else "text"
