"""Cut a text into sentences, clauses and phrases, and place each amount and each use in its phrase."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from groundline_copilot.grounding.amounts import Amount
from groundline_copilot.grounding.characters import MASK
from groundline_copilot.grounding.terms import ARTICLES, PLAIN, QUALIFIERS, WORD, phrases_in, stem, terms_of
from groundline_copilot.grounding.units import DWELLINGS, SPACES, STOREYS
from groundline_copilot.grounding.uses import UseMention


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


_CLAUSE_WORDS = _stems(
    "and but while whereas with which or against versus vs so because since though although if when plus where"
)
VERBS = _stems(
    "is are was were be has have had comes come equals measures stands gives provides exceeds beats meets allows"
    " supports would will can could should must means produces generates shows puts contains includes spans offers"
    " yields fits holds accommodates brings leaves takes gets assumes implies reflects suggests indicates"
)
_PREPOSITIONS = _stems(
    "of in for on at from to by under within across over above below than per into given as using like"
)
EXCLUDING = _stems("excluding without before after including besides except despite unlike not")
COMPARING = _stems("than above below exceeds beats")
ATTACHING = _stems("of in for to on from at as")
_HEDGES = _stems("about around roughly approximately nearly almost some just only exactly approx estimated")
REFERRING = _stems("it they there")
RESPECTIVELY = stem("respectively")
FRONTING = _stems("for as with if under")

_TOKEN = re.compile(r"[Pp]\d\d\b|[A-Za-z]+(?:'[a-z]+)?|[.!?]+(?=[\"')\]]*(?:\s|$))|\n| - |[,;:()|=—]")
_COMPARED = re.compile(
    r" (?:(?P<short>short|under ?water)\b|(?:more|less|higher|lower|cheaper|larger|smaller) than|above|below)"
)
_NEXT_WORD = re.compile(r" (?:corner |vacant |infill )?([a-z]+)(?=[.,;]|$| (?!area|size|cover))", re.I)
_ATTRIBUTIVE = re.compile(rf"\b(?:{'|'.join(ARTICLES)}) $", re.I)
_ABBREVIATIONS = frozenset(
    {"sq", "approx", "vs", "sec", "no", "est", "max", "min", "incl", "excl", "e", "g", "i", "st"}
)
_BEFORE_A_VERB = re.compile(
    r"(?:\b(?:i|we|you|they|it|to|will|would|can|could|should|may|might|must|not)|'d|'ll|n't) $", re.I
)
_AFTER_A_NOUN = re.compile(rf"\b(?!(?:{'|'.join(ARTICLES | _PREPOSITIONS)})\b)[a-z]+ $", re.I)
_AFTER_A_PLURAL = re.compile(r"\b(?:costs|rents|returns|setbacks|units|rules|fees|expenses) $", re.I)
_PLACED = re.compile(r"\b(?:is|are|was|were) (?:on|at|by|from|under) (?:\w+ ){0,2}$", re.I)
_LOOSE = _stems("on at by from under to as given using over above below than like") | EXCLUDING


class Word(NamedTuple):
    term: str
    text: str
    # A verb, or a word in a loose aside: it is less likely to be what the figure is of.
    is_slight: bool


@dataclass(slots=True)
class Phrase:
    start: int
    sentence: int
    clause: int
    # The stem of the verb or preposition that opens it.
    opener: str = ""
    terms: list[str] = field(default_factory=list)
    # The terms that are not plain.
    unusual: list[Word] = field(default_factory=list)
    amounts: list[Amount] = field(default_factory=list)
    uses: list[frozenset[str]] = field(default_factory=list)

    @property
    def is_aside(self) -> bool:
        return self.opener in _PREPOSITIONS or self.opener in EXCLUDING


def _tokens(text: str, masked: str, amounts: Sequence[Amount]) -> list[tuple[int, str, Amount | None]]:
    """Stems, punctuation and amounts in order. An amount's own characters give no tokens."""
    found: list[tuple[int, str, Amount | None]] = [(amount.start, "#", amount) for amount in amounts]
    hidden: set[int] = set()
    for amount in amounts:
        counted = amount.noun or (amount.unit and amount.unit.dimension in (DWELLINGS, SPACES, STOREYS))
        wordy = (
            amount.unit
            and not amount.unit.per
            and re.search("gross|net|able|more|extra|add", text[amount.start : amount.end])
        )
        hidden.update(range(amount.start, amount.number_end if counted or wordy else amount.end))
    previous = ""
    for match in _TOKEN.finditer(text):
        token, start = match[0], match.start()
        if token[0].isalpha():
            previous = token.lower()
            if start not in hidden and previous not in ARTICLES:
                found.append((start, stem(token), None))
        elif start not in hidden and masked[start] != MASK:
            goes_on = token == "." and (previous in _ABBREVIATIONS or text[start + 2 : start + 3].islower())
            if not (goes_on and text[start - 1].isalpha()):
                found.append((start, token.strip(" ")[0], None))
    return sorted(found, key=lambda token: token[0])


def rivals(a: Amount, b: Amount) -> bool:
    """Two amounts compete for a name only if they could be the same kind of thing."""
    if a is b or (
        a.end_of_range and b.end_of_range and a.end_of_range != b.end_of_range and abs(a.start - b.start) < 40
    ):
        return False
    return a.unit is None or b.unit is None or a.unit.dimension == b.unit.dimension


