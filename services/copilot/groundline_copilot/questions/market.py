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
from groundline_copilot.questions.focus import read_focus
from groundline_copilot.questions.kinds import name_in, read_kinds
from groundline_copilot.questions.lexicon import Lexicon, data
from groundline_copilot.questions.places import Place, place_lexicon, read_places
from groundline_copilot.questions.trades import trades
from groundline_copilot.questions.words import Words, concepts_in, use
from groundline_parcels.places import search_words

MOST_GROUPS = 12
_WEAK = frozenset(data("market")["weak"].split())
_ZIP = r"(?<![$,.])(?:(?:zip|postal) ?(?:codes?)?:? )?(\d{5})(?:-\d{4})?(?![,.]\d|\+? (?:or more )?reviews)"
_QUOTED = r"\"([^\"]{1,80})\"|'([^']{1,80})'"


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
    kinds = read_kinds(words, quoted, mentions)
    if use(tokens, "share"):
        # A share is of all the locations, so asking for one filters none out.
        stated.pop("website", None)
    shown = read_focus(words, is_narrowed=bool(kinds or places or zips))
    # "And in Pooler?", "how many of those?" and a question that names nothing to count all follow on.
    begins_with_and = any(token.means("join") for token in tokens[:1])
    follows = begins_with_and or present & {"them", "follow"} or not (kinds or "business" in present)
    base = earlier if earlier and follows and not use(tokens, "reset") else given or MarketFilters()
    if use(tokens, "everywhere") or places or zips or radius:
        base = replace(base, city=None, state=None, zip=None, neighbourhood=None, near=None)
    if use(tokens, "any_kind") or kinds:
        base = replace(base, category=None, name=None)
    unread = words.unread(_WEAK)
    left = concepts_in(token for token in tokens if not token.used)
    advice = tuple(sentence for concept, sentence in data("market")["advice"].items() if concept in left)
    is_asked = kinds or places or zips or stated or shown.focus or shown.listed or radius
    if not is_asked and (unread or not present & {"count", "business", "everywhere", "any_kind"}):
        return MarketQuestion((), (), unread, advice=advice)
    groups = [
        replace(base, **_said(kind | place._asdict()), **stated)
        for kind, place in product(kinds or [{}], _with_zips(places, zips))
    ]
    if "share" in present and not ("website" in present and "website" not in stated):
        # No engine works out this share, so the count that it is a share of is given beside it.
        lifted = stated or ["name" if groups[0].name else "category"]
        whole = dict.fromkeys(lifted)
        groups += [replace(group, **whole) for group in groups]
    groups = list(dict.fromkeys(groups))
    unread += tuple(map(describe, groups[MOST_GROUPS:]))
    return MarketQuestion(
        tuple(groups[:MOST_GROUPS]),
        unread=unread,
        radius=radius,
        advice=advice,
        respellings=words.respellings,
        **shown._asdict(),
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
    state = last.value("in_state")
    city = last.value("in_city")
    name = name_in(last, words, mentions)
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
