"""Whether an amount, with what is said of it, is one quantity's value."""

import re
from collections.abc import Iterator

from groundline_copilot.gate.amounts import Amount
from groundline_copilot.gate.context import ASIDE, NEARBY, Context
from groundline_copilot.gate.numerals import Numeral
from groundline_copilot.gate.quantities import FOREIGN, Quantity, Source
from groundline_copilot.gate.terms import terms_of
from groundline_copilot.gate.units import MONEY, RATIO, SHARE, STANDARD


def _terms(words: str) -> frozenset[str]:
    return terms_of(words.replace(" ", " of "))


_LENIENT = _terms("lenient max high low could might may undecided depending unless otherwise range perhaps")
NEUTRAL = _terms(
    "figure number amount answer result estimate total area it they there value sum short bottom line headline limit"
    " max min allow yield count capacity develop best outcome here study report overall rough expected projected"
    " zoning district scheme deal model summary potential build lot land unit"
)
LOT, _ALL_BUILDABLE = _terms("lot"), _terms("total buildable")
# What may be said to cost the total. "The fence costs" is about something else.
_COSTS = re.compile(
    r"\b([a-z]+) (?:(?:will|would|could|should) cost|costs)(?: about| around| roughly| you| just| only)? $"
)
_THE_WHOLE = NEUTRAL - _terms("allow") | _terms(
    "this that which and thing option plan job work everything all construction apartment duplex house townhouse flat"
    " condo them but so also still then retail office shop"
)
_LOSS, EACH = next(iter(_terms("loss"))), next(iter(_terms("each")))


def agrees(amount: Amount, per: frozenset[str], quantity: Quantity, context: Context) -> bool:
    """Whether nothing else that is said of the amount contradicts its being this quantity."""
    naming, near = quantity.naming, {term for term, distance in context.distances.items() if distance < ASIDE}
    if not naming.vocabulary.issuperset(near & FOREIGN.get(naming.unit.dimension, frozenset())):
        return False
    # "The whole 8,000 sq ft lot is buildable" gives the lot's area to the envelope.
    if quantity.key == "site.lot_area" and near >= _ALL_BUILDABLE and "outof" not in near:
        return False
    costed = _COSTS.search(context.lead) if quantity.key == "cost.total" else None
    if costed and not costed[1].endswith("ly") and not terms_of(costed[1]) <= _THE_WHOLE:
        return False
    if amount.noun and naming.vocabulary.isdisjoint(terms_of(amount.noun.rpartition(" ")[2])):
        return naming.unit.dimension not in STANDARD and not naming.vocabulary.isdisjoint(terms_of(amount.noun))
    return amount.unit is None or naming.unit.per - {"year", "month"} <= per


def readings(amount: Amount, quantity: Quantity, value: float) -> Iterator[tuple[Numeral, float]]:
    """The amount, and the value in the amount's own unit."""
    assert amount.numeral
    unit = quantity.naming.unit
    if amount.unit:
        yield amount.numeral, value * unit.factor / amount.unit.factor
        return
    yield amount.numeral, value
    if unit.dimension == SHARE:
        yield amount.numeral, value * unit.factor * 100


def stated(amount: Amount, quantity: Quantity, context: Context) -> Source | None:
    source = quantity.source
    if source is None or amount.numeral is None:
        return None
    values = [float(source.value)]
    if quantity.lenient is not None and (amount.end_of_range or not _LENIENT.isdisjoint(context.distances)):
        values.append(quantity.lenient)
    signed = quantity.naming.unit.dimension in (MONEY, SHARE, RATIO) and "vacancy" not in quantity.key
    lost = signed and context.distances.get(_LOSS, NEARBY) < NEARBY and amount.numeral.number > 0
    for value in values:
        if any(numeral.states(-v if lost else v) for numeral, v in readings(amount, quantity, value)):
            return source if value == source.value else source._replace(value=value, label=f"{source.label}, lenient")
    return None
