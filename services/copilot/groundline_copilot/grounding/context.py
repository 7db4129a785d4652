"""The words around each amount, and how closely each is tied to it.

A sentence is cut into clauses, and a clause into phrases at its verbs and prepositions. A term's distance from an
amount says which phrase it is in: the amount's own, its subject, an aside, or another clause.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from groundline_copilot.grounding.amounts import Amount
from groundline_copilot.grounding.phrases import (
    ATTACHING,
    COMPARING,
    EXCLUDING,
    FRONTING,
    REFERRING,
    RESPECTIVELY,
    VERBS,
    Phrase,
    Phrasing,
    Word,
    rivals,
)
from groundline_copilot.grounding.units import AREA

OWN, ATTACHED, SUBJECT, PREDICATE, ASIDE, NEARBY, INHERITED = 0.0, 0.5, 1.0, 1.5, 2.3, 3.0, 5.0

_DETERMINER = re.compile(r"\W*(?:(?:the|its|your) [a-z]|[a-z]+[^si]s (?:will|would|are|could|should) )", re.I)
_NEW_SUBJECT = re.compile(r"\W*(?:[a-z]+ )?(?:the|its|your|you|we|i|this|that|there)\b", re.I)
_NEW_CLAUSE = re.compile(r"\b(?:before|after|until|unless|that|how|why) (?:you|we|they|i)\b", re.I)
_LINK = re.compile(r"(?:,? (?:is|are|of|=|[|-])|:) $")


@dataclass(slots=True)
class Context:
    distances: dict[str, float]
    # Uses that the amount is said to be of; None where its clause names none.
    uses: frozenset[str] | None
    # The use last spoken of, which it may still be about.
    earlier_uses: frozenset[str]
    # The terms of its subject, where that is a noun: "the ... is AMOUNT".
    subject: Sequence[str]
    # Where its clause begins.
    start: int
    # The text before it, in lower case and less a linking word, which may end in a value's own label.
    lead: str
    # Its clause up to it, in lower case.
    before: str
    # It follows a preposition, as in "on an 8,000 sq ft lot".
    in_aside: bool
    # The words of its clause that are not plain.
    unusual: list[Word]
    # The dimensions of the other amounts in its clause, which those words may be about.
    company: set[str | None]
    # The noun that it describes.
    head: frozenset[str]


class Contexts(Phrasing):
    def of(self, amount: Amount) -> Iterator[Context]:
        """The amount's context, and for a member of a list also that of its partner: "front and rear are 20 and 15"."""
        index = self.places[amount.start]
        own = self.phrases[index]
        if amount.listed == 1 or not any(
            RESPECTIVELY in p.terms for p in self.phrases[index : index + amount.listed + 1]
        ):
            yield self._around(amount, index)
        if amount.listed > 1:
            clause = own.clause - (amount.listed - 1)
            partner = [p for p in self.phrases[:index] if p.clause == clause and p.sentence == own.sentence]
            context = self._around(amount, index)
            if partner:
                context.distances = dict.fromkeys(context.distances, NEARBY + 1)
                context.distances |= {term: SUBJECT for phrase in partner for term in phrase.terms}
                context.unusual = [word for phrase in partner for word in phrase.unusual]
                context.uses = _union([use for phrase in partner for use in phrase.uses])
            yield context

    def _around(self, amount: Amount, index: int) -> Context:
        own = self.phrases[index]
        distances = dict.fromkeys(own.terms, OWN)
        uses = list(own.uses)
        start = own.start
        unusual = list(own.unusual)
        others = list(own.amounts)
        # "Talk to an appraiser before you rely on" is two clauses, though no comma parts them.
        since = max((m.start() for m in _NEW_CLAUSE.finditer(self.text, max(0, own.start - 120), own.start)), default=0)
        for phrase, distance in (*self._before(amount, index), *self._after(amount, index)):
            if phrase.opener in COMPARING and phrase.start > own.start and not phrase.amounts:
                # What it is compared with is another thing.
                continue
            if phrase.opener in EXCLUDING and not phrase.amounts:
                distance = max(distance, NEARBY)
                terms = [term for term in phrase.terms if term in EXCLUDING]
            else:
                terms = phrase.terms
                if distance < NEARBY:
                    unusual += phrase.unusual if phrase.start >= since else ()
                    others += phrase.amounts
                fronted = (
                    distance < INHERITED
                    and phrase.opener in FRONTING
                    and (phrase.start < own.start or phrase.opener == "if")
                )
                if (distance < NEARBY and phrase.opener not in ("than", "like")) or fronted:
                    uses += phrase.uses
            start = min(start, phrase.start) if distance < NEARBY else start
            for term in terms:
                distances[term] = min(distance, distances.get(term, distance))
        earlier = next((p.uses[-1] for p in reversed(self.phrases[max(0, index - 60) : index]) if p.uses), frozenset())
        if earlier and not uses and (self._is_it_would(index) or self._shares_subject(index)):
            uses = [earlier]
        lead = _LINK.sub("", self.text[max(0, amount.start - 120) : amount.start].lower())
        before = self.phrases[index - 1]
        copula = index and own.opener in ("is", "are", ":", "=") and before.clause == own.clause and not before.amounts
        opening = next(phrase for phrase in self.phrases[max(0, index - 20) : index + 1] if phrase.clause == own.clause)
        by_noun = _DETERMINER.match(self.text, opening.start) and not opening.is_aside
        subject = opening.terms[:2] if by_noun else ()
        if copula:
            subject = before.terms[-1:]
        company = {other.unit.dimension if other.unit else None for other in others if not rivals(amount, other)}
        company.discard(amount.unit.dimension if amount.unit else None)
        head = self.heads.get(amount.start, frozenset())
        said = self.text[max(opening.start, amount.start - 120) : amount.start].lower()
        return Context(
            distances, _union(uses), earlier, subject, start, lead, said, own.is_aside, unusual, company, head
        )

    def _shares_subject(self, index: int) -> bool:
        """Whether its clause goes on about a use that opened the sentence: "A duplex has 3,200 sq ft and costs"."""
        own = self.phrases[index]
        near = [phrase for phrase in self.phrases[max(0, index - 20) : index + 1] if phrase.sentence == own.sentence]
        opening = next(phrase for phrase in near if phrase.clause == own.clause)
        named = [phrase for phrase in near if phrase.uses]
        return named == near[:1] and not _NEW_SUBJECT.match(self.text, opening.start)

    def _is_it_would(self, index: int) -> bool:
        """Whether the sentence goes on about the use of the one before, as in "A duplex is allowed. It would cost"."""
        sentence = self.phrases[index].sentence
        near = self.phrases[max(0, index - 20) : index + 1]
        own = [phrase for phrase in near if phrase.sentence == sentence]
        named = [use for phrase in near if phrase.sentence >= sentence - 1 for use in phrase.uses]
        return len(own) > 1 and own[0].terms == ["it"] and own[1].opener == "would" and len(named) == 1

    def _before(self, amount: Amount, index: int) -> Iterator[tuple[Phrase, float]]:
        own, passed = self.phrases[index], False
        first_word = ""
        for steps, at in enumerate(range(index - 1, max(-1, index - 40), -1)):
            phrase = self.phrases[at]
            if phrase.sentence != own.sentence:
                refers = first_word in REFERRING or not first_word or phrase.sentence in self.leading
                if phrase.sentence < own.sentence - 1 or not refers:
                    return
                yield phrase, INHERITED + 2 + phrase.is_aside + steps / 100
                continue
            first_word = phrase.terms[0] if phrase.terms and phrase.opener not in VERBS else first_word
            attached = at and phrase.opener in ATTACHING and self._has_rival(amount, at - 1)
            passed = passed or self._has_rival(amount, at)
            if passed or attached or self._clause_has_rival(amount, phrase.clause, own.clause):
                yield phrase, INHERITED + phrase.is_aside / 2 + steps / 100
            elif phrase.clause != own.clause:
                yield phrase, NEARBY + phrase.is_aside / 2 + steps / 100
            else:
                yield phrase, (ASIDE if phrase.is_aside else SUBJECT) + steps / 100

    def _after(self, amount: Amount, index: int) -> Iterator[tuple[Phrase, float]]:
        own, passed = self.phrases[index], False
        for steps, at in enumerate(range(index + 1, min(len(self.phrases), index + 20))):
            phrase = self.phrases[at]
            if phrase.sentence != own.sentence:
                return
            if self._has_rival(amount, at):
                passed = True
            elif phrase.opener == "," and not steps and self._opens_with_area(amount):
                yield phrase, SUBJECT
            elif phrase.clause != own.clause:
                if not self._clause_has_rival(amount, phrase.clause, own.clause):
                    yield phrase, NEARBY + 1 + steps / 100
            elif passed:
                yield phrase, NEARBY + 1 + steps / 100
            elif not steps and phrase.opener in ATTACHING and not phrase.amounts:
                yield phrase, ATTACHED if phrase.opener in ("of", "in") else SUBJECT
            else:
                yield phrase, (ASIDE if phrase.is_aside else PREDICATE) + steps / 100

    def _opens_with_area(self, amount: Amount) -> bool:
        """As in "At 8,000 sq ft, the lot is large", where the subject comes after."""
        is_area = amount.unit is not None and amount.unit.dimension == AREA
        return is_area and self.text.startswith("At ", max(0, amount.start - 3))

    def _has_rival(self, amount: Amount, at: int) -> bool:
        others = self.phrases[at].amounts
        return bool(others) and any(rivals(amount, other) for other in others)

    def _clause_has_rival(self, amount: Amount, clause: int, own: int) -> bool:
        return clause != own and any(rivals(amount, other) for other in self.clause_amounts.get(clause, ()))


def _union(uses: Sequence[frozenset[str]]) -> frozenset[str] | None:
    return frozenset().union(*uses) if uses else None
