"""The broad business taxonomy in `categories.toml`, and how a source's or a user's words map to it."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import msgspec

from groundline_contracts.base import Contract
from groundline_contracts.errors import InputError, did_you_mean

Words = tuple[str, ...]

# After one of these, the word before no longer names the business: a restaurant supplier is no restaurant.
_SERVES_THE_TRADE = {"supply", "supplier", "equipment", "wholesale", "wholesaler", "distributor", "manufacturer"}
_SERVES_THE_TRADE |= {"school", "association", "product", "machine", "repair", "law", "management"}
_SERVES_THE_TRADE |= {"factory", "removal", "class", "crawl", "assembly", "rental", "laboratory", "research"}
_SERVES_THE_TRADE |= {"instrument", "device", "material", "machinery", "fixture", "component", "billing", "waste"}
_SERVES_THE_TRADE |= {"code", "holding", "credit"}
# Anywhere in a label, one of these says that the business makes or moves its goods, and serves no public.
_PRODUCES = {"manufacturing", "manufacturer", "manufacture", "mfg", "mfr", "mfrs", "factory", "mill", "canning"}
_PRODUCES |= {"wholesale", "wholesaler", "whlsl", "whsle", "whsl", "whol", "distributor", "distribution", "importer"}
_PRODUCES |= {"farming", "mining", "generation", "processing", "processor", "publisher", "fabrication", "cultivation"}
_PRODUCES |= {"whlse", "whse", "dist", "distr", "exporter", "fabricator", "producer", "packer", "bottler"}
# These are places that people visit, so a label that goes on to name another trade is of that trade: a restaurant broker.
_PREMISES = ("restaurant", "cafe", "bakery", "bar", "grocery", "pharmacy", "lodging", "spa", "salon")
_OTHER_TRADE = re.compile(r"\w{3,}(er|or|ation)|agency|plant|league|college|academy|system|course|equipment|ingredient")
# These only look like one.
_OF_THE_PREMISES = {"operator", "owner", "vendor", "dealer", "retailer", "seller", "provider", "holder", "proprietor"}
_OF_THE_PREMISES |= {"parlor", "center", "counter", "corner", "outdoor", "indoor", "liquor", "other", "under", "major"}
_OF_THE_PREMISES |= {"minor", "larger", "smaller", "dinner", "location", "operation", "station", "preparation"}
_OF_THE_PREMISES |= {"application", "registration", "transfer", "manager", "practitioner", "designer", "combination"}
_OF_THE_PREMISES |= {"keeper", "renter", "summer", "winter"}
# A licence's class is no lesson.
_LICENCE_CLASS = re.compile(r"(?i)\bclass (?:[a-h]|[ivx]+|[a-h]?\d+[a-z]?)\b")
_SPELLINGS = {"automobile": "auto", "automotive": "auto", "electric": "electrical"}
# These name goods, not a business. One counts where it ends its clause, or where a word for an outlet follows it.
_GOODS = {
    "liquor",
    "tobacco",
    "vape",
    "cigar",
    "coffee",
    "fuel",
    "tire",
    "tyre",
    "lumber",
    "hardware",
    "medical",
    "dental",
}
_GOODS |= {"beauty", "apparel", "clothing", "fashion", "jewelry", "furniture", "electronic", "floral", "grocery"}
_OUTLETS = {"store", "shop", "retail", "retailer", "sale", "outlet", "market", "mart", "dealer", "boutique", "stand"}
_OUTLETS |= {
    "service",
    "center",
    "centre",
    "office",
    "practice",
    "care",
    "facility",
    "group",
    "studio",
    "establishment",
}
_OUTLETS |= {"and", "or", "with", "accessory", "license", "licence", "permit", "package", "off"}
# A bar or a restaurant holds these too, so they are no sign of a shop.
_LICENSED_TO_SELL = re.compile(r"(?i)\b(?:liquor|tobacco)\W+(?:licen[cs]e|permit|on.(?:premise|sale))s?")
_ANIMALS = {"pet", "dog", "cat", "animal", "veterinary"}
_ALSO_FOR_ANIMALS = ("salon", "spa", "medical", "lodging", "child_care")
_ALSO_RETAILS = {"retail", "club", "store"}
# The NAICS sectors of farms, mines, factories and wholesalers.
_PRODUCING_SECTORS = ("11", "21", "31", "32", "33", "42")
MAKERS = ("brewery", "printing")
# A parent in a source's own tree, which covers several of our categories and so is none of them.
_PARENTS = re.compile(
    r"^(eat(ing)?|food( service)?|dining) (and )?(drink(ing)?|beverage)( place| establishment)?$"
    r"|^accommodation (and )?food service$"
)
# A "cosmetology and barber school" is no salon.
_INSTITUTIONS = (("school",), ("hospital",), ("association",))
_ON_WHEELS = {"mobile", "truck", "cart", "pushcart", "trailer", "wagon"}
_MEALS = {"food", "lunch", "caterer", "catering"}
# These hold a category's word, and are something else.
_FALSE_FRIENDS = {("food", "bank"), ("blood", "bank"), ("internet", "cafe"), ("oxygen", "bar"), ("airport", "lounge")}
_FALSE_FRIENDS |= {("computer", "hardware"), ("home", "theater"), ("ski", "resort"), ("seed", "bank")}
_FALSE_FRIENDS |= {("organ", "bank"), ("central", "bank"), ("labor", "contractor")}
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
    singular = (re.sub("ie$", "y", _singular(word)) for word in re.findall(r"[^\W_]+", plain.replace("&", " and ")))
    return tuple(_SPELLINGS.get(word, word) for word in singular)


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


def _stated(text: str) -> str:
    """What a label leaves out, as in "Casinos (except casino hotels)", is no part of it."""
    included = re.sub(r"(?i)\b(except|excluding|excl|without|no|not)\b[^)]*", "", text)
    return _LICENCE_CLASS.sub(" ", _LICENSED_TO_SELL.sub(" ", included))


def _qualifying_goods(text: str) -> set[int]:
    """Where goods only qualify the next word, as in "coffee roasting": the count of a label's words up to each."""
    places, before = set(), 0
    for clause in map(_words, re.split(r"[-,;:/()]", _stated(text))):
        pairs = enumerate(pairwise(clause), before + 1)
        places |= {end for end, (word, following) in pairs if word in _GOODS and following not in _OUTLETS}
        before += len(clause)
    return places


