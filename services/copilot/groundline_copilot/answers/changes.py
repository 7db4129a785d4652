"""A change to an assumption, worked out from the figure that the user gave."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from groundline_contracts.assumptions import CATALOGUE
from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.evidence import Value
from groundline_copilot.grounding.amounts import Amount
from groundline_copilot.grounding.units import MONEY, SHARE, unit_named

Direction = Literal["to", "up", "down"]


@dataclass(frozen=True)
class Change:
    # An assumption's name. `{product}` stands for the product of the use that is asked about.
    name: str
    amount: Amount | Scalar
    direction: Direction = "to"

    def settle(self, product: str, values: Mapping[str, Value]) -> tuple[str, Scalar]:
        """The assumption's name and its new value, which is held to the assumption's own range."""
        name = self.name.replace("{product}", product)
        if name not in CATALOGUE:
            raise InputError("unknown_assumption", f"There is no such assumption.{did_you_mean(name, CATALOGUE)}")
        assumption = CATALOGUE[name]
        if not isinstance(self.amount, Amount):
            return name, assumption.parse(self.amount)
        if self.direction == "to":
            return name, assumption.parse(in_unit(self.amount, assumption.unit, assumption.label))
        before = values[name].value if name in values else assumption.default
        if before is None or isinstance(before, str):
            raise InputError("bad_assumption", f"{assumption.label} has no value to change: give the figure itself.")
        sign = 1 if self.direction == "up" else -1
        # A percentage of a rate is read as points, as it is usually meant.
        if self.amount.unit and self.amount.unit.dimension == SHARE and unit_named(assumption.unit).dimension != SHARE:
            after = before * (1 + sign * in_unit(self.amount, "fraction", assumption.label))
        else:
            after = before + sign * in_unit(self.amount, assumption.unit, assumption.label)
        return name, assumption.parse(round(after) if assumption.form == "whole" else round(after, 10))


def in_unit(amount: Amount, unit_name: str, label: str) -> float:
    """An amount in an assumption's unit. A rent given by the year becomes one by the month."""
    wanted, given = unit_named(unit_name), amount.unit
    if amount.numeral and given is None:
        number = amount.numeral.number
        return number / 100 if unit_name == "fraction" and number >= 1 else number
    if amount.numeral and given and given.dimension == wanted.dimension:
        yearly = "year" in given.per and "month" in wanted.per
        stated = given.per - ({"year"} if yearly or given.dimension == SHARE else set())
        # "$2,000 a month" is not a rent for each square foot.
        whole = given.per and "sq ft" in wanted.per - given.per
        if (stated <= wanted.per or given.dimension != MONEY) and not whole:
            return round(amount.numeral.number * given.factor / wanted.factor / (12 if yearly else 1), 10)
    raise InputError("bad_assumption", f"{label} is given in {unit_name or 'plain numbers'}.")
