"""The words around each amount, and how closely each is tied to it.

A sentence is cut into clauses, and a clause into phrases at its verbs and prepositions. A term's distance from an
amount says which phrase it is in: the amount's own, its subject, an aside, or another clause.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from groundline_copilot.gate.amounts import Amount
from groundline_copilot.gate.characters import MASK
from groundline_copilot.gate.terms import ARTICLES, phrases_in, stem
from groundline_copilot.gate.units import DWELLINGS, SPACES, STOREYS
from groundline_copilot.gate.uses import UseMention

OWN, ATTACHED, SUBJECT, PREDICATE, ASIDE, NEARBY, INHERITED = 0.0, 0.5, 1.0, 1.5, 2.3, 3.0, 5.0


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


_CLAUSE_WORDS = _stems(
    "and but while whereas with which or against versus vs so because since though although if when plus where"
)
_VERBS = _stems(
    "is are was were be has have had comes come equals measures stands gives provides exceeds beats meets allows"
    " supports would will can could should must means produces generates shows puts contains includes spans offers"
)
_PREPOSITIONS = _stems(
    "of in for on at from to by under within across over above below than per into given as using like"
)
_EXCLUDING = _stems("excluding without before after including besides except despite unlike not")
_ATTACHING = _stems("of in for to on from at as")
_HEDGES = _stems("about around roughly approximately nearly almost some just only exactly approx estimated")
_REFERRING = _stems("it they there")
_RESPECTIVELY = stem("respectively")
_FRONTING = _stems("for as with if under")

_TOKEN = re.compile(r"[Pp]\d\d\b|[A-Za-z]+(?:'[a-z]+)?|[.!?]+(?=[\"')\]]*(?:\s|$))|\n| - |[,;:()|=—]")
_LINK = re.compile(r"(?:,? (?:is|are|of|=|[|-])|:) $")
_ABBREVIATIONS = frozenset(
    {"sq", "approx", "vs", "sec", "no", "est", "max", "min", "incl", "excl", "e", "g", "i", "st"}
)


@dataclass(slots=True)
class _Phrase:
    start: int
    sentence: int
    clause: int
    # The stem of the verb or preposition that opens it.
    opener: str = ""
    terms: list[str] = field(default_factory=list)
    amounts: list[Amount] = field(default_factory=list)
    uses: list[frozenset[str]] = field(default_factory=list)

    @property
    def is_aside(self) -> bool:
        return self.opener in _PREPOSITIONS or self.opener in _EXCLUDING


@dataclass(slots=True)
class Context:
    distances: dict[str, float]
    # Uses that the amount is said to be of; None where its clause names none.
    uses: frozenset[str] | None
    # The use last spoken of, which it may still be about.
    earlier_uses: frozenset[str]
    # The words of its subject, where it has the form "the ... is AMOUNT".
    subject: Sequence[str]
    # Where its clause begins.
    start: int
    # The text before it, in lower case and less a linking word, which may end in a value's own label.
    lead: str


def _tokens(text: str, masked: str, amounts: Sequence[Amount]) -> list[tuple[int, str, Amount | None]]:
    """Stems, punctuation and amounts in order. An amount's own characters give no tokens."""
    found: list[tuple[int, str, Amount | None]] = [(amount.start, "#", amount) for amount in amounts]
    hidden = set()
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


def _rivals(a: Amount, b: Amount) -> bool:
    """Two amounts compete for a name only if they could be the same kind of thing."""
    if a is b or (
        a.end_of_range and b.end_of_range and a.end_of_range != b.end_of_range and abs(a.start - b.start) < 40
    ):
        return False
    return a.unit is None or b.unit is None or a.unit.dimension == b.unit.dimension


