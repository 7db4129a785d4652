"""Excel workbooks. A study's pro forma is live formulas over its assumptions."""

from collections.abc import Iterable

from groundline_contracts.evidence import Value
from groundline_contracts.reports import Report, StudyReport
from groundline_report import sections
from groundline_report.deliverables.outline import Block, Cell, Items, Outline, Table, Words, confidence, is_invented
from groundline_report.deliverables.valuation_outline import valuation_blocks
from groundline_report.deliverables.workbook.book import Book, Sheet
from groundline_report.deliverables.workbook.model import LiveModel
from groundline_report.pages import provenance
from groundline_report.study import COVER_FLAGS, headline_use, study_title

_INVENTED = "This report uses invented data, for demonstration."


def study_workbook(report: StudyReport, sha256: str) -> bytes:
    book = Book(study_title(report))
    summary = book.sheet("Summary", 44, 18, 14, 70)
    summary.title(study_title(report))
    warnings = [_INVENTED] * is_invented(report) + [
        flag.message for flag in report.site.flags if flag.code in COVER_FLAGS
    ]
    for words in (*warnings, confidence(report).text, report.notice):
        summary.paragraph(words)
    summary.paragraph(f"As reported: {report.finance.verdict}")
    use = headline_use(report)
    model = LiveModel(book, report, use) if use and report.finance.cash_flow else None
    summary.headings("Figure", "Value", "Confidence", "Note")
    for value in (report.values[id] for id in sections.COVER):
        live = model.cells.get(value.id) if model and value.id != "land.price" else None
        summary.append(
            value.label, _cell(value) if live is None else (live, value.unit), value.confidence, value.reason or ""
        )
    if model:
        summary.append("Check", (model.check, ""))
        summary.paragraph(
            "Change a blue cell on the Assumptions sheet and the pro forma follows. Zoning is not run again."
        )
    _sheets(book, summary, valuation_blocks(report))
    summary.paragraph(f"Report {sha256}")
    _evidence(book, report)
    return book.close()


def market_workbook(report: Report, outline: Outline) -> bytes:
    book = Book(outline.title)
    summary = book.sheet("Summary", 44, 18, 14, 70)
    summary.title(outline.title)
    if outline.invented:
        summary.paragraph(_INVENTED)
    _sheets(book, summary, outline.blocks)
    _evidence(book, report)
    return book.close()


def _sheets(book: Book, summary: Sheet, blocks: Iterable[Block]) -> None:
    """Each table gets a sheet, named after the heading above it. Prose goes on the summary."""
    name = ""
    for block in blocks:
        if isinstance(block, Words) and block.style.endswith("heading"):
            name = block.text
        elif isinstance(block, Words | Items):
            for words in [block.text] if isinstance(block, Words) else block.items:
                summary.paragraph(f"{name}: {words}" if name else words)
        elif isinstance(block, Table):
            sheet = book.sheet(name[:31], *(min(16 + 24 * share, 90) for share in block.widths))
            if block.headings:
                sheet.headings(*block.headings)
            for row in block.rows:
                sheet.append(*row)


def _cell(value: Value) -> str | Cell:
    if isinstance(value.value, bool | str | None):
        return "unknown" if value.value is None else str(value.value)
    return Cell("", value.value, value.unit)


def _evidence(book: Book, report: Report) -> None:
    sheet = book.sheet("Evidence", 44, 44, 18, 16, 13, 13, 90, 60)
    sheet.headings("Id", "Figure", "As reported", "Unit", "Kind", "Confidence", "Source", "Inputs")
    for id, value in sorted(report.values.items()):
        source = " ".join(filter(None, (provenance(value), value.reason, value.note)))
        sheet.append(
            id, value.label, _cell(value), value.unit, value.kind, value.confidence, source, ", ".join(value.inputs)
        )
