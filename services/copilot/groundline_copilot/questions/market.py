"""Read a question about businesses as filters."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product

from msgspec.structs import replace

from groundline_contracts.market import MarketFacets, MarketFilters, Website
from groundline_copilot.grounding.numerals import WORDS, read_numeral
from groundline_copilot.questions.words import Words, is_filler
from groundline_jurisdictions.trades.categories import categories, categories_in

MOST_GROUPS = 6
# A filter keeps ratings from its value upward, so "above 4" starts a little higher.
JUST_ABOVE = 0.0001

_NUMBER = rf"(?P<n>\d{{1,3}}(?:,\d{{3}})+|\d{{1,9}}(?:\.\d+)?|{WORDS})"
_SITE = r"(?:web ?sites?|web ?pages?|web presence|online presence|home ?pages?|urls?|sites?)"
_FROM = r"(?:at least|no (?:less|fewer|lower) than|(?:a )?min(?:imum)?(?: of)?|>=|≥)"
_ABOVE = r"(?P<above>above|over|(?:more|higher|better|greater) than|exceeding|>)"
_BELOW = (
    r"(?:below|under|(?:less|fewer|lower|worse) than|at most|no (?:more|higher) than|up to|exactly|<=?|between \S+ and)"
)
_OR_MORE = r"(?:\+| ?plus| (?:or|and) (?:more|higher|above|better|up|over|greater))"
_OR_LESS = r" (?:or|and) (?:less|fewer|lower|below|worse|under)"
_RATED = r"(?:min(?:imum)? )?(?:rated|ratings?|scores?|scoring)(?: (?:of|is|at))?"
_BOUND = rf"(?:(?:{_FROM}|{_ABOVE}) ?)?"
_NEGATION = (
    r"(?:not(?: located)?(?: in)?|aren't(?: in)?|outside(?: of)?|except(?: for| in)?|excluding|other than|besides|non)"
)

_FOCUS = {
    "website": rf"{_SITE}|online",
    "rating": r"ratings?|rated|stars?",
    "reviews": r"reviews?|reviewed",
    "by_zip": r"zips?(?: ?codes?)?|postal codes?|postcodes?|where|distribut\w+|located|spread",
    "by_category": r"(?:most common )?(?:categor(?:y|ies)|kinds|types|(?:kind|type)(?= of business))|most common",
}
_KNOWN = (
    r"business(?:es)?|locations?|places?|competitors?|competition|establishments?|companies|shops?|stores?|market"
    r"|count|average"
    r"|mean|median|typical|share|percent(?:age)?|proportion|fraction|city|town|summary|summari[sz]e|overview"
    r"|operat\w+|exist"
    r"|else|runs?|breakdown|broken|down|per|across|among|listed|open|active|compare|versus|vs|whose|status|records?"
    r"|research|opened|opening|another|new|room"
)
CUES = re.compile(
    r"\b(?:business|competit|web ?site|rating|rated|stars?\b|reviews|zip|locations|market\b(?! value))", re.I
)
_FOLLOWS_ON = re.compile(r"^\W*(?:and|what about|how about|only|just|now)\b|\b(?:those|them|these|they|their)\b", re.I)


@dataclass(frozen=True)
class MarketQuestion:
    # One set of filters for each category, city and ZIP that is asked about. Empty where nothing was understood.
    groups: tuple[MarketFilters, ...]
    # The observations that were asked for.
    focus: tuple[str, ...]
    unread: tuple[str, ...]


def read_market_question(
    text: str, facets: MarketFacets, earlier: MarketFilters | None = None, given: MarketFilters | None = None
) -> MarketQuestion:
    """A question that follows on starts from the `earlier` filters, and any other from those `given` with it."""
    words = Words(text)
    website, reviews, rating = _website(words), _reviews(words), _rating(words)
    words.refuse(rf"{_NEGATION}[ -](?:zip(?: code)? )?[\w'-]+(?: (?-i:[A-Z])[\w'-]+)*")
    words.refuse(r"(?:within|in a) [\w.]+[ -](?:miles?|mi|km|feet|ft|blocks?|minutes?)(?: radius)?(?: of [\w ]+)?")
    zips = [match[1] for match in words.take(r"(?:(?:zip|postal)(?: ?codes?)?:? )?(\d{5})(?:-\d{4})?")]
    cities = _listed(words, facets.cities, after="in|of|at|around|near|and|or|for|about|vs|versus")
    kinds = _categories(words) + _listed(words, facets.unmapped_categories)
    cities += _listed(words, facets.cities) or ([] if cities else _other_city(words))
    if re.search(r"\b(?:which|what) (?:zip|postal)", text, re.I):
        words.has(r"most(?! review)")
    focus = tuple(name for name, pattern in _FOCUS.items() if words.has(pattern))
    stated = {"website": website, "min_rating": rating, "min_reviews": reviews}
    unread = words.unread(_KNOWN)
    said = kinds or cities or zips or focus or any(value is not None for value in stated.values())
    if not said and (unread or not re.search(rf"\b(?:{_KNOWN}|how many)\b", text, re.I)):
        return MarketQuestion((), (), unread)
    base = earlier if earlier and _FOLLOWS_ON.search(text) else given or MarketFilters()
    moved = bool(cities or zips)
    groups = [
        replace(
            base,
            category=kind,
            city=city,
            zip=code,
            website=website or base.website,
            min_rating=base.min_rating if rating is None else rating,
            min_reviews=base.min_reviews if reviews is None else reviews,
        )
        for kind, city, code in product(
            dict.fromkeys(kinds) or [base.category],
            dict.fromkeys(cities) or [None if moved else base.city],
            dict.fromkeys(zips) or [None if moved else base.zip],
        )
    ]
    return MarketQuestion(tuple(groups[:MOST_GROUPS]), focus, (*unread, *map(describe, groups[MOST_GROUPS:])))


def describe(filters: MarketFilters) -> str:
    """How a set of filters was read, in words."""
    rating = filters.min_rating or 0
    parts = {
        f"category {filters.category}": filters.category,
        f"city {filters.city}": filters.city,
        f"ZIP {filters.zip}": filters.zip,
        f"neighbourhood {filters.neighbourhood}": filters.neighbourhood,
        "within the given circle": filters.near,
        f"website {filters.website}": filters.website,
        f"rating {'above' if round(rating, 3) != rating else 'at least'} {round(rating, 3):g}": filters.min_rating,
        f"at least {filters.min_reviews} reviews": filters.min_reviews,
    }
    return ", ".join(part for part, value in parts.items() if value is not None) or "every open location"


def _website(words: Words) -> Website | None:
    if words.has(rf"unknown {_SITE}(?: status)?|{_SITE}(?: status)? (?:is )?(?:unknown|not known)"):
        return "unknown"
    if words.has(rf"with (?:and|or|vs\.?|versus) without(?= (?:a )?{_SITE})"):
        return None
    share = re.search(r"\b(?:share|percent(?:age)?|proportion|fraction)\b|%", words.whole, re.I)
    lacking = r"without|with no|no|lack(?:s|ing)?|missing|(?:do|does|did) ?(?:not|n'?t) (?:have|list)|not having|w/o"
    # A share is of all the locations, so asking for one filters none out.
    if words.has(rf"(?:{lacking})(?= (?:an? |any |their own )?{_SITE})"):
        return None if share else "no"
    having = words.has(rf"(?:with|has|have|having|lists?|got)(?= (?:an? |their own )?{_SITE})")
    return "yes" if having and not share else None


def _number(match: re.Match[str]) -> float:
    return read_numeral(match["n"]).number


def _reviews(words: Words) -> int | None:
    words.refuse(
        rf"(?:{_BELOW}(?<!no less than)(?<!no fewer than)) ?{_NUMBER} reviews?|(?:no|zero|without(?: any)?) reviews"
    )
    words.refuse(rf"{_NUMBER}(?:{_OR_LESS} reviews?| reviews?{_OR_LESS})")
    found = [
        *words.take(rf"{_BOUND}{_NUMBER}{_OR_MORE}? (?:google |yelp )?reviews?{_OR_MORE}?"),
        *words.take(rf"reviews?(?: count)?(?: of)? (?:{_FROM}|{_ABOVE}) ?{_NUMBER}"),
    ]
    return max((int(_number(match)) + bool(match["above"]) for match in found), default=None)


def _rating(words: Words) -> float | None:
    stars = r"[ -]?(?:stars?|★)"
    below = rf"{_BELOW}(?<!no less than)(?<!no lower than)"
    words.refuse(rf"{_RATED} {below} ?{_NUMBER}(?:{stars})?")
    words.refuse(rf"{below} ?{_NUMBER}{stars}")
    words.refuse(rf"(?:{_RATED} )?{_NUMBER}(?:{stars})?{_OR_LESS}")
    found = [
        *words.take(rf"{_RATED} {_BOUND}{_NUMBER}{_OR_MORE}?(?:{stars})?(?: out of \d+)?{_OR_MORE}?"),
        *words.take(rf"{_BOUND}(?:an? )?{_NUMBER}{_OR_MORE}?(?:{stars}(?: rating)?| rating| rated){_OR_MORE}?"),
    ]
    least = max((_number(match) + JUST_ABOVE * bool(match["above"]) for match in found), default=None)
    if least is not None and least > 1000:
        words.refused += [match[0] for match in found]
        return None
    return least


def _listed(words: Words, names: Iterable[str], after: str = "") -> list[str]:
    """The dataset's own names that the question holds, the longest first."""
    lowered, lead = words.left.lower(), f"(?:{after}) " if after else ""
    present = sorted((name for name in names if name.lower() in lowered and not is_filler(name)), key=len, reverse=True)
    state = r"(?:,? (?-i:[A-Z]{2})|,? [a-z]{2}(?=\W*$)|, (?-i:[A-Z])\w+)?"
    return [
        name
        for name in present
        if not re.fullmatch(_KNOWN, name, re.I) and words.has(f"{lead}{re.escape(name)}(?:e?s)?{state}")
    ]


