"""Street addresses in one spelling, so that "12 North Main Street, Apt 2" finds "10-14 N MAIN ST"."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_SUFFIXES = {
    "street": "st",
    "str": "st",
    "avenue": "ave",
    "av": "ave",
    "road": "rd",
    "drive": "dr",
    "lane": "ln",
    "place": "pl",
    "court": "ct",
    "terrace": "ter",
    "terr": "ter",
    "boulevard": "blvd",
    "parkway": "pkwy",
    "highway": "hwy",
    "circle": "cir",
    "square": "sq",
    "alley": "aly",
    "turnpike": "tpke",
    "tpk": "tpke",
    "trail": "trl",
    "park": "pk",
    "way": "way",
    "wy": "way",
    "plaza": "plz",
    "extension": "ext",
}
_DIRECTIONS = {
    "north": "n",
    "south": "s",
    "east": "e",
    "west": "w",
    "northeast": "ne",
    "northwest": "nw",
    "southeast": "se",
    "southwest": "sw",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_SHORT = {
    **_SUFFIXES,
    **_DIRECTIONS,
    **{word: f"{n}{word[-2:]}" for n, word in enumerate(_ORDINALS, 1)},
    "mount": "mt",
    "saint": "st",
    "fort": "ft",
}
# Some cities' own abbreviations. Each is also a word or a state, so it is a suffix only at the end of a street's name.
_LOCAL_SUFFIXES = {
    "al": "aly",
    "ally": "aly",
    "bv": "blvd",
    "bl": "blvd",
    "cr": "cir",
    "hy": "hwy",
    "la": "ln",
    "py": "pkwy",
    "pky": "pkwy",
    "pz": "plz",
    "tr": "ter",
    "te": "ter",
    "wk": "walk",
    "mw": "mews",
    "qy": "quay",
    "pg": "passage",
}
SUFFIXES = frozenset(_SUFFIXES.values())
_TRIMMINGS = SUFFIXES | frozenset(_DIRECTIONS.values())

_NUMBER = re.compile(
    r"\s*(\d{1,7})(-?[a-z]{1,2}\b(?<!st|nd|rd|th)|[ -]1/2|\.5)?(?:\s*[-–&/]\s*(\d{1,7})(?:-?[a-z]\b|[ -]1/2|\.5)?)?[\s,]+"
)
# The A of "800 A Second St", but not that of "800 A St" or the E of "800 E Main St".
_LETTER_APART = re.compile(r"([a-df-mo-rt-vx-z]) +(?=(\w+) +\w)")
_HYPHENATED = re.compile(r"\s*(\d{1,7}) ?[-–] ?(\d{1,7})\b(?!/)")
_ALLEY = re.compile(r"\S.* (aly|al|ally|allee)( \d+\w?| [nsew]{1,2})?|aly( (?!(st|ave|rd|dr|ln|pl|ct|way)$).*)?")
_UNIT = re.compile(r"[,#]|\s(?:apt|apartment|unit|suite|ste)\b")


class Address(NamedTuple):
    # A range of house numbers; None where there is no number.
    low: int | None
    high: int | None
    # What follows the number, as the "a" of "12A".
    letter: str
    street: str


def parse_address(text: str) -> Address:
    text = text.casefold()
    if not (number := _NUMBER.match(text)):
        return Address(None, None, "", street_key(text))
    low, high = int(number[1]), number[3] or number[1]
    # "120-24" runs to 124.
    end = int(number[1][: max(0, len(number[1]) - len(high))] + high)
    letter = (number[2] or "").strip(" -").replace(".5", "1/2")
    street = text[number.end() :]
    if not letter and (apart := _LETTER_APART.match(street)) and _SHORT.get(apart[2], apart[2]) not in SUFFIXES:
        letter, street = apart[1], street[apart.end() :]
    # Hawaii puts two digits for the zone before a house's number, as in "91-1001".
    longest = 30 if len(number[1]) == 2 and len(high) > 2 else 1000
    return Address(low, end if 0 <= end - low <= longest else low, letter, street_key(street))


def street_of(address: str) -> str:
    """The street as the address writes it, or as near as can be told."""
    key = parse_address(address).street
    words = _UNIT.split(address.casefold(), maxsplit=1)[0].upper().split()
    written = " ".join(words[-len(key.split()) :])
    return written if street_key(written) == key else key.upper()


def without_unit(address: str) -> str:
    """The address of the building."""
    unit = re.search(rf"(?i){_UNIT.pattern.replace(',', '')}", address)
    return address[: unit.start()].rstrip(" ,") or address if unit else address


def hyphenated_number(address: str) -> tuple[int, int] | None:
    """Both halves of "65-47 Main St", which is a range in most towns and one house in Queens."""
    found = _HYPHENATED.match(address)
    return (int(found[1]), int(found[2])) if found else None


def is_alley_name(name: str) -> bool:
    return bool(_ALLEY.fullmatch(street_key(name)))


def numbered_otherwise(street: str) -> list[str]:
    """ "82nd st" for "82 st", and the reverse."""
    if not (found := re.search(r"\b(\d+)(st|nd|rd|th)?\b", street)):
        return []
    endings = [""] if found[2] else ["st", "nd", "rd", "th"]
    return [street[: found.end(1)] + ending + street[found.end() :] for ending in endings]


def other_spellings(street: str, may_lack_suffix: bool) -> list[str]:
    """The street with its suffix as other offices abbreviate it, or without. If it may lack one, also the street with each."""
    stem, _, last = street.rpartition(" ")
    usual = _LOCAL_SUFFIXES.get(last, last)
    alike = [usual, *(local for local, meant in _LOCAL_SUFFIXES.items() if meant == usual)]
    every = sorted({*SUFFIXES, *_LOCAL_SUFFIXES, *_LOCAL_SUFFIXES.values()}) if may_lack_suffix else []
    # Some offices record no suffix at all.
    bare = [stem] if stem and last in SUFFIXES and stem.rpartition(" ")[2] not in SUFFIXES else []
    return (
        bare
        + [f"{stem} {suffix}" for suffix in alike if stem and suffix != last]
        + [f"{street} {end}" for end in every]
    )


@lru_cache(maxsize=65_536)
def street_key(text: str) -> str:
    plain = unicodedata.normalize("NFKD", _UNIT.split(text.casefold(), maxsplit=1)[0])
    words = re.findall(r"[^\W_]+", re.sub(r"['’.\u0300-\u036f]", "", plain))
    words = [_SHORT.get(word, word) for word in words]
    # Some offices write NULL where a street has no direction, as in "1502 NULL ORIOLE".
    return " ".join(words[1:] if words[:1] == ["null"] and not SUFFIXES.issuperset(words[1:]) else words)


@lru_cache(maxsize=65_536)
def bare_street(text: str) -> str:
    """Without its direction and suffix, on which maps and assessors often differ."""
    words = street_key(text).split()
    words[1:] = [*words[1:-1], *(_LOCAL_SUFFIXES.get(last, last) for last in words[1:][-1:])]
    return " ".join([word for word in words if word not in _TRIMMINGS] or words)


def without_town(street: str) -> list[str]:
    """What the street may be if a town follows it with no comma. "Gore St Pl" is never cut to "Gore St"."""
    words = street.split()
    return [
        " ".join(words[:n])
        for n in range(1, len(words))
        if _TRIMMINGS.isdisjoint(words[n : n + 1] if words[n - 1] in SUFFIXES else words[n:])
    ]
