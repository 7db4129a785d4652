"""Read a question about businesses as one request: filters, and what to say of the locations that pass them."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from groundline_contracts.market import DEFAULT_RADIUS, Exclusion, MarketFacets, MarketFilters, Mentions, Ranking
from groundline_copilot.grounding.units import LENGTH
from groundline_copilot.questions.bounds import read_bounds, read_website
from groundline_copilot.questions.lexicon import Lexicon, data
from groundline_copilot.questions.places import Place, place_lexicon, read_places
from groundline_copilot.questions.trades import trades
from groundline_copilot.questions.words import Token, Words, concepts_in, use
from groundline_parcels.places import search_words

MOST_GROUPS = 12
MOST_LISTED = 25
_USUALLY_LISTED = 10
_WEAK = frozenset(data("market")["weak"].split())
_ZIP = r"(?<![$,.])(?:(?:zip|postal) ?(?:codes?)?:? )?(\d{5})(?:-\d{4})?(?![,.]\d|\+? (?:or more )?reviews)"
_QUOTED = r"\"([^\"]{1,80})\"|'([^']{1,80})'"
# The concept that asks for each breakdown.
_BREAKDOWNS = {
    "zip": "by_zip",
    "where": "by_zip",
    "city": "by_city",
    "state": "by_state",
    "area": "by_neighbourhood",
    "kind": "by_category",
    "chain": "by_name",
}


@dataclass(frozen=True)
class MarketQuestion:
    # One set of filters for each kind and place that is asked about. Empty where nothing was understood.
    groups: tuple[MarketFilters, ...]
    # The observations that were asked for.
    focus: tuple[str, ...]
    unread: tuple[str, ...]
    # How many locations to name, and in which order.
    listed: int = 0
    ranking: Ranking | None = None
    # Whether a breakdown begins with its smallest group.
    fewest_first: bool = False
    # Feet from the parcel, where the question asks what is near it.
    radius: float | None = None
    advice: tuple[str, ...] = ()
    respellings: dict[str, str] = field(default_factory=dict)


@cache
def _lexicon() -> Lexicon:
    return Lexicon.of(data("common")["harmless"], data("common")["concepts"], data("market")["concepts"])


def is_about_businesses(text: str) -> bool:
    words = Words(text)
    words.scan(_lexicon(), trades())
    present = concepts_in(words.tokens)
    counted = "trade" in present and bool(present & {"count", "near", "near_place", "list", "best", "most", "in"})
    return (
        counted
        or bool(present & {"website", "rating", "reviews", "zip", "chain"})
        or present >= {"business", "list"}
        or present >= {"business", "count"}
    )


def read_market_question(
    text: str, facets: MarketFacets, earlier: MarketFilters | None = None, given: MarketFilters | None = None
) -> MarketQuestion:
    """A question that follows on starts from the `earlier` filters, and any other from those `given` with it."""
    mentions = facets.mentions or Mentions(cities=dict.fromkeys(facets.cities, ()))
    words = Words(text)
    quoted = [name for match in words.take(_QUOTED) if search_words(name := match[1] or match[2])]
    zips = [match[1] for match in words.take(_ZIP)]
    words.scan(_lexicon(), trades(), place_lexicon(mentions), _own_words(facets, mentions))
    tokens, present = words.tokens, concepts_in(words.tokens)
    radius = _read_radius(words)
    stated = read_bounds(words)
    if website := read_website(words):
        stated["website"] = website
    if exclusion := _read_exclusion(words, mentions):
        stated["excluding"] = exclusion
    _refuse_negations(words)
    places = read_places(words, mentions)
    kinds = _read_kinds(words, quoted, mentions)
    if use(tokens, "share"):
        # A share is of all the locations, so asking for one filters none out.
        stated.pop("website", None)
    shown = _read_focus(words, is_narrowed=bool(kinds or places or zips))
    follows = earlier is not None and (
        bool(present & {"them", "follow"})
        or (tokens[:1] and tokens[0].means("join"))
        or not (kinds or "business" in present)
    )
    base = earlier if earlier and follows and not use(tokens, "reset") else given or MarketFilters()
    if use(tokens, "everywhere") or places or zips or radius:
        base = replace(base, city=None, state=None, zip=None, neighbourhood=None, near=None)
    if use(tokens, "any_kind") or kinds:
        base = replace(base, category=None, name=None)
    unread, left = words.unread(_WEAK), concepts_in(token for token in tokens if not token.used)
    advice = tuple(sentence for concept, sentence in data("market")["advice"].items() if concept in left)
    is_asked = kinds or places or zips or stated or shown["focus"] or shown["listed"] or radius
    if not is_asked and (unread or not present & {"count", "business", "everywhere", "any_kind"}):
        return MarketQuestion((), (), unread, advice=advice)
    groups = [
        replace(base, **_said(kind | place._asdict()), **stated)
        for kind, place in product(kinds or [{}], _with_zips(places, zips))
    ]
    if "share" in present and not ("website" in present and "website" not in stated):
        # No engine works out this share, so the count that it is a share of is given beside it.
        whole = dict.fromkeys(stated) if stated else {"name": None} if groups[0].name else {"category": None}
        groups += [replace(group, **whole) for group in groups]
    groups = list(dict.fromkeys(groups))
    unread += tuple(map(describe, groups[MOST_GROUPS:]))
    return MarketQuestion(
        tuple(groups[:MOST_GROUPS]), unread=unread, radius=radius, advice=advice, respellings=words.respellings, **shown
    )


def describe(filters: MarketFilters) -> str:
    """How a set of filters was read, in words."""
    least, most = filters.min_rating or 0, filters.max_rating or 0
    parts = {
        f"category {filters.category}": filters.category,
        f"“{filters.name}” in the name or the source's label": filters.name,
        f"city {filters.city}": filters.city,
        f"state {filters.state}": filters.state,
        f"other than {', '.join(to_builtins(filters.excluding or {}).values())}": filters.excluding,
        f"ZIP {filters.zip}": filters.zip,
        f"neighbourhood {filters.neighbourhood}": filters.neighbourhood,
        f"within {filters.near.radius if filters.near else 0:,.0f} ft": filters.near,
        f"website {filters.website}": filters.website,
        f"rating {'above' if round(least, 3) != least else 'at least'} {round(least, 3):g}": filters.min_rating,
        f"rating {'below' if round(most, 3) != most else 'at most'} {round(most, 3):g}": filters.max_rating,
        f"at least {filters.min_reviews} reviews": filters.min_reviews,
        f"at most {filters.max_reviews} reviews": filters.max_reviews,
    }
    return ", ".join(part for part, value in parts.items() if value is not None) or "every open location"


def _said(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _with_zips(places: list[Place], zips: list[str]) -> list[Place]:
    """A ZIP beside one city narrows it. A ZIP tells apart the cities of one name."""
    if not zips:
        return places or [Place()]
    cities = {place.city for place in places}
    within = [Place(city=cities.pop())] if len(cities) == 1 and len(places) > 1 else places or [Place()]
    return [place._replace(zip=code) for place in within for code in dict.fromkeys(zips)]


def _own_words(facets: MarketFacets, mentions: Mentions) -> Lexicon:
    """The dataset's own labels, and the names of its businesses."""
    lexicon = Lexicon()
    for label in mentions.labels:
        lexicon.add(label, ["speciality"])
    for name in mentions.names:
        for spelling in (name, name.removesuffix("s")):
            lexicon.add(spelling, [f"brand={name}"])
    for label in facets.unmapped_categories:
        lexicon.add(label, [f"trade={label}"])
    return lexicon


