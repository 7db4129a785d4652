"""What a heading says, however it is abbreviated, ordered or run together."""

import re
import unicodedata
from functools import lru_cache

# Each word in full, and the ways in which offices shorten or respell it.
_SHORT = {
    "account": "acct",
    "acres": "ac acre acreage",
    "address": "addr adr",
    "amount": "amt",
    "apartment": "apt",
    "assessed": "assd asd",
    "bathrooms": "baths bath bathroom",
    "bedrooms": "beds bed bedroom bdrms",
    "block": "blk",
    "borough": "boro",
    "building": "bldg bld buildings",
    "business": "bus biz",
    "category": "cat",
    "closed": "close closure",
    "code": "cd",
    "condition": "cond",
    "date": "dt",
    "description": "desc descr dscr",
    "document": "doc",
    "expiration": "exp expir expiry expire expires",
    "feet": "ft foot footage",
    "finished": "fin",
    "floor": "flr",
    "gross": "gr grs",
    "heated": "htd",
    "instrument": "instr inst",
    "land": "lnd",
    "license": "lic licence",
    "living": "liv lvg livable liveable",
    "location": "loc",
    "maximum": "max",
    "minimum": "min",
    "neighborhood": "neighbourhood nbhd",
    "number": "no num nbr",
    "owner": "own",
    "parcel": "pcl",
    "price": "prc",
    "property": "prop",
    "sale": "sales",
    "square": "sq",
    "square feet": "sf sqft",
    "stories": "storeys story storey",
    "street": "st str",
    "total": "tot",
    "type": "typ",
    "value": "val",
    "year": "yr",
    "built": "blt",
}
_IN_FULL = {short: tuple(full.split()) for full, shorts in _SHORT.items() for short in shorts.split()}
_FILLERS = ("of", "the", "in")
_LONGEST_RUN = 40


@lru_cache(maxsize=4096)
def words(heading: str) -> tuple[str, ...]:
    """`SalePrice (USD)` is sale, price, usd."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", heading) if not unicodedata.combining(char))
    plain = re.sub(r"[$€£] ?/", " price per ", plain)
    return tuple(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).casefold()))


@lru_cache(maxsize=16_384)
def terms(heading: str, vocabulary: frozenset[str] = frozenset()) -> tuple[str, ...]:
    """A heading's words in full: `TOTLVGAREA` is total, living, area, where `vocabulary` has "area"."""
    pieces = (
        piece for word in words(heading.replace("#", " number ")) for piece in _pieces(word, vocabulary) or [word]
    )
    return tuple(term for piece in pieces if piece not in _FILLERS for term in _IN_FULL.get(piece, (piece,)))


@lru_cache(maxsize=65_536)
def _pieces(word: str, vocabulary: frozenset[str]) -> tuple[str, ...] | None:
    """The fewest known words that spell this one, if any do."""
    if word in vocabulary or word in _IN_FULL or word in _SHORT or word.isdecimal():
        return (word,)
    if len(word) > _LONGEST_RUN:
        return None
    splits = (
        (word[:end], *rest)
        for end in range(2, len(word))
        if word[:end] in vocabulary or word[:end] in _IN_FULL or word[:end] in _SHORT
        if (rest := _pieces(word[end:], vocabulary)) and (len(rest[0]) > 1 or rest[0].isdecimal())
    )
    return min(splits, key=len, default=None)
