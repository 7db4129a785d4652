"""What a finished building earns, let or sold, at today's prices."""

from collections.abc import Iterator

import numpy as np

from groundline_finance.estimates.by_area import area_lines
from groundline_finance.estimates.lines import Line, same_as, total
from groundline_finance.estimates.operating import operating_lines
from groundline_finance.estimates.recipe import Recipe
from groundline_finance.estimates.rent_roll import Basis, rent_roll_lines, rows_of


def revenue_lines(recipe: Recipe) -> Iterator[Line]:
    if recipe.laid_out:
        yield same_as("revenue.net_area", "Net floor area", "sq ft", "as laid out", "net_area")
    else:
        yield from area_lines(recipe)
    yield from _let(recipe) if recipe.rental else _sold(recipe)
    yield from _gross(recipe)
    if recipe.rental:
        yield from operating_lines(recipe)


def driver_of(recipe: Recipe) -> str:
    """The one rent or price that moves all of the market revenue."""
    if not recipe.rental:
        return "revenue.sale_price" if _local_price(recipe) else f"{recipe.product}.sale_price"
    if not recipe.product.residential:
        return f"{recipe.product}.rent"
    rate, *others = {row.rate for row in rows_of(recipe)}
    return rate if rate and not others else "revenue.average_rent"


def bases_of(recipe: Recipe) -> dict[str, Basis]:
    """Where the rents or prices come from, by the name of the quantity that each applies to."""
    if recipe.rental and recipe.product.residential:
        return {row.dwellings: row.basis for row in rows_of(recipe)}
    if not recipe.rental and _local_price(recipe):
        return {"revenue.net_area": "local"}
    return {"revenue.net_area": "given" if driver_of(recipe) in recipe.chosen else "placeholder"}


def _let(recipe: Recipe) -> Iterator[Line]:
    formula = "net area × rent × 12"
    inputs = ("revenue.net_area", f"{recipe.product}.rent")
    if recipe.product.residential:
        yield from rent_roll_lines(recipe)
        formula, inputs = "dwellings × average rent × 12", ("units", "revenue.average_rent")
    yield Line("revenue.market", "Rent at market rates", "USD/year", formula, inputs, lambda n, rent: n * rent * 12)


def _local_price(recipe: Recipe) -> Line | None:
    if f"{recipe.product}.sale_price" in recipe.chosen:
        return None
    head = ("revenue.sale_price", "Sale price", "USD/sq ft")
    if (new := f"sales.new.{recipe.product}") in recipe.has:
        return same_as(*head, "what new homes nearby sold for", new)
    if (older := f"sales.older.{recipe.product}") in recipe.has:
        formula = "what homes of all ages nearby sold for × (1 + the premium)"
        return Line(*head, formula, (older, "sale.new_premium"), lambda price, premium: price * (1 + premium))
    return None


def _sold(recipe: Recipe) -> Iterator[Line]:
    if local := _local_price(recipe):
        yield local
    inputs = ("revenue.net_area", driver_of(recipe))
    yield Line("revenue.market", "Sales at market prices", "USD", "net area × sale price", inputs, np.multiply)


def _gross(recipe: Recipe) -> Iterator[Line]:
    unit, months, price = ("USD/year", 12, "rent") if recipe.rental else ("USD", 1, "sale_price")
    parts = ["revenue.market"]
    if recipe.product.residential and (affordable := _affordable_units(recipe)):
        yield affordable
        yield Line(
            "revenue.affordable_discount",
            "Given up on affordable dwellings",
            unit,
            "affordable dwellings × what the average dwelling would fetch above the restricted figure",
            ("revenue.affordable_units", "units", "revenue.market", f"affordable.{price}"),
            lambda count, units, market, limit: count * np.minimum(limit * months - market / units, 0),
        )
        parts.append("revenue.affordable_discount")
    if recipe.shop_area:
        yield Line(
            "revenue.commercial",
            "From commercial space",
            unit,
            f"the shops' net area × {price.replace('_', ' ')}",
            (recipe.shop_area, f"retail.{price}"),
            lambda area, rate: area * rate * months,
        )
        parts.append("revenue.commercial")
    name, label = ("revenue.gross_rent", "Gross rent") if recipe.rental else ("revenue.value", "Finished value")
    yield total(name, label, unit, parts)


def _affordable_units(recipe: Recipe) -> Line | None:
    if "affordable.share" not in recipe.chosen and "affordable_share" not in recipe.has:
        return None
    formula, inputs = "dwellings × set-aside, rounded up", ["units", "affordable.share"]
    if "affordable_share" in recipe.has:
        formula = "dwellings × the greater of the set-aside and the share that the rules demand, rounded up"
        inputs.append("affordable_share")
    return Line(
        "revenue.affordable_units",
        "Affordable dwellings",
        "units",
        formula,
        tuple(inputs),
        lambda units, chosen, demanded=0: np.ceil(units * np.maximum(chosen, demanded) - 1e-9) + 0.0,
    )
