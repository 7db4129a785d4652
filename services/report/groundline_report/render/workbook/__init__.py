"""Excel workbooks. A study's pro forma is live formulas over its assumptions."""

from collections.abc import Iterable, Iterator, Sequence

from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_scalar
from groundline_contracts.reports import Report, StudyReport
from groundline_contracts.research import MARKET_HEADLINE, MarketReport
from groundline_report.outline import sections
from groundline_report.outline.blocks import Beside, Block, Cards, Cell, Items, Levels, Outline, Risks, Table, Words
from groundline_report.outline.market import market_outline
from groundline_report.outline.study import study_outline
from groundline_report.render.evidence_table import provenance
from groundline_report.render.workbook.book import Book, Sheet
from groundline_report.render.workbook.formulas import Formula
from groundline_report.render.workbook.model import LiveModel
from groundline_report.uses import headline_use

# The PDF's tables that get a sheet, by the heading above them. The live model and Evidence hold the rest.
_SHEETS = (
    *("Zoning", "Uses", "Catalogue plans that fit", "Valuation", "Comparable sales"),
    *("Land sales, for the cost approach", "The nearest", "By ZIP", "By neighbourhood", "What to obtain"),
    "Questions still open",
)
# The PDF's prose that goes on the summary.
_PROSE = ("", "Read before relying on it", "What was not checked", "Rules that apply, but are not encoded")
_DEAL = ("scheme.units", "scheme.floor_area", "returns.yield_on_cost", "deal.surplus", "deal.verdict")
_HOW = "Change a blue cell on Assumptions, and the figures above follow. Zoning is not run again, and no words change."


def study_workbook(report: StudyReport, sha256: str) -> bytes:
    outline, use = study_outline(report, sha256), headline_use(report)
    book = Book(outline.title)
    summary = _summary(book, outline)
    model = LiveModel(book, report, use) if use and report.finance.cash_flow else None
    live = model.cells.by_id | {"land.price": model.land_price} if model else {}
    _headline(
        summary, [report.values[id] for id in dict.fromkeys((*sections.COVER, *_DEAL)) if id in report.values], live
    )
    if model:
        summary.append("Check", (model.check, ""))
        summary.paragraph(_HOW, italic=True)
    return _finish(book, summary, outline, report)


def market_workbook(report: MarketReport, sha256: str) -> bytes:
    outline = market_outline(report, sha256, every_area=True)
    book = Book(outline.title)
    summary = _summary(book, outline)
    cards = next(block for block in outline.blocks if isinstance(block, Cards))
    _headline(summary, [report.values[id] for id in MARKET_HEADLINE], {}, [card[-1] for card in cards.cards])
    return _finish(book, summary, outline, report)


def _summary(book: Book, outline: Outline) -> Sheet:
    summary = book.sheet("Summary", 34, 18, 12, 14, 60)
    summary.title(outline.title)
    summary.paragraph(outline.subtitle, font_color="#55636a")
    for warning in outline.warnings:
        summary.paragraph(warning, bg_color="#fff4e2")
    summary.row += 1
    return summary


def _headline(summary: Sheet, values: Sequence[Value], live: dict[str, Formula], notes: Sequence[str] = ()) -> None:
    summary.headings("Figure", "Value", "Unit", "Confidence", "Note", figures=[1])
    for row, value in enumerate(values):
        figure = (live[value.id], value.unit) if value.id in live else _cell(value)
        lenient = "" if value.lenient is None else f"Lenient: {format_scalar(value.lenient, value.unit)}"
        note = value.reason or lenient or (notes[row] if notes else "")
        summary.append(
            value.label, figure, "" if value.unit in ("fraction", "USD") else value.unit, value.confidence, note
        )


def _finish(book: Book, summary: Sheet, outline: Outline, report: Report) -> bytes:
    summary.band("As reported")
    shown = ""
    for heading, block in _under_headings(outline.blocks):
        if isinstance(block, Table) and heading in _SHEETS:
            sheet = _table(book, heading, block)
            for words in (each for name, each in _under_headings(outline.blocks) if name == heading):
                if isinstance(words, Words):
                    sheet.paragraph(words.text, font_color="#55636a")
        elif (heading in _PROSE or isinstance(block, Risks)) and (lines := _prose(block)):
            if heading != shown:
                summary.band(shown := heading)
            for line in lines:
                summary.paragraph(line)
    summary.row += 1
    for line in (outline.notice, f"Report {outline.sha256}"):
        summary.paragraph(line, font_color="#55636a")
    _evidence(book, report)
    return book.close()


def _under_headings(blocks: Iterable[Block]) -> Iterator[tuple[str, Block]]:
    heading = ""
    for block in blocks:
        if isinstance(block, Words) and block.style in ("heading", "subheading", "title"):
            heading = block.text
        elif isinstance(block, Beside):
            # Of what stands side by side, only the risks are not on a sheet already.
            yield from (
                (name, each)
                for column in block.columns
                for name, each in _under_headings(column)
                if isinstance(each, Risks)
            )
        else:
            yield heading, block


def _prose(block: Block) -> Sequence[str]:
    match block:
        case Words():
            return [block.text]
        case Items():
            return block.items
        case Risks():
            return [f"{subject}. {rest}" for subject, rest in block.risks]
        case Levels():
            topics = ", ".join(f"{topic} {level}" for topic, level in block.topics.items())
            return [f"Confidence is {block.overall}: {block.meaning}", f"By topic: {topics}."]
    return []


def _table(book: Book, name: str, table: Table) -> Sheet:
    widest = max(table.widths) or 1
    figures = {column for row in table.rows for column, entry in enumerate(row) if isinstance(entry, Cell)}
    shares = [0 if column in figures else share / widest for column, share in enumerate(table.widths)]
    sheet = book.sheet(name.partition(",")[0], *(20 + (62 if widest > 1 else 30) * share for share in shares))
    if table.headings:
        sheet.headings(*table.headings, figures=figures)
    for row in table.rows:
        sheet.append(*row)
    sheet.row += 1
    return sheet


def _cell(value: Value) -> Cell:
    if isinstance(value.value, bool | str | None):
        return Cell("unknown" if value.value is None else format_scalar(value.value, value.unit))
    return Cell("", value.value, value.unit)


def _evidence(book: Book, report: Report) -> None:
    sheet = book.sheet("Evidence", 44, 44, 18, 16, 13, 13, 90, 60)
    sheet.headings("Id", "Figure", "As reported", "Unit", "Kind", "Confidence", "Source", "Inputs", figures=[2])
    for id, value in sorted(report.values.items()):
        source = " ".join(filter(None, (provenance(value), value.reason, value.note, value.url)))
        about = (value.unit, value.kind, value.confidence, source, ", ".join(value.inputs))
        sheet.append(id, value.label, _cell(value), *about, wrap=False)
    sheet.worksheet.autofilter(0, 0, sheet.row - 1, len(sheet.widths) - 1)
