"""The kinds of business, as a lexicon."""

from functools import cache

from groundline_copilot.questions.lexicon import Lexicon, data, spellings
from groundline_jurisdictions.trades.categories import categories


@cache
def trades() -> Lexicon:
    """A phrase has the concept "trade=ID". One for a part of its category, as "pizza" is, also has "finer=PHRASE"."""
    lexicon = Lexicon()
    for category in categories().values():
        for synonym in category.synonyms:
            lexicon.add(synonym, [f"trade={category.id}", f"finer={synonym}"])
    for category in categories().values():
        whole = spellings(data("market")["whole"].get(category.id, ""))
        for phrase in (category.id.replace("_", " "), category.name, *whole):
            lexicon.add(phrase, [f"trade={category.id}"])
    return lexicon