def _read_radius(words: Words) -> float | None:
    if not use(words.tokens, "near") and not re.search(
        r"\bwithin (?:[\w./]+ ){1,4}(?:miles?|feet|ft|km)\W*$", words.whole
    ):
        return None
    for token in words.tokens:
        if (amount := token.amount) and amount.numeral and amount.unit and amount.unit.dimension == LENGTH:
            feet = amount.numeral.number * amount.unit.factor
            token.used = 0 < feet <= 100 * DEFAULT_RADIUS
            return feet if token.used else None
    return DEFAULT_RADIUS


def _read_exclusion(words: Words, mentions: Mentions) -> Exclusion | None:
    """Only where one thing ends the question. In "not in Pooler or Savannah", the reach of "not" would be a guess."""
    negation = next((token for token in words.tokens if token.means("not") and not token.used), None)
    rest = [token for token in words.beside(negation, 1) if not token.means("in", "business")] if negation else []
    if negation is None or len(rest) != 1:
        return None
    (last,) = rest
    state, city, name = last.value("in_state"), last.value("in_city"), _name(last, words, mentions)
    if city and not state and len(mentions.cities.get(city, ())) > 1:
        return None
    found = {"state": state, "city": city, "name": name, "category": last.value("trade")}
    if not (field := next((field for field, value in found.items() if value), None)):
        return None
    negation.used = last.used = True
    return Exclusion(**{field: found[field]})


def _refuse_negations(words: Words) -> None:
    """What follows "not" or "except" is reported with it, and is not read as a filter."""
    for token in words.tokens:
        if token.means("not") and not token.used:
            for each in words.beside(token, 1):
                is_last = not each.means("in")
                each.concepts = frozenset({"negated"})
                if is_last:
                    break


