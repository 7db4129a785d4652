"""A change to an assumption, worked out from the figure that the user gave."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from groundline_contracts.assumptions import CATALOGUE
from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.evidence import Value
from groundline_contracts.products import Product
from groundline_contracts.schemes import FLAT_KINDS
from groundline_copilot.grounding.amounts import Amount
from groundline_copilot.grounding.units import MONEY, SHARE, unit_named

Direction = Literal["to", "up", "down"]
_RENT_PREMIUMS = ("rent.comparables_premium", "rent.new_premium")
# Dollars a month. A smaller rent is for a square foot.
_LEAST_RENT = 100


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
        assumption, is_rent = CATALOGUE[name], name == f"{product}.rent"
        if not isinstance(self.amount, Amount):
            return name, assumption.parse(self.amount)
        if self.direction == "to":
            return name, assumption.parse(in_unit(self.amount, assumption.unit, assumption.label))
        if name not in values and (premium := next((id for id in _RENT_PREMIUMS if id in values), None)) and is_rent:
            return premium, CATALOGUE[premium].parse(self._moved_premium(values[premium]))
        local = "revenue.sale_price" if name.endswith(".sale_price") else name
        before = next((values[id].value for id in (name, local) if id in values), assumption.default)
        if is_rent and values and name not in values and "revenue.average_rent" in values:
            before = None
        if before is None or isinstance(before, str):
            raise InputError("bad_assumption", f"{assumption.label} has no value to change: give the figure itself.")
        sign = 1 if self.direction == "up" else -1
        # A percentage of a rate is read as points, as it is usually meant.
        if self.amount.unit and self.amount.unit.dimension == SHARE and unit_named(assumption.unit).dimension != SHARE:
            after = before * (1 + sign * in_unit(self.amount, "fraction", assumption.label))
        else:
            after = before + sign * in_unit(self.amount, assumption.unit, assumption.label)
        return name, assumption.parse(round(after) if assumption.form == "whole" else round(after, 10))

    def _moved_premium(self, premium: Value) -> float:
        """Local rents are not set by the square foot. They all move together with their premium."""
        assert isinstance(self.amount, Amount)
        share = in_unit(self.amount, "fraction", "A move in local rents")
        return round((1 + premium.number) * (1 + share if self.direction == "up" else 1 - share) - 1, 10)

    def by_dwelling(self, product: str) -> list["Change"]:
        """A rent of "$2,000 a month" is each dwelling's, so it sets the rent of each kind of dwelling."""
        amount, name = self.amount, self.name.replace("{product}", product)
        if not (isinstance(amount, Amount) and amount.numeral and self.direction == "to" and name.endswith(".rent")):
            return [self]
        per = amount.unit.per if amount.unit else frozenset()
        if (
            amount.numeral.number < _LEAST_RENT
            or per - {"month", "unit"}
            or (amount.unit and amount.unit.dimension != MONEY)
        ):
            return [self]
        owner = name.removesuffix(".rent").removeprefix("mix.")
        names = [f"mix.{kind}.rent" for kind in (FLAT_KINDS if owner == Product.APARTMENT else (owner,))]
        return [Change(each, amount.numeral.number) for each in names if each in CATALOGUE] or [self]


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
