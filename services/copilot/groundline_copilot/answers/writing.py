"""An answer written by rule. Each figure is linked to its evidence as it is written."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from groundline_contracts.base import Scalar
from groundline_contracts.copilot import Figure
from groundline_contracts.evidence import Value
from groundline_contracts.figures import as_shown, format_scalar
from groundline_contracts.hints import Hint
from groundline_copilot.grounding.amounts import find_amounts
from groundline_copilot.grounding.characters import plain
from groundline_copilot.grounding.check import figure_of
from groundline_copilot.grounding.claims import find_claims
from groundline_copilot.grounding.identifiers import is_only_a_name
from groundline_copilot.grounding.quantities import Source

Piece = str | tuple[str, Source]


@dataclass
class Passage:
    text: str = ""
    figures: list[Figure] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    # The sentences that hold no figure: statuses, verdicts and reasons. A model's wording never replaces these.
    statements: list[str] = field(default_factory=list)

    def say(self, *pieces: Piece) -> None:
        """Add a sentence to the paragraph."""
        if self.text and not self.text.endswith("\n"):
            self.text += " "
        if all(isinstance(piece, str) for piece in pieces):
            self.statements.append("".join(map(str, pieces)))
        for piece in pieces:
            if isinstance(piece, tuple):
                self.figures.append(figure_of(piece[1], piece[0], len(self.text)))
            self.text += piece if isinstance(piece, str) else piece[0]

    def states(self, id: str) -> bool:
        return any(figure.evidence_id == id for figure in self.figures)

    def paragraph(self) -> None:
        if self.text and not self.text.endswith("\n"):
            self.text += "\n"


@dataclass(frozen=True)
class Figures:
    """The values of one result, as pieces of a sentence."""

    values: Mapping[str, Value]
    report_sha256: str | None = None
    dataset_sha256: str | None = None

    def of(self, id: str, instead: Scalar | None = None, unit: str | None = None) -> tuple[str, Source]:
        """`instead` is something that the value carries, such as its lenient end, and `unit` is how to write it."""
        value = self.values[id]
        shown = value.value if instead is None else instead
        assert shown is not None
        dataset = value.dataset_sha256 or self.dataset_sha256
        source = Source(id, value.label, shown, value.unit, value.confidence, self.report_sha256, dataset)
        return format_scalar(as_shown(value, shown), value.unit if unit is None else unit), source

    def with_lenient(self, id: str) -> list[Piece]:
        lenient = self.values[id].lenient
        beside: list[Piece] = [] if lenient is None else [" (", self.of(id, lenient), " on the lenient reading)"]
        return [self.of(id), *beside]

    def known(self, id: str) -> bool:
        return id in self.values and self.values[id].value is not None


def listed(items: Iterable[Iterable[Piece]]) -> list[Piece]:
    """ "a, b and c"."""
    groups = list(items)
    pieces: list[Piece] = []
    for number, group in enumerate(groups, 1):
        if number > 1:
            pieces.append(" and " if number == len(groups) else ", ")
        pieces += group
    return pieces


def as_name(text: str | None, otherwise: str = "") -> str:
    """A name from a dataset, unless it is a statement dressed as one."""
    is_name = text and is_only_a_name(text) and not any(find_claims(plain(text).text))
    return " ".join(text.split()) if text and is_name else otherwise


def as_quotation(text: str) -> str:
    """The asker's own words, less any figure or claim: repeating those would seem to vouch for them."""
    seen = plain(text).text[:200]
    spans = [(a.start, a.number_end) for a in find_amounts(seen)] + [(c.start, c.end) for c in find_claims(seen)]
    for start, end in spans:
        seen = seen[:start] + "\0" * (end - start) + seen[end:]
    return '"{}"'.format(re.sub("\0+", "…", seen)) if seen.strip("\0 ") else "a figure or claim that you gave"
