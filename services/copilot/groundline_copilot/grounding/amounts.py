"""Find every amount in a text: its number, sign, scale and unit."""

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from groundline_copilot.grounding.numerals import DIGITS, ROMAN, SCALES, WORDS, Numeral, read_numeral
from groundline_copilot.grounding.units import (
    BEDROOMS,
    DWELLINGS,
    LENGTH,
    MONEY,
    RATIO,
    SHARE,
    STANDARD,
    STOREYS,
    Unit,
    rates_at,
    unit_at,
)

_MULTIPLES = {"twice": 2, "double": 2, "thrice": 3, "triple": 3, "treble": 3, "quadruple": 4, "tenfold": 10}
_ORDINALS = {"third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10}
_ORDINALS |= {"second": 2, "eleventh": 11, "twelfth": 12, "twentieth": 20}

# Looking first for how an amount can begin is several times faster than trying the whole pattern at every letter.
_BEGINNING = re.compile(
    r"[-$€£¥₹\d.]|\b(?:an? |minus|negative|us|[ca][au]?\$|eur|gbp|cad|zero|one|tw|th[iro]|f[oi]|si|se[vc]|eig|nin"
    r"|ten|ele"
    r"|half|qua|do[zu]|hun|[bm]il|tr[ie]|(?-i:[IVXLC]{2}))",
    re.I,
)
_AMOUNT = re.compile(
    r"(?P<sign>(?<![\w%)\0-])-(?=[$€£¥\d.]|usd)|\b(?:minus|negative) )?"
    r"(?P<currency>(?:\b(?:us|ca?|au?))?\$ ?|\busd ?|[€£¥₹] ?|\b(?:eur|gbp|cad) ?)?(?P<inner_sign>(?<=\$)-)?"
    rf"(?:(?P<digits>{DIGITS})|\b(?:(?P<vague>(?:tens of |hundreds of )?(?:dozens|hundreds|thousands|millions"
    r"|billions)\b"
    r"|(?:a few|several|a couple(?: of)?) (?:dozen|hundred|thousand|million|billion)\b"
    r"|(?:six|seven|eight)[ -]figures?\b)"
    rf"|(?P<words>{WORDS})|(?P<roman>{ROMAN})|(?P<multiple>{'|'.join(_MULTIPLES)})[sd]?\b(?![ -]check)"
    rf"|(?P<ordinal>{'|'.join(_ORDINALS)})(?=[ -](?:floor|stor(?:e?y)|unit|dwelling)\b)"
    r"|(?P<few>single|a couple(?: of)?|a pair of)(?![ -]family)\b))",
    re.I,
)
_SCALE = re.compile(rf"(?:st|nd|rd|th)\b|[ -]?({'|'.join(SCALES)})s?(?![a-z0-9²^])", re.I)
_NOUN = re.compile(r"[ -]((?:[a-z]+(?<![^s]s) ){0,2}?[a-z]{2,}[^su\W]s)\b", re.I)
_FUNCTION_WORD = re.compile(
    r"\b(?:and|or|to|of|in|on|at|for|with|by|is|was|has|as|the|an?|but|if|so|that|this|which|because|versus|across|its"
    r"|means|gives|makes|leaves|comes|applies|exceeds|shows|reflects|sets|does|fits|looks|seems|remains)\b",
    re.I,
)
# Counting the parts of an answer says nothing about the land.
_DISCOURSE = re.compile(
    r" (?:(?:more|other|main|key|important|big|quick|last|final|further|next|small|possible) )*"
    r"(?:things?|reasons?|points?|caveats?|notes?|steps?|ways?|questions?|factors?|cautions?|takeaways?|warnings?"
    r"|figures|numbers|issues?|risks?|considerations?|items?|parts?|ideas?|suggestions?|checks?)\b",
    re.I,
)
_COUNTED_ONE = re.compile(r"(?:\b(?:is|are|of|build|fit|fits|allows?|only|just|to)|:) $", re.I)
_LIST_MARKER = re.compile(r"(?:^|(?<=\n)|(?<=[.:;] )|(?<=\()|(?<=[Ss]tep ))[ #]*(\d{1,2})[.):](?= [^\d])")
_RANGE = re.compile(r" ?(?:-|—|~|to|through|up to) ?", re.I)
_LIST = re.compile(r",? (?:and|or) |, | ?(?:by|x|×|/) ?", re.I)
_ACCOUNTING = re.compile(r"(?:\b(?:is|of|be)|[:|]) \($")
_FALLS = re.compile(r"\b(?:reduc|cut|shr[ia]nk|drop|f[ae]ll|lower)\w* (?:\w+ ){0,3}from $", re.I)
_BETWEEN = re.compile(r"between (?:about |roughly |around )?$", re.I)


@dataclass(slots=True)
class Amount:
    start: int
    end: int
    # None where it is a number that cannot be read as one value, such as "millions".
    numeral: Numeral | None
    unit: Unit | None = None
    # Where the number itself ends. The words of a count, such as "more homes", also say what it is a count of.
    number_end: int = 0
    scale: float = 1.0
    # What a number with no known unit counts.
    noun: str = ""
    # "low" or "high", for an end of a range.
    end_of_range: str = ""
    # "width" or "depth", for a member of "100 by 150 ft".
    extent: str = ""
    # Its place in a list such as "20, 15 and 5 ft", counted back from the last.
    before_last: int = 0
    listed: int = 1


def find_amounts(text: str) -> list[Amount]:
    markers = _list_markers(text)
    found: list[Amount] = []
    position = 0
    while beginning := _BEGINNING.search(text, position):
        match = _AMOUNT.match(text, beginning.start())
        position = max(match.end() if match else 0, beginning.start() + 1)
        if match and match.start() not in markers and (amount := _read(match, text)):
            found.append(amount)
            counted = amount.noun or (amount.unit and amount.unit.dimension == DWELLINGS)
            position = amount.number_end if counted else amount.end
    _join(found, text)
    return sorted([*found, *_other_scripts(text)], key=lambda amount: amount.start)


def _list_markers(text: str) -> set[int]:
    """Where "1.", "2." and so on number a list. Only a run from 1 does."""
    starts, expected = set(), 1
    for match in _LIST_MARKER.finditer(text):
        if int(match[1]) in (1, expected):
            starts.add(match.start(1))
            expected = int(match[1]) + 1
    return starts


def _other_scripts(text: str) -> Iterator[Amount]:
    if not text.isascii():
        for match in re.finditer(r"[^\x00-\x7f]+", text):
            if any(unicodedata.numeric(c, None) is not None for c in match[0].replace("²", "")):
                yield Amount(match.start(), match.end(), None, number_end=match.end())


def _read(match: re.Match[str], text: str) -> Amount | None:
    start, end = match.span()
    if match["vague"]:
        return Amount(start, end, None, number_end=end)
    if match["multiple"]:
        return Amount(start, end, Numeral(_MULTIPLES[match["multiple"].lower()], 1, True), Unit(RATIO), end)
    if word := (match["ordinal"] or match["few"] or "").lower():
        numeral = Numeral(_ORDINALS.get(word, 1 if word == "single" else 2), 1, True)
    else:
        numeral = read_numeral(match["digits"] or match["words"] or match["roman"])
    scale, currency = 1.0, (match["currency"] or "").strip().lower()
    if (suffix := _SCALE.match(text, end)) and not _is_metres(suffix, currency, text):
        scale, end = SCALES[suffix[1].lower()] if suffix[1] else 1.0, suffix.end()
    number_end = end
    unit, unit_end = unit_at(text, end)
    if currency:
        named = unit if unit and unit.dimension in (MONEY, "currency") else None
        end = unit_end if named else end
        unit = (named or Unit(MONEY)) if currency in ("$", "us$", "usd") else Unit("currency")
    else:
        end = unit_end
    if not match["digits"] and not _is_meant_as_number(match, numeral, unit, text):
        return None
    if unit is None and 0 < numeral.number < 1 and (match["words"] or "/" in match[0]):
        unit = Unit(SHARE)
    per, end = rates_at(text, end) if unit else (frozenset(), end)
    bracketed = currency and text.startswith(")", end) and _ACCOUNTING.search(text[max(0, start - 6) : start])
    negative = match["sign"] or match["inner_sign"] or bracketed
    amount = Amount(start, end, numeral.times(-scale if negative else scale), number_end=number_end, scale=scale)
    if not math.isfinite(numeral.number):
        amount.numeral = None
    if unit:
        amount.unit = unit._replace(per=per)
    elif (noun := _NOUN.match(text, end)) and not _FUNCTION_WORD.search(noun[1]):
        amount.noun, amount.end = noun[1], noun.end()
    return amount


def _is_metres(suffix: re.Match[str], currency: str, text: str) -> bool:
    return suffix[1] in ("m", "mm") and not currency and unit_at(text, suffix.end())[0] is None


def _is_meant_as_number(match: re.Match[str], numeral: Numeral, unit: Unit | None, text: str) -> bool:
    """Tell "one home" from "one of the limits", "no one" and "a third party"."""
    said, after = match[0].lower(), text[match.end() : match.end() + 120]
    before = text[max(0, match.start() - 12) : match.start()]
    if after.lower().startswith(("-family", " family")) and numeral.number <= 3:
        return False
    if match["roman"] or match["few"] or match["ordinal"]:
        return unit is not None and unit.dimension in (STANDARD if match["roman"] else (DWELLINGS, STOREYS, BEDROOMS))
    if unit:
        return not (said == "one" and re.match(r" (?:day|more (?:stor|floor))", after, re.I))
    if numeral.number < 1 and numeral.number:
        return bool(re.match(r" (?:of|the|its|as|that|your)\b|[.,;]", after))
    if said == "one":
        return bool(_COUNTED_ONE.search(before) and re.match(r"[.,;!]|$| (?:to|or|and) ", after))
    return not (numeral.number <= 10 and (_DISCOURSE.match(after) or before.lower().endswith("the ")))


def _join(amounts: list[Amount], text: str) -> None:
    """The ends of a range, and the members of a list, share the unit and scale that one of them states."""
    for second, first in pairwise(reversed(amounts)):
        before = text[max(0, first.start - 40) : first.start]
        between = text[first.end : second.start]
        if not (first.numeral and second.numeral):
            continue
        if between == " " and text[second.start] == "-" and 0 < first.numeral.number < -second.numeral.number:
            between, second.numeral = "-", second.numeral.times(-1)
        is_range = _RANGE.fullmatch(between) or (between == " and " and _BETWEEN.search(before))
        if not (is_range or _LIST.fullmatch(between)):
            continue
        if first.unit is None or (is_range and second.unit and second.unit.dimension == first.unit.dimension):
            first.unit = (
                first.unit._replace(per=first.unit.per or second.unit.per)
                if first.unit and second.unit
                else second.unit
            )
        if is_range and _FALLS.search(before) and first.numeral.number < second.numeral.number:
            first.numeral = second.numeral = None
        elif is_range:
            second.unit = second.unit or first.unit
            first.end_of_range, second.end_of_range = "low", "high"
            if first.scale == 1 and abs(first.numeral.number) * second.scale <= abs(second.numeral.number):
                first.numeral = first.numeral.times(second.scale)
        elif first.unit and first.unit.dimension == LENGTH and between.strip() in ("by", "x", "×"):
            first.extent, second.extent = "width", "depth"
        elif first.unit == second.unit:
            first.before_last = second.before_last + 1
    for first, second in pairwise(amounts):
        if first.before_last:
            first.listed = second.listed = max(first.listed, first.before_last + 1)
