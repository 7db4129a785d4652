"""Decide which quantity an amount is said to be, and whether it is that quantity's value."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from groundline_contracts.figures import format_scalar
from groundline_copilot.gate.amounts import Amount
from groundline_copilot.gate.context import ASIDE, ATTACHED, INHERITED, NEARBY, PREDICATE, Context
from groundline_copilot.gate.grounds import Grounds
from groundline_copilot.gate.numerals import Numeral
from groundline_copilot.gate.quantities import FOREIGN, Name, Quantity, Source
from groundline_copilot.gate.terms import terms_of
from groundline_copilot.gate.units import AREA, BEDROOMS, DWELLINGS, MONEY, RATIO, SHARE, SPACES, STANDARD, STOREYS

Code = Literal["no_match", "wrong_quantity", "wrong_unit", "too_coarse", "unknown_reference", "prohibited"]

_WEAKNESS = 1.05
# A count names its own quantity, whatever the subject of its sentence.
_SELF_NAMING = (DWELLINGS, STOREYS, SPACES, BEDROOMS)
_TIE = 0.005


def _terms(words: str) -> frozenset[str]:
    return terms_of(words.replace(" ", " of "))


_LENIENT = _terms("lenient max high low could might may undecided depending unless otherwise range perhaps")
_NEUTRAL = _terms(
    "figure number amount answer result estimate total area it they there value sum short bottom line headline limit"
    " max min allow yield count capacity develop best outcome here study report overall rough expected projected"
    " zoning district summary potential build lot land unit"
)
_LOSS, _EACH = next(iter(_terms("loss"))), next(iter(_terms("each")))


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
    def __init__(self, grounds: Grounds) -> None:
        self.grounds = grounds
        self._named: dict[object, tuple[list[Quantity], dict[Name, tuple[bool, list[Quantity]]]]] = {}

    def match(self, amount: Amount, context: Context, rates: frozenset[str]) -> Source | Refusal:
        """`rates` are those said before the amount, as in "the cost per unit is"."""
        if amount.numeral is None:
            return Refusal("no_match", "it is no one number that an engine could have given")
        per = (amount.unit.per if amount.unit else frozenset()) | rates
        if amount.unit and amount.unit.dimension == AREA and "unit" in per:
            context.distances[_EACH] = 0
        meant = list(self._meant(amount, context, per))
        for quantity in meant:
            if (source := _stated(amount, quantity, context)) and _agrees(amount, per, quantity, context):
                return source
        return self._refusal(amount, context, meant)

    def _candidates(
        self, amount: Amount, context: Context, per: frozenset[str]
    ) -> tuple[list[Quantity], dict[Name, tuple[bool, list[Quantity]]]]:
        """The quantities of the amount's dimension and use, and those that go by each name."""
        dimension = amount.unit.dimension if amount.unit else None
        scope = (dimension, per, context.uses, context.earlier_uses)
        if scope not in self._named:
            by_dimension = self.grounds.by_dimension
            pool = by_dimension.get(dimension, ()) if dimension else [q for qs in by_dimension.values() for q in qs]
            found = [q for q in pool if _in_scope(q, context) and _has_rates(q, per)]
            self._named[scope] = found, _by_name(found)
        return self._named[scope]

    def _meant(self, amount: Amount, context: Context, per: frozenset[str]) -> Iterator[Quantity]:
        candidates, by_name = self._candidates(amount, context, per)
        distances = context.distances
        if amount.end_of_range:
            distances = distances | dict.fromkeys(terms_of(amount.end_of_range), PREDICATE)
        present = distances.keys()
        hits = [
            _hit(name, distances, weak, quantities) for name, (weak, quantities) in by_name.items() if present >= name
        ]
        # An end of a range is the low or high end of what the sentence names, and not of anything at all.
        hits = [hit for hit in hits if hit.name != terms_of(amount.end_of_range)]
        winners = _winners(hits)
        for hit in winners:
            yield from hit.quantities
        yield from (q for q in candidates if q.conditional and any(present >= name for name in q.naming.names))
        yield from (q for q in candidates if q.label.count(" ") > 3 and context.lead.endswith(q.label.lower()))
        own_words = any(distance < NEARBY for distance in context.distances.values())
        unnamed = all(hit.distance >= INHERITED and own_words for hit in winners)
        if (unnamed or (amount.unit is None and all(hit.weak for hit in winners))) and (
            _NEUTRAL.issuperset(context.subject[-1:]) or (amount.unit and amount.unit.dimension in _SELF_NAMING)
        ):
            for quantity in candidates:
                unit = quantity.naming.unit
                if amount.unit is None:
                    if quantity.naming.usual and unit.dimension == DWELLINGS:
                        yield quantity
                elif quantity.naming.usual or (per and per == unit.per):
                    yield quantity

    def _refusal(self, amount: Amount, context: Context, meant: Sequence[Quantity]) -> Refusal:
        everything = [q for quantities in self.grounds.by_dimension.values() for q in quantities if q.source]
        alike = [q for q in everything if amount.unit is None or q.naming.unit.dimension == amount.unit.dimension]
        instead = f"; {_describe(meant[0])}" if meant else ""
        if other := next((q for q in alike if _stated(amount, q, context)), None):
            assert other.source
            if amount.unit and other.naming.unit.per != amount.unit.per:
                return Refusal("wrong_unit", f"the unit differs: {_describe(other)}")
            return Refusal(
                "wrong_quantity", f"that is {other.source.id} ({other.label}), not what the words name{instead}"
            )
        for quantity in meant:
            if quantity.source and any(
                n.is_near(v) for n, v in _readings(amount, quantity, float(quantity.source.value))
            ):
                return Refusal("too_coarse", f"it is rounded to fewer than two significant figures{instead}")
        assert amount.numeral
        for quantity in everything:
            assert quantity.source
            if quantity.headline and quantity.naming.usual and amount.numeral.states(float(quantity.source.value)):
                return Refusal("wrong_unit", f"the unit differs: {_describe(quantity)}")
        return Refusal("no_match", f"no engine gave this figure{instead}")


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
    # A return is yearly, and a dwelling's size or bedrooms are each dwelling's, without the unit's saying so.
    implied = (
        {"year"} if unit.dimension == SHARE else {"unit"} if "unit" in quantity.key or "bed" in quantity.key else ()
    )
    return per <= unit.per.union(() if unit.dimension in (MONEY, DWELLINGS) else implied)


