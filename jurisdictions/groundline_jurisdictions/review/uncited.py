"""Find the dimensions in a district's sections that no rule uses."""

import re
from collections.abc import Iterator, Mapping, Sequence
from os.path import commonprefix
from typing import NamedTuple

from groundline_jurisdictions.bundle.ordinance import Quantity, Section, quantities_in
from groundline_jurisdictions.review.passages import clauses_of, section_of
from groundline_jurisdictions.review.statements import Chapter, Statement

# A section that a district cites is one of its own if it stands within so many places of the one that establishes it.
_NEARBY = 15
_UNIT_FOLLOWS = re.compile(
    r"(?:\(\d+\))?[ -]*(?:(?:square|sq\.?|gross|linear|lineal|dwelling|parking) )*"
    r"(?:feet|foot|ft|inch|acre|stor(?:y|ies|eys?)|unit (?:an|per|for)\b|units\b|spaces?\b)",
    re.IGNORECASE,
)
_RATIO_PRECEDES = re.compile(r"(?:ratio|F\.?A\.?R\.?)(?: [a-z]+){0,9} $")


class Uncited(NamedTuple):
    """A section that holds a dimension that no rule uses."""

    section: str
    # Whether a rule cites it for other numbers, and whether the bundle names it as not encoded.
    cited: bool
    declared: bool
    # Each clause, with the numbers in it that are not used.
    clauses: tuple[tuple[str, frozenset[float]], ...]


def uncited_sections(district: Chapter, chapters: Sequence[Chapter], text: Mapping[str, Section]) -> Iterator[Uncited]:
    shared = (statement for chapter in chapters if chapter.kind == "general" for statement in chapter.statements)
    statements = [*district.statements, *shared]
    for id in own_sections(district, chapters, text):
        citing = [statement for statement in statements if id in _sections(statement, text)]
        used = {number for statement in citing for number in statement.numbers}
        clauses = []
        for clause in clauses_of(text[id].text):
            unused = [found for found in _dimensions(clause) if not found.values & used]
            if unused:
                clauses.append((clause, frozenset(value for found in unused for value in found.values)))
        if clauses:
            kinds = {statement.kind for statement in citing}
            yield Uncited(id, bool(kinds - {"omission"}), "omission" in kinds, tuple(clauses))


def own_sections(district: Chapter, chapters: Sequence[Chapter], text: Mapping[str, Section]) -> list[str]:
    """The run of sections around the district's own whose ids begin as its citations do, up to another district's."""
    order, home = list(text), section_of(district.home, text)
    if home not in text:
        return []
    place = order.index(home)
    others = [chapter for chapter in chapters if chapter.kind == "district" and chapter is not district]
    other_homes = {section_of(chapter.home, text) for chapter in others} - {home}
    own = _cited_by(district, text) - other_homes
    cited_by_others = other_homes.union(*(_cited_by(chapter, text) for chapter in others))
    taken = cited_by_others - own - {home}
    # A definition that many districts cite may stand near the first of them, and is not its own.
    nearby = (own - cited_by_others).intersection(order[max(place - _NEARBY, 0) : place + _NEARBY])
    stem = commonprefix([home, *nearby])  # noqa: RUF071 (they are no paths)

    def belongs(at: int) -> bool:
        return 0 <= at < len(order) and order[at].startswith(stem) and order[at] not in taken

    first = last = place
    while belongs(first - 1):
        first -= 1
    while belongs(last + 1):
        last += 1
    return order[first : last + 1]


def _cited_by(chapter: Chapter, text: Mapping[str, Section]) -> set[str]:
    return {id for statement in chapter.statements for id in _sections(statement, text)}


def _sections(statement: Statement, text: Mapping[str, Section]) -> set[str]:
    return {section_of(cite, text) for cite in statement.cites}


def _dimensions(clause: str) -> Iterator[Quantity]:
    """The quantities that measure something: those with a unit, shares, and ratios."""
    for found in quantities_in(clause):
        if clause[found.start : found.end + 1] == "1:" or clause[found.start - 1 : found.end] == ":1":
            # The unit side of a ratio such as 1:3.
            continue
        is_share = clause[: found.end].endswith(("%", "cent"))
        if is_share or _UNIT_FOLLOWS.match(clause, found.end) or _RATIO_PRECEDES.search(clause[: found.start]):
            yield found
