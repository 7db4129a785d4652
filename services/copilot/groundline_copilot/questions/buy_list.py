"""Read a question about many lots as one query of a screen: conditions, districts, an order and how many to name."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from groundline_contracts.figures import format_scalar
from groundline_copilot.grounding.units import AREA, DWELLINGS, MONEY
from groundline_copilot.questions.lexicon import Lexicon, data
from groundline_copilot.questions.words import Token, Words, concepts_in, use

_WEAK = frozenset(data("buy_list")["weak"].split())
_USUAL_LOTS, _MOST_LOTS = 10, 50
# A district's code, such as R-63, R 8 or R-2-5. One with no digit, such as RB, is known by its capitals and the word before it.
_DISTRICT = (
    r"(?:(?-i:(?!TOP|[IA] )[A-Z]{1,4})[- ]?#?|[a-z]{1,3}-)\d+[a-z]?(?:-\d+)*"
    r"|(?:(?<=zoned )|(?<=\bin )|(?<=\bthe ))(?-i:(?!ADU)[A-Z]{2,4})"
)
# Each comparison's sign, and its words.
_COMPARISONS = {
    "at_least": (">=", "at least"),
    "or_more": (">=", "at least"),
    "above": (">", "over"),
    "at_most": ("<=", "at most"),
    "or_less": ("<=", "at most"),
    "below": ("<", "under"),
}
# "Lots for 10 units" may hold more, and "lots for $500k" may cost less. A range holds both its ends.
_UNSAID = {DWELLINGS: "at_least", MONEY: "at_most", "low": "at_least", "high": "at_most"}
# A bare number this large is a sum of money: "under 500k".
_LEAST_PRICE = 10_000


class Condition(NamedTuple):
    # In the language of `groundline screens query`.
    where: str
    said: str


class Order(NamedTuple):
    column: str
    said: str
    ascending: bool = False


@dataclass(frozen=True)
class ListQuestion:
    conditions: tuple[Condition, ...]
    districts: tuple[str, ...]
    order: Order
    lots: int
    asks_for_count: bool
    unread: tuple[str, ...]
    # Whether it speaks of lots in the plural, or of the best or cheapest one.
    is_about_many: bool
    respellings: dict[str, str] = field(default_factory=dict)

    @property
    def where(self) -> str:
        return " and ".join(condition.where for condition in self.conditions)


@cache
def _lexicon() -> Lexicon:
    return Lexicon.of(data("common")["harmless"], data("common")["concepts"], data("buy_list")["concepts"])


def read_list_question(text: str) -> ListQuestion:
    words = Words(text, millions=True)
    districts = tuple(match[0].upper() for match in words.take(_DISTRICT))
    words.scan(_lexicon())
    present = concepts_in(words.tokens)
    conditions = [*_read_tests(words), *_read_bounds(words)]
    # Conditions are all required, so an "or" between them would be read as its opposite.
    is_either = len(conditions) + bool(districts) > 1 and any(token.text.lower() == "or" for token in words.tokens)
    order, lots = _read_order(words), _read_number_of_lots(words)
    return ListQuestion(
        conditions=tuple(dict.fromkeys(conditions)),
        districts=districts,
        order=order,
        lots=lots,
        asks_for_count="count" in present,
        unread=(*words.unread(_WEAK), *(["or"] if is_either else [])),
        is_about_many="many" in present or ("lots" in present and bool(present & {"best", "sort"})),
        respellings=words.respellings,
    )


def _read_tests(words: Words) -> list[Condition]:
    """A screen keeps only each lot's best scheme, so it cannot say where another kind is allowed or would fit."""
    asks_what_could_be = bool(concepts_in(words.tokens) & {"allowed", "fit"})
    conditions = []
    for token in words.tokens:
        if id := token.value("test"):
            condition = Condition(**data("buy_list")["tests"][id])
            token.used = not (asks_what_could_be and condition.where.startswith("scheme_"))
            if token.used:
                conditions.append(condition)
    return conditions


def _read_bounds(words: Words) -> list[Condition]:
    """A figure's unit says which column it is compared with, and the words beside it say how."""
    conditions = []
    for token in words.tokens:
        amount = token.amount
        if not amount or not amount.numeral or (amount.unit and amount.unit.per):
            continue
        number = amount.numeral.number * (amount.unit.factor if amount.unit else 1)
        if_no_unit = MONEY if amount.scale > 1 and number >= _LEAST_PRICE else ""
        dimension = amount.unit.dimension if amount.unit else if_no_unit
        phrase = _phrase_of(token, words)
        unsaid = _UNSAID.get(amount.end_of_range or dimension)
        comparison = next((name for name in _COMPARISONS if name in concepts_in(phrase)), unsaid)
        measure = data("buy_list")["measures"].get(_as_allowed(dimension, words))
        if not (measure and comparison) or _is_of_something_else(dimension, words):
            continue
        sign, compared = _COMPARISONS[comparison]
        said = f"{measure['said']} {compared} {format_scalar(number, measure['unit'])}"
        conditions.append(Condition(f"{measure['column']} {sign} {number:.0f}", said))
        token.used = True
        use(phrase, *_COMPARISONS)
        use((each for each in words.tokens if each.value("measure") == dimension), "measure")
    return conditions


def _phrase_of(figure: Token, words: Words) -> list[Token]:
    """The comparison before a figure, or after it and its noun: "at least 10", "10 units or more"."""
    before = words.next_to(figure, -1)
    after = next((each for each in words.beside(figure, 1) if not each.value("measure")), before)
    leading = [before] if before.means("at_least", "above", "at_most", "below") else []
    return leading or ([after] if after.means("or_more", "or_less") else [])


def _is_of_something_else(dimension: str, words: Words) -> bool:
    """Beside "surplus" a sum may be no price, and beside "building" an area may not be the lot's."""
    others = {MONEY: ("surplus", "profit", "upside", "residual", "value"), AREA: ("build", "fit", "house", "apartment")}
    return any(word in words.whole.lower() for word in others.get(dimension, ()))


def _as_allowed(dimension: str, words: Words) -> str:
    return "allowed" if dimension == DWELLINGS and "allowed" in concepts_in(words.tokens) else dimension


def order_named(id: str) -> Order:
    return Order(**data("buy_list")["sorts"][id])


def _read_order(words: Words) -> Order:
    """A second order is left unread."""
    for token in words.tokens:
        id = token.value("sort")
        if not token.used and token.value("measure") == DWELLINGS and words.next_to(token, -1).means("most"):
            id = _as_allowed(DWELLINGS, words)
        if id:
            token.used = True
            return order_named(id)
    return order_named("surplus")


def _read_number_of_lots(words: Words) -> int:
    """The number in "the top 5" or "three sites"."""
    for token in words.tokens:
        amount = token.amount
        if token.used or not amount or not amount.numeral or amount.unit:
            continue
        counts_lots = concepts_in([words.next_to(token, 1)]) & {"best", "lots", "sort", "test"}
        is_top = concepts_in([words.next_to(token, -1)]) & {"best", "sort"}
        if (counts_lots or is_top) and amount.numeral.number in range(1, _MOST_LOTS + 1):
            token.used = True
            return int(amount.numeral.number)
    return _USUAL_LOTS