def _read_kinds(words: Words, quoted: list[str], mentions: Mentions) -> list[dict[str, str | None]]:
    """Each category or name that is asked about. A name before a category narrows it: "Mexican restaurants"."""
    kinds: list[dict[str, str | None]] = []
    last: Token | None = None
    for token in words.tokens:
        name, category = None if token.used else _name(token, words, mentions), token.value("trade")
        if token.used or not (name or category):
            continue
        kind = {"category": None if name else category, "name": name}
        adjoins = last is not None and not words.whole[last.end : token.start].strip(" -")
        if adjoins and kinds[-1]["name"] and not kinds[-1]["category"]:
            kinds[-1] |= {"name": f"{kinds[-1]['name']} {name}"} if name else {"category": category}
        elif adjoins and kinds[-1] != kind:
            # "Brewery tours" are neither breweries nor tours.
            continue
        else:
            kinds.append(kind)
        token.used, last = True, token
    names = [*quoted, *(kind["name"] for kind in kinds if kind["name"])]
    categories = [kind["category"] for kind in kinds if not kind["name"]]
    if names and (use(words.tokens, "named", "in_name") or quoted):
        return [{"category": category, "name": name} for category in categories or [None] for name in names]
    return [kind for at, kind in enumerate(kinds) if kind not in kinds[:at]]


def _name(token: Token, words: Words, mentions: Mentions) -> str | None:
    """The words to look for in names and labels, where the token is a brand or a speciality."""
    if brand := token.value("brand"):
        return brand
    text = search_words(token.text)
    if finer := token.value("finer") or (text if token.means("speciality") else None):
        return str(data("market")["sought_as"].get(finer, re.sub(" (?:shop|store|salon|studio)$", "", finer)))
    if token.concepts == frozenset():
        return None
    before, after = words.next_to(token, -1), words.next_to(token, 1)
    if before.means("named") or after.means("in_name"):
        return text or None
    # A brand that the dataset may lack: "how many Starbucks". One that is only described, as "cheap" is, has no capital.
    is_proper = token.concepts is None and token.text[0].isupper() and not words.whole.isupper() and token.start > 0
    is_counted = (
        before.means("count", "all", "exists", "not")
        or after.means("business")
        or (before.used and before.concepts is None)
    )
    return text if is_proper and is_counted and not after.value("trade") else None


def _read_focus(words: Words, is_narrowed: bool) -> dict[str, Any]:
    """What is to be said of the locations: the fields of a `MarketQuestion` that are not filters."""
    tokens = words.tokens
    present = concepts_in(token for token in tokens if not token.used)
    focus = [name for concept, name in _BREAKDOWNS.items() if concept in present]
    # "In the city" and "where are they?" ask for no breakdown.
    if not present & {"by", "most", "least"} and not re.search(
        r"\b(?:which|what|many) (?:cit|stat|town)", words.whole, re.I
    ):
        focus = [name for name in focus if name not in ("by_city", "by_state")]
    for token in tokens:
        # "How many cities" counts cities, which no engine does.
        if token.means(*_BREAKDOWNS) and not words.next_to(token, -1).means("count"):
            token.used = True
    measures = [name for name in ("website", "rating", "reviews", "closed", "density") if name in present]
    ranking: Ranking | None = None
    if focus and set(measures) & {"rating", "reviews"} and present & {"by", "most", "least", "best", "worst"}:
        # The engine gives counts for each group, and no ratings.
        return {"focus": tuple(focus), "listed": 0}
    if focus or "density" in present:
        use(tokens, "by", "most", "least", "best", "list")
    elif "count" in present and present & {"best", "worst"}:
        # "How many are highly rated?" needs a figure to count from.
        return {"focus": (), "listed": 0}
    elif present & {"best", "worst"} or (present & {"most", "least"} and present & {"rating", "reviews"}):
        is_low = bool(present & {"least", "worst"})
        if "reviews" in present and "rating" not in present and present & {"most", "least", "by"}:
            ranking = "fewest_reviews" if is_low else "most_reviews"
        else:
            ranking = "lowest_rating" if is_low else "highest_rating"
        use(tokens, "most", "least", "best", "worst", "by")
    elif "most" in present and "list" in present:
        # The biggest competitors are those with the most locations.
        focus.append("by_name")
        use(tokens, "most", "list")
    elif "compare" in concepts_in(tokens) or re.search(r"\bor\b", words.whole):
        use(tokens, "most", "least")
    use(tokens, *measures)
    asks_which = (
        not focus
        and "count" not in present
        and bool(re.search(r"\b(?:which|what|show me) (?!is|are|about|percent|share|does|do)", words.whole, re.I))
    )
    wants_names = (
        use(tokens, "list") or ranking or (asks_which and is_narrowed and not present & {"rating", "reviews", "share"})
    )
    listed = _USUALLY_LISTED if wants_names else 0
    for token in tokens if listed or focus else ():
        if (amount := token.amount) and amount.numeral and not amount.unit and not token.used:
            is_top = words.next_to(token, -1).means("best", "worst", "list") or words.next_to(token, 1).means(
                "best", "worst", "most", "least"
            )
            if is_top and amount.numeral.number in range(1, MOST_LISTED + 1):
                token.used, listed = True, int(amount.numeral.number) if listed else 0
    focus += [name for name in measures if not (ranking and name in ("rating", "reviews"))]
    return {
        "focus": tuple(dict.fromkeys(focus)),
        "listed": listed,
        "ranking": ranking,
        "fewest_first": "least" in present,
    }
