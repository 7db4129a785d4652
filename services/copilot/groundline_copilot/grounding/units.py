"""Units, as people write them and as evidence names them."""

import re
from functools import cache
from typing import NamedTuple

from groundline_contracts.units import FEET_PER_METRE, FEET_PER_MILE, SQFT_PER_ACRE

MONEY, AREA, LENGTH, SHARE, RATIO, TIME = "money", "area", "length", "share", "ratio", "time"
DWELLINGS, STOREYS, SPACES, BEDROOMS = "dwellings", "storeys", "spaces", "bedrooms"
# A count names its own quantity, whatever the subject of its sentence.
COUNTS = frozenset({DWELLINGS, STOREYS, SPACES, BEDROOMS})
STANDARD = COUNTS | {MONEY, AREA, LENGTH, SHARE, RATIO, TIME}


class Unit(NamedTuple):
    dimension: str
    # To dollars, square feet, feet, fractions or months.
    factor: float = 1.0
    # What it is a rate of: "sq ft", "month" and so on.
    per: frozenset[str] = frozenset()


def _square(length: str) -> str:
    return rf"(?:sq(?:uare)?\.?[ -]?(?:{length})|(?:{length})(?:\^?2|²| squared))"


_FOOT, _METRE, _YARD = "f(?:ee|oo)?t", "met(?:er|re)s?|m", "y(?:ar)?ds?"
_SQUARE_FOOT = rf"{_square(_FOOT)}|[gnr]?sf|s\.f"
_DWELLING = (
    "(?:dwelling |housing )?units?|dwellings?|homes?|houses?|apartments?|flats?|condos?|condominiums?|residences?"
    "|town ?(?:house|home)s?|row ?houses?|households?|families|family|doors|dus?"
)

# Longer spellings come first.
_MEASURES = (
    (_SQUARE_FOOT, Unit(AREA)),
    (_square("mi(?:les?)?"), Unit(AREA, float(FEET_PER_MILE**2))),
    (_square("km|kilomet(?:er|re)s?"), Unit(AREA, (1000 * FEET_PER_METRE) ** 2)),
    (_square(_METRE), Unit(AREA, FEET_PER_METRE**2)),
    (_square(_YARD), Unit(AREA, 9)),
    (_square("in(?:ch(?:es)?)?"), Unit(AREA, 1 / 144)),
    ("acres?|ac", Unit(AREA, SQFT_PER_ACRE)),
    ("hectares?|ha", Unit(AREA, 10_000 * FEET_PER_METRE**2)),
    (rf"cu(?:bic)?\.? ?(?:{_FOOT}|{_METRE}|{_YARD})", Unit("volume")),
    (_FOOT, Unit(LENGTH)),
    ("miles?|mi", Unit(LENGTH, FEET_PER_MILE)),
    ("km|kilomet(?:er|re)s?", Unit(LENGTH, 1000 * FEET_PER_METRE)),
    (_METRE, Unit(LENGTH, FEET_PER_METRE)),
    (_YARD, Unit(LENGTH, 3)),
    ("inch(?:es)?", Unit(LENGTH, 1 / 12)),
    ("cm|centimet(?:er|re)s?", Unit(LENGTH, FEET_PER_METRE / 100)),
    ("%|percentage points?|per ?cent|pct", Unit(SHARE, 0.01)),
    ("basis points?|bps", Unit(SHARE, 0.0001)),
    (
        "(?:canadian|australian) dollars?|euros?|pounds?|yen|yuan|pesos?|rupees?|francs?|eur|gbp|cad|aud|jpy|[€£¥]",
        Unit("currency"),
    ),
    (r"(?:u\.?s\.? )?dollars?|usd|bucks|\$(?!\d)", Unit(MONEY)),
    ("cents?", Unit(MONEY, 0.01)),
    ("years?|yrs?", Unit(TIME, 12)),
    ("months?|mos?", Unit(TIME)),
    ("weeks?", Unit(TIME, 12 * 7 / 365.25)),
    ("days?", Unit(TIME, 12 / 365.25)),
    ("x|×|times|fold", Unit(RATIO)),
)
_COUNTS = (
    ("bed(?:room)?s?|br", Unit(BEDROOMS)),
    (r"stor(?:eys?|y|ies)|floors?(?! area| space)|levels?", Unit(STOREYS)),
    ("spaces?|stalls?|cars?|spots?", Unit(SPACES)),
    (_DWELLING, Unit(DWELLINGS)),
)
_RATES = (
    (rf"(?:net |gross |rentable |buildable )?(?:{_SQUARE_FOOT}|{_FOOT})", "sq ft"),
    (_square(_METRE), "sq m"),
    (_square("mi(?:les?)?"), "sq mi"),
    ("acre|ac", "acre"),
    ("hectare|ha", "hectare"),
    ("month|mo", "month"),
    ("year|yr|annum", "year"),
    ("week", "week"),
    ("day|night", "day"),
    ("space|stall", "space"),
    ("floor|storey|story", "storey"),
    (f"{_DWELLING}|door", "unit"),
)
_ADVERBS = {"monthly": "month", "annually": "year", "yearly": "year", "psf": "sq ft", "each": "unit", "apiece": "unit"}

