"""The broad business taxonomy in `categories.toml`, and how a source's or a user's words map to it."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

import msgspec

from groundline_contracts.base import Contract
from groundline_contracts.errors import InputError, did_you_mean

Words = tuple[str, ...]

# After one of these, the word before no longer names the business: a restaurant supplier is no restaurant.
_SERVES_THE_TRADE = {"supply", "supplier", "equipment", "wholesale", "wholesaler", "distributor", "manufacturer"}
_SERVES_THE_TRADE |= {"school", "association", "product", "machine", "repair", "law", "management"}
_SERVES_THE_TRADE |= {"factory", "removal", "class", "crawl", "assembly", "rental", "laboratory", "research"}
# These hold a category's word, and are something else.
_FALSE_FRIENDS = {("food", "bank"), ("blood", "bank"), ("internet", "cafe"), ("oxygen", "bar"), ("airport", "lounge")}
_FALSE_FRIENDS |= {("computer", "hardware"), ("home", "theater"), ("ski", "resort")}
_ANY_SHOP = {"store", "shop", "shopping"}
_NOT_A_SHOP = {"machine", "repair", "work", "welding"}


class Category(Contract, frozen=True, kw_only=True):
    id: str
    name: str
    naics: tuple[str, ...]
    synonyms: tuple[str, ...]
    # What a count of this category says nothing about, such as "one cuisine".
    narrower: str | None = None
    # The uses under which zoning rules may list it, if not under its own id. The closest comes first.
    zoning_uses: tuple[str, ...] = ()


@cache
def categories() -> dict[str, Category]:
    # Imported here, as the command line loads this module to print its help.
    import tomllib
    from importlib.resources import files

    entries = tomllib.loads((files(__package__) / "categories.toml").read_text(encoding="utf-8"))
    return {id: msgspec.convert(entry | {"id": id}, Category) for id, entry in entries.items()}


def _singular(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("shes", "ches", "sses")):
        return word[:-2]
    return word.removesuffix("s") if len(word) > 3 and not word.endswith("ss") else word


def _words(text: str) -> Words:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    # "smoothie" and "smoothies" must meet, and the plural alone does not say which ending it had.
    return tuple(re.sub("ie$", "y", _singular(word)) for word in re.findall(r"[^\W_]+", plain.replace("&", " and ")))


@cache
def _phrases() -> dict[Words, Category]:
    return {_words(phrase): category for category in categories().values() for phrase in category.synonyms}


@cache
def _titles() -> dict[Words, Category]:
    """An id such as "trades" names its category only as a whole label, and not within "trade fair"."""
    return {_words(title): category for category in categories().values() for title in (category.id, category.name)}


def _mentions(words: Words) -> Iterator[tuple[int, int, Category]]:
    """Each phrase of the taxonomy among the words, as (end, length, category)."""
    for end in range(1, len(words) + 1):
        if end < len(words) and words[end] in _SERVES_THE_TRADE:
            continue
        if words[max(0, end - 2) : end] in _FALSE_FRIENDS:
            continue
        for length in range(1, min(end, 6) + 1):
            if category := _phrases().get(words[end - length : end]):
                yield end, length, category


def category_of_naics(code: str) -> Category | None:
    matches = [(len(p), c.id) for c in categories().values() for p in c.naics if code.startswith(p)]
    return categories()[max(matches)[1]] if matches else None


def find_category(text: str) -> Category | None:
    """The category of a label such as "Mexican restaurants", or of a NAICS code. The last noun decides."""
    if code := re.match(r"\s*(\d{6}\b|\d{2,5}\s*$)", text):
        return category_of_naics(code[1].strip())
    words = _words(text)
    if words in _titles():
        return _titles()[words]
    if found := max(_mentions(words), key=lambda mention: mention[:2], default=None):
        return found[2]
    return categories()["retail"] if _ANY_SHOP & set(words) and not _NOT_A_SHOP & set(words) else None


def categories_in(sentence: str) -> list[Category]:
    """Every category that a sentence names, in order. A longer phrase hides the shorter ones within it."""
    found = list(_mentions(_words(sentence)))
    whole = [
        category
        for end, length, category in found
        if not any(e >= end and e - n <= end - length and n > length for e, n, _ in found)
    ]
    return list(dict.fromkeys(whole))


def require_category(text: str) -> Category:
    if category := find_category(text):
        return category
    hint = did_you_mean(text, [phrase for c in categories().values() for phrase in (*c.synonyms, c.id)])
    raise InputError("unknown_category", f"There is no category {text!r}.{hint} `groundline categories` lists them.")
