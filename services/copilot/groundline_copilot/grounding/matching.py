"""Decide which quantity an amount is said to be, and whether it is that quantity's value."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from groundline_contracts.figures import format_scalar
from groundline_copilot.grounding.agreement import EACH, LOT, NEUTRAL, agrees, is_on_stated_side, readings, stated
from groundline_copilot.grounding.amounts import Amount
from groundline_copilot.grounding.context import ASIDE, ATTACHED, INHERITED, NEARBY, OWN, PREDICATE, SUBJECT, Context
from groundline_copilot.grounding.quantities import Name, Naming, Quantity, Source
from groundline_copilot.grounding.study_index import StudyIndex
from groundline_copilot.grounding.terms import QUALIFIERS, terms_of
from groundline_copilot.grounding.units import AREA, COUNTS, DWELLINGS, MONEY, SHARE
from groundline_copilot.grounding.unmatched_nouns import unmatched_noun

Code = Literal["no_match", "wrong_quantity", "wrong_unit", "too_coarse", "unknown_reference", "prohibited"]

# For each name: whether it is weak, and the indices of the quantities that go by it.
_Names = dict[Name, tuple[bool, list[int]]]

_WEAKNESS = 1.05
_TIE = 0.005


class Refusal(NamedTuple):
    code: Code
    reason: str


class _Hit(NamedTuple):
    name: Name
    # Of its farthest term.
    distance: float
    weak: bool
    # Its terms are all in one phrase, and it is not a label cut short.
    whole: bool
    quantities: list[Quantity]

    @property
    def rank(self) -> float:
        return self.distance + _WEAKNESS * self.weak


class Matcher:
    def __init__(self, study_index: StudyIndex) -> None:
        self.study_index = study_index
        self._named: dict[object, tuple[list[Quantity], _Names]] = {}

    def match(self, amount: Amount, context: Context, rates: frozenset[str]) -> Source | Refusal:
        """`rates` are those said before the amount, as in "the cost per unit is"."""
        if amount.numeral is None:
            return Refusal("no_match", "it is no one number that an engine could have given")
        per = (amount.unit.per if amount.unit else frozenset()) | rates
        if amount.unit and amount.unit.dimension == AREA and "unit" in per:
            context.distances[EACH] = 0
        meant, objection = [], None
        for quantity in self._meant(amount, context, per):
            meant.append(quantity)
            if (source := stated(amount, quantity, context)) and agrees(amount, per, quantity, context):
                if word := unmatched_noun(amount, quantity, context, self.study_index):
                    reason = f'that is {source.id} ({source.label}), but the words speak of "{word}"'
                    objection = Refusal("wrong_quantity", reason)
                elif not is_on_stated_side(amount, quantity, source, context):
                    objection = Refusal("no_match", f"the comparison does not hold: {_describe(quantity)}")
                else:
                    return source
        return objection or self._refusal(amount, context, meant)

    def _candidates(self, amount: Amount, context: Context, per: frozenset[str]) -> tuple[list[Quantity], _Names]:
        """The quantities of the amount's dimension and use, and those that go by each name."""
        dimension = amount.unit.dimension if amount.unit else None
        scope = (dimension, per, context.uses, context.earlier_uses)
        if scope not in self._named:
            pool = self.study_index.quantities(
                dimension, context.earlier_uses if context.uses is None else context.uses
            )
            found = [q for q in pool if _in_scope(q, context) and _has_rates(q, per)]
            self._named[scope] = found, _by_name(tuple((q.naming, q.conditional, q.is_rule) for q in found))
        return self._named[scope]

    def _meant(self, amount: Amount, context: Context, per: frozenset[str]) -> Iterator[Quantity]:
        candidates, by_name = self._candidates(amount, context, per)
        distances = context.distances
        if amount.end_of_range:
            distances = distances | dict.fromkeys(terms_of(amount.end_of_range), PREDICATE)
        if amount.extent:
            distances = distances | {amount.extent: OWN}
        present = frozenset(distances)
        hits = [
            _hit(name, distances, weak, [candidates[i] for i in indices])
            for name, (weak, indices) in by_name.items()
            if present >= name
        ]
        # An end of a range is the low or high end of what the sentence names, and not of anything at all.
        hits = [hit for hit in hits if hit.name != terms_of(amount.end_of_range)]
        # "This 8,000 sq ft lot" is the lot's area, whatever else the sentence says.
        described = [hit._replace(weak=False) for hit in hits if hit.name == context.head == LOT]
        winners = described or _winners(hits, context.in_aside)
        for hit in winners:
            yield from hit.quantities
        yield from (
            q
            for q in candidates
            if (q.conditional or _is_lenient_end(amount, q, present))
            and any(present >= name for name in q.naming.names)
        )
        yield from (
            q for q in candidates if (q.is_rule or q.label.count(" ") > 2) and context.lead.endswith(q.label.lower())
        )
        own_words = any(distance < NEARBY for distance in context.distances.values())
        unnamed = all((hit.distance >= INHERITED and own_words) or _is_passing_mention(hit) for hit in winners)
        if (unnamed or (amount.unit is None and all(hit.weak for hit in winners))) and (
            not context.subject
            or not NEUTRAL.isdisjoint(context.subject)
            or (amount.unit and amount.unit.dimension in COUNTS)
        ):
            for quantity in candidates:
                unit = quantity.naming.unit
                if amount.unit is None:
                    if quantity.naming.usual and unit.dimension == DWELLINGS:
                        yield quantity
                elif amount.end_of_range and unit.dimension == MONEY and not per:
                    if quantity.key == f"cost.{amount.end_of_range}":
                        yield quantity
                elif quantity.naming.usual or (per and per == unit.per):
                    yield quantity

    def _refusal(self, amount: Amount, context: Context, meant: Sequence[Quantity]) -> Refusal:
        everything = [
            q for q in self.study_index.quantities(None, frozenset(self.study_index.uses)) if q.value is not None
        ]
        alike = [q for q in everything if amount.unit is None or q.naming.unit.dimension == amount.unit.dimension]
        instead = f"; {_describe(meant[0])}" if meant else ""
        if other := min(
            (q for q in alike if stated(amount, q, context)), key=lambda q: not q.naming.listed, default=None
        ):
            assert other.source
            if amount.unit and other.naming.unit.per != amount.unit.per:
                return Refusal("wrong_unit", f"the unit differs: {_describe(other)}")
            return Refusal(
                "wrong_quantity", f"that is {other.source.id} ({other.label}), not what the words name{instead}"
            )
        for quantity in meant:
            if quantity.source and any(
                n.is_near(v) for n, v in readings(amount, quantity, float(quantity.source.value))
            ):
                return Refusal("too_coarse", f"it is rounded to fewer than two significant figures{instead}")
        assert amount.numeral
        for quantity in everything:
            assert quantity.source
            if quantity.headline and quantity.naming.usual and amount.numeral.states(float(quantity.source.value)):
                return Refusal("wrong_unit", f"the unit differs: {_describe(quantity)}")
        return Refusal("no_match", f"no engine gave this figure{instead}")