def _by_name(quantities: Iterable[Quantity]) -> dict[Name, tuple[bool, list[Quantity]]]:
    named: dict[Name, tuple[bool, list[Quantity]]] = {}
    short: dict[Name, tuple[bool, list[Quantity]]] = {}
    for quantity in sorted(quantities, key=lambda quantity: not quantity.naming.listed):
        if not quantity.conditional:
            for name, weak in quantity.naming.names.items():
                was_weak, others = named.get(name, (False, []))
                if quantity.naming.listed or quantity.is_rule or not (others and others[0].naming.listed):
                    named[name] = (weak or was_weak, [*others, quantity])
            for name in quantity.naming.short_names:
                short.setdefault(name, (False, []))[1].append(quantity)
    return short | named


def _winners(hits: list[_Hit]) -> list[_Hit]:
    """The nearest names. A longer name displaces one that it contains, where both are close to the amount."""
    standing = [
        hit
        for hit in hits
        if not any(other.whole and hit.name < other.name and other.distance < max(hit.distance + _TIE, PREDICATE) for other in hits)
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
    return winners + further


def _agrees(amount: Amount, per: frozenset[str], quantity: Quantity, context: Context) -> bool:
    """Whether nothing else that is said of the amount contradicts its being this quantity."""
    naming, near = quantity.naming, {term for term, distance in context.distances.items() if distance < ASIDE}
    if not naming.vocabulary.issuperset(near & FOREIGN.get(naming.unit.dimension, frozenset())):
        return False
    if amount.noun and naming.vocabulary.isdisjoint(terms_of(amount.noun.rpartition(" ")[2])):
        return naming.unit.dimension not in STANDARD and not naming.vocabulary.isdisjoint(terms_of(amount.noun))
    return amount.unit is None or naming.unit.per - {"year", "month"} <= per


def _readings(amount: Amount, quantity: Quantity, value: float) -> Iterator[tuple[Numeral, float]]:
    """The amount, and the value in the amount's own unit."""
    assert amount.numeral
    unit = quantity.naming.unit
    if amount.unit:
        yield amount.numeral, value * unit.factor / amount.unit.factor
        return
    yield amount.numeral, value
    if unit.dimension == SHARE:
        yield amount.numeral, value * unit.factor * 100


def _stated(amount: Amount, quantity: Quantity, context: Context) -> Source | None:
    source = quantity.source
    if source is None or amount.numeral is None:
        return None
    values = [float(source.value)]
    if quantity.lenient is not None and (amount.end_of_range or not _LENIENT.isdisjoint(context.distances)):
        values.append(quantity.lenient)
    signed = quantity.naming.unit.dimension in (MONEY, SHARE, RATIO) and "vacancy" not in quantity.key
    lost = signed and context.distances.get(_LOSS, NEARBY) < NEARBY and amount.numeral.number > 0
    for value in values:
        if any(numeral.states(-v if lost else v) for numeral, v in _readings(amount, quantity, value)):
            return source if value == source.value else source._replace(value=value, label=f"{source.label}, lenient")
    return None
