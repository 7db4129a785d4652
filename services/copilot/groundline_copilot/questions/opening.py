"""Read a question about opening a business as answers to a requirements bundle."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from groundline_contracts.base import Scalar
from groundline_copilot.questions.lexicon import Lexicon, data
from groundline_copilot.questions.trades import trades
from groundline_copilot.questions.words import Words, concepts_in, use

_WEAK = frozenset(data("opening")["weak"].split())
# By bundle, its places and the answers that each implies.
Places = Mapping[str, Mapping[str, Mapping[str, Scalar]]]


@dataclass(frozen=True)
class OpeningQuestion:
    # None where the question names no place that a bundle covers.
    bundle: str | None
    place: str | None
    answers: dict[str, Scalar]
    # The answers that the question is about, as `sells_alcohol` in "do I need a liquor licence?".
    about: tuple[str, ...]
    # Words of the titles of items that it names, such as "sales tax".
    items: tuple[str, ...]
    asks_for_fees: bool
    # Some may yet name an item, as "EIN" does.
    unread: tuple[str, ...]
    # Whether it asks for the whole list, as "what do I need?" does and "do I need a sign permit?" does not.
    wants_all: bool


@cache
def _lexicon() -> Lexicon:
    return Lexicon.of(data("common")["harmless"], data("common")["concepts"], data("opening")["concepts"])


def is_about_opening(text: str, has_parcel: bool) -> bool:
    """With a parcel at hand, "do I need a permit?" is about building on it, unless a business is named."""
    words = Words(text)
    words.scan(_lexicon(), trades())
    present = concepts_in(words.tokens)
    is_licensed = any(token.means("licence") and "licen" in token.text.lower() for token in words.tokens)
    names_business = bool(present & {"trade", "business"})
    is_zoning = has_parcel and any(word in text.lower() for word in ("zoning", "permitted", "special permit"))
    # "How many permits do I need?" is about opening. "How many registered cafes?" is not.
    if is_zoning or ("count" in present and not present >= {"need", "licence"}):
        return False
    is_asked = bool(present & {"licence", "item"}) or (
        "need" in present and bool(present & {"open", "answer", "employees"})
    )
    is_asked |= not has_parcel and bool(re.search(r"\b(?:do|will) (?:i|we) (?:need|have to)\b", text, re.I))
    is_asked |= "answer" in present and bool(re.search(r"\b(?:can|may) (?:i|we)\b", text, re.I)) and not has_parcel
    # "I want to start a food truck. Where do I begin?" names no permit, and asks for nothing else.
    is_asked |= present >= {"open", "trade", "guidance"}
    return is_asked and (is_licensed or names_business or not has_parcel)


def read_opening_question(text: str, places: Places) -> OpeningQuestion:
    known = Lexicon()
    for bundle, named in places.items():
        for name in named:
            known.add(name, [f"bundle={bundle}", f"place={name}"])
    words = Words(text)
    words.scan(_lexicon(), trades(), known)
    answers, about = _read_answers(words)
    bundle_id, place = _read_place(words, places)
    if use(words.tokens, "employees") and "employees" not in answers:
        about.append("employees")
    items = tuple(item.replace("_", " ") for token in words.tokens if (item := token.value("item")))
    use(words.tokens, "licence", "children")
    if bundle_id and place:
        answers = dict(places[bundle_id][place]) | answers
    asks_for_fees = use(words.tokens, "fee")
    wants_all = any(token.text.lower().startswith(("what", "which", "how")) for token in words.tokens)
    return OpeningQuestion(
        bundle_id, place, answers, tuple(about), items, asks_for_fees, words.unread(_WEAK), wants_all
    )


def _read_answers(words: Words) -> tuple[dict[str, Scalar], list[str]]:
    """The answers that the question itself gives, and the names of those that it says yes to."""
    answers: dict[str, Scalar] = {}
    affirmed = []
    for token in words.tokens:
        for concept in token.concepts or ():
            if concept.startswith("answer="):
                name, _, value = concept.removeprefix("answer=").partition(":")
                answers[name], token.used = value, True
                if value not in ("no", "0"):
                    affirmed.append(name)
        category = token.value("trade")
        if category and answers.setdefault("category", category) == category:
            token.used = True
        counted = words.next_to(token, 1)
        if token.amount and token.amount.numeral and counted.means("employees", "children"):
            name = "employees" if counted.means("employees") else "children"
            answers[name], token.used = int(min(token.amount.numeral.number, 1e6)), True
    return answers, affirmed


def _read_place(words: Words, places: Places) -> tuple[str | None, str | None]:
    """The bundle and the place. A town says more than its county or state, and a second town is left unread."""
    bundle_id = place = None
    for token in words.tokens:
        bundle, name = token.value("bundle"), token.value("place")
        if not (bundle and name):
            continue
        implied = places[bundle][name]
        is_second_town = implied and place and places[bundle].get(place) not in ({}, implied)
        token.used = not is_second_town
        if token.used and (implied or place is None):
            bundle_id, place = bundle, name
    return bundle_id, place
