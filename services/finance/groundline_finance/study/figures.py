"""The figures of one use's scheme, as they stand on record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from groundline_contracts.evidence import Evidence, Result, Value
from groundline_contracts.schemes import Option
from groundline_contracts.screen import SCHEME_FIGURES
from groundline_contracts.site import UseAnalysis
from groundline_finance.deal.price import number_of
from groundline_finance.deal.schemes import FIGURES, rise_of
from groundline_finance.estimates.deal_choices import DealChoices
from groundline_finance.estimates.recipe import Recipe
from groundline_finance.pro_forma.batch import Estimate, estimate

_OF_THE_LOT = ("rent.", "sales.", "deal.")


@dataclass
class UseFigures:
    evidence: Evidence
    use: UseAnalysis
    choices: DealChoices

    def find(self, name: str) -> Value | None:
        """The laid-out scheme's figure, else the use's, else the site's."""
        found, prefix = self.evidence.values.get, self.use.prefix
        return found(f"{prefix}.scheme.{name}") or found(f"{prefix}.{name}") or found(name)

    def figure(self, name: str) -> Value:
        return self.find(name) or self.choices.read(name, self.evidence)

    def own(self, name: str) -> Value | None:
        return self.evidence.values.get(f"{self.use.prefix}.{name}")

    def derive(
        self,
        name: str,
        label: str,
        unit: str,
        formula: str,
        inputs: Sequence[Value],
        result: Result | Callable[..., Result],
    ) -> Value:
        return self.evidence.derive(f"{self.use.prefix}.{name}", label, unit, formula, inputs, result)

    @cached_property
    def numbers(self) -> dict[str, float]:
        """What an estimate is given."""
        laid_out = self.own("scheme.net_area")
        names = [name for name in FIGURES if laid_out or name in SCHEME_FIGURES or name.startswith(_OF_THE_LOT)]
        return {name: number_of(value) for name in names if (value := self.find(name))}

    @cached_property
    def recipe(self) -> Recipe:
        option, construction = self.own("scheme.option"), self.own("scheme.construction")
        rise = rise_of(str(construction.value) if construction else None, self.numbers["storeys"], self.choices)
        has = frozenset(name for name, number in self.numbers.items() if number > 0)
        return Recipe.of(
            self.use.product, Option(str(option.value)) if option else Option.REBUILD, rise, has, self.choices
        )

    def estimate(self, changes: Mapping[str, Any]) -> Estimate:
        """The scheme again, with some assumptions or lines changed."""
        return estimate(self.recipe, self.numbers | dict(changes), self.choices)