def _only_qualifies(text: str, last_word: str) -> bool:
    """Whether a phrase runs straight on to the name of another trade, as "pizza" does in "pizza oven installer"."""
    for clause in map(_words, re.split(r"(?i)[-,;:/()&]|\b(?:and|or|with|w|of|for|in|on|at)\b", _stated(text))):
        if last_word in clause[:-1] and _OTHER_TRADE.fullmatch(head := clause[-1]):
            return head not in _OF_THE_PREMISES and (head,) not in _phrases()
    return False


def trade_served(text: str) -> str | None:
    """The category that a label names only as its customer, as "restaurant supply" does."""
    if find_category(text):
        return None
    served = (_phrases().get((word,)) for word, following in pairwise(_words(text)) if following in _SERVES_THE_TRADE)
    return next((category.id for category in served if category), None)


def _naics_code(text: str) -> str | None:
    code = re.match(r"\s*(\d{6}\b|\d{2,5}\s*$)", text)
    return code[1].strip() if code else None


def is_producer(text: str) -> bool:
    """Whether a label or code is that of a maker or wholesaler, whatever goods it names."""
    if code := _naics_code(text):
        return code.startswith(_PRODUCING_SECTORS) and category_of_naics(code) is None
    words = _words(_stated(text))
    is_ours = any(category.id in MAKERS and end >= len(words) - 1 for end, _, category in _mentions(words))
    return bool(_PRODUCES & set(words)) and not _ALSO_RETAILS & set(words) and not is_ours


def is_goods(text: str) -> bool:
    return _words(text)[-1:] in {(word,) for word in _GOODS}


def is_parent(text: str) -> bool:
    return bool(_PARENTS.match(" ".join(_words(text))))


def find_category(text: str) -> Category | None:
    """The category of a label such as "Mexican restaurants", or of a NAICS code. The last noun decides."""
    if code := _naics_code(text):
        return category_of_naics(code)
    if titled := _titles().get(_words(text)):
        return titled
    if is_producer(text) or is_parent(text):
        return None
    words, qualifiers = _words(_stated(text)), _qualifying_goods(text)
    # In "hardware retailers", the goods say more than the last noun does. In "tavern for sale of liquor" they say less.
    head = next((place for place, word in enumerate(words) if word in ("of", "for", "on")), len(words))
    mentions = [
        ((not words[end - 1].startswith("retail"), end - length < head), end, length, category)
        for end, length, category in _mentions(words)
        if end not in qualifiers and not (category.id in _PREMISES and _only_qualifies(text, words[end - 1]))
    ]
    if words[-1:] in _INSTITUTIONS:
        mentions = [mention for mention in mentions if mention[1] == len(words)]
    found = max(mentions, key=lambda mention: mention[:3])[3].id if mentions else None
    id = _as_qualified(found, set(words))
    return categories()[id] if id else None


def _as_qualified(id: str | None, words: set[str]) -> str | None:
    """A label's other words may change its category: a café on wheels is a food truck, and a dog spa is pet care."""
    serves_meals = id in ("restaurant", "cafe") or (id in (None, "catering") and _MEALS & words)
    if serves_meals and _ON_WHEELS & words and "stop" not in words:
        return "food_truck"
    if id in _ALSO_FOR_ANIMALS and _ANIMALS & words and "friendly" not in words:
        return "pet_services"
    return "retail" if id is None and _ANY_SHOP & words and not _NOT_A_SHOP & words else id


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
