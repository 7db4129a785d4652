"""Whether a sale was at arm's length, from whichever columns say so."""

import re
import unicodedata
from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache

from groundline_ingest.tables.checks import share

YES = frozenset(("y", "yes", "true", "t", "1", "q", "v", "x", "include", "included", "use"))
NO = frozenset(("n", "no", "false", "f", "0", "u", "d", "i", "exclude", "excluded", "do not use"))


class Terms(Enum):
    """What a cell says of a sale."""

    NOT_MARKET = auto()
    SEVERAL_PARCELS = auto()
    # The assessor has verified it.
    VALID = auto()
    QUITCLAIM = auto()
    # It says nothing against the sale, and vouches for nothing.
    ORDINARY = auto()
    # A listing that is still for sale, or was withdrawn.
    UNSOLD = auto()


# The first that matches decides.
_PHRASES = {
    Terms.SEVERAL_PARCELS: r"multi(ple)? ?(par(cel|\b)|lot|propert|sale|pin)|\b(bulk|portfolio|package|assemblage) (sale|deal|deed)"
    r"|more than one (parcel|lot)|^(multi|alloca)$",
    Terms.NOT_MARKET: r"\b(not?|non) ?(an? )?(valid|qualif|arm ?s? ?length|usable|useable|(open )?(market|mkt)|typical|bona fide)"
    r"|\b(invalid|unqualif|disqualif|unusable|abnorm|distress|duress|fore?clos|sheriff|shrf|bankrupt|liquidat|repossess)"
    r"|\b(receivership|condemnation|executor|executrix|refinanc|same (sur)?name|name change)"
    r"|\b(receiver|guardian|conservator|referee|commissioner) ?s? (deed|sale)|deed of (distribution|trust)"
    r"|\b(sale|sold|transfer|deed) (to|from|into) (an? )?(family|trust|self)\b"
    r"|love (and )?affection|\bgift\b(?! shop)|donation|inherit|probate|divorce|\bin lieu|\bcorrecti(on|ve)|\bnominal"
    r"|^(\d+ |[a-z] )?family$|(?<!single )(?<!multi )\bfamily (sale|transfer|member|deed)|\b(intra|inter|between|within) ?family"
    r"|\b(relatives?|related\b|affiliat|inter ?corp|intra ?corp|(inter ?)?spous)"
    r"|\b(to|from|between) (an? |his |her |their )?"
    r"((grand|step) ?)?(son|daughter|child|parent|father|mother|brother|sister|wife|husband|nephew|niece|aunt|uncle"
    r"|cousin|sibling)s?\b"
    r"|\b(bad|tax( lien)?|short|forced|bank|government|govt|exempt|auction|(?<!real )estate|charit\w+) (sale|deed|transfer)"
    r"|\b(bank|estate|lender|hud) owned|\breo\b|\bcourt order|\b(part(ial)?|half|fractional|undivided|\d \d) interest"
    r"|eminent domain|\b(life|settlement of( an)?) estate|\bestate settlement|^(auction|estate|rejected)$"
    r"|^(trade( or exchange)?|exchange( of property)?|easement|lease)$"
    r"|\bgov(ernment| ?t) (to|agency)|deed upon sale|certificate of title|^ct$|\bdeath\b",
    Terms.VALID: r"\b(valid|qualified|arm ?s? ?length|usable|useable|bona fide)\b",
    Terms.QUITCLAIM: r"quit ?claim|^qcd?$",
    Terms.ORDINARY: r"^(normal|standard|(fair |open )?market|accepted|typical|good|regular|resale|conventional)\b"
    r"|warranty|^(grant )?deed$|^s?wd$"
    r"|\b(unverified|pending|undetermined|not (yet )?(verified|reviewed)|new (construction|home))",
}
_PATTERNS = {terms: re.compile(phrases) for terms, phrases in _PHRASES.items()}
_DENIED = re.compile(r"\b(not?|non) (an? )?$")
_SOLD = re.compile(r"(?i)(recently.)?(sold|closed|settled)|s|c|cld|sld")
_UNSOLD = re.compile(r"(?i)active|pending|for.sale|under contract|contingent|withdrawn|expired|cancel|coming soon")
# These describe a property as readily as a sale.
_ALSO_OF_LAND = ("estate", "trade", "easement", "lease")
_FAMILY_COUNT = re.compile(r"[1-9] family")


