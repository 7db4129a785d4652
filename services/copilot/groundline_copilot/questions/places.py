"""The grammar of places in a question about businesses: cities, states, ZIPs and neighbourhoods."""

import re
from typing import NamedTuple

from groundline_contracts.market import Mentions
from groundline_copilot.questions.lexicon import Lexicon
from groundline_copilot.questions.words import JOIN, Token, Words, use
from groundline_parcels.places import normal_city
from groundline_parcels.states import STATES


class Place(NamedTuple):
    city: str | None = None
    state: str | None = None
    zip: str | None = None
    neighbourhood: str | None = None


def place_lexicon(mentions: Mentions) -> Lexicon:
    lexicon, concepts = Lexicon(), dict[str, list[str]]()
    for kind, names in (
        ("in_area", mentions.neighbourhoods),
        ("in_city", mentions.cities),
        ("in_state", STATES.values()),
    ):
        for name in names:
            concepts.setdefault(name.lower(), []).append(f"{kind}={name}")
    for name, meanings in concepts.items():
        lexicon.add(name, meanings)
    lexicon.add("washington dc", [f"in_state={STATES['DC']}"])
    if "New York" in mentions.cities:
        lexicon.add("nyc", ["in_city=New York"])
    return lexicon


def read_places(words: Words, mentions: Mentions) -> list[Place]:
    """A city that several states have gives a place for each, unless the question says which."""
    places = []
    for token in words.tokens:
        if token.used:
            continue
        city = token.value("in_city") or _city_by_its_capital(token, words, mentions) or _unknown_place(token, words)
        state, area = _state_of(token, words), token.value("in_area")
        following = _following(token, words)
        its_state = _state_of(following, words, after_city=True) if city and following else None
        # "New York" and "Washington" are states, unless a state or the word "city" follows.
        if city and (not state or its_state or (following and following.means("city"))):
            if following and (its_state or following.means("city")):
                following.used = True
            places += _in_states(city, its_state, mentions.cities.get(city, ()))
        elif state:
            use([following] if following else [], "state")
            places.append(Place(state=state))
        elif area:
            places.append(Place(neighbourhood=area))
        else:
            continue
        token.used = True
    return list(dict.fromkeys(places))


def _in_states(city: str, asked: str | None, known: tuple[str, ...]) -> list[Place]:
    """Where the city's name is enough, no state is asked for, so that records without one still count."""
    if len(known) > 1:
        return [Place(city, state) for state in ([asked] if asked else known)]
    return [Place(city, asked if known and asked not in known else None)]


def _following(token: Token, words: Words) -> Token | None:
    """The next token, over a comma."""
    rest = (each for each in words.tokens if each.start >= token.end and each.text != ",")
    return next(rest, None)


def _state_of(token: Token, words: Words, after_city: bool = False) -> str | None:
    if state := token.value("in_state"):
        return state
    # "IN", "OR", "ME" and "OK" are words too.
    is_last = not re.search(r"\w", words.whole[token.end :])
    is_shouted = token.text.isupper() and not words.whole.isupper()
    is_placed = after_city or words.next_to(token, -1).means("in")
    is_code = (is_placed and (token.concepts is None or is_shouted)) or (after_city and is_last)
    return STATES.get(token.text.upper()) if is_code else None


def _city_by_its_capital(token: Token, words: Words, mentions: Mentions) -> str | None:
    """A city whose name is a word of the lexicon too, as Story or Price is."""
    return token.text if token.text in mentions.cities and words.next_to(token, -1).means("in") else None


def _is_on_a_place(token: Token, words: Words) -> bool:
    """ "On Tybee Island" names a place. "On Sundays" and "on Broughton Street" name none that can be counted in."""
    is_on = words.whole[: token.start].lower().endswith(" on ")
    return is_on and bool(re.match(r"(?:\w+ ){1,3}(?:island|beach)\b", words.whole[token.start :], re.I))


def _unknown_place(token: Token, words: Words) -> str | None:
    """Words that the dataset lacks, after "in". The place is still asked about, and its count is unknown."""
    before = words.next_to(token, -1)
    is_placed = (
        before.text.lower() == "in"
        or _is_on_a_place(token, words)
        or (before.means(JOIN) and words.next_to(before, -1).value("in_city"))
    )
    if token.concepts is not None or not is_placed or _state_of(token, words):
        return None
    run = [token]
    for each in (each for each in words.tokens if each.start >= token.end):
        if _state_of(each, words, after_city=True) or not (each.concepts is None or each.text.istitle()):
            break
        run.append(each)
    if not token.text[0].isupper() and re.search(r"\w", words.whole[run[-1].end :]):
        return None
    for each in run[1:]:
        each.used = True
    token.end = run[-1].end
    return normal_city(words.quote(run))[:100]