_END = r"(?![a-z0-9²])"
_NOT_ADJECTIVES = (
    "and|or|to|of|in|on|at|for|with|by|per|is|are|was|were|the|an?|but|if|as|than|that|which|so|can|will|would|from"
    "|across|over|because|when|plus|has|have|each|while|under"
)
_ADJECTIVE = rf"(?:\0+ |(?!(?:{_NOT_ADJECTIVES})\b)(?:[a-z0-9]{{1,30}}(?:-[a-z]+){{1,5}} |[a-z]+(?<![^s]s) ))"


def _any_of(table: tuple[tuple[str, object], ...]) -> str:
    return "(?:{})".format("|".join(f"({pattern})" for pattern, _ in table))


_MEASURE = re.compile(
    rf"(?:\+|-plus)?[ -]?(?:(?:gross|net|buildable|total|linear|rentable|usable|more|extra|additional|of an?|an?) )?"
    rf"{_any_of(_MEASURES)}(?:{_END}|(?<![a-z]))",
    re.I,
)
_COUNT = re.compile(
    rf"(?:\+|-plus| or (?:more|fewer))?[ -]?{_ADJECTIVE}{{0,3}}?{_any_of(_COUNTS)}{_END}(?!-[a-z]+ )", re.I
)
_RATE = re.compile(
    rf"\.?(?: ?/ ?| per[ -]| an? | each | every | for (?:each|every) | to the ){_any_of(_RATES)}{_END}"
    rf"| ({'|'.join(_ADVERBS)})\b(?! side)",
    re.I,
)
RATE_BEFORE = re.compile(rf"\b(?:per[ -]|for (?:each|every) ){_any_of(_RATES)}{_END}", re.I)


def rate_named(match: re.Match[str]) -> str:
    index = (match.lastindex or 0) - 1
    return _RATES[index][1] if index < len(_RATES) else _ADVERBS[match[index + 1].lower()]


def unit_at(text: str, position: int) -> tuple[Unit | None, int]:
    """The unit that follows a number, and where it ends."""
    for pattern, table in ((_MEASURE, _MEASURES), (_COUNT, _COUNTS)):
        if match := pattern.match(text, position):
            return table[(match.lastindex or 0) - 1][1], match.end()
    if text.startswith("'", position) and not text[position + 1 : position + 2].isalnum():
        return Unit(LENGTH), position + 1
    return None, position


def rates_at(text: str, position: int) -> tuple[frozenset[str], int]:
    """What follows "per", as often as it is said, and where that ends."""
    found = set()
    while match := _RATE.match(text, position):
        found.add(rate_named(match))
        position = match.end()
    return frozenset(found), position


@cache
def unit_named(name: str) -> Unit:
    """The unit of a value in evidence, such as "USD/sq ft/month". One that is not known counts things of that name."""
    head, *rates = name.split("/")
    per = frozenset(rate for part in rates for rate in rates_at(f"/{part}", 0)[0] or {part})
    if head in ("", "ratio", "fraction"):
        return Unit(SHARE if head == "fraction" else RATIO, 1, per)
    unit, end = unit_at(f" {head}", 0)
    return (unit if unit and end > len(head) else Unit(head.lower()))._replace(per=per)