@lru_cache(maxsize=20_000)
def terms_of(cell: str) -> Terms | None:
    text = re.sub(r"[\W_]+", " ", unicodedata.normalize("NFKC", cell[:300]).casefold()).strip()
    if _FAMILY_COUNT.fullmatch(text):
        return None
    for terms, pattern in _PATTERNS.items():
        if phrase := pattern.search(text):
            return Terms.ORDINARY if _DENIED.search(text[: phrase.start()]) else terms
    return None


def says(terms: Terms) -> Callable[[str], bool]:
    """A column of yes and no is headed with what a yes would say, such as "Short Sale"."""
    return lambda heading: terms_of(heading) is terms and heading not in _ALSO_OF_LAND


def answer_of(cell: str) -> bool | None:
    text = cell.casefold().removesuffix(".0").strip(".")
    if text in YES:
        return True
    return False if text in NO else None


def are_answers(cells: list[str]) -> bool:
    """Beside a 2 or a 3, a 0 is a code, and in many counties the code of a valid sale."""
    has_codes = any(cell.isdecimal() and answer_of(cell) is None for cell in cells)
    return not has_codes and share(lambda cell: answer_of(cell) is not None, cells) >= 0.6


def are_codes(cells: list[str]) -> bool:
    return len(set(cells)) <= 100 and share(re.compile(r"\w{1,3}").fullmatch, cells) >= 0.9


def are_q_and_u(cells: list[str]) -> bool:
    """Assessors mark a sale qualified or unqualified so, under all manner of headings."""
    return {cell.upper() for cell in cells} == {"Q", "U"}


def have_terms(cells: list[str]) -> bool:
    return any(map(terms_of, cells))


def are_listing_statuses(cells: list[str]) -> bool:
    """Without a sold one among them, "active" is said of a parcel's record."""
    return any(map(_SOLD.fullmatch, cells)) and any(map(is_unsold, cells))


def is_unsold(cell: str) -> bool:
    return bool(_UNSOLD.match(cell))


def says_several(cell: str) -> bool:
    """Under a heading such as "Multi-parcel", a yes, a code and a list of the other parcels all say so."""
    return not re.fullmatch(r"(?i)no?|f(alse)?|0+(\.0)?|s|(single|one)\b.*", cell)


def state_terms(cells: list[str]) -> bool:
    """Enough to go by without a heading: many of the cells are about terms of sale, and some pass judgement."""
    judged = any(
        terms_of(cell) not in (None, Terms.ORDINARY) and cell.casefold() not in _ALSO_OF_LAND for cell in cells
    )
    return judged and share(terms_of, cells) >= 0.3


def column_terms(cells: list[str | None], field: str) -> list[Terms | None]:
    """What each cell of a column says, where the column holds one of `VALIDITY_FIELDS`."""
    filled = [cell for cell in cells if cell]
    # Among an office's own codes, N may be a new house and 0 a valid sale.
    is_yes_or_no = field == "qualified" and are_answers(filled)
    meanings = {cell: _meaning(cell, field, is_yes_or_no) for cell in set(filled)}
    said = [meanings[cell] for cell in filled]
    is_prose = len(meanings) > len(filled) / 2 and sum(cell.count(" ") for cell in filled) > 4 * len(filled)
    # Where an assessor marks the valid sales, every other label is a reason why a sale is not one.
    if field != "deed_type" and not is_prose and said.count(Terms.VALID) >= 0.1 * len(said) > 0:
        meanings = {cell: terms or Terms.NOT_MARKET for cell, terms in meanings.items()}
    # In New England nearly every sale is by quitclaim deed.
    quitclaim = Terms.ORDINARY if said.count(Terms.QUITCLAIM) > max(len(said), 10) / 2 else Terms.NOT_MARKET
    meanings = {cell: quitclaim if terms is Terms.QUITCLAIM else terms for cell, terms in meanings.items()}
    return [meanings[cell] if cell else None for cell in cells]


def _meaning(cell: str, field: str, is_yes_or_no: bool) -> Terms | None:
    answer = answer_of(cell)
    if field == "unqualified":
        return Terms.ORDINARY if answer is False or not cell.strip("0") else Terms.NOT_MARKET
    if is_yes_or_no and answer is not None:
        return Terms.VALID if answer else Terms.NOT_MARKET
    return terms_of(cell)


# The most direct comes first.
VALIDITY_FIELDS = ("unqualified", "qualified", "sale_terms", "deed_type")
