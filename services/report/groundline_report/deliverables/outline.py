"""A document as a list of blocks, and the blocks that every kind of report ends with."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

import msgspec

from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Kind, Value
from groundline_contracts.figures import format_scalar, format_value
from groundline_contracts.reports import Report


class Cell(msgspec.Struct):
    """A figure: the PDF shows its text, and a workbook holds its number."""

    text: str
    number: float | None = None
    unit: str = ""


class Words(msgspec.Struct, tag=True):
    style: Literal["heading", "subheading", "lead", "body", "small", "banner"]
    text: str


class Items(msgspec.Struct, tag=True):
    items: Sequence[str]
    numbered: bool = False


class Cards(msgspec.Struct, tag=True):
    # Label, figure and confidence.
    cards: Sequence[tuple[str, str, str]]


class Table(msgspec.Struct, tag=True):
    # Empty for a table of labels and figures.
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    # Each column's share of the width; 0 fits its contents.
    widths: Sequence[float] = (1, 0)
    total: bool = False


class Drawing(msgspec.Struct, tag=True):
    svg: str
    caption: str = ""
    width: float = 1


class Beside(msgspec.Struct, tag=True):
    columns: Sequence[Sequence["Block"]]


class NewPage(msgspec.Struct, tag=True):
    pass


Block = Words | Items | Cards | Table | Drawing | Beside | NewPage


class Outline(msgspec.Struct):
    kicker: str
    title: str
    sha256: str
    invented: bool
    blocks: Sequence[Block]


def cell(value: Value | None) -> Cell:
    if value is None:
        return Cell("–")
    number = None if isinstance(value.value, bool | str) else value.value
    return Cell(format_value(value), number, value.unit)


def amount(number: Scalar | None, unit: str = "") -> Cell:
    if number is None:
        return Cell("–")
    return Cell(format_scalar(number, unit), None if isinstance(number, bool | str) else number, unit)


def figures(values: Mapping[str, Value], ids: Iterable[str]) -> Table:
    found = [values[id] for id in ids if id in values]
    return Table(
        (), [(value.label, cell(value)) for value in found], total=bool(found) and found[-1].id.endswith("total")
    )


def cards(values: Mapping[str, Value], ids: Iterable[str]) -> Cards:
    shown = (values[id] for id in ids if id in values)
    return Cards(
        [(v.label, "unknown" if v.value is None else format_scalar(v.value, v.unit), v.confidence) for v in shown]
    )


def is_invented(report: Report) -> bool:
    return any(dataset.invented for dataset in report.datasets.values())


def _weight(cause: Value) -> tuple[bool, bool]:
    """A doubtful fact or rule is named before any assumption, and a rent or unit cost before the other assumptions."""
    return cause.kind is Kind.ASSUMPTION, not cause.id.endswith((".rent", ".hard_cost")) or cause.id.startswith(
        "affordable"
    )


def confidence(report: Report) -> Words:
    levels = ", ".join(f"{topic} {level}" for topic, level in report.cover.levels.items())
    ranked = sorted((report.values[id] for id in report.cover.causes), key=_weight)
    causes = list(dict.fromkeys(value.label for value in ranked))
    more = f" and {len(causes) - 3} more" if len(causes) > 3 else ""
    because = f" Caused by: {'; '.join(causes[:3])}{more}." if causes else ""
    return Words(
        "body", f"Confidence is {report.cover.confidence}, the weakest of all its figures ({levels}).{because}"
    )


def closing(report: Report, sha256: str) -> Iterator[Block]:
    """Assumptions, what was not checked, sources, hashes and versions."""
    assumed = [v for _, v in sorted(report.values.items()) if v.kind is Kind.ASSUMPTION]
    if assumed:
        yield Words("heading", "Assumptions")
        rows = [(v.label, cell(v), str(v.chosen_by), str(v.basis)) for v in assumed]
        yield Table(("Assumption", "Value", "Chosen by", "Basis"), rows, (3, 0, 0, 4))
    yield Words("heading", "Not checked")
    yield Items(report.not_checked)
    yield Words("heading", "Sources, hashes and versions")
    sources = [
        (name, f"{d.source} (collected {d.collected or 'on a date not given'})\n{d.sha256}")
        for name, d in report.datasets.items()
    ]
    links = sorted({(str(v.citation), v.url) for v in report.values.values() if v.url})
    versions = [
        (name, ", ".join(map(" ".join, each.items())))
        for name, each in (("Engines", report.engines), ("Libraries", report.libraries))
    ]
    rows_of_text = [*sources, ("This report (JSON)", sha256), ("Platform", report.platform_version), *versions, *links]
    yield Table((), rows_of_text, (1, 3))
    yield Words(
        "small",
        f"The report's JSON gives every figure's kind, inputs and source. To check it: groundline report verify {sha256}",
    )
