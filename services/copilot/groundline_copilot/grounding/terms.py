"""Words reduced to terms, so that "parcel size" and "Lot area" name the same thing."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.resources import files

WORD = re.compile(r"p\d\d\b|[a-z]+(?:'[a-z]+)?", re.I)
ARTICLES = frozenset({"the", "a", "an", "this", "that", "its", "your", "our", "my", "their", "these", "those"})

_LISTS = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
_SPELLINGS = (("isation", "ization"), ("ised", "ized"), ("favour", "favor"))
# Words that only look inflected, or whose inflection changes their sense.
_AS_THEY_ARE = frozenset("floors levels gross less loss as is has was plus its this capped investors".split())  # noqa: SIM905


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    word = word.lower().removesuffix("'s")
    if word in _AS_THEY_ARE:
        return word
    for british, american in _SPELLINGS:
        word = word.replace(british, american)
    word = re.sub(r"(?<=..)ies$", "y", word)
    word = re.sub(r"(?<=..[^su])s$", "", word)
    word = re.sub(r"(?<=...)(?:ing|(?<!e)ed|e)$", "", word)
    return re.sub(r"(?<=..)([bdglmnprt])\1$", r"\1", word)


def _phrases() -> dict[tuple[str, ...], tuple[str, ...]]:
    return {
        tuple(map(stem, phrase.split())): tuple(map(stem, term.split()))
        for term, phrases in _LISTS["meanings"].items()
        for phrase in phrases.split(", ")
    }


_PHRASES = _phrases()
_LONGEST = {first: max(len(p) for p in _PHRASES if p[0] == first) for first in {phrase[0] for phrase in _PHRASES}}


def phrases_in(stems: Sequence[str]) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """Cut a run of stems into phrases, the longest first: where each begins, its length, and its terms."""
    index = 0
    while index < len(stems):
        for length in range(min(_LONGEST.get(stems[index], 0), len(stems) - index), 0, -1):
            if (terms := _PHRASES.get(tuple(stems[index : index + length]))) is not None:
                break
        else:
            length, terms = 1, (stems[index],)
        yield index, length, terms
        index += length


_EMPTY = frozenset(map(stem, "of on in at to for by with and or if from as is be what it than over".split()))  # noqa: SIM905


@lru_cache(maxsize=8192)
def terms_of(text: str) -> frozenset[str]:
    stems = [stem(word) for word in WORD.findall(text) if word.lower() not in ARTICLES]
    return frozenset(term for _, _, terms in phrases_in(stems) for term in terms) - _EMPTY


def each_term(words: str) -> frozenset[str]:
    """Of words that are listed, and so are not to be read as phrases."""
    return frozenset(term for word in words.replace(",", " ").split() for term in terms_of(word))


PLAIN = _EMPTY.union(*map(each_term, _LISTS["plain"].values()))
ELSEWHERE = each_term(_LISTS["elsewhere"]["words"])
# Each makes one value of another: the finished value, the sponsor's profit.
QUALIFIERS = each_term("asis unlevered low high vacant finished comparable sponsor investor")
