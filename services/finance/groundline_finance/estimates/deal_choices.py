"""A request's assumptions about money, with all that one choice implies for the others."""

from dataclasses import replace
from typing import Self

from groundline_contracts.assumptions import Choices
from groundline_contracts.assumptions.income import UNIT_TYPES
from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence
from groundline_contracts.products import Product
from groundline_finance.estimates.cost_files import LocalAssumption, catalogue_with

# `mix.*.rent` is a ratio up to the first of these, and dollars a month from the second.
_LARGEST_RATIO, _LEAST_RENT = 10, 100


class DealChoices(Choices):
    def __init__(self, choices: Choices) -> None:
        self.given, shipped = choices.given, catalogue_with()
        # The catalogue before anything was implied.
        self.listed = choices.catalogue
        self._catalogue = dict(choices.catalogue)
        self.catalogue = self._catalogue
        # What the user, a cost file or the jurisdiction has set.
        self.chosen = frozenset(self.given).union(
            name for name, each in self.catalogue.items() if each is not shipped.get(name)
        )
        # The choice behind each default that was implied.
        self.causes: dict[str, str] = {}
        self._check_unit_mix()
        self.dollar_rents = frozenset(filter(self._is_in_dollars, UNIT_TYPES))
        for kind in self.dollar_rents:
            name = f"mix.{kind}.rent"
            self._catalogue[name] = replace(self.catalogue[name], label=f"{UNIT_TYPES[kind]}, rent", unit="USD/month")
        if self.peek("loan.all_cash"):
            self._pay_cash()
        for product in Product:
            self._follow_hard_cost(product)
        if (accuracy := self.peek("cost.accuracy")) is not None:
            self._imply("cost.accuracy_low", accuracy, "cost.accuracy", "The stated accuracy")
            self._imply("cost.accuracy_high", accuracy, "cost.accuracy", "The stated accuracy")

    @classmethod
    def of(cls, choices: Choices) -> Self:
        return choices if isinstance(choices, cls) else cls(choices)

    def number(self, name: str) -> float:
        return float(self.peek(name) or 0)

    @property
    def describes_the_property(self) -> bool:
        return any(self.catalogue[name].topic == "valuation" for name in self.given)

    @property
    def has_local_cost_factor(self) -> bool:
        """A jurisdiction's factor brings national costs to the place. Costs that were chosen are local already."""
        name = "cost.location_factor"
        return name not in self.given and isinstance(self.catalogue[name], LocalAssumption)

    def _imply(self, name: str, default: Scalar, cause: str, basis: str) -> None:
        if name not in self.chosen:
            sure = Confidence.ESTIMATED if cause in self.given else self.catalogue[cause].confidence
            self._catalogue[name] = replace(self.catalogue[name], default=default, basis=basis, confidence=sure)
            self.chosen |= {name}
            self.causes[name] = cause

    def _check_unit_mix(self) -> None:
        names = [f"mix.{kind}.share" for kind in list(UNIT_TYPES)[:-1]]
        if (total := sum(map(self.number, names))) > 1 + 1e-9:
            mend = "lower them to 100% or less"
            raise InputError("bad_assumption", f"{', '.join(names)} add up to {total:.0%}: {mend}.")

    def _is_in_dollars(self, kind: str) -> bool:
        rent = self.number(f"mix.{kind}.rent")
        if _LARGEST_RATIO < rent < _LEAST_RENT:
            wanted = f"dollars a month, from {_LEAST_RENT}, or a ratio to the usual rent, up to {_LARGEST_RATIO}"
            raise InputError("bad_assumption", f"mix.{kind}.rent cannot be {rent:g}: give {wanted}.")
        return rent >= _LEAST_RENT

    def _pay_cash(self) -> None:
        for name, no_loan in (("loan.to_cost", 0), ("permanent.refinance", False)):
            if self.given.get(name):
                raise InputError("bad_assumption", f"loan.all_cash leaves no loan for {name}: set only one of them.")
            self.chosen -= {name}
            self._imply(name, no_loan, "loan.all_cash", "The scheme is paid for in cash")

    def _follow_hard_cost(self, product: Product) -> None:
        """A chosen cost moves those of taller buildings too, or a dearer bid would only make a tower look cheap."""
        name = f"{product}.hard_cost"
        tall = f"{product}.tall_hard_cost"
        shipped = catalogue_with()
        if name in self.chosen and self.peek(name) != shipped[name].default:
            cost = self.number(name)
            step = float(shipped[tall].default or 0) / float(shipped[name].default or 1)
            self._imply(f"{product}.mid_hard_cost", cost, name, f"The same as {name}")
            self._imply(tall, round(cost * step, 2), name, f"{name} × {step:.2f}, as in the shipped costs")
