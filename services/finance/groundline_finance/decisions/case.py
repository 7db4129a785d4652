"""The headline scheme, ready to be run again with some inputs changed."""

from collections.abc import Mapping, Sequence
from typing import Any

from groundline_contracts.evidence import Result, Value
from groundline_finance.pro_forma.batch import FIGURES, deals_of
from groundline_finance.study.figures import UseFigures


class Case(UseFigures):
    @property
    def rental(self) -> bool:
        return self.figure(f"{self.use.product}.tenure").value == "rental"

    @property
    def price(self) -> Value:
        """The rent or sale price that drives income."""
        return self.figure(f"{self.use.product}.{'rent' if self.rental else 'sale_price'}")

    @property
    def land(self) -> tuple[float, list[Value], str]:
        """The land price to test against, its evidence, and how to say it. An unknown price is tested as free land."""
        price = self.figure("land.price")
        return (0.0, [], "on free land") if price.value is None else (price.number, [price], "at the land price")

    def deals(self, changes: Mapping[str, Any]) -> Any:
        return deals_of(
            self.use.product, {name: self.figure(name).number for name in FIGURES} | dict(changes), self.choices
        )

    def record(
        self, name: str, label: str, unit: str, formula: str, result: Result, inputs: Sequence[Value] = ()
    ) -> Value:
        """The residual land value stands for all that the pro forma read."""
        basis = self.figure("land.residual_value" if self.use.buildable else "units")
        return self.evidence.derive(f"decision.{name}", label, unit, formula, [basis, *inputs], result)
