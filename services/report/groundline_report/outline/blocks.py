"""A document as a list of blocks, from which the PDF is typeset and the workbook's tables are written."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

import msgspec

from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Confidence, Kind, Value
from groundline_contracts.figures import format_scalar, format_value
from groundline_contracts.reports import Report

INVENTED = "This report uses invented data, for demonstration."
_MEANING = {
    Confidence.VERIFIED: "every figure is read or measured from a record",
    Confidence.ESTIMATED: "some figures rest on a method, a reading or an input that has not been verified",
    Confidence.PROVISIONAL: "some figures rest on a placeholder or a doubtful input, or are not known",
}
# The assumptions that move the answer most.
_DRIVERS = ("rent", "sale_price", "hard_cost", "exit_cap", "target")
# A PDF is passed on to people who do not have the command line, so it leaves out which option would settle a doubt.
_REST_OF_SENTENCE = r"(?:[^.]|\.(?=\w))*"
_OPTION_HINT = re.compile(
    rf"(?<=[.)]) (To decide it: --set|Answer \w+ to change it|Set [a-z]+\.\w|`groundline ){_REST_OF_SENTENCE}\."
    rf"|: (see `groundline |set [a-z]+\.\w){_REST_OF_SENTENCE}"
)


class Cell(msgspec.Struct, tag=True):
    """A figure: the PDF shows its text, and a workbook holds its number."""

    text: str
    number: float | None = None
    unit: str = ""


class Phrase(msgspec.Struct, tag=True):
    """Words in a table, with lesser words below them, a link, or the mark of a note."""

    text: str
    detail: str = ""
    url: str | None = None
    mark: str = ""
    style: Literal["plain", "strong", "code", "level"] = "plain"


Row = Sequence[str | Cell | Phrase]


class Words(msgspec.Struct, tag=True):
    style: Literal["heading", "subheading", "title", "lead", "body", "small"]
    text: str


class Items(msgspec.Struct, tag=True):
    items: Sequence[str]


class Risks(msgspec.Struct, tag=True):
    # Each one's subject, and the rest of it.
    risks: Sequence[tuple[str, str]]


class Cards(msgspec.Struct, tag=True):
    # Label, figure, confidence and a remark.
    cards: Sequence[tuple[str, str, str, str]]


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


class Bars(msgspec.Struct, tag=True):
    # Label, length, figure, and whether it stands out.
    bars: Sequence[tuple[str, float, str, bool]]


class Notes(msgspec.Struct, tag=True):
    # By their marks.
    notes: Mapping[str, str]


class Drawing(msgspec.Struct, tag=True):
    svg: str
    caption: str
    shaded: bool = False


class Beside(msgspec.Struct, tag=True):
    columns: Sequence[Sequence["Block"]]
    shares: Sequence[float] = (1, 1)
    # Takes whatever is left of the page, and ends it.
    fills_page: bool = False


Block = Words | Items | Risks | Cards | Levels | Table | Bars | Notes | Drawing | Beside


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


def without_hints(text: str) -> str:
    return _OPTION_HINT.sub("", text)


def cell(value: Value | None) -> Cell:
    if value is None:
        return Cell("–")
    number = None if isinstance(value.value, bool | str) or value.lenient is not None else value.value
    return Cell(format_value(value), number, value.unit)


def amount(number: Scalar | None, unit: str = "") -> Cell:
    if number is None:
        return Cell("–")
    return Cell(format_scalar(number, unit), None if isinstance(number, bool | str) else number, unit)


def figures(values: Mapping[str, Value], ids: Iterable[str], totals: Sequence[str] = ()) -> Table:
    found = [values[id] for id in ids if id in values]
    bold = [row for row, value in enumerate(found) if value.id in totals]
    return Table((), [(value.label, cell(value)) for value in found], totals=bold)


def titled(title: str, table: Table) -> list[Block]:
    return [Words("subheading", title), table] if table.rows else []


def without_blank_columns(table: Table) -> Table:
    def is_blank(entry: str | Cell | Phrase) -> bool:
        return (entry if isinstance(entry, str) else entry.text) in ("", "–")

    kept = [n for n in range(len(table.widths)) if n == 0 or not all(is_blank(row[n]) for row in table.rows)]
    rows = [[row[n] for n in kept] for row in table.rows]
    return Table([table.headings[n] for n in kept], rows, [table.widths[n] for n in kept], table.totals)


def cards(values: Mapping[str, Value], ids: Iterable[str], remarks: Mapping[str, str]) -> Cards:
    def card(value: Value) -> tuple[str, str, str, str]:
        figure = "unknown" if value.value is None else format_scalar(value.value, value.unit)
        lenient = "" if value.lenient is None else f"lenient: {format_scalar(value.lenient, value.unit)}"
        return value.label, figure, value.confidence, lenient or remarks.get(value.id, "")

    return Cards([card(values[id]) for id in ids if id in values])


def is_invented(report: Report) -> bool:
    return any(dataset.invented for dataset in report.datasets.values())


def confidence(report: Report, product: str = "") -> Levels:
    """Names a doubtful fact or rule first, then the product's own rent and cost, and last what is not known."""

    def rank(cause: Value) -> tuple[bool, bool, bool]:
        group, _, name = cause.id.rpartition(".")
        return (
            cause.value is None,
            cause.kind is Kind.ASSUMPTION,
            not (group in (product, "rental", "returns") and name in _DRIVERS),
        )

    cover = report.cover
    causes = list(dict.fromkeys(v.label for v in sorted((report.values[id] for id in cover.causes), key=rank)))
    more = f"; and {len(causes) - 3} more" if len(causes) > 3 else ""
    because = f" The weakest links: {'; '.join(causes[:3])}{more}." if causes else ""
    return Levels(cover.confidence, f"{_MEANING[cover.confidence]}.{because}", cover.levels)


def risk_blocks(risks: Sequence[str]) -> Iterator[Block]:
    """Each risk begins with its subject and a full stop."""
    yield Words("title", "The three main risks")
    yield Risks([(subject, rest) for subject, _, rest in (risk.partition(". ") for risk in risks)])
