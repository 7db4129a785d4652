"""How sections, addresses, parcel ids and codes are written, and which names a study holds."""

import re
from functools import lru_cache

from groundline_copilot.grounding.amounts import find_amounts
from groundline_copilot.grounding.characters import plain
from groundline_copilot.grounding.study import Study
from groundline_copilot.grounding.units import AREA, MONEY, SHARE

_STREETS = {
    "street": "st",
    "avenue": "ave",
    "road": "rd",
    "boulevard": "blvd",
    "drive": "dr",
    "lane": "ln",
    "court": "ct",
    "place": "pl",
    "terrace": "ter",
    "parkway": "pkwy",
    "highway": "hwy",
    "circle": "cir",
    "way": "way",
    "alley": "aly",
    "trail": "trl",
    "turnpike": "tpke",
    "row": "row",
}
_SHORT = _STREETS | {"north": "n", "south": "s", "east": "e", "west": "w"}
_NUMBERED = r"\d+[A-Za-z]?(?:[.:-]\d+[A-Za-z]?)*(?:\.[A-Za-z](?:\.\d+)*\b)?(?: ?\(\w{1,4}\)(?:[a-z]\b)?)*"
_ID = r"[A-Za-z0-9](?:[\w./-]*\w)?"

LINK = re.compile(r"(?P<it>(?:https?://|www\.)[^\s<>\"\])]*[^\s<>\"\]).,;:!?])")
SECTION = re.compile(
    r"(?:§+|\b(?:(?:sub)?sections?|secs?\.?|articles?|art\.|chapter|ch\.|table|division|paragraph|ordinance"
    r"|title)(?: no\.)?)"
    rf" ?(?P<it>{_NUMBERED}|(?-i:[IVXL]+)\b)(?!,\d{{3}})(?P<more>(?:(?:,| and|, and| or| to"
    r"| through) \d+[.-][\d.-]*\d(?:\(\w\))*)*)",
    re.I,
)
ADDRESS = re.compile(
    rf"(?<![\w,.$])(?P<it>\d+[A-Za-z]?(?:-\d+)? (?:(?:[A-Z][\w']*\.?|\d+(?:st|nd|rd|th)) ){{1,4}}"
    rf"(?i:{'|'.join([*_STREETS, *_STREETS.values()])}))\b"
)
PARCEL = re.compile(
    rf"\b(?:parcel|lot|apn|pin|gpin)(?: (?:id|number|no\.?)(?: is)?:?)? [#\"']?(?P<it>(?=[\w./-]*\d){_ID})(?![,.]?\d)",
    re.I,
)
DISTRICT = re.compile(
    r"(?i:\b(?:zoned|district|zone)(?: is| as)?:? )[\"']?(?P<it>[A-Z]{1,4}(?:-?\d+[A-Z]?)?(?:-[A-Z0-9]+)*)(?![\w'-]"
    r"| [a-z]+ (?:is|can))"
    r"|(?<![\w-])(?!(?:A|THE|NO)\b)(?P<before>[A-Z]{1,4}(?:-?\d+[A-Z]?)?(?:-[A-Z0-9]+)*)(?= (?:zoning )?(?:district"
    r"|zone)\b)"
)
CODE = re.compile(
    r"(?<![\w$-])(?<!\d )(?!(?i:usd|eur|gbp|m2|ft2|(?:sq)?ft-|[a-z]{2,}-\$?\d+(?:,\d|-[a-z])))"
    r"(?P<it>[A-Za-z][A-Za-z_-]*\d[\w-]*(?:\.\d+)*|\d+(?:\.\d+){2,}|\d+_\w+|(?=\d*[a-f])[0-9a-f]{12,64}\b)"
)
_NUMBERED_KIND = re.compile(r"\b\w+-bedroom|comparable \d+", re.I)
_IN_DIGITS = {"one-bedroom": "1-bedroom", "two-bedroom": "2-bedroom", "three-bedroom": "3-bedroom"}
_HAS_NUMBER = re.compile(r"\d|\b(?:one|two|three|four|five|half|ten)\b", re.I)


def folded(text: str) -> str:
    return " ".join(_SHORT.get(word, word) for word in re.findall(r"\w+", text.lower()))


def is_only_a_name(text: str) -> bool:
    """Whether a name from a dataset can be repeated. One that holds a price, a rate or an area is a statement."""
    amounts = find_amounts(plain(text).text)
    return len(text) <= 100 and not any(
        (a.unit and a.unit.dimension in (MONEY, SHARE, AREA)) or a.scale > 1 for a in amounts
    )


def cites(citation: str, number: str) -> bool:
    """Whether a citation has this section, or a part of it: "30-410" is cited by "30-410.5(a)"."""
    sections = re.findall(rf"(?<![\w.-])(?:{_NUMBERED}|[IVXL]+\b)", citation)
    return any(
        re.match(rf"{re.escape(number)}(?:(?<=\))|(?!\w))", section.replace(" ", "").lower()) for section in sections
    )


def districts_of(study: Study) -> list[str]:
    district = study.values.get("zoning.district")
    stated = district.value if district and isinstance(district.value, str) else None
    return list(filter(None, (stated, study.site.district, *study.site.districts, *study.site.overlays)))


def names_in(study: Study, text: str) -> set[tuple[str, str]]:
    """Each name in the lower-case text that has a number in it, and the id that it links to."""
    site = study.site
    names = {(site.parcel_id, "site.parcel_id"), (site.address or "", "site.address"), (site.jurisdiction_name, "")}
    names |= {(code, "zoning.district") for code in (*districts_of(study), site.district_name or "")}
    for use in site.uses:
        names |= {
            (use.id, ""),
            (use.name, ""),
            *((size, "") for size in re.findall(r"\d+ (?:or more|to \d+) \w+", use.name)),
        }
    labels = {entry.label for entry in study.values.values()}
    names |= {(label, "") for label in labels if _has_number(label)}
    kinds = set(filter(None, map(_numbered_kind, labels)))
    names |= {(kind, "") for kind in kinds} | {(_IN_DIGITS.get(kind, kind), "") for kind in kinds}
    names |= {entry.citation: id for id, entry in study.values.items() if entry.citation}.items()
    return {(name, id) for name, id in names if _has_number(name) and name.lower() in text}


@lru_cache(maxsize=4096)
def _has_number(name: str) -> bool:
    return bool(_HAS_NUMBER.search(name))


@lru_cache(maxsize=4096)
def _numbered_kind(label: str) -> str:
    """The part of a label such as "two-bedroom" or "comparable 3", whose number names and does not count."""
    match = _NUMBERED_KIND.search(label)
    return match[0].lower() if match else ""
