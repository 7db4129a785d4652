"""The headline scheme, ready to be run again with some inputs changed."""

from collections.abc import Mapping, Sequence
from typing import Any

from groundline_contracts.evidence import Result, Value
from groundline_finance.estimates.revenue import driver_of
from groundline_finance.irr.roots import Floats
from groundline_finance.study.figures import UseFigures


class Case(UseFigures):
    @property
    def rental(self) -> bool:
        return self.recipe.rental

    @property
    def price(self) -> Value:
        """The rent or sale price that drives income."""
        return self.figure(self.driver)

    @property
    def driver(self) -> str:
        return driver_of(self.recipe)

    @property
    def land(self) -> tuple[float, list[Value], str]:
        """The land price to test against, its evidence, and how to say it. An unknown price is tested as free land."""
        price = self.figure("land.price")
        return (0.0, [], "on free land") if price.value is None else (price.number, [price], "at the land price")

    def land_values(self, changes: Mapping[str, Any]) -> Floats:
        return self.estimate(changes).land_values()

    def record(
        self, name: str, label: str, unit: str, formula: str, result: Result, inputs: Sequence[Value] = ()
    ) -> Value:
        """The residual land value stands for all that the pro forma read."""
        basis = self.own("land.residual_value") or self.figure("units")
        return self.evidence.derive(f"decision.{name}", label, unit, formula, [basis, *inputs], result)
