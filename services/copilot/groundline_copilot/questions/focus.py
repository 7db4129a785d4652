"""The grammar of what a question asks of the businesses that it selects: measures, breakdowns, and their names."""

import re
from typing import NamedTuple

from groundline_contracts.market import Ranking
from groundline_copilot.questions.words import Words, concepts_in, use

MOST_LISTED = 25
_USUALLY_LISTED = 10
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
_MEASURES = ("website", "rating", "reviews", "closed", "density")
_BY_AMOUNT, _BY_MERIT, _RATED = (
    frozenset({"most", "least"}),
    frozenset({"best", "worst"}),
    frozenset({"rating", "reviews"}),
)
_WHICH_PLACE = re.compile(r"\b(?:which|what|many) (?:cit|stat|town)|\b(?:cities|towns|(?<!united )states)\b", re.I)
_WHICH_ONES = re.compile(r"\b(?:which|what|show me) (?!is|are|about|percent|share|does|do)", re.I)


class Focus(NamedTuple):
    """The fields of a `MarketQuestion` that are not filters."""

    focus: tuple[str, ...] = ()
    listed: int = 0
    ranking: Ranking | None = None
    fewest_first: bool = False


def read_focus(words: Words, is_narrowed: bool) -> Focus:
    """`is_narrowed` says that the question names a kind or a place. What cannot be given is left unused."""
    tokens = words.tokens
    present = concepts_in(token for token in tokens if not token.used)
    breakdowns, ranking = _read_breakdowns(words, present), None
    if breakdowns and present & _RATED and present & {"by", *_BY_AMOUNT, *_BY_MERIT}:
        # The engine gives a count for each group, and no rating.
        return Focus(tuple(breakdowns))
    if breakdowns or "density" in present:
        use(tokens, "by", "best", "list", *_BY_AMOUNT)
    elif "count" in present and present & _BY_MERIT:
        # "How many are highly rated?" needs a figure to count from.
        return Focus()
    elif ranking := _ranking(present):
        use(tokens, "by", *_BY_AMOUNT, *_BY_MERIT)
    elif present >= {"most", "list"}:
        # The biggest competitors are those with the most locations.
        breakdowns.append("by_name")
        use(tokens, "most", "list")
    elif "compare" in present or re.search(r"\b(?:or|than)\b", words.whole):
        # "Are there more in Pooler or in Savannah?" is answered by the two counts.
        use(tokens, *_BY_AMOUNT)
    use(tokens, *_MEASURES)
    measures = [name for name in _MEASURES if name in present and not (ranking and name in _RATED)]
    asks_which = (
        is_narrowed and not (breakdowns or present & {"count", "share", *_RATED}) and _WHICH_ONES.search(words.whole)
    )
    wants_names = use(tokens, "list") or ranking or asks_which
    top = _read_top(words) if wants_names or breakdowns else None
    listed = (top or _USUALLY_LISTED) if wants_names else 0
    return Focus(tuple(dict.fromkeys([*breakdowns, *measures])), listed, ranking, "least" in present)


def _read_breakdowns(words: Words, present: set[str]) -> list[str]:
    asked = [name for concept, name in _BREAKDOWNS.items() if concept in present]
    if not (present & {"by", *_BY_AMOUNT} or _WHICH_PLACE.search(words.whole)):
        # "In the city" asks for no breakdown.
        asked = [name for name in asked if name not in ("by_city", "by_state")]
    for token in words.tokens:
        # "How many cities" counts cities, which no engine does.
        if token.means(*_BREAKDOWNS) and not words.next_to(token, -1).means("count"):
            token.used = True
    return asked


def _ranking(present: set[str]) -> Ranking | None:
    if not (present & _BY_MERIT or (present & _BY_AMOUNT and present & _RATED)):
        return None
    is_low = bool(present & {"least", "worst"})
    if "reviews" in present and "rating" not in present and present & {"by", *_BY_AMOUNT}:
        return "fewest_reviews" if is_low else "most_reviews"
    return "lowest_rating" if is_low else "highest_rating"


def _read_top(words: Words) -> int | None:
    """The number in "the top 5" or "the five most reviewed"."""
    for token in words.tokens:
        amount = token.amount
        if token.used or not amount or not amount.numeral or amount.unit:
            continue
        is_top = words.next_to(token, -1).means("list", *_BY_MERIT) or words.next_to(token, 1).means(
            *_BY_AMOUNT, *_BY_MERIT
        )
        if is_top and amount.numeral.number in range(1, MOST_LISTED + 1):
            token.used = True
            return int(amount.numeral.number)
    return None
