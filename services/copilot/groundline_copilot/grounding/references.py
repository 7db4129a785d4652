"""Numbers that are names: sections, parcel ids, addresses, districts, dates and links. Each is checked as what it is."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from groundline_copilot.grounding.amounts import find_amounts
from groundline_copilot.grounding.characters import masked, plain
from groundline_copilot.grounding.dates import DATE, Date, read_date
from groundline_copilot.grounding.identifiers import (
    ADDRESS,
    CODE,
    DISTRICT,
    LINK,
    PARCEL,
    SECTION,
    cites,
    districts_of,
    folded,
    is_only_a_name,
    names_in,
)
from groundline_copilot.grounding.matching import Refusal
from groundline_copilot.grounding.quantities import Source
from groundline_copilot.grounding.study import Study
from groundline_copilot.grounding.study_index import StudyIndex
from groundline_copilot.grounding.units import unit_at

_DATE_KINDS = {
    "effective": re.compile(r"effect|adopt|enact|in force|amend"),
    "collected": re.compile(r"collect|gather|retriev"),
}


class Reference(NamedTuple):
    start: int
    end: int
    # None for words that are quoted from the evidence, and need no link.
    outcome: Source | Refusal | None


def _is_scenario(label: str, study: Study) -> bool:
    return any(entry.label == label and id.startswith("decision.") for id, entry in study.values.items())


class References:
    """Finds the references in one text. `text` is left with them masked, so that none is read as an amount."""

    def __init__(self, text: str, study_index: StudyIndex) -> None:
        self.text, self.studies = text, study_index.studies
        self.found: list[Reference] = []
        self._lowered = _lowered_in_place(text)
        self._each(LINK, self._link)
        self._quotations()
        self._each(SECTION, self._section)
        self._each(ADDRESS, self._address)
        self._each(PARCEL, self._parcel)
        self._each(DISTRICT, self._district)
        self._names()
        self._each(DATE, self._date)
        self._each(CODE, self._code)

    def _take(self, start: int, end: int, outcome: Source | Refusal | None) -> None:
        self.found.append(Reference(start, end, outcome))
        self.text = masked(self.text, start, end)

    def _each(self, pattern: re.Pattern[str], check: Callable[[re.Match[str]], Source | Refusal | None]) -> None:
        for match in list(pattern.finditer(self.text)):
            if outcome := check(match):
                if pattern is SECTION or pattern is DATE:
                    self._take(*match.span(), outcome)
                else:
                    self._take(*match.span("it" if match["it"] else "before"), outcome)

    def _occurrences(self, words: str) -> Iterator[tuple[int, int]]:
        lowered, start = words.lower(), -1
        while lowered and (start := self._lowered.find(lowered, start + 1)) >= 0:
            end = start + len(lowered)
            before, after = self.text[max(0, start - 1) : start], self.text[end : end + 2]
            if (
                "\0" not in self.text[start:end]
                and not re.match(r"[\w$]", before)
                and not re.match(r"\w|[.,-]\d", after)
            ):
                yield start, end

    def _quotations(self) -> None:
        """An engine's own sentence may be repeated whole, unless it speaks of money, which is always checked."""
        for study in self.studies:
            sentences = {entry.reason for entry in study.values.values()} | {use.reason for use in study.site.uses}
            sentences |= {flag.message for flag in (*study.site.flags, *study.finance.flags)}
            for sentence in sorted(filter(None, sentences), key=len, reverse=True):
                if "$" not in sentence and len(sentence) > 25:
                    for start, end in self._occurrences(sentence.rstrip(".")):
                        self._take(start, end, None)

    def _names(self) -> None:
        for study in self.studies:
            for name, id in sorted(names_in(study, self._lowered), key=lambda pair: -len(pair[0])):
                if not re.fullmatch(r"[\d,.]+", name) and (is_only_a_name(name) or _is_scenario(name, study)):
                    for start, end in self._occurrences(name):
                        if not (name[-1].isdigit() and name[0].isdigit() and unit_at(self.text, end)[0]):
                            self._take(start, end, study.source(id, name, "Name") if id else None)

    @cached_property
    def _citations(self) -> dict[str, Source]:
        cited = [(s, id, e.citation) for s in self.studies for id, e in s.values.items() if e.citation]
        first = {citation: (study, id) for study, id, citation in reversed(cited)}
        return {plain(text).text: study.source(id, text, "Citation") for text, (study, id) in first.items()}

    def _link(self, match: re.Match[str]) -> Source | Refusal:
        for study in self.studies:
            for id, entry in study.values.items():
                if entry.url and entry.url.rstrip("/") == match["it"].rstrip("/"):
                    return study.source(id, entry.url, "Source")
        return Refusal("unknown_reference", "the evidence has no such link")

    def _section(self, match: re.Match[str]) -> Source | Refusal:
        source = None
        for number in (match["it"], *re.findall(r"\d[^ ,]*", match["more"])):
            wanted = number.replace(" ", "").lower()
            source = next((s for text, s in self._citations.items() if cites(text, wanted)), None)
            if source is None:
                break
        return source or Refusal("unknown_reference", "no rule in the evidence cites that section")

    def _address(self, match: re.Match[str]) -> Source | Refusal | None:
        if unit_at(match["it"], match["it"].index(" "))[0] and not any(s.site.address for s in self.studies):
            return None
        for study in self.studies:
            if study.site.address and f"{folded(study.site.address)} ".startswith(f"{folded(match['it'])} "):
                return study.source("site.address", study.site.address, "Address")
        return Refusal("unknown_reference", "that is not the parcel's address")

    def _parcel(self, match: re.Match[str]) -> Source | Refusal | None:
        for study in self.studies:
            if match["it"].lower() == study.site.parcel_id.lower() and not unit_at(self.text, match.end())[0]:
                return study.source("site.parcel_id", study.site.parcel_id, "Parcel")
        is_amount = match["it"][0].isdigit() and any(
            a.unit for a in find_amounts(self.text[match.start("it") :][:40])[:1]
        )
        # An id with a space in it is found whole, among the names.
        spaced = any(
            self._lowered.startswith(s.site.parcel_id.lower() or "\0", match.start("it")) and " " in s.site.parcel_id
            for s in self.studies
        )
        return None if is_amount or spaced else Refusal("unknown_reference", "that is not the parcel's id")

    def _district(self, match: re.Match[str]) -> Source | Refusal | None:
        code = match["it"] or match["before"]
        for study in self.studies:
            for known in districts_of(study):
                if folded(known).replace(" ", "") == folded(code).replace(" ", "") or code in re.split(r"[ /]", known):
                    return study.source("zoning.district", known, "District")
        is_word = code in ("I", "FAR", "IRR", "OZFS", "FEMA", "GIS", "US")
        return None if is_word else Refusal("unknown_reference", "the parcel is not in that district")

    def _date(self, match: re.Match[str]) -> Source | Refusal | None:
        date = read_date(match)
        if date.month is None and unit_at(self.text, match.end())[0]:
            return None
        clause = re.split(r"[.;,] | and ", self._lowered[max(0, match.start() - 60) : match.start()])[-1]
        kinds = [kind for kind, cue in _DATE_KINDS.items() if cue.search(clause)]
        for kind, known, source in self._dates:
            if date.is_part_of(known) and (not kinds or kind in kinds):
                return source
        return Refusal("unknown_reference", f"the evidence has no such {' or '.join(kinds)} date".replace("  ", " "))

    @cached_property
    def _dates(self) -> list[tuple[str, Date, Source]]:
        texts = {
            (kind, text): (study, id)
            for study in self.studies
            for id, entry in study.values.items()
            for kind, text in (("effective", entry.effective), ("collected", entry.collected), ("stated", entry.value))
            if isinstance(text, str)
        }
        return [
            (kind, read_date(match), study.source(id, text, f"Date {kind}"))
            for (kind, text), (study, id) in texts.items()
            for match in DATE.finditer(f"in {text}")
        ] + [
            ("stated", Date(int(entry.value)), study.source(id))
            for study in self.studies
            for id, entry in study.values.items()
            if "year_" in id and isinstance(entry.value, int | float)
        ]

    def _code(self, match: re.Match[str]) -> Source | Refusal:
        code = match["it"].lower()
        for study in self.studies:
            if len(code) >= 12 and (study.report.sha256 or "").startswith(code):
                return study.source("report.sha256", code, "Report")
            if code.removeprefix("v") == study.platform_version:
                return study.source("platform_version", code, "Version")
        if re.fullmatch(r"p\d\d", code):
            named = (
                s.source(id, match["it"], "Percentile")
                for s in self.studies
                for id in s.values
                if id.endswith(f"_{code}")
            )
            return next(named, None) or Refusal("unknown_reference", "the study has no such percentile")
        cited = (source for text, source in self._citations.items() if code in re.split(r"[\s,;()]+", text.lower()))
        return next(cited, None) or Refusal("unknown_reference", "the evidence has no such id or code")


def _lowered_in_place(text: str) -> str:
    """Every letter keeps its offset, so one whose lower case is two characters, such as İ, stays as it is."""
    if text.isascii():
        return text.lower()
    return "".join(letter if len(letter.lower()) > 1 else letter.lower() for letter in text)
