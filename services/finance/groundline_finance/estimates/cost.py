"""A parametric, itemised cost estimate."""

import math
from collections.abc import Iterator

import numpy as np

from groundline_contracts.schemes import Option
from groundline_finance.estimates.lines import Line, nothing, same_as, sum_of_products, total
from groundline_finance.estimates.recipe import Recipe

# The wide end of the Class 5 range for buildings in AACE International's Recommended Practice 56R-08.
CLASS_5_LOW, CLASS_5_HIGH = -0.30, 0.50
CLASS_5 = "AACE Class 5 (Recommended Practice 56R-08): -30% / +50%"

CONSTRUCTION = {
    "cost.hard": "Building",
    "cost.site": "Site work",
    "cost.parking": "Parking",
    "cost.demolition": "Demolition",
}
ITEMS = (*CONSTRUCTION, "cost.soft", "cost.contingency", "cost.fee", "cost.impact_fees")

_BUILDING_RATES = {"low_rise": "hard_cost", "mid_rise": "mid_hard_cost", "high_rise": "tall_hard_cost"}
_STALL_RATES = {
    "surface_stalls": "cost.stall_rate",
    "tuck_under_stalls": "cost.tuck_under_rate",
    "podium_stalls": "cost.podium_rate",
}


def items_of(recipe: Recipe) -> tuple[str, ...]:
    return (*ITEMS, "cost.other") if "cost.other" in recipe.chosen else ITEMS


def cost_lines(recipe: Recipe) -> Iterator[Line]:
    yield from _bid() if "cost.bid" in recipe.chosen else _construction(recipe)
    yield total("cost.construction", "Construction", "USD", list(CONSTRUCTION))
    for name, label in (("soft", "Soft costs"), ("contingency", "Contingency")):
        shares = ("cost.construction", f"cost.{name}_share")
        yield Line(f"cost.{name}", label, "USD", "construction × share", shares, np.multiply)
    yield Line(
        "cost.fee",
        "Developer's fee",
        "USD",
        "(construction + soft costs) × share",
        ("cost.construction", "cost.soft", "cost.fee_share"),
        lambda construction, soft, share: (construction + soft) * share,
    )
    yield _impact_fees(recipe)
    yield total("cost.total", "Cost, without land or interest", "USD", items_of(recipe))
    yield _end_of_range(recipe, "low", CLASS_5_LOW)
    yield _end_of_range(recipe, "high", CLASS_5_HIGH)
    if recipe.product.residential:
        label = "Cost of a dwelling, without land or interest"
        yield Line("cost.per_unit", label, "USD", "cost ÷ dwellings", ("cost.total", "units"), np.divide)
    if "floor_area" in recipe.has:
        inputs = ("cost.total", "floor_area")
        yield Line("cost.per_sqft", "Cost of a gross sq ft", "USD/sq ft", "cost ÷ floor area", inputs, np.divide)


def _bid() -> Iterator[Line]:
    building, *others = CONSTRUCTION
    yield same_as(building, CONSTRUCTION[building], "USD", "the bid, which covers all the construction", "cost.bid")
    for name in others:
        yield nothing(name, CONSTRUCTION[name], "it is in the bid", "cost.bid")


def _construction(recipe: Recipe) -> Iterator[Line]:
    def item(name: str, quantity: str, rates: dict[str, str]) -> Line:
        terms = [_at_rate(recipe, amount, rate) for amount, rate in rates.items()]
        if not terms:
            return nothing(name, CONSTRUCTION[name], "the scheme has none", "units")
        return sum_of_products(name, CONSTRUCTION[name], "USD", f"{quantity} × unit cost × any location factor", *terms)

    def present(rates: dict[str, str]) -> dict[str, str]:
        return {amount: rate for amount, rate in rates.items() if amount in recipe.has}

    new = {"floor_area": f"{recipe.product}.{_BUILDING_RATES[recipe.rise]}"}
    refitted = {"converted_area": "cost.conversion_rate"}
    yield item("cost.hard", "gross floor area", present(refitted if recipe.option is Option.CONVERT else new))
    site = present({"new_lots": "cost.new_lot_rate"})
    if recipe.option is not Option.CONVERT:
        site["cost.disturbed_area"] = "cost.site_work_rate"
        yield Line(
            "cost.disturbed_area",
            "Land disturbed",
            "sq ft",
            "footprint × a ratio, within the lot",
            ("footprint", "cost.disturbed_ratio", "site.lot_area"),
            lambda footprint, ratio, lot: np.minimum(footprint * ratio, lot),
        )
    yield item("cost.site", "land disturbed, and any new lots,", site)
    stalls = _STALL_RATES if recipe.laid_out else {"parking_spaces": "cost.stall_rate"}
    yield item("cost.parking", "spaces of each kind", present(stalls))
    stated = not recipe.laid_out or ("site.demolition_area" in recipe.chosen and recipe.option is Option.REBUILD)
    rate = "cost.demolition_rate"
    cleared = {"site.demolition_area": rate} if stated else present({"demolition_area": rate})
    yield item("cost.demolition", "floor area to demolish", cleared)


def _at_rate(recipe: Recipe, amount: str, rate: str) -> tuple[str, ...]:
    local_already = recipe.has_local_cost_factor and rate in recipe.chosen
    return (amount, rate) if local_already else (amount, rate, "cost.location_factor")


def _impact_fees(recipe: Recipe) -> Line:
    name, label = "cost.impact_fees", "Impact fees"
    if not recipe.product.residential:
        return Line(name, label, "USD", "floor area × fee", ("floor_area", "fees.commercial"), np.multiply)
    if "units_removed" not in recipe.has:
        return Line(name, label, "USD", "dwellings × fee", ("units", "fees.impact"), np.multiply)
    return Line(
        name,
        label,
        "USD",
        "dwellings beyond those that are replaced × fee",
        ("units", "units_removed", "fees.impact"),
        lambda units, removed, fee: np.maximum(units - removed, 0) * fee,
    )


def _end_of_range(recipe: Recipe, end: str, class_5: float) -> Line:
    name = f"cost.{end}"
    label = f"Cost, {end} end"
    accuracy = f"cost.accuracy_{end}"
    if accuracy not in recipe.chosen:
        return Line(name, label, "USD", CLASS_5, ("cost.total",), lambda cost: cost * (1 + class_5))
    sign = math.copysign(1, class_5)
    formula = "the cost, moved by the accuracy that was stated for it"
    return Line(name, label, "USD", formula, ("cost.total", accuracy), lambda cost, share: cost * (1 + share * sign))
