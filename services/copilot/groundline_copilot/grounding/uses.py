"""Where a text names a use, so that a duplex's cost cannot pass as the apartments'."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from groundline_copilot.grounding.study import Use
from groundline_copilot.grounding.study_index import StudyIndex

# How a kind of use is spoken of, how a use of that kind is named in a jurisdiction, and its product.
_KINDS = (
    (
        r"duplex(?:es)?|(?:two|2)[ -]family(?: (?:house|home)s?)?",
        r"duplex|(?:two|\b2)[ _-](?:family|unit|dwellings\))",
        "",
    ),
    (
        r"triplex(?:es)?|(?:three|3)[ -]family(?: (?:house|home)s?)?",
        r"triplex|(?:three|\b3)[ _-](?:family|unit|dwellings\))",
        "",
    ),
    (r"(?:four|quad|six)[ -]?plex(?:es)?", r"apartment|multi|or more|fourplex", "apartment"),
    (r"town ?(?:house|home)s?|row ?houses?", r"town ?(?:house|home)|row ?house|attached", "townhouse"),
    (r"apartments?(?: houses?)?|multi[ -]?family|condos?|flats", r"apartment|multi|or more", "apartment"),
    (
        r"(?:single|one)[ -]family(?: (?:house|home)s?)?|(?<!can )(?<!to )(?<!ould )(?<!will )houses?",
        r"^(?!.*(?:two|attached)).*(?:(?<![a-z])house|single|detached|\(1 dwelling)",
        "house",
    ),
    (r"retail|shops?", r"retail", "retail"),
    (r"(?<!zoning )(?<!planning )(?<!'s )offices?", r"office", "office"),
)
_KIND = re.compile(r"\b(?:{})\b".format("|".join(f"({spoken})" for spoken, _, _ in _KINDS)), re.I)


class UseMention(NamedTuple):
    start: int
    # Empty where the study has no such use.
    uses: frozenset[str]


def _of_kind(index: int, study_index: StudyIndex) -> frozenset[str]:
    _, named, product = _KINDS[index]
    uses = study_index.uses.values()
    by_name = frozenset(use.id for use in uses if re.search(named, f"{use.id} {use.name}", re.I))
    by_product = frozenset(use.id for use in uses if product and use.product == product)
    return by_name | (by_product & study_index.headline_uses) or by_product


def _spellings(use: Use) -> set[str]:
    spelt = {use.id, use.name, use.name.partition(" (")[0]}
    if not any(map(str.isdigit, use.id)):
        spelt.add(use.id.replace("_", " "))
    return {name.lower() for name in spelt if len(name) > 2}


def find_uses(text: str, study_index: StudyIndex) -> Iterator[UseMention]:
    if not study_index.uses:
        return
    lowered = text.lower()
    taken: set[int] = set()
    for use in study_index.uses.values():
        for name in _spellings(use):
            if name in lowered and not _KIND.fullmatch(name):
                for match in re.finditer(rf"(?<!\w){re.escape(name)}s?(?!\w)", lowered):
                    taken.update(range(*match.span()))
                    yield UseMention(match.start(), frozenset({use.id}))
    for match in _KIND.finditer(text):
        if match.start() not in taken:
            yield UseMention(match.start(), _of_kind((match.lastindex or 0) - 1, study_index))