class Contexts:
    def __init__(self, text: str, masked: str, amounts: Sequence[Amount], uses: Sequence[UseMention]) -> None:
        self.text = text
        self.phrases = [_Phrase(0, 0, 0)]
        self.places: dict[int, int] = {}
        # Sentences that end in a question mark or a colon lend their words to the next.
        self.leading: set[int] = set()
        self._cut(_tokens(text, masked, amounts))
        starts = [phrase.start for phrase in self.phrases]
        for mention in uses:
            self.phrases[bisect_right(starts, mention.start) - 1].uses.append(mention.uses)

    def _open(self, start: int, opener: str = "", clause: bool = False, sentence: bool = False) -> None:
        last = self.phrases[-1]
        self.phrases.append(_Phrase(start, last.sentence + sentence, last.clause + (clause or sentence), opener))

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
            elif word in ",;()—-" or (length == 1 and word in _CLAUSE_WORDS):
                if not (last.opener in _EXCLUDING and word in ("and", "or") and not last.amounts):
                    self._open(start, word, clause=True)
            elif word in ":|=" or (length == 1 and word in _VERBS):
                self._open(start, word)
                self.phrases[-1].terms += terms
            elif length == 1 and (word in _PREPOSITIONS or word in _EXCLUDING):
                if not (next_amount and word in ("of", "at") and not last.amounts):
                    self._open(start, word)
                self.phrases[-1].terms += ["upon"] if next_amount and word in ("on", "within") else terms
            elif word not in _HEDGES:
                last.terms += terms

    def _place(self, amount: Amount) -> None:
        last = self.phrases[-1]
        if any(_rivals(amount, other) for other in last.amounts):
            self._open(amount.start)
        self.phrases[-1].amounts.append(amount)
        self.places[amount.start] = len(self.phrases) - 1

    def of(self, amount: Amount) -> Iterator[Context]:
        """The amount's context, and for a member of a list also that of its partner: "front and rear are 20 and 15"."""
        index = self.places[amount.start]
        own = self.phrases[index]
        if amount.listed == 1 or not any(_RESPECTIVELY in p.terms for p in self.phrases[index : index + amount.listed + 1]):
            yield self._around(amount, index)
        if amount.listed > 1:
            clause = own.clause - (amount.listed - 1)
            partner = [p for p in self.phrases[:index] if p.clause == clause and p.sentence == own.sentence]
            context = self._around(amount, index)
            if partner:
                context.distances = dict.fromkeys(context.distances, NEARBY + 1)
                context.distances |= {term: SUBJECT for phrase in partner for term in phrase.terms}
                context.uses = _union([use for phrase in partner for use in phrase.uses])
            yield context

    def _around(self, amount: Amount, index: int) -> Context:
        own = self.phrases[index]
        distances = dict.fromkeys(own.terms, OWN)
        uses, start = list(own.uses), own.start
        for phrase, distance in (*self._before(amount, index), *self._after(amount, index)):
            if phrase.opener in _EXCLUDING and not phrase.amounts:
                distance = max(distance, NEARBY)
                terms = [term for term in phrase.terms if term in _EXCLUDING]
            else:
                terms = phrase.terms
                fronted = distance < INHERITED and phrase.start < own.start and phrase.opener in _FRONTING
                if (distance < NEARBY and phrase.opener not in ("than", "like")) or fronted:
                    uses += phrase.uses
            start = min(start, phrase.start) if distance < NEARBY else start
            for term in terms:
                distances[term] = min(distance, distances.get(term, distance))
        earlier = next((p.uses[-1] for p in reversed(self.phrases[max(0, index - 60) : index]) if p.uses), frozenset())
        if earlier and not uses and self._is_it_would(index):
            uses = [earlier]
        lead = _LINK.sub("", self.text[max(0, amount.start - 120) : amount.start].lower())
        before = self.phrases[index - 1]
        copula = index and own.opener in ("is", "are", ":", "=") and before.clause == own.clause and not before.amounts
        return Context(distances, _union(uses), earlier, before.terms if copula else (), start, lead)

    def _is_it_would(self, index: int) -> bool:
        """Whether the sentence goes on about the use of the one before, as in "A duplex is allowed. It would cost"."""
        sentence = self.phrases[index].sentence
        near = self.phrases[max(0, index - 20) : index + 1]
        own = [phrase for phrase in near if phrase.sentence == sentence]
        named = [use for phrase in near if phrase.sentence >= sentence - 1 for use in phrase.uses]
        return len(own) > 1 and own[0].terms == ["it"] and own[1].opener == "would" and len(named) == 1

    def _before(self, amount: Amount, index: int) -> Iterator[tuple[_Phrase, float]]:
        own, passed = self.phrases[index], False
        first_word = ""
        for steps, at in enumerate(range(index - 1, max(-1, index - 40), -1)):
            phrase = self.phrases[at]
            if phrase.sentence != own.sentence:
                refers = first_word in _REFERRING or not first_word or phrase.sentence in self.leading
                if phrase.sentence < own.sentence - 1 or not refers:
                    return
                yield phrase, INHERITED + 2 + phrase.is_aside + steps / 100
                continue
            first_word = phrase.terms[0] if phrase.terms and phrase.opener not in _VERBS else first_word
            attached = at and phrase.opener in _ATTACHING and self._has_rival(amount, at - 1)
            passed = passed or self._has_rival(amount, at)
            if passed or attached or self._clause_has_rival(amount, phrase.clause, own.clause, at):
                yield phrase, INHERITED + phrase.is_aside / 2 + steps / 100
            elif phrase.clause != own.clause:
                yield phrase, NEARBY + phrase.is_aside / 2 + steps / 100
            else:
                yield phrase, (ASIDE if phrase.is_aside else SUBJECT) + steps / 100

    def _after(self, amount: Amount, index: int) -> Iterator[tuple[_Phrase, float]]:
        own, passed = self.phrases[index], False
        for steps, at in enumerate(range(index + 1, min(len(self.phrases), index + 20))):
            phrase = self.phrases[at]
            if phrase.sentence != own.sentence:
                return
            if self._has_rival(amount, at):
                passed = True
            elif phrase.clause != own.clause:
                if not self._clause_has_rival(amount, phrase.clause, own.clause, at):
                    yield phrase, NEARBY + 1 + steps / 100
            elif passed:
                yield phrase, NEARBY + 1 + steps / 100
            elif not steps and phrase.opener in _ATTACHING and not phrase.amounts:
                yield phrase, ATTACHED if phrase.opener in ("of", "in") else SUBJECT
            else:
                yield phrase, (ASIDE if phrase.is_aside else PREDICATE) + steps / 100

    def _has_rival(self, amount: Amount, at: int) -> bool:
        return any(_rivals(amount, other) for other in self.phrases[at].amounts)

    def _clause_has_rival(self, amount: Amount, clause: int, own: int, at: int) -> bool:
        near = range(max(0, at - 6), min(len(self.phrases), at + 7))
        return clause != own and any(self.phrases[n].clause == clause and self._has_rival(amount, n) for n in near)


def _union(uses: Sequence[frozenset[str]]) -> frozenset[str] | None:
    return frozenset().union(*uses) if uses else None
