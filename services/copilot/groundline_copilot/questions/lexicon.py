"""Phrases and the concepts that they stand for, from the files in `data/`."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any

from groundline_parcels.places import place_words

Concepts = frozenset[str]

# A phrase matches across these, so "size of lot" also reads "size of the lot".
DETERMINERS = frozenset({"a", "an", "the", "this", "that", "my", "our", "your", "its", "their", "these", "those"})
_CHOICE = re.compile(r"(\([^)]*\)|\[[^]]*\])")
_ENDINGS = (
    *(("ies", "y"), ("s", ""), ("es", "")),
    *(("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ly", "")),
)
_VOWELS = "aeiouy"
# A shorter word is too often another word after one slip. One of this length may only have two letters swapped.
_SHORTEST_MISSPELLING = 6


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"data/{name}.toml").read_text(encoding="utf-8"))


def spellings(phrases: str) -> Iterator[str]:
    """Commas part the phrases. In each, `(a|b)` is a choice and `[a|b]` a choice that may be left out."""
    for phrase in filter(str.strip, phrases.split(",")):
        options = [
            part[1:-1].split("|") + ([""] if part[0] == "[" else []) if _CHOICE.fullmatch(part) else [part]
            for part in _CHOICE.split(phrase)
        ]
        yield from (" ".join("".join(chosen).split()) for chosen in product(*options))


def forms(word: str) -> list[str]:
    """The word, then what it may be an inflection of."""
    found = [word]
    for ending, replacement in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 2 and not word.endswith("ss"):
            found.append(stem + replacement)
            if ending in ("ing", "ed") and stem[-1] == stem[-2]:
                found.append(stem[:-1])
    return found


@dataclass
class Lexicon:
    """A tree of phrases, with a word on each branch."""

    concepts: Concepts | None = None
    branches: dict[str, "Lexicon"] = field(default_factory=dict)
    vocabulary: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, *tables: Mapping[str, str]) -> "Lexicon":
        """Each table gives phrases by their concepts. A later table has the last word on a phrase."""
        lexicon = cls()
        for table in tables:
            for concepts, phrases in table.items():
                for phrase in spellings(phrases):
                    lexicon.add(phrase, concepts.split())
        return lexicon

    def add(self, phrase: str, concepts: Iterable[str]) -> None:
        node = self
        for word in place_words(phrase).split():
            self.vocabulary.add(word)
            node = node.branches.setdefault(word, Lexicon())
        if node is not self:
            node.concepts = frozenset(concepts)

    def longest(self, words: Sequence[str], start: int) -> tuple[int, Concepts] | None:
        """Where the longest phrase that begins at `start` ends, and its concepts. A word as written beats an inflection."""
        return max(self._matches(words, start, False), key=lambda match: match[0], default=None)

    def _matches(self, words: Sequence[str], at: int, is_inside: bool) -> Iterator[tuple[int, Concepts]]:
        if at == len(words):
            return
        for form in forms(words[at]):
            if branch := self.branches.get(form):
                if branch.concepts is not None:
                    yield at + 1, branch.concepts
                yield from branch._matches(words, at + 1, True)
        if is_inside and words[at] in DETERMINERS and words[at - 1] not in DETERMINERS:
            yield from self._matches(words, at + 1, True)

    def knows(self, word: str) -> bool:
        return not self.vocabulary.isdisjoint(forms(word))


def respelt(word: str, lexicons: Sequence[Lexicon]) -> str | None:
    """The known word that this is one slip from: two letters swapped, a letter left out or doubled, or a wrong vowel."""
    if not (_SHORTEST_MISSPELLING <= len(word) <= 24 and word.isalpha()):
        return None
    slips = []
    for at in range(1, len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        slips.append(before + after[:1] + letter + after[1:])
        if len(word) == _SHORTEST_MISSPELLING:
            continue
        slips += [before + missing + letter + after for missing in "abcdefghijklmnopqrstuvwxyz"]
        if letter == before[-1] or (letter in _VOWELS and after):
            slips.append(before + after)
        if letter in _VOWELS and len(word) > _SHORTEST_MISSPELLING + 1:
            slips += [before + vowel + after for vowel in _VOWELS]
    known = {
        form
        for slip in slips
        for form in forms(slip)
        if len(form) >= len(slip) - 2
        and slip.endswith(("s", form))
        and any(form in each.vocabulary for each in lexicons)
    }
    roots = {min((form for form in forms(each) if form in known), key=len) for each in known}
    return max(known, key=len) if len(roots) == 1 else None
