"""A document as a list of blocks. The page, the PDF, the workbook and the workbench all show the same one."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

import msgspec

from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Confidence, Kind, Value
from groundline_contracts.figures import format_figure, format_scalar, format_value
from groundline_contracts.hints import Hint
from groundline_contracts.reports import Report
from groundline_contracts.site import Flag
from groundline_report.drawings.drawing import Detail, Drawing, Source

INVENTED = "This report uses invented data, for demonstration."
_MEANING = {
    Confidence.VERIFIED: "every figure is read or measured from a record",
    Confidence.ESTIMATED: "some figures rest on a method, a reading or an input that has not been verified",
    Confidence.PROVISIONAL: "some figures rest on a placeholder or a doubtful input, or are not known",
}
# The assumptions that move the answer most.
_DRIVERS = ("rent", "sale_price", "hard_cost", "exit_cap", "target")


class Cell(msgspec.Struct, tag=True):
    """A figure: a page shows its text, and a workbook holds its number."""

    text: str
    number: float | None = None
    unit: str = ""
    source: Source | None = None
    # It passes whatever test its table is about.
    marked: bool = False


class Phrase(msgspec.Struct, tag=True):
    """Words in a table, with lesser words below them, a link, or the mark of a note."""

    text: str
    detail: str = ""
    url: str | None = None
    mark: str = ""
    style: Literal["plain", "strong", "code", "level"] = "plain"
    source: Source | None = None
    hints: Sequence[Hint] = ()


Row = Sequence[str | Cell | Phrase]


class Words(msgspec.Struct, tag=True):
    style: Literal["heading", "subheading", "title", "lead", "body", "small"]
    text: str
    # The values that the text states, which a page links to their evidence.
    ids: Sequence[str] = ()
    hints: Sequence[Hint] = ()


class Items(msgspec.Struct, tag=True):
    items: Sequence[str]
    # By item.
    hints: Mapping[str, Sequence[Hint]] = {}


class Risks(msgspec.Struct, tag=True):
    # Each one's subject, and the rest of it.
    risks: Sequence[tuple[str, str]]


class Card(NamedTuple):
    id: str
    label: str
    figure: str
    confidence: str
    remark: str


class Cards(msgspec.Struct, tag=True):
    cards: Sequence[Card]


class Levels(msgspec.Struct, tag=True):
    overall: str
    meaning: str
    topics: Mapping[str, str]


class Table(msgspec.Struct, tag=True):
    # Empty for a table of labels and figures.
    headings: Sequence[str]
    rows: Sequence[Row]
    # Each column's share of the width; 0 fits its contents.
    widths: Sequence[float] = (1, 0)
    # The rows in bold.
    totals: Sequence[int] = ()


class Bar(NamedTuple):
    label: str
    size: float
    figure: Cell
    binds: bool = False


class Bars(msgspec.Struct, tag=True):
    bars: Sequence[Bar]


class Notes(msgspec.Struct, tag=True):
    # By their marks.
    notes: Mapping[str, str]


class Beside(msgspec.Struct, tag=True):
    columns: Sequence[Sequence["Block"]]
    shares: Sequence[float] = (1, 1)


class PageBreak(msgspec.Struct, tag=True):
    """Ends a sheet of paper, and means nothing on a screen."""


class Folded(msgspec.Struct, tag=True):
    """Detail that a screen keeps folded away, and paper leaves out."""

    title: str
    blocks: Sequence["Block"]


Block = Words | Items | Risks | Cards | Levels | Table | Bars | Notes | Drawing | Beside | Folded | PageBreak


class Outline(msgspec.Struct):
    kicker: str
    title: str
    subtitle: str
    # What must be read before any figure.
    warnings: Sequence[str]
    notice: str
    sha256: str
    invented: bool
    blocks: Sequence[Block]
    landscape: bool = False


def plain_text(entry: str | Cell | Phrase) -> str:
    if isinstance(entry, Phrase):
        return f"{entry.text}\n{entry.detail}".strip()
    return entry if isinstance(entry, str) else entry.text


def cell(value: Value | None) -> Cell:
    if value is None:
        return Cell("–")
    number = None if isinstance(value.value, bool | str) or value.lenient is not None else value.value
    return Cell(format_value(value), number, value.unit, value.id)


def amount(number: Scalar | None, unit: str = "", source: Source | None = None) -> Cell:
    if number is None:
        return Cell("–")
    return Cell(format_scalar(number, unit), None if isinstance(number, bool | str) else number, unit, source)


def detailed(label: str, number: Scalar | None, unit: str, formula: str, *inputs: str) -> Cell:
    return amount(number, unit, None if number is None else Detail(label, number, unit, formula, inputs))


def figures(values: Mapping[str, Value], ids: Iterable[str], totals: Sequence[str] = ()) -> Table:
    found = [values[id] for id in ids if id in values]
    bold = [row for row, value in enumerate(found) if value.id in totals]
    return Table((), [(value.label, cell(value)) for value in found], totals=bold)


def titled(title: str, table: Table) -> list[Block]:
    return [Words("subheading", title), table] if table.rows else []


def flagged(flags: Sequence[Flag]) -> Items:
    return Items([flag.message for flag in flags], {flag.message: flag.hints for flag in flags if flag.hints})


def without_blank_columns(table: Table) -> Table:
    def is_blank(entry: str | Cell | Phrase) -> bool:
        return plain_text(entry) in ("", "–")

    kept = [n for n in range(len(table.widths)) if n == 0 or not all(is_blank(row[n]) for row in table.rows)]
    rows = [[row[n] for n in kept] for row in table.rows]
    return Table([table.headings[n] for n in kept], rows, [table.widths[n] for n in kept], table.totals)


def cards(values: Mapping[str, Value], ids: Iterable[str], remarks: Mapping[str, str] | None = None) -> Cards:
    def card(value: Value) -> Card:
        figure = format_figure(value)
        lenient = "" if value.lenient is None else f"lenient: {format_scalar(value.lenient, value.unit)}"
        return Card(value.id, value.label, figure, value.confidence, lenient or (remarks or {}).get(value.id, ""))

    return Cards([card(values[id]) for id in ids if id in values])


def is_invented(report: Report) -> bool:
    return any(dataset.invented for dataset in report.datasets.values())


def warnings(report: Report, others: Iterable[str]) -> list[str]:
    return [INVENTED, *others] if is_invented(report) else list(others)


def confidence(
    report: Report, used: Container[str] | None = None, movers: Sequence[str] = (), product: str = ""
) -> Levels:
    """Names the weak points that matter most, among the values that are `used`: a doubtful fact or rule, then what moves the
    answer, and last what is not known.
    """

    def rank(cause: Value) -> tuple[bool, bool, int, bool]:
        group, _, name = cause.id.rpartition(".")
        return (
            cause.value is None,
            cause.kind is Kind.CALCULATION or (cause.chosen_by == "default" and cause.id not in movers),
            movers.index(cause.id) if cause.id in movers else -1,
            not (group in (product, "rental", "returns") and name in _DRIVERS),
        )

    cover = report.cover
    causes = sorted((report.values[id] for id in cover.causes if used is None or id in used), key=rank)
    labels = list(dict.fromkeys(cause.label for cause in causes))[:3]
    because = f" The weakest links: {'; '.join(labels)}." if labels else ""
    return Levels(cover.confidence, f"{_MEANING[cover.confidence]}.{because}", cover.levels)


def risks(sentences: Sequence[str]) -> Risks:
    """Each begins with its subject and a full stop."""
    return Risks([(subject, rest) for subject, _, rest in (risk.partition(". ") for risk in sentences)])