def _categories(words: Words) -> list[str]:
    """Only the words that name a category are crossed off, so "vegan" in "vegan restaurants" is reported."""
    found = []
    for length in range(5, 0, -1):
        tokens = list(re.finditer(r"[\w&'-]+|\0+|[,.;?]", words.left))
        for first, last in zip(tokens, tokens[length - 1 :], strict=False):
            phrase = words.left[first.start() : last.end()]
            named = categories_in(phrase) if _needs_every_word(phrase) and not re.search("[\0,.;?]", phrase) else []
            if len(named) == 1 and not re.fullmatch(_KNOWN, phrase, re.I):
                words.cross_off(first.start(), last.end())
                found.append((first.start(), named[0].id))
    return [id for _, id in sorted(found)]


def _needs_every_word(phrase: str) -> bool:
    return " " not in phrase or _singular(phrase) in _spellings()


def _singular(phrase: str) -> str:
    return re.sub(r"(?:ies|es|s|y|e)\b", "", phrase.lower().replace("&", "and"))


@cache
def _spellings() -> frozenset[str]:
    names = (text for c in categories().values() for text in (c.id.replace("_", " "), c.name, *c.synonyms))
    return frozenset(map(_singular, names))


def _other_city(words: Words) -> list[str]:
    """A place that the dataset lacks is still a filter, and counts nothing."""
    match = re.search(r"\b[Ii]n ((?!ZIP)[A-Z][\w'.-]*(?: [A-Z][\w'-]*)*)(?:, [A-Z]\w+)?|\bin ([a-z]+)\W*$", words.left)
    name = (match[1] or match[2]).rstrip(".") if match else ""
    if not match or is_filler(name) or re.fullmatch(f"{_KNOWN}|general|{'|'.join(_FOCUS.values())}", name, re.I):
        return []
    words.cross_off(*match.span())
    return [name[:100]]
