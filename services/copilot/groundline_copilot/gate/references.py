"""Numbers that are names: sections, parcel ids, addresses, districts, dates and links. Each is checked as what it is."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from groundline_copilot.gate.amounts import find_amounts
from groundline_copilot.gate.characters import masked, plain
from groundline_copilot.gate.dates import DATE, Date, read_date
from groundline_copilot.gate.grounds import Grounds, Study
from groundline_copilot.gate.matching import Refusal
from groundline_copilot.gate.quantities import Source
from groundline_copilot.gate.units import AREA, MONEY, SHARE, unit_at

_STREETS = {
    **{"street": "st", "avenue": "ave", "road": "rd", "boulevard": "blvd", "drive": "dr", "lane": "ln", "court": "ct"},
    **{"place": "pl", "terrace": "ter", "parkway": "pkwy", "highway": "hwy", "circle": "cir", "way": "way"},
    **{"alley": "aly", "trail": "trl", "turnpike": "tpke", "row": "row"},
}
_SHORT = _STREETS | {"north": "n", "south": "s", "east": "e", "west": "w"}
_NUMBERED = r"\d+[A-Za-z]?(?:[.:-]\d+[A-Za-z]?)*(?:\.[A-Za-z](?:\.\d+)*\b)?(?: ?\(\w{1,4}\))*"
_ID = r"[A-Za-z0-9](?:[\w./-]*\w)?"

_LINK = re.compile(r"(?P<it>(?:https?://|www\.)[^\s<>\"\])]*[^\s<>\"\]).,;:!?])")
_SECTION = re.compile(
    rf"(?:§+|\b(?:(?:sub)?sections?|secs?\.?|articles?|art\.|chapter|ch\.|table|division|paragraph|ordinance|title)(?: no\.)?)"
    rf" ?(?P<it>{_NUMBERED}|(?-i:[IVXL]+)\b)(?!,\d{{3}})(?P<more>(?:(?:,| and|, and| or| to| through) \d+[.-][\d.-]*\d(?:\(\w\))*)*)",
    re.I,
)
_ADDRESS = re.compile(
    rf"(?<![\w,.$])(?P<it>\d+[A-Za-z]?(?:-\d+)? (?:(?:[A-Z][\w']*\.?|\d+(?:st|nd|rd|th)) ){{1,4}}"
    rf"(?i:{'|'.join([*_STREETS, *_STREETS.values()])}))\b"
)
_PARCEL = re.compile(
    rf"\b(?:parcel|lot|apn|pin|gpin)(?: (?:id|number|no\.?)(?: is)?:?)? [#\"']?(?P<it>(?=[\w./-]*\d){_ID})(?![,.]?\d)",
    re.I,
)
_DISTRICT = re.compile(
    r"(?i:\b(?:zoned|district|zone)(?: is| as)?:? )[\"']?(?P<it>[A-Z]{1,4}(?:-?\d+[A-Z]?)?(?:-[A-Z0-9]+)*)(?![\w'-]| [a-z]+ (?:is|can))"
    r"|(?<![\w-])(?!(?:A|THE|NO)\b)(?P<before>[A-Z]{1,4}(?:-?\d+[A-Z]?)?(?:-[A-Z0-9]+)*)(?= (?:zoning )?(?:district|zone)\b)"
)
_CODE = re.compile(
    r"(?<![\w$-])(?<!\d )(?!(?i:usd|eur|gbp|m2|ft2|(?:sq)?ft-|[a-z]{2,}-\$?\d+(?:,\d|-[a-z])))"
    r"(?P<it>[A-Za-z][A-Za-z_-]*\d[\w-]*(?:\.\d+)*|\d+(?:\.\d+){2,}|\d+_\w+|(?=\d*[a-f])[0-9a-f]{12,64}\b)"
)
_NUMBERED_KIND = re.compile(r"\b\w+-bedroom|comparable \d+", re.I)
_IN_DIGITS = {"one-bedroom": "1-bedroom", "two-bedroom": "2-bedroom", "three-bedroom": "3-bedroom"}
_HAS_NUMBER = re.compile(r"\d|\b(?:one|two|three|four|five|half|ten)\b", re.I)
_DATE_KINDS = {
    "effective": re.compile(r"effect|adopt|enact|in force|amend"),
    "collected": re.compile(r"collect|gather|retriev"),
}


class Reference(NamedTuple):
    start: int
    end: int
    # None for words that are quoted from the evidence, and need no link.
    outcome: Source | Refusal | None


def _folded(text: str) -> str:
    return " ".join(_SHORT.get(word, word) for word in re.findall(r"\w+", text.lower()))


def is_only_a_name(text: str) -> bool:
    """Whether a name from a dataset can be repeated. One that holds a price, a rate or an area is a statement."""
    amounts = find_amounts(plain(text).text)
    return len(text) <= 100 and not any(
        a.unit and a.unit.dimension in (MONEY, SHARE, AREA) or a.scale > 1 for a in amounts
    )


class References:
    """Finds the references in one text. `text` is left with them masked, so that none is read as an amount."""

    def __init__(self, text: str, grounds: Grounds) -> None:
        self.text, self.studies = text, grounds.studies
        self.found: list[Reference] = []
        self._lowered = (
            "".join(c if len(c.lower()) > 1 else c.lower() for c in text) if not text.isascii() else text.lower()
        )
        self._each(_LINK, self._link)
        self._quotations()
        self._each(_SECTION, self._section)
        self._each(_ADDRESS, self._address)
        self._each(_PARCEL, self._parcel)
        self._each(_DISTRICT, self._district)
        self._names()
        self._each(DATE, self._date)
        self._each(_CODE, self._code)

    def _take(self, start: int, end: int, outcome: Source | Refusal | None) -> None:
        self.found.append(Reference(start, end, outcome))
        self.text = masked(self.text, start, end)

    def _each(self, pattern: re.Pattern[str], check: Callable[[re.Match[str]], Source | Refusal | None]) -> None:
        for match in list(pattern.finditer(self.text)):
            if outcome := check(match):
                whole = pattern is _SECTION or pattern is DATE
                self._take(*match.span(0 if whole else "it" if match["it"] else "before"), outcome)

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
            scenarios = {entry.label for id, entry in study.values.items() if id.startswith("decision.")}
            for name, id in sorted(_names_in(study), key=lambda pair: -len(pair[0])):
                if name.lower() in self._lowered and not re.fullmatch(r"[\d,.]+", name) and (is_only_a_name(name) or name in scenarios):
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
            source = next((s for text, s in self._citations.items() if _cites(text, wanted)), None)
            if source is None:
                break
        return source or Refusal("unknown_reference", "no rule in the evidence cites that section")

    def _address(self, match: re.Match[str]) -> Source | Refusal | None:
        if unit_at(match["it"], match["it"].index(" "))[0] and not any(s.site.address for s in self.studies):
            return None
        for study in self.studies:
            if study.site.address and f"{_folded(study.site.address)} ".startswith(f"{_folded(match['it'])} "):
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
            for known in _districts(study):
                if _folded(known).replace(" ", "") == _folded(code).replace(" ", "") or code in re.split(
                    r"[ /]", known
                ):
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
            named = (s.source(id, match["it"], "Percentile") for s in self.studies for id in s.values if id.endswith(f"_{code}"))
            return next(named, None) or Refusal("unknown_reference", "the study has no such percentile")
        cited = (source for text, source in self._citations.items() if code in re.split(r"[\s,;()]+", text.lower()))
        return next(cited, None) or Refusal("unknown_reference", "the evidence has no such id or code")


def _cites(citation: str, number: str) -> bool:
    """Whether a citation has this section, or a part of it: "30-410" is cited by "30-410.5(a)"."""
    sections = re.findall(rf"(?<![\w.-])(?:{_NUMBERED}|[IVXL]+\b)", citation)
    return any(re.match(rf"{re.escape(number)}(?!\w)", section.replace(" ", "").lower()) for section in sections)


def _districts(study: Study) -> list[str]:
    district = study.values.get("zoning.district")
    stated = district.value if district and isinstance(district.value, str) else None
    return list(filter(None, (stated, study.site.district, *study.site.districts, *study.site.overlays)))


def _names_in(study: Study) -> set[tuple[str, str]]:
    """Each name that has a number in it, and the id that it links to."""
    site = study.site
    names = {(site.parcel_id, "site.parcel_id"), (site.address or "", "site.address"), (site.jurisdiction_name, "")}
    names |= {(code, "zoning.district") for code in (*_districts(study), site.district_name or "")}
    for use in site.uses:
        names |= {
            (use.id, ""),
            (use.name, ""),
            *((size, "") for size in re.findall(r"\d+ (?:or more|to \d+) \w+", use.name)),
        }
    labels = {entry.label for entry in study.values.values()}
    names |= {(label, "") for label in labels}
    kinds = {kind.lower() for kind in _NUMBERED_KIND.findall("\n".join(labels))}
    names |= {(kind, "") for kind in kinds} | {(_IN_DIGITS.get(kind, kind), "") for kind in kinds}
    names |= {entry.citation: id for id, entry in study.values.items() if entry.citation}.items()
    return {(name, id) for name, id in names if _HAS_NUMBER.search(name)}
