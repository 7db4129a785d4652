"""The grammar of kinds of business in a question: categories, brands and specialities."""

import re

from groundline_contracts.market import Mentions
from groundline_copilot.questions.lexicon import data
from groundline_copilot.questions.words import Token, Words, use
from groundline_parcels.places import search_words


def read_kinds(words: Words, quoted: list[str], mentions: Mentions) -> list[dict[str, str | None]]:
    """Each category or name that is asked about. A name before a category narrows it: "Mexican restaurants"."""
    kinds: list[dict[str, str | None]] = []
    last: Token | None = None
    for token in words.tokens:
        name = None if token.used else name_in(token, words, mentions)
        category = token.value("trade")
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


def name_in(token: Token, words: Words, mentions: Mentions) -> str | None:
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
