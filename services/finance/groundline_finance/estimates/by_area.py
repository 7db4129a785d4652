"""Where no scheme was laid out, what there is to let or sell follows from the yield's floor area."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from groundline_contracts.assumptions.income import UNIT_TYPES
from groundline_contracts.products import Product
from groundline_finance.estimates.lines import Line
from groundline_finance.estimates.recipe import Recipe


def area_lines(recipe: Recipe) -> Iterator[Line]:
    efficiency = f"{recipe.product}.efficiency"
    if recipe.shop_area:
        yield from _shops_and_flats(efficiency)
    else:
        formula = "gross floor area × net share"
        yield Line("revenue.net_area", "Net floor area", "sq ft", formula, ("floor_area", efficiency), np.multiply)
    if recipe.product is Product.APARTMENT and recipe.rental:
        yield from _unit_mix()


def _shops_and_flats(efficiency: str) -> Iterator[Line]:
    yield Line(
        "revenue.commercial_area",
        "Ground-floor commercial space",
        "sq ft",
        "footprint × commercial share, where there are dwellings above",
        ("footprint", "storeys", "commercial.ground_share"),
        lambda footprint, storeys, share: footprint * share * np.minimum(storeys - 1, 1),
    )
    inputs = ("revenue.commercial_area", "retail.efficiency")
    yield Line("revenue.shop_area", "Shops, net area", "sq ft", "commercial space × net share", inputs, np.multiply)
    yield Line(
        "revenue.net_area",
        "Net floor area of dwellings",
        "sq ft",
        "(gross floor area − commercial space) × net share",
        ("floor_area", "revenue.commercial_area", efficiency),
        lambda area, commercial, share: (area - commercial) * share,
    )


def _count(units: Any, *shares: Any) -> Any:
    """The last share's dwellings. Rounding running totals keeps the counts whole and their sum right."""
    return np.floor(units * sum(shares) + 0.500000001) - np.floor(units * sum(shares[:-1]) + 0.500000001)


def _unit_mix() -> Iterator[Line]:
    *shared, rest = UNIT_TYPES
    for n, kind in enumerate(shared, 1):
        inputs = ("units", *(f"mix.{earlier}.share" for earlier in shared[:n]))
        yield Line(
            f"revenue.{kind}", UNIT_TYPES[kind], "units", "dwellings × share, in whole dwellings", inputs, _count
        )
    inputs = ("units", *(f"revenue.{kind}" for kind in shared))
    yield Line(f"revenue.{rest}", UNIT_TYPES[rest], "units", "the other dwellings", inputs, lambda n, *o: n - sum(o))
