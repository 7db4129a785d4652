"""Whether an amount, with what is said of it, is one quantity's value."""

import re
from collections.abc import Iterator

from groundline_copilot.grounding.amounts import Amount
from groundline_copilot.grounding.context import ASIDE, INHERITED, NEARBY, PREDICATE, Context
from groundline_copilot.grounding.numerals import Numeral
from groundline_copilot.grounding.quantities import FOREIGN, UNLIKE, Quantity, Source
from groundline_copilot.grounding.terms import ELSEWHERE, each_term, terms_of
from groundline_copilot.grounding.units import MONEY, RATIO, SHARE, STANDARD

_LENIENT = each_term("lenient max high low could might may undecided depending unless otherwise range perhaps")
NEUTRAL = each_term(
    "figure number amount answer result estimate total area it they there value sum short bottom line headline limit"
    " max min allow yield count capacity develop best outcome here study report overall rough expected projected"
    " zoning district scheme deal model summary potential build lot land unit"
)
LOT, _ALL_BUILDABLE = each_term("lot"), each_term("total buildable")
_THE_SCHEME = each_term("build develop house apartment unit design")
_LIMITING = each_term(
    "max min allow limit cap zoning district rule standard restrict exceed can could may must cannot can't top under"
    " below within lenient over beyond go"
)
_TARGET, _EARNING, _LAND_VALUE = each_term("target min"), each_term("earn still"), each_term("pay residual value allow")
_MORE = re.compile(
    r"(?<!no )(?<!not )\b(?:(?:more|greater|higher|larger|bigger|taller) than|(?:well|just) (?:over|above)"
    r"|in excess of|upwards of|north of|(?:is|be|are|at|of|costs?|worth|build|get|fit|have|make|earn|pay) (?:over|above)) ?$"
)
_LESS = re.compile(
    r"(?<!no )(?<!not )\b(?:(?:less|fewer|lower|smaller) than|(?:well|just) (?:under|below)|(?:shy|short"
    r"|south) of|(?:is|be|are|at|of|costs?|worth|for) (?:under|below)) ?$"
)
_WITH_OR_WITHOUT = each_term("allin exland")
_DENIED = re.compile(
    r"(?:\b(?:is|are|was|be)(?: not|n't)|(?:cannot|can't|can not|won't|will not) (?:build|fit|get|be)) $"
)
_DENYING = re.compile(r"\b(?:no|not|never|cannot|nothing|without|if|any\w*|must)\b|n't")
_LOSS, EACH = next(iter(each_term("loss"))), next(iter(each_term("each")))


def agrees(amount: Amount, per: frozenset[str], quantity: Quantity, context: Context) -> bool:
    """Whether nothing else that is said of the amount contradicts its being this quantity."""
    naming = quantity.naming
    near = {term for term, distance in context.distances.items() if distance < ASIDE}
    if not naming.vocabulary.issuperset(near & FOREIGN.get(naming.unit.dimension, frozenset())):
        return False
    # "The whole 8,000 sq ft lot is buildable" gives the lot's area to the envelope.
    if quantity.key == "site.lot_area" and near >= _ALL_BUILDABLE and "outof" not in near:
        return False
    if _is_ruled_out(quantity, context) or _DENIED.search(context.before[-24:]):
        return False
    said = {term for term in _WITH_OR_WITHOUT if context.distances.get(term, INHERITED) < INHERITED}
    if (
        len(said) == 1
        and quantity.key in ("cost.total", "funding.total")
        and ("allin" in said) != (quantity.key == "funding.total")
    ):
        return False
    in_clause = {term for term, distance in context.distances.items() if distance < NEARBY}
    if not naming.vocabulary.issuperset(in_clause & ELSEWHERE):
        return False
    # "The building is 45 ft tall" takes the limit for the scheme.
    is_limit = quantity.is_rule and quantity.key.startswith("max_") and not naming.unit.per
    if is_limit and not near.isdisjoint(_THE_SCHEME) and _LIMITING.isdisjoint(context.distances):
        return False
    if quantity.key == "returns.target" and not _is_said_as_target(context, near):
        return False
    if amount.noun and naming.vocabulary.isdisjoint(terms_of(amount.noun.rpartition(" ")[2])):
        return naming.unit.dimension not in STANDARD and not naming.vocabulary.isdisjoint(terms_of(amount.noun))
    return amount.unit is None or naming.unit.per - {"year", "month"} <= per


def _is_ruled_out(quantity: Quantity, context: Context) -> bool:
    """Once it is plainly named, what follows cannot rule it out: "the residual of $2M exceeds the as-is value"."""
    unlike = [name for name in UNLIKE.get(quantity.key, ()) if context.distances.keys() >= name]
    if not unlike:
        return False

    def distance(name: frozenset[str]) -> float:
        return max(context.distances[term] for term in name)

    own = min(
        map(
            distance,
            (name for name, weak in quantity.naming.names.items() if not weak and context.distances.keys() >= name),
        ),
        default=INHERITED,
    )
    return any(distance(name) < (PREDICATE if own < PREDICATE else NEARBY) for name in unlike)


def _is_said_as_target(context: Context, near: set[str]) -> bool:
    """A return is the target where it is called so, or is the condition on what the land is worth."""
    if not _TARGET.isdisjoint(context.distances):
        return True
    return (context.in_aside or not _EARNING.isdisjoint(near)) and not _LAND_VALUE.isdisjoint(context.distances)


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
    if quantity.value is None or amount.numeral is None:
        return None
    values = [float(quantity.value)]
    if quantity.lenient is not None and (amount.end_of_range or not _LENIENT.isdisjoint(context.distances)):
        values.append(quantity.lenient)
    signed = quantity.naming.unit.dimension in (MONEY, SHARE, RATIO) and "vacancy" not in quantity.key
    lost = signed and context.distances.get(_LOSS, NEARBY) < NEARBY and amount.numeral.number > 0
    for value in values:
        if any(numeral.states(-v if lost else v) for numeral, v in readings(amount, quantity, value)):
            source = quantity.link()
            return source if value == source.value else source._replace(value=value, label=f"{source.label}, lenient")
    return None


def is_on_stated_side(amount: Amount, quantity: Quantity, source: Source, context: Context) -> bool:
    """ "More than 9 units" is false of 9, and "just under $2.1M" of $2,119,651. A denial or a rule turns the sense."""
    more, less = _MORE.search(context.before[-24:]), _LESS.search(context.before[-24:])
    if not (more or less) or quantity.is_rule or _DENYING.search(context.before):
        return True
    if less and quantity.key == "land.residual_value" and "pay" in context.distances:
        return True
    sizes = [(abs(numeral.number), abs(value)) for numeral, value in readings(amount, quantity, float(source.value))]
    return any(value > said if more else value < said for said, value in sizes[-1:])