class Phrasing:
    def __init__(self, text: str, masked: str, amounts: Sequence[Amount], uses: Sequence[UseMention]) -> None:
        self.text, self._masked = text, masked
        self.phrases = [Phrase(0, 0, 0)]
        self.places: dict[int, int] = {}
        self.clause_amounts: dict[int, list[Amount]] = {}
        # By where an amount starts: the noun that it describes, as in "this 8,000 sq ft lot".
        self.heads: dict[int, frozenset[str]] = {}
        # Sentences that end in a question mark or a colon lend their words to the next.
        self.leading: set[int] = set()
        self._cut(_tokens(text, masked, amounts))
        starts = [phrase.start for phrase in self.phrases]
        for mention in uses:
            self.phrases[bisect_right(starts, mention.start) - 1].uses.append(mention.uses)

    def _open(self, start: int, opener: str = "", clause: bool = False, sentence: bool = False) -> None:
        last = self.phrases[-1]
        self.phrases.append(Phrase(start, last.sentence + sentence, last.clause + (clause or sentence), opener))

    def _cut(self, tokens: list[tuple[int, str, Amount | None]]) -> None:
        stems = [token[1] for token in tokens]
        for index, length, terms in phrases_in(stems):
            start, word, amount = tokens[index]
            last = self.phrases[-1]
            ahead = next(
                (token for token in tokens[index + length : index + length + 4] if token[1] not in _HEDGES), None
            )
            next_amount = ahead[2] if ahead else None
            if amount:
                self._place(amount)
            elif word in ".!?\n":
                if word == "?" or stems[index - 1] == ":":
                    self.leading.add(last.sentence)
                if index and stems[index - 1] not in ".!?\n":
                    self._open(start, sentence=True)
            elif next_amount and next_amount.end_of_range == "high":
                continue
            elif word in "(—-" and next_amount and last.terms and not last.amounts:
                self._open(start, ":")
            elif word in ",;()—-" or (length == 1 and word in _CLAUSE_WORDS):
                if not (last.opener in EXCLUDING and word in ("and", "or") and not last.amounts):
                    self._open(start, word, clause=True)
            elif word in ":|=" or (length == 1 and word in VERBS):
                self._open(start, word)
                self.phrases[-1].terms += terms
            elif length == 1 and (word in _PREPOSITIONS or word in EXCLUDING):
                if not (next_amount and word in ("of", "at") and not last.amounts):
                    self._open(start, word)
                self.phrases[-1].terms += ["upon"] if next_amount and word in ("on", "within") else terms
                if next_amount and word == "of" and any(rivals(next_amount, part) for part in last.amounts):
                    self.phrases[-1].terms.append("outof")
            elif terms == ("outof",):
                self._open(start, "of")
                self.phrases[-1].terms += terms
            elif terms == ("exland",):
                last.terms += terms
                self._open(start, "without")
            elif word not in _HEDGES:
                last.terms += terms
                if not PLAIN.issuperset(terms):
                    last.unusual += self._unusual(start, terms)
                if length > 1 and stems[index + length - 1] in ("on", "upon", "within", "than") and not next_amount:
                    self._open(tokens[index + length - 1][0], "than" if stems[index + length - 1] == "than" else "on")

    def _unusual(self, start: int, terms: Sequence[str]) -> list[Word]:
        """Adverbs, proper names and references are no other thing. A verb is known by its ending or by what it follows."""
        found = WORD.match(self.text, start)
        word, before = found[0] if found else "", self.text[max(0, start - 24) : start]
        is_proper = word.istitle() and before[-2:-1].islower() and before[-1] == " "
        if word.endswith("ly") or len(word) < 3 or is_proper or self._masked[start] == MASK:
            return []
        is_verb = (
            word.endswith("ed") or _BEFORE_A_VERB.search(before) or (word[-1:] == "s" and _AFTER_A_NOUN.search(before))
        )
        # After "are", an aside is what is said of the figure: "15 families are on the waiting list".
        is_loose = self.phrases[-1].opener in _LOOSE and not _PLACED.search(before)
        is_slight = (is_verb and not before.endswith((" was ", " were "))) or _AFTER_A_PLURAL.search(before) or is_loose
        return [Word(term, word, bool(is_slight) and term not in QUALIFIERS) for term in terms if term not in PLAIN]

    def _place(self, amount: Amount) -> None:
        last = self.phrases[-1]
        if any(rivals(amount, other) for other in last.amounts):
            self._open(amount.start)
        self.phrases[-1].amounts.append(amount)
        self.clause_amounts.setdefault(last.clause, []).append(amount)
        if (noun := _NEXT_WORD.match(self.text, amount.end)) and _ATTRIBUTIVE.search(
            self.text[max(0, amount.start - 16) : amount.start]
        ):
            self.heads[amount.start] = terms_of(noun[1])
        if compared := _COMPARED.match(self.text, amount.end):
            self.phrases[-1].terms.append(stem("loss" if compared["short"] else "difference"))
        self.places[amount.start] = len(self.phrases) - 1