def _is_lenient_end(amount: Amount, quantity: Quantity, present: frozenset[str]) -> bool:
    """The lenient end follows the strict one, which has taken the name."""
    return "lenient" in present and amount.numeral is not None and amount.numeral.number == quantity.lenient


def _is_passing_mention(hit: _Hit) -> bool:
    """A weak name in an aside or another clause. The lot, as another clause's subject, is more than that."""
    return hit.weak and ASIDE <= hit.distance < (NEARBY if hit.name == LOT else INHERITED)


def _hit(name: Name, distances: dict[str, float], weak: bool, quantities: list[Quantity]) -> _Hit:
    found = {distances[term] for term in name}
    whole = len(found) == 1 or max(found) <= ATTACHED
    return _Hit(name, max(found), weak, whole and name in quantities[0].naming.names, quantities)


def _describe(quantity: Quantity) -> str:
    if quantity.source is None:
        return f"{quantity.label} is not known"
    return f"{quantity.label} is {format_scalar(quantity.source.value, quantity.source.unit)}"


def _in_scope(quantity: Quantity, context: Context) -> bool:
    if quantity.uses is None:
        return True
    if context.uses is not None:
        return not quantity.uses.isdisjoint(context.uses)
    return quantity.headline or not quantity.uses.isdisjoint(context.earlier_uses)


def _has_rates(quantity: Quantity, per: frozenset[str]) -> bool:
    unit = quantity.naming.unit
    if not per:
        # A price for each square foot does not compete for a sum of money's name.
        return not (unit.dimension == MONEY and "sq ft" in unit.per)
    if unit.dimension in (MONEY, DWELLINGS):
        return per <= unit.per
    # A return is yearly, and a dwelling's size or bedrooms are each dwelling's, without the unit's saying so.
    if unit.dimension == SHARE:
        return per <= unit.per | {"year"}
    if "unit" in quantity.key or "bed" in quantity.key:
        return per <= unit.per | {"unit"}
    return per <= unit.per


@lru_cache(maxsize=256)
def _by_name(namings: tuple[tuple[Naming, bool, bool], ...]) -> _Names:
    """Takes each quantity's naming, and whether it is conditional and a rule. Studies share these, so it is cached."""
    named: _Names = {}
    short: _Names = {}
    for index, (naming, conditional, is_rule) in sorted(enumerate(namings), key=lambda item: not item[1][0].listed):
        if not conditional:
            for name, weak in naming.names.items():
                was_weak, others = named.get(name, (False, []))
                if naming.listed or is_rule or not (others and namings[others[0]][0].listed):
                    named[name] = (weak or was_weak, [*others, index])
            for name in naming.short_names:
                short.setdefault(name, (False, []))[1].append(index)
    return short | named


def _qualifies(longer: Name, name: Name) -> bool:
    return name < longer and not QUALIFIERS.isdisjoint(longer - name)


def _winners(hits: list[_Hit], in_aside: bool) -> list[_Hit]:
    """The nearest names. A longer name displaces one that it contains, where both are close to the amount."""
    standing = [
        hit
        for hit in hits
        if not any(
            other.whole and hit.name < other.name and other.distance < max(hit.distance + _TIE, PREDICATE)
            for other in hits
        )
    ]
    if not standing:
        return []
    best = min(hit.rank for hit in standing)
    winners = [hit for hit in standing if hit.rank <= best + _TIE]
    unsure = all(hit.weak for hit in winners)
    # Words farther off may still qualify the name ("at the low end, the cost is"), or settle a weak one.
    further = [
        hit
        for hit in standing
        if hit.rank > best + _TIE
        and any(won.name < hit.name for won in winners) | (unsure and not hit.weak and hit.distance < NEARBY + 1)
        and hit.distance < max(INHERITED, best + 1)
    ]
    # "As it stands, the lot is worth" is the one value of the lot and not the other.
    qualified = [hit for hit in further if hit.distance < NEARBY + 1]
    winners = [won for won in winners if not any(_qualifies(hit.name, won.name) for hit in qualified)]
    # A weak name still counts where it stands between the amount and a stronger one: "fees bring the total to".
    nearer = [
        hit
        for hit in standing
        if hit.weak and hit.rank > best + _TIE and hit.distance < best < PREDICATE and not unsure
    ]
    return winners + further + [hit for hit in nearer if hit.distance >= SUBJECT or (in_aside and hit.distance == OWN)]
