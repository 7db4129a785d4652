"""What every kind of report ends with: assumptions, what was not checked, sources, hashes and versions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest

from groundline_contracts.evidence import Kind, Value
from groundline_contracts.reports import Report
from groundline_report.outline.blocks import (
    Beside,
    Block,
    Cell,
    Items,
    Notes,
    Phrase,
    Table,
    Words,
    cell,
)

_GIVEN = "Given for this report"


def assumptions(values: Iterable[Value], groups: Sequence[str], group_of: Callable[[Value], str]) -> Iterator[Block]:
    """The user's own first, then the defaults by group. A basis is written once, as a note."""
    grouped: dict[str, list[Value]] = {name: [] for name in (_GIVEN, *groups)}
    for value in sorted(values, key=lambda value: value.id):
        if value.kind is Kind.ASSUMPTION:
            grouped[_GIVEN if value.chosen_by == "user" else group_of(value)].append(value)
    marks: dict[str, str] = {}

    def entry(value: Value) -> tuple[Phrase, Cell]:
        figure = Cell(value.value.replace("_", " "), source=value.id) if isinstance(value.value, str) else cell(value)
        return Phrase(value.label, mark=marks.setdefault(str(value.basis), str(len(marks) + 1))), figure

    if not any(grouped.values()):
        return
    yield Words("heading", "Assumptions")
    yield Words(
        "body", "Any that was not given for this report is a default. The numbered notes give each one's basis."
    )
    for name, members in grouped.items():
        entries, half = [entry(value) for value in members], (len(members) + 1) // 2
        if entries:
            yield Words("subheading", name)
        if len(entries) == 1 or any(len(figure.text) > 24 for _, figure in entries):
            yield Table((), entries, (1, 1))
        elif entries:
            pairs = zip_longest(entries[:half], entries[half:], fillvalue=(Phrase(""), Cell("")))
            yield Table((), [(*left, "", *right) for left, right in pairs], (1, 0, 0.06, 1, 0))
    yield Notes({mark: basis for basis, mark in marks.items()})


def not_checked(report: Report, rules: Sequence[str] = ()) -> Iterator[Block]:
    yield Words("heading", "What was not checked")
    yield Items(report.not_checked)
    if report.kind == "study":
        yield Words(
            "small", "A survey, a title search, a soils report and the utilities' letters would settle most of these."
        )
    if rules:
        yield Words("subheading", "Rules that apply, but are not encoded")
        yield Items(rules)


def short_citation(citations: Iterable[str]) -> str:
    """Each section once, and the code's name only where it changes."""
    parts, last = [], ""
    for part in dict.fromkeys(part for citation in citations for part in citation.split("; ")):
        code, sign, section = part.partition(" § ")
        parts.append(f"§ {section}" if sign and code == last else part)
        last = code
    return "; ".join(parts)


def sources(report: Report, sha256: str, cited: Iterable[Value]) -> Iterator[Block]:
    yield Words("heading", "Sources, hashes and versions")
    rows: list[tuple[str | Phrase, Phrase]] = [
        (
            Phrase(dataset.source, f"{name}, collected {dataset.collected or 'on a date not given'}"),
            Phrase(dataset.sha256, style="code"),
        )
        for name, dataset in report.datasets.items()
    ]
    yield Table(("Source", "SHA-256"), [*rows, ("This report, as JSON", Phrase(sha256, style="code"))], (1, 0))
    pages: dict[str, list[str]] = {}
    for rule in sorted((value for value in cited if value.url), key=lambda value: str(value.citation)):
        pages.setdefault(str(rule.url), []).append(str(rule.citation))
    if pages:
        links = [(Phrase(short_citation(citations), url, url),) for url, citations in pages.items()]
        yield Table(("Rules cited",), links, (1,))
    versions = {"Groundline": {"": report.platform_version}, "Engines": report.engines, "Libraries": report.libraries}
    named = [(name, ", ".join(map("\u00a0".join, each.items())).strip()) for name, each in versions.items()]
    last: list[Block] = [
        Table(("Made by", "Version"), named, (1, 6)),
        Words("small", "The report's JSON gives every figure's kind, inputs and source. To check it, run:"),
        Table((), [(Phrase(f"groundline report verify {sha256}", style="code"),)], (1,)),
    ]
    # As one column they stay on one page.
    yield Beside([last], (1,))
