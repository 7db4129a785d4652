"""The grammar of conditions on a business: its rating, its number of reviews and its website."""

from collections.abc import Set
from typing import Any

from groundline_contracts.market import Website
from groundline_copilot.questions.words import JOIN, Token, Words, concepts_in, use

# A filter includes its own value, so "above 4" starts a little higher.
JUST_ABOVE = 0.0001
_HIGHEST_RATING = 1000
_MOST_REVIEWS = 10**11
_LOWER, _UPPER = ("at_least", "above", "or_more"), ("at_most", "below", "or_less")


def read_bounds(words: Words) -> dict[str, Any]:
    """Filters such as `min_rating`. A figure belongs to the nearest word for a rating or for reviews."""
    bounds: dict[str, Any] = {}
    figures = [token for token in words.tokens if token.amount and not token.used]
    for token in figures:
        # In "4 stars and over 50 reviews", "and over" belongs to the figure that follows.
        if (before := words.next_to(token, -1)).means("or_more", "or_less") and before.text not in ("+", "plus"):
            before.concepts = frozenset({"above" if before.means("or_more") else "below"})
    for at, token in enumerate(figures):
        amount = token.amount
        if token.used or not amount or not amount.numeral or amount.unit or amount.numeral.number < 0:
            continue
        is_range = amount.end_of_range == "low" and at + 1 < len(figures)
        last = figures[at + 1] if is_range else token
        phrase = [*_run(words, token, -1), *_run(words, last, 1)]
        measure = _measure(words, token, last)
        if measure is None or amount.numeral.number > (_HIGHEST_RATING if measure.means("rating") else _MOST_REVIEWS):
            continue
        name = "rating" if measure.means("rating") else "reviews"
        if is_range and last.amount and last.amount.numeral:
            found = {"min": amount.numeral.number, "max": last.amount.numeral.number}
        else:
            is_exact = "exactly" in words.whole[: token.start].lower().split()[-2:]
            found = _ends(amount.numeral.number, concepts_in(phrase), JUST_ABOVE if name == "rating" else 1, is_exact)
        if all(0 <= value <= _MOST_REVIEWS for value in found.values()):
            bounds |= {f"{end}_{name}": value if name == "rating" else int(value) for end, value in found.items()}
            token.used = last.used = measure.used = True
            use(phrase, *_LOWER, *_UPPER, name)
    for token in words.tokens:
        if token.means("not") and (after := words.next_to(token, 1)).means("reviews") and not after.used:
            token.used = after.used = True
            bounds["max_reviews"] = 0
    return bounds


def _run(words: Words, token: Token, step: int) -> list[Token]:
    """The words of comparison and of measure that adjoin a figure."""
    wanted = ("at_least", "above", "at_most", "below") if step < 0 else ("or_more", "or_less")
    run = []
    for each in words.beside(token, step):
        if not each.means(*wanted, "rating", "reviews", *(("in",) if step < 0 else ())):
            break
        run.append(each)
    return run


def _measure(words: Words, first: Token, last: Token) -> Token | None:
    nearby = [*_run(words, last, 1), *_run(words, first, -1)]
    return next((each for each in nearby if each.means("rating", "reviews") and not each.used), None)


def read_website(words: Words) -> Website | None:
    """The condition on websites, if there is one. The word itself is left, to ask for their share."""
    site = next((token for token in words.tokens if token.means("website")), None)
    if site is None:
        return None
    lead = [site]
    for each in words.beside(site, -1):
        if not each.means("not", "have", "unknown", "all", JOIN):
            break
        lead.append(each)
    while lead[-1].means(JOIN):
        lead.pop()
    if use([*lead, words.next_to(site, 1)], "unknown"):
        return "unknown"
    if use(lead, "not"):
        # "With and without a website" asks for both.
        return None if JOIN in concepts_in(lead) else "no"
    return "yes" if "have" in concepts_in(lead) or site.text.lower() == "online" else None


def _ends(number: float, concepts: Set[str], step: float, is_exact: bool) -> dict[str, float]:
    """Filters are inclusive, so "below" and "above" move the figure by the least `step` that counts."""
    if concepts & set(_UPPER):
        return {"max": number - step if "below" in concepts else number}
    ends = {"min": number + step if "above" in concepts else number}
    if is_exact:
        ends["max"] = number
    return ends
