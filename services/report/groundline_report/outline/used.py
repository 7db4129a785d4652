"""Which of a study's values its answer rests on. The rest belong to uses and schemes that lost."""

from collections.abc import Iterable, Mapping

from groundline_contracts.evidence import Value
from groundline_contracts.reports import StudyReport

# The figures that a memo shows are the headline's, which have plain ids.
_SHOWN = (
    "yield.",
    "envelope.area",
    "scheme.",
    "deal.",
    "cost.total",
    "land.",
    "returns.",
    "funding.",
    "decision.",
    "value.as_is",
)


def used_by_the_scheme(report: StudyReport) -> set[str]:
    values = report.values
    return beneath(values, (id for id, value in values.items() if id.startswith(_SHOWN) and value.inputs))


def beneath(values: Mapping[str, Value], ids: Iterable[str]) -> set[str]:
    """Those values, and all that they are computed from."""
    waiting = list(ids)
    reached = set(waiting)
    while waiting:
        fresh = [id for id in values[waiting.pop()].inputs if id not in reached]
        reached.update(fresh)
        waiting += fresh
    return reached
