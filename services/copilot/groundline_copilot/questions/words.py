"""A question as tokens, each of which a grammar must use. What is left over is reported, so no word is dropped unseen."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from groundline_copilot.grounding.amounts import Amount, find_amounts
from groundline_copilot.grounding.characters import MASK, masked, plain
from groundline_copilot.grounding.numerals import WORDS, read_numeral
from groundline_copilot.grounding.units import COUNTS, SHARE, Unit
from groundline_copilot.questions.lexicon import Concepts, Lexicon, respelt
from groundline_parcels.places import place_words

# The concepts of punctuation, and of words such as "and", at which a clause ends.
STOP, JOIN = "stop", "join"
_WORD = re.compile(
    r"\d{1,3}(?:,\d{3})+|[^\W_]+(?:'[a-zA-Z]+)*"
    # A full stop, unless it ends an abbreviation.
    r"|(?<!\bst)(?<!\bft)(?<!\bmt)(?<!\bsq)(?<!\bvs)(?<!\.\w)\.(?!\w)"
    r"|[?!;:,\n&+%<>=/\0]|—| - ",
    re.I,
)
_SIGNS = {
    **dict.fromkeys(".?!;\n", STOP),
    **dict.fromkeys((",", ":", "—", " - "), "comma"),
    "&": "and",
    "+": "plus",
    "%": "percent",
    "<": "under",
    ">": "over",
    "=": "is",
    "/": "slash",
    MASK: "taken",
}
_CONTRACTION = re.compile(r"'(?:d|ll|m|re|ve)$|(?<=\bwhat|\bthat|\bhere)'s$|(?<=\bit)'s$|(?<=\bthere|\bwhere)'s$")
_QUESTION = re.compile(
    r"(?:what|which|how|why|does|(?:do|can|could|should|will|would|is) (?:i|we|it|that|this))\b", re.I
)


@dataclass
class Token:
    """A phrase, an amount, a sign, or a word that the lexicon lacks."""

    text: str
    start: int
    end: int
    # None for a word that is not known. Empty for one that cannot change an answer.
    concepts: Concepts | None
    amount: Amount | None = None
    used: bool = False

    def means(self, *concepts: str) -> bool:
        return bool(self.concepts) and not frozenset(concepts).isdisjoint(self.concepts or ())

    def value(self, name: str) -> str | None:
        """What follows the sign in a concept such as "city=Pooler"."""
        prefix = f"{name}="
        return next((each.removeprefix(prefix) for each in self.concepts or () if each.startswith(prefix)), None)


def concepts_in(tokens: Iterable[Token]) -> set[str]:
    """A concept such as "city=Pooler" counts as "city"."""
    return {concept.partition("=")[0] for token in tokens for concept in token.concepts or ()}


def use(tokens: Iterable[Token], *concepts: str) -> bool:
    """Use up the tokens that have any of these concepts. False where there are none."""
    found = [token for token in tokens if not token.used and concepts_in([token]) & set(concepts)]
    for token in found:
        token.used = True
    return bool(found)


class Words:
    def __init__(self, question: str, millions: bool = False) -> None:
        """With `millions`, "1.2m" is a sum of money, as it far more often is than metres in a question about land."""
        question = re.sub(r"(?<=\d)m\b", "M", question) if millions else question
        self.whole = self._left = plain(question).text
        self.tokens: list[Token] = []
        # Misspelt words, and what each was read as.
        self.respellings: dict[str, str] = {}

    def take(self, pattern: str) -> list[re.Match[str]]:
        """Before scanning, take out what has a form and not a name, such as an address."""
        matches = list(re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", self._left, re.I))
        for match in matches:
            self._left = masked(self._left, *match.span())
        return matches

    def scan(self, *lexicons: Lexicon) -> None:
        """Cut the rest into tokens. The longest phrase wins, and of two as long, the earlier lexicon's."""
        amounts = find_amounts(self._left)
        words = list(_WORD.finditer(self._left))
        keys = [self._key(word[0], lexicons) for word in words]
        at = 0
        while at < len(words):
            start = words[at].start()
            matches = filter(None, (lexicon.longest(keys, at) for lexicon in lexicons))
            after, concepts = max(matches, key=lambda match: match[0], default=(at + 1, None))
            end = words[after - 1].end()
            amount = next((each for each in amounts if each.start <= start < _end_of(each)), None)
            if amount is None and concepts is None:
                amount = _number_word(words[at])
            # A phrase such as "100 year flood" holds a number that is no amount.
            if amount and (concepts is None or end <= _end_of(amount)):
                start, end = amount.start, _end_of(amount)
                after = next((n for n in range(at + 1, len(words)) if words[n].start() >= end), len(words))
                self.tokens.append(Token(self.whole[start:end], start, end, frozenset({"amount"}), amount))
            else:
                self.tokens.append(Token(self.whole[start:end], start, end, concepts))
            at = after

    def _key(self, word: str, lexicons: Sequence[Lexicon]) -> str:
        lowered = word.lower()
        if lowered in _SIGNS:
            return _SIGNS[lowered]
        if lowered.endswith("n't"):
            return "not"
        key = place_words(_CONTRACTION.sub("", lowered).replace(",", ""))
        if any(lexicon.knows(key) for lexicon in lexicons) or not (meant := respelt(key, lexicons)):
            return key
        self.respellings[word] = meant
        return meant

    def clauses(self) -> list[list[Token]]:
        """A clause begins at a stop, a join or a supposition, and where a question follows a supposition."""
        found: list[list[Token]] = [[]]
        for token in self.tokens:
            is_supposing = found[-1] and found[-1][0].means("suppose")
            if token.means(STOP, JOIN, "suppose") or (is_supposing and _QUESTION.match(self.whole, token.start)):
                found.append([])
            found[-1].append(token)
        return [clause for clause in found if clause]

    def beside(self, token: Token, step: int) -> Iterator[Token]:
        """The tokens after it, or with a `step` of -1 before it, that have a meaning. They end with its sentence."""
        at = next(n for n, each in enumerate(self.tokens) if each is token)
        for each in self.tokens[at + 1 :] if step > 0 else reversed(self.tokens[:at]):
            if each.means(STOP):
                return
            if each.concepts != frozenset():
                yield each

    def next_to(self, token: Token, step: int) -> Token:
        return next(self.beside(token, step), Token("", 0, 0, frozenset()))

    def quote(self, tokens: Sequence[Token]) -> str:
        return self.whole[tokens[0].start : tokens[-1].end].strip()

    def unread(self, weak: Concepts) -> tuple[str, ...]:
        """Each run of tokens that are not used, less those that have only `weak` concepts."""

        def is_left(token: Token) -> bool:
            return not token.used and (token.concepts is None or not concepts_in([token]) <= weak | {STOP, JOIN})

        telling = [token for token in self.tokens if token.concepts != frozenset()]
        return tuple(self.quote(list(run)) for left, run in groupby(telling, is_left) if left)


def _number_word(word: re.Match[str]) -> Amount | None:
    """In an answer, "the five" and a lone "half" may be no figures. In a question they are."""
    if not re.fullmatch(WORDS, word[0], re.I):
        return None
    numeral = read_numeral(word[0].lower())
    return Amount(word.start(), word.end(), numeral, Unit(SHARE) if 0 < numeral.number < 1 else None, word.end())


def _end_of(amount: Amount) -> int:
    """What a count counts is read as words, so that the "luxury" of "12 luxury units" is not lost."""
    is_count = amount.noun or (amount.unit and amount.unit.dimension in COUNTS)
    return amount.number_end if is_count else amount.end
