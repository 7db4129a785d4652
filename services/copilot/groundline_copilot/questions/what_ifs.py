"""The grammar of what-ifs: a figure, the assumption that its clause names, and whether it is set or moved."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import msgspec

from groundline_contracts.assumptions import CATALOGUE
from groundline_contracts.base import Scalar
from groundline_contracts.products import Product
from groundline_copilot.grounding.amounts import Amount
from groundline_copilot.grounding.units import MONEY, RATIO, SHARE, Unit, unit_named
from groundline_copilot.questions.changes import Change, Direction
from groundline_copilot.questions.lexicon import Concepts, Lexicon, data
from groundline_copilot.questions.topics import concept_sets, telling
from groundline_copilot.questions.words import Token, Words, concepts_in, use

_PRODUCTS = {
    "house": Product.HOUSE,
    "townhouses": Product.TOWNHOUSE,
    "retail": Product.RETAIL,
    "offices": Product.OFFICE,
}
# With no other name, a sum of money beside these is the land's price: "does it pencil at $900k?".
_ABOUT_THE_PRICE = frozenset({"verdict", "value", "irr", "profit", "good", "bound"})
_LEAST_PRICE = 1000


class Naming(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    named_by: str
    takes: str = ""
    followed_by: str = ""
    between: tuple[float, float] | None = None
    rest: bool = False
    moved_by_share: str | None = None
    value: Scalar = ""


@cache
def _namings(kind: str) -> list[Naming]:
    return msgspec.convert(data("changes")[kind], list[Naming])


@cache
def labels() -> Lexicon:
    """Any other assumption is known by its label, where no other has the same."""
    heads = {name: each.label.partition(",")[0].lower().removeprefix("the ") for name, each in CATALOGUE.items()}
    counts, lexicon = Counter(heads.values()), Lexicon()
    for name, head in heads.items():
        is_number = CATALOGUE[name].form in ("number", "whole")
        if (
            is_number
            and counts[head] == 1
            and " " in head
            and not name.startswith(("existing.", "valuation.", "site.", "risk."))
        ):
            lexicon.add(head, [f"label={name}"])
    return lexicon


def read_switches(clause: Sequence[Token]) -> Iterator[Change]:
    for naming in _namings("switch"):
        if named := next((each for each in concept_sets(naming.named_by) if each <= concepts_in(clause)), None):
            use(clause, *named - {"suppose"})
            yield Change(naming.name, naming.value)


def read_change(token: Token, window: Sequence[Token], words: Words) -> Change | None:
    """`window` is the figure's clause, as far as the figures on either side of it."""
    amount = token.amount
    if amount is None or amount.numeral is None:
        return None
    before, after = words.next_to(token, -1), words.next_to(token, 1)
    if amount.end_of_range and not before.means("to"):
        # "Between $2 and $3" is no one figure.
        return None
    direction = _direction(token, window, before)
    if amount.unit and amount.unit.dimension == RATIO and token.text[0].isalpha():
        # "Rents double" moves them up by the whole.
        more = amount.numeral._replace(number=amount.numeral.number - 1)
        amount, direction = replace(amount, numeral=more, unit=Unit(SHARE)), "up"
    is_put_down = after.means("down") and any(each.text.lower().startswith(("put", "with")) for each in window)
    found = _named(amount, "to" if is_put_down else direction, window, after)
    if found is None:
        if _is_bare_rent(amount, window):
            found = Naming("{product}.rent", ""), frozenset({"per_month"})
        elif _is_bare_price(amount, window, before):
            found = Naming("land.price", ""), frozenset()
        else:
            return None
    naming, named = found
    direction = "to" if is_put_down else direction
    if naming.rest and direction != "to":
        return None
    token.used = True
    use(window, *named, "up", "down", "bound", "each", "to", "per_unit")
    if naming.rest:
        return Change(naming.name, round(1 - _in_base_unit(amount, SHARE), 10))
    is_share = amount.unit is not None and amount.unit.dimension == SHARE
    name = naming.moved_by_share if naming.moved_by_share and is_share else naming.name
    if name == "{product}.rent" and (flat := next(filter(None, (each.value("flat") for each in window)), None)):
        if direction != "to":
            token.used = False
            return None
        use(window, "flat")
        name = f"mix.{flat}.rent"
    product = next((_PRODUCTS[used] for each in window if (used := each.value("use")) in _PRODUCTS), None)
    return Change(name.replace("{product}", product) if product else name, amount, direction)


