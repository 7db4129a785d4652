"""Price a screen's schemes, and give each parcel its residual land value."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from groundline_contracts.assumptions import Choices
from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Evidence, Value
from groundline_contracts.products import Product
from groundline_contracts.screen import SCHEME_FIGURES
from groundline_finance.engines import PRO_FORMA
from groundline_finance.irr.roots import Floats
from groundline_finance.pro_forma.batch import deals_of, residual_values

# Arrays by name. A scheme has its parcel's `row`, a `use`, a `product`, SCHEME_FIGURES, whether it is the one
# `shown` in that row, and whether it is under the `base` rules that a reform changes.
Columns = Mapping[str, Any]


def value_rows(schemes: Columns, assessed: Floats, choices: Choices, base_choices: Choices | None) -> dict[str, Any]:
    """The money columns, for as many parcels as `assessed` has. NaN and None are not known."""
    row, shown, base = schemes["row"], schemes["shown"], schemes["base"]
    values = np.full(len(row), np.nan)
    for product in Product:
        for chosen, where in ((choices, ~base), (base_choices, base)):
            if chosen and len(found := np.flatnonzero(where & (schemes["product"] == product.value))):
                values[found] = residual_values(
                    product, {name: schemes[name][found] for name in SCHEME_FIGURES}, chosen
                )

    def by_row(which: Any) -> Floats:
        column = np.full(len(assessed), np.nan)
        column[row[which]] = values[which].round(2) + 0.0
        return column

    # Each row's schemes by falling value. As in a study, the first of equals is the best.
    order = np.flatnonzero(~base)[np.lexsort((-values[~base], row[~base]))]
    best = order[np.diff(row[order], prepend=-1) > 0]
    residual, best_use = by_row(shown & ~base), np.full(len(assessed), None)
    best_use[row[best]] = schemes["use"][best]
    pays = np.where(np.isnan(assessed), residual > 0, residual >= assessed)
    columns = {
        "residual_land_value": residual,
        "best_use": best_use,
        "best_land_value": by_row(best),
        "pencils": np.where(np.isnan(residual), np.full(len(assessed), None), pays),
    }
    return columns | ({"base_land_value": by_row(shown & base)} if base_choices else {})


class _Recorded(Choices):
    def __init__(self, choices: Choices) -> None:
        self.catalogue, self.given, self.names = choices.catalogue, choices.given, set[str]()

    def peek(self, name: str) -> Scalar | None:
        self.names.add(name)
        return super().peek(name)


def assumptions_behind(products: list[Product], choices: Choices) -> dict[str, Value]:
    """Every assumption that pricing these products reads, as evidence."""
    recorded, evidence = _Recorded(choices), Evidence(PRO_FORMA)
    for product in products:
        deals_of(product, dict.fromkeys(SCHEME_FIGURES, np.ones(1)), recorded)
    return {name: choices.read(name, evidence) for name in sorted(recorded.names)}
