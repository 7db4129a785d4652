"""Turn a bundle's `cite`s into citations, and hold them to its section index and to the ordinance's text."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from groundline_contracts.errors import did_you_mean
from groundline_contracts.evidence import Confidence
from groundline_jurisdictions.bundle.ordinance import Section, numbers_in
from groundline_jurisdictions.bundle.schema import Cited, Manifest, Names, many
from groundline_jurisdictions.model import Citation


class Claim(NamedTuple):
    """That a rule's numbers are to be found in the sections that it cites."""

    where: str
    sections: tuple[str, ...]
    numbers: tuple[float, ...]


class Citations:
    """Those of one ordinance."""

    def __init__(self, manifest: Manifest, index: Mapping[str, Section]) -> None:
        self.manifest, self.index = manifest, index
        self.unresolved: dict[str, None] = {}
        self.claims: dict[Claim, None] = {}
        # Every section or other source that is cited, in the index or not.
        self.cited: dict[str, None] = {}

    def cite(self, cites: Names, where: str, formulas: Sequence[str] = (), own: Cited | None = None) -> Citation:
        """`own` may give a date or confidence in place of the ordinance's."""
        ordinance, titles, pinpoints, urls, sections = self.manifest.ordinance, [], [], [], []
        confidence = (own and own.confidence) or ordinance.confidence
        for cite in many(cites):
            # What follows a bracket points within the section, as in 30-412.4(2)b.
            id = cite if cite in self.index else cite.partition("(")[0].strip()
            source = self.manifest.sources.get(cite)
            self.cited[cite if source else id] = None
            if source:
                titles.append(source.title)
            else:
                pinpoints.append(cite)
            if id in self.index and not source:
                sections.append(id)
                urls.append(self.index[id].url)
                continue
            if source:
                why = f"it rests on the source {cite!r}. Cite a section of the ordinance."
            else:
                why = f"{cite} is not in the section index.{did_you_mean(id, self.index)}"
            self.unresolved[f"{where}: {why}"] = None
            urls.append(source.url if source else None)
            confidence = Confidence.PROVISIONAL
        if sections:
            numbers = (number for formula in formulas for number in numbers_of(formula))
            self.claims[Claim(where, tuple(sections), tuple(dict.fromkeys(numbers)))] = None
        cited = f"{ordinance.cite_as} {', '.join(pinpoints)}".strip()
        texts = [cited, *titles] if pinpoints else titles
        effective = (own and own.effective) or ordinance.effective
        return Citation(
            text="; ".join(texts), url=next(filter(None, urls), None), effective=effective, confidence=confidence
        )

    def beyond(self, text: Mapping[str, Section]) -> list[str]:
        """What is cited and cannot be held to the text, because the text or the index lacks it."""
        return [id for id in self.cited if id not in text or id not in self.index]

    def against(self, text: Mapping[str, Section]) -> Iterator[str]:
        """Each cited section that is gone or changed, and each number that its sections do not hold."""
        first_cited: dict[str, str] = {}
        for claim in self.claims:
            for id in claim.sections:
                first_cited.setdefault(id, claim.where)
        for id, where in first_cited.items():
            if id not in text:
                yield f"{where}: section {id} is no longer in the ordinance's text."
            elif text[id].sha256 != self.index[id].sha256:
                mend = "Read it again, mend the rules that cite it, and run `groundline jurisdiction index`."
                yield f"{where}: section {id} has changed since it was indexed. {mend}"
        held = {id: numbers_in(text[id].text) for id in first_cited if id in text}
        for where, sections, numbers in self.claims:
            for number in numbers:
                if held.keys() >= set(sections) and not any(round(number, 4) in held[id] for id in sections):
                    yield f"{where}: {number:,.10g} does not appear in section {' or '.join(sections)}."


def numbers_of(formula: str) -> Iterator[float]:
    """The numbers of a formula that its section should hold."""
    return _numbers_under(ast.parse(formula.strip(), mode="eval"))


def _numbers_under(node: ast.AST) -> Iterator[float]:
    match node:
        # An ordinance says "an end lot" for one party wall, and "no yard is required" for zero.
        case ast.Compare(left=ast.Name(id="party_walls")) | ast.Constant(value=bool() | 0):
            return
        case ast.Constant(value=int() | float() as number):
            yield float(number)
    for child in ast.iter_child_nodes(node):
        yield from _numbers_under(child)