def _direction(token: Token, window: Sequence[Token], before: Token) -> Direction:
    """ "Fall to 6%" and "drop below 6%" set a figure. "Fall 6%" and "6% over" move it."""
    if before.means("to", "at", "bound"):
        return "to"
    anywhere = concepts_in(window)
    after = concepts_in(each for each in window if each.start > token.start)
    if "up" in anywhere or "over" in after:
        return "up"
    return "down" if "down" in anywhere or "under" in after else "to"


def _in_base_unit(amount: Amount, dimension: str) -> float:
    assert amount.numeral
    number = amount.numeral.number
    if amount.unit:
        return number * amount.unit.factor
    return number / 100 if dimension == SHARE and number >= 1 else number


def _fits(naming: Naming, amount: Amount, direction: Direction) -> bool:
    dimension = amount.unit.dimension if amount.unit else None
    if dimension == SHARE and naming.takes != SHARE:
        return direction != "to" and naming.name != "cost.bid"
    if dimension not in (naming.takes, None):
        return False
    if naming.name in ("land.price", "cost.bid") and amount.unit and amount.unit.per:
        return False
    if naming.between and direction != "to":
        return naming.takes != SHARE and naming.name != "cost.bid"
    return not naming.between or naming.between[0] <= _in_base_unit(amount, naming.takes) <= naming.between[1]


def _named(
    amount: Amount, direction: Direction, window: Sequence[Token], after: Token
) -> tuple[Naming, Concepts] | None:
    present = concepts_in(window)
    candidates = []
    for token in window:
        if name := token.value("label"):
            naming = Naming(name, "label", unit_named(CATALOGUE[name].unit).dimension)
            candidates.append((naming, frozenset({"label"})))
    for naming in _namings("change"):
        candidates += [(naming, named) for named in concept_sets(naming.named_by) if named <= present]
        following = concepts_in([after]) & set(naming.followed_by.split())
        if following and direction == "to":
            candidates.append((naming, frozenset(following)))
    fitting = [(naming, named) for naming, named in candidates if _fits(naming, amount, direction)]
    # A weak word names an assumption only where the clause has no stronger one for the figure to belong to.
    stronger = telling(present) - {"amount", "up", "down", "bound", "each", "time"} - _ABOUT_THE_PRICE
    fitting = [(naming, named) for naming, named in fitting if telling(named) or not stronger]
    if amount.unit is None:
        # Nor does a weak word take a bare number of any size: "build two" is no cost.
        fitting = [(naming, named) for naming, named in fitting if telling(named) or naming.between]
    return max(fitting, key=lambda found: (len(telling(found[1])), len(found[1])), default=None)


def _is_bare_rent(amount: Amount, window: Sequence[Token]) -> bool:
    """With no other name, a sum for each dwelling by the month is its rent: "if I get $2,400 a month per unit"."""
    if amount.unit is None or amount.unit.dimension != MONEY or "month" not in amount.unit.per:
        return False
    present = concepts_in(window)
    is_for_each = "unit" in amount.unit.per or bool(present & {"per_unit", "each", "flat"})
    is_paid_out = bool(present & {"pay", "need"})
    return is_for_each and not is_paid_out and telling(present) <= {"amount", "per_unit", "each", "bedroom"}


def _is_bare_price(amount: Amount, window: Sequence[Token], before: Token) -> bool:
    is_sum = amount.unit is None or (amount.unit.dimension == MONEY and not amount.unit.per)
    if not is_sum or _in_base_unit(amount, MONEY) < _LEAST_PRICE or (amount.unit is None and amount.scale == 1):
        return False
    present = concepts_in(window)
    is_led = before.means("at", "follow") or bool(present & {"verdict", "value"})
    return is_led and telling(present) - {"amount"} <= _ABOUT_THE_PRICE
