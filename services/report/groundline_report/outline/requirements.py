"""The start-up requirements in a research report."""

from collections.abc import Iterator, Mapping

from groundline_contracts.base import Scalar
from groundline_contracts.figures import format_scalar
from groundline_contracts.requirements import Requirement, Requirements
from groundline_report.outline.blocks import Block, Phrase, Row, Table, Words, amount, titled

_KEY = (
    "Required: the answers meet a condition in an official source. Likely required: the source is official, and more "
    "detail is needed. May apply: it needs verifying. Recommended: Groundline's own advice, and no legal requirement."
)


def requirement_blocks(requirements: Requirements | None) -> Iterator[Block]:
    if requirements is None:
        return
    steps = {item.id: step for step, item in enumerate(requirements.items, 1)}
    numbers = {question.id: f"Q{number}" for number, question in enumerate(requirements.questions, 1)}
    notices = [notice for notice in requirements.notices if notice not in requirements.cautions]
    yield Words("heading", "What to obtain")
    yield Words("body", f"For {requirements.name}, in the order in which to do them.")
    yield Words("small", " ".join(notices))
    yield Words("small", _KEY)
    rows = [_row(item, steps, numbers) for item in requirements.items]
    yield Table(("Step", "Item", "Status", "What to do"), rows, (0, 3, 0, 6))
    questions = [(numbers[question.id], question.text) for question in requirements.questions]
    yield from titled("Questions still open", Table((), questions, (0, 1)))
    if requirements.inferred:
        yield Words(
            "small",
            f"Assumed for this kind of business, until you answer otherwise: {_answers(requirements.inferred)}.",
        )


def _answers(answers: Mapping[str, Scalar]) -> str:
    return ", ".join(f"{name} = {format_scalar(answer, '')}" for name, answer in sorted(answers.items()))


def _row(item: Requirement, steps: dict[str, int], numbers: dict[str, str]) -> Row:
    """Questions go by their numbers below, and prerequisites by their steps."""
    waits = ", ".join(numbers.get(id, id.replace("_", " ")) for id in item.needs)
    after = ", ".join(map(str, sorted(steps[id] for id in item.prerequisites)))
    remarks = (
        after and f"After {'steps' if len(item.prerequisites) > 1 else 'step'} {after}.",
        "" if item.status in ("required", "recommended") else item.why,
        waits and f"It depends on: {waits}.",
        f"Because {_answers(item.triggered_by)}." if item.triggered_by else "",
        item.citation and f"{item.citation}.",
        item.unverified_url and f"Not read: {item.unverified_url}",
    )
    detail = "\n".join(filter(None, (" ".join(filter(None, remarks)), item.source_url)))
    agency = item.id if item.basis == "advice" else f"{item.id} · {item.agency} ({item.level})"
    status = Phrase(item.status.replace("_", " "), style="level")
    return (
        amount(steps[item.id]),
        Phrase(item.title, agency, style="strong"),
        status,
        Phrase(item.action, detail, item.source_url),
    )
