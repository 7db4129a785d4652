"""An answer written by rule. Each figure is linked to its evidence as it is written."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from groundline_contracts.base import Scalar
from groundline_contracts.copilot import Figure
from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_scalar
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

    def say(self, *pieces: Piece) -> None:
        """Add a sentence to the paragraph."""
        if self.text and not self.text.endswith("\n"):
            self.text += " "
        for piece in pieces:
            if isinstance(piece, tuple):
                self.figures.append(figure_of(piece[1], piece[0], len(self.text)))
            self.text += piece if isinstance(piece, str) else piece[0]

    def paragraph(self) -> None:
        if self.text and not self.text.endswith("\n"):
            self.text += "\n"


@dataclass(frozen=True)
class Figures:
    """The values of one result, as pieces of a sentence."""

    values: Mapping[str, Value]
    report_sha256: str | None = None
    dataset_sha256: str | None = None

    def of(self, id: str, instead: Scalar | None = None, unit: str | None = None) -> Piece:
        """`instead` is something that the value carries, such as its lenient end, and `unit` is how to write it."""
        value = self.values[id]
        shown = value.value if instead is None else instead
        assert shown is not None
        dataset = value.dataset_sha256 or self.dataset_sha256
        source = Source(id, value.label, shown, value.unit, value.confidence, self.report_sha256, dataset)
        return format_scalar(shown, value.unit if unit is None else unit), source

    def known(self, id: str) -> bool:
        return id in self.values and self.values[id].value is not None


def listed(items: Iterable[Iterable[Piece]]) -> list[Piece]:
    """ "a, b and c"."""
    groups = list(items)
    joins = ["", *[", "] * (len(groups) - 2), " and "][: len(groups)]
    return [piece for join, group in zip(joins, groups, strict=True) for piece in (join, *group)]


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
    return '"{}"'.format(re.sub("\0+", "…", seen))
