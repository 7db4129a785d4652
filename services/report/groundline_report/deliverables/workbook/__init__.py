"""Excel workbooks. A study's pro forma is live formulas over its assumptions."""

from groundline_contracts.evidence import Value
from groundline_contracts.reports import Report, StudyReport
from groundline_report import sections
from groundline_report.deliverables.outline import Cell, Outline, Table, Words, confidence, is_invented
from groundline_report.deliverables.workbook.book import Book, Sheet
from groundline_report.deliverables.workbook.model import LiveModel
from groundline_report.pages import provenance
from groundline_report.study import COVER_FLAGS, headline_use, study_title


def study_workbook(report: StudyReport, sha256: str) -> bytes:
    book = Book(study_title(report))
    summary = book.sheet("Summary", 44, 18, 14, 70)
    _heading(
        summary, report, study_title(report), [flag.message for flag in report.site.flags if flag.code in COVER_FLAGS]
    )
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
    summary.paragraph(f"Report {sha256}")
    _evidence(book, report)
    return book.close()


def market_workbook(report: Report, outline: Outline) -> bytes:
    """A sheet for each part of the outline that has a table; all else goes on the first."""
    book = Book(outline.title)
    summary, name = book.sheet("Summary", 44, 18, 14, 70), ""
    _heading(summary, report, outline.title, [])
    for block in outline.blocks:
        if isinstance(block, Words) and block.style == "heading":
            name = block.text
        elif isinstance(block, Words) and block.style != "body":
            summary.paragraph(block.text)
        elif isinstance(block, Table):
            sheet = book.sheet(name[:31], *(min(18 + 22 * share, 90) for share in block.widths))
            if block.headings:
                sheet.headings(*block.headings)
            for row in block.rows:
                sheet.append(*row)
        else:
            for item in getattr(block, "items", ()):
                summary.paragraph(f"{name}: {item}")
    _evidence(book, report)
    return book.close()


def _heading(sheet: Sheet, report: Report, title: str, warnings: list[str]) -> None:
    sheet.title(title)
    invented = ["This report uses invented data, for demonstration."] * is_invented(report)
    for words in (*invented, *warnings, confidence(report).text, report.notice):
        sheet.paragraph(words)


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
