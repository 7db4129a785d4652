"""What the publication gate found, for a terminal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from groundline_contracts.zoning import GateResult

_MOST_LINES = 40
_MOST_ALIKE = 10


def _grouped(citations: Iterable[str]) -> Iterator[str]:
    """Every rule of a bundle drafted from a table has the same fault."""
    places = defaultdict(list)
    for where, _, why in (citation.partition(": ") for citation in citations):
        places[why].append(where)
    for why, wheres in places.items():
        if len(wheres) > _MOST_ALIKE:
            yield f"{wheres[0]} and {len(wheres) - 1:,} other places: {why}"
        else:
            yield from (f"{where}: {why}" for where in wheres)


def gate_summary(id: str, result: GateResult) -> list[str]:
    problems = [*result.failed, *_grouped(result.unresolved_citations)]
    labels = f", labelled by {' and '.join(result.labelled_by)}" if result.labelled_by else ""
    text = (
        "Each number was looked for in its section."
        if result.text_checked
        else result.text_gap or "The ordinance's text was not checked: give it with --text."
    )
    signature = f"Signed off by {result.signed_by}." if result.signed_by else "No person has signed off this version."
    more = (
        [f"  ...and {len(problems) - _MOST_LINES} more: --json lists them all."] if len(problems) > _MOST_LINES else []
    )
    return [
        f"{id} is {'published' if result.published else 'a DRAFT'}: "
        f"{result.parcels:,} golden parcels and {result.assertions:,} assertions{labels}.",
        *(f"  {problem}" for problem in problems[:_MOST_LINES]),
        *more,
        *([text, signature] if result.version else []),
    ]
