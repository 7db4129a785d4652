"""What a finished building earns, let or sold, at today's prices."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from groundline_contracts.assumptions.finance import UNIT_TYPES
from groundline_contracts.products import Product
from groundline_finance.estimates.lines import Line


@cache
def revenue_lines(product: Product, tenure: str) -> tuple[Line, ...]:
    rental, flats = tenure == "rental", product is Product.APARTMENT
    lines = [
        *_areas(flats),
        *(_unit_mix() if flats and rental else ()),
        _market(rental, flats),
        *_gross(product, rental),
    ]
    return (*lines, *(_OPERATIONS if rental else ()))


def _areas(flats: bool) -> Iterator[Line]:
    if not flats:
        inputs = ("floor_area", "{product}.efficiency")
        yield Line("revenue.net_area", "Net floor area", "sq ft", "gross floor area × net share", inputs, np.multiply)
        return
    yield Line(
        "revenue.commercial_area",
        "Ground-floor commercial space",
        "sq ft",
        "footprint × commercial share, where there are dwellings above",
        ("footprint", "storeys", "commercial.ground_share"),
        lambda footprint, storeys, share: footprint * share * (storeys > 1),
    )
    yield Line(
        "revenue.net_area",
        "Net floor area of dwellings",
        "sq ft",
        "(gross floor area − commercial space) × net share",
        ("floor_area", "revenue.commercial_area", "{product}.efficiency"),
        lambda area, commercial, share: (area - commercial) * share,
    )


def _count(units: Any, *shares: Any) -> Any:
    """The last share's dwellings. Rounding running totals keeps the counts whole and their sum right."""
    return np.floor(units * sum(shares) + 0.5 + 1e-9) - np.floor(units * sum(shares[:-1]) + 0.5 + 1e-9)


def _mix_factor(*figures: Any) -> Any:
    counts, sizes, rents = figures[0::3], figures[1::3], figures[2::3]
    areas = [count * size for count, size in zip(counts, sizes, strict=True)]
    return sum(area * rent for area, rent in zip(areas, rents, strict=True)) / sum(areas)


def _unit_mix() -> Iterator[Line]:
    *chosen, rest = UNIT_TYPES
    for n, kind in enumerate(chosen, 1):
        shares = (f"mix.{earlier}.share" for earlier in chosen[:n])
        yield Line(
            f"revenue.{kind}",
            UNIT_TYPES[kind],
            "units",
            "dwellings × share, in whole dwellings",
            ("units", *shares),
            _count,
        )
    others = (f"revenue.{kind}" for kind in chosen)
    yield Line(
        f"revenue.{rest}",
        UNIT_TYPES[rest],
        "units",
        "the other dwellings",
        ("units", *others),
        lambda n, *o: n - sum(o),
    )
    inputs = tuple(name for kind in UNIT_TYPES for name in (f"revenue.{kind}", f"mix.{kind}.size", f"mix.{kind}.rent"))
    formula = "each type's relative rent, weighted by its floor area"
    yield Line("revenue.mix_factor", "Effect of the unit mix on rent", "ratio", formula, inputs, _mix_factor)


def _market(rental: bool, flats: bool) -> Line:
    if not rental:
        inputs = ("revenue.net_area", "{product}.sale_price")
        return Line("revenue.market", "Sales at market prices", "USD", "net area × sale price", inputs, np.multiply)
    formula, read = "net area × rent × 12", ["revenue.net_area", "{product}.rent"]
    if flats:
        formula += " × the unit mix's effect"
        read.append("revenue.mix_factor")
    label = "Rent at market rates"
    return Line(
        "revenue.market", label, "USD/year", formula, tuple(read), lambda area, rent, mix=1: area * rent * 12 * mix
    )


def _gross(product: Product, rental: bool) -> Iterator[Line]:
    unit, months, price = ("USD/year", 12, "rent") if rental else ("USD", 1, "sale_price")
    parts = ["revenue.market"]
    if product.residential:
        yield Line(
            "revenue.affordable_units",
            "Affordable dwellings",
            "units",
            "dwellings × set-aside, rounded up",
            ("units", "affordable.share"),
            lambda units, share: np.ceil(units * share - 1e-9) + 0.0,
        )
        yield Line(
            "revenue.affordable_discount",
            "Given up on affordable dwellings",
            unit,
            "affordable dwellings × what the average dwelling would fetch above the restricted figure",
            ("revenue.affordable_units", "units", "revenue.market", f"affordable.{price}"),
            lambda count, units, market, limit: -count * np.maximum(market / units - limit * months, 0),
        )
        parts.append("revenue.affordable_discount")
    if product is Product.APARTMENT:
        yield Line(
            "revenue.commercial",
            "From commercial space",
            unit,
            f"commercial space × net share × {price.replace('_', ' ')}",
            ("revenue.commercial_area", "retail.efficiency", f"retail.{price}"),
            lambda area, share, rate: area * share * rate * months,
        )
        parts.append("revenue.commercial")
    name, label = ("revenue.gross_rent", "Gross rent") if rental else ("revenue.value", "Finished value")
    yield Line(name, label, unit, "the sum of its inputs", tuple(parts), lambda *amounts: sum(amounts))


_OPERATIONS = (
    Line(
        "revenue.collected",
        "Rent collected",
        "USD/year",
        "gross rent × (1 − vacancy)",
        ("revenue.gross_rent", "rental.vacancy"),
        lambda rent, vacancy: rent * (1 - vacancy),
    ),
    Line(
        "revenue.expenses",
        "Operating costs",
        "USD/year",
        "rent at market rates × (1 − vacancy) × share: a restricted rent lowers no cost, and shops pay their own",
        ("revenue.market", "rental.vacancy", "rental.expense_share"),
        lambda rent, vacancy, share: rent * (1 - vacancy) * share,
    ),
    Line(
        "revenue.noi",
        "Stabilised net operating income",
        "USD/year",
        "rent collected − operating costs",
        ("revenue.collected", "revenue.expenses"),
        np.subtract,
    ),
    Line(
        "revenue.value",
        "Finished value",
        "USD",
        "NOI ÷ exit cap",
        ("revenue.noi", "rental.exit_cap"),
        lambda noi, cap: np.maximum(noi, 0) / cap,
    ),
)
