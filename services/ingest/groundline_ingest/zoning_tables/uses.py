"""The uses that zoning tables speak of, and the words by which they allow them."""

import re
from typing import Any, NamedTuple

from groundline_contracts.site import UseStatus
from groundline_ingest.tables import words


class Use(NamedTuple):
    # How a heading or a cell names it.
    named: re.Pattern[str]
    # Its entry in uses.yaml.
    entry: dict[str, Any]


def _dwellings(number: str, also: str = "") -> re.Pattern[str]:
    """`2F`, `2-Family`, `two unit` and `family2`."""
    return re.compile(rf"\b(?:(?:{number}) (?:f|fam|family|units?)|family (?:{number}){also})\b")


def _sized(name: str, product: str, least: int, most: int | None = None) -> dict[str, Any]:
    return {"name": name, "product": product, "min_units": least} | ({"max_units": most} if most else {})


# The first that a heading names is its use: "2F Affordable Housing Only" is about two-family dwellings.
USES = {
    "single_family": Use(_dwellings("1|one|single", "|sf[dr]"), _sized("Single-family dwelling", "house", 1, 1)),
    "two_family": Use(_dwellings("2|two", "|duplex(?:es)?"), _sized("Two-family dwelling", "townhouse", 2, 2)),
    "three_family": Use(_dwellings("3|three", "|triplex(?:es)?"), _sized("Three-family dwelling", "apartment", 3, 3)),
    "four_family": Use(
        _dwellings("4|four", "|fourplex(?:es)?|4(?= max)"), _sized("Four-family dwelling", "apartment", 4, 4)
    ),
    "multifamily": Use(
        _dwellings("5|five|multi|multiple", "|multifamily|mfr?|apartments?"),
        _sized("Multifamily dwelling", "apartment", 3),
    ),
    "townhouse": Use(re.compile(r"\b(?:town|row) ?ho(?:use|me)s?\b"), _sized("Townhouses", "townhouse", 3)),
    "accessory_dwelling": Use(
        re.compile(r"\b(?:accessory(?: dwellings?(?: units?)?)?(?: adu)?|adus?)\b"), {"name": "Accessory dwelling"}
    ),
    "planned_development": Use(
        re.compile(r"\b(?:prd|pud|planned ?residential(?: development)?)\b"),
        {"name": "Planned residential development"},
    ),
    "affordable_housing": Use(
        re.compile(r"\b(?:affordable(?: housing)?(?: ah)?|ah)\b(?!(?: housing)? (?:district|only))"),
        {"name": "Affordable housing"},
    ),
}

_STATUSES = {
    UseStatus.PROHIBITED: r"(prohibited|not (permitted|allowed)|no|n|np|false)",
    # An atlas's "allowed/conditional" is a use that needs no hearing.
    UseStatus.PERMITTED: r"(permitted|allowed)( (by|as of) right| conditional| use)?|(by|as of) right|yes|y|p|true",
    UseStatus.SPECIAL_PERMIT: r".*(hearing|special|conditional).*|c|cu|cup|s|se|sp|sup",
}


def plain(text: str) -> str:
    """Lower-case words, with figures apart from letters."""
    return " ".join(words(re.sub(r"\d+", r" \g<0> ", text.replace("#", " number ").replace("%", " percent "))))


def use_in_heading(heading: str) -> tuple[str | None, str]:
    """The use that a heading is about, if any, and the rest of the heading."""
    # A program that met a heading twice has numbered the second.
    said = plain(re.sub(r"\.\d$| \(\d+\)$", "", heading))
    for id, use in USES.items():
        if use.named.search(said):
            return id, " ".join(use.named.sub(" ", said, count=1).split())
    return None, said


def uses_in(cell: str) -> list[str]:
    # "One- and two-family dwellings" names both.
    said = re.sub(r"\b(one|single|two|1|2) (?=(?:and |or )?(?:two|three|multi|2|3)\b)", r"\1 family ", plain(cell))
    return [id for id, use in USES.items() if use.named.search(said)]


def status_of(cell: str) -> UseStatus | None:
    return next((status for status, pattern in _STATUSES.items() if re.fullmatch(pattern, plain(cell))), None)
