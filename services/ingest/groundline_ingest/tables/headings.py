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
    "area": "ar",
    "apartment": "apt",
    "assessed": "assd asd assess",
    "basement": "bsmt",
    "bathrooms": "baths bath bathroom",
    "bedrooms": "beds bed bedroom bdrms bedrm",
    "block": "blk",
    "book": "bk",
    "borough": "boro",
    "building": "bldg bld buildings",
    "built": "blt",
    "business": "bus biz",
    "category": "cat",
    "closed": "close closure",
    "code": "cd",
    "condition": "cond",
    "construction": "const constr constructed",
    "date": "dt dttm",
    "description": "desc descr dscr",
    "direction": "dir",
    "document": "doc",
    "expiration": "exp expr expir expiry expire expires expired",
    "feet": "ft ftg foot footage",
    "finished": "fin",
    "floor": "flr",
    "garage": "gar",
    "gross": "gr grs",
    "heated": "htd",
    "house": "hse",
    "improvement": "impr imp improvements",
    "instrument": "instr inst",
    "land": "lnd",
    "license": "lic licence",
    "living": "liv lvg livable liveable",
    "location": "loc locn",
    "maximum": "max",
    "minimum": "min",
    "multiple": "multi mult",
    "neighborhood": "neighbourhood nbhd",
    "number": "no num nb nbr",
    "original": "orig",
    "owner": "own",
    "page": "pg",
    "parcel": "pcl prcl",
    "physical": "phy phys",
    "property": "prop",
    "quantity": "qty",
    "reference": "ref",
    "residential": "res resid",
    "sale": "sales",
    "size": "sz",
    "square": "sq",
    "square feet": "sf sqft sqftg ft2",
    "status": "stat",
    "stories": "storeys story storey",
    "street": "st str",
    "suffix": "sfx",
    "through": "thru",
    "total": "tot ttl",
    "type": "typ",
    "value": "val",
    "volume": "vol",
    "year": "yr",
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
