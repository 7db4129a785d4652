"""How long a scheme takes, by its type and size, and what it costs to buy and hold the land meanwhile."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from groundline_contracts.products import Product
from groundline_contracts.schemes import Option
from groundline_finance.estimates.cost import items_of
from groundline_finance.estimates.lines import Line, same_as
from groundline_finance.estimates.recipe import Recipe

_LONGEST_MARKETING = 120


def timetable_lines(recipe: Recipe) -> Iterator[Line]:
    """A period that was set has no line, so the assumption of the same name is read in its place."""
    yield from (line for line in _periods(recipe) if line.name not in recipe.chosen)
    yield Line(
        "schedule.early_share",
        "Share of the cost spent before construction",
        "fraction",
        "soft costs × their early share ÷ cost, where there is a period for design",
        ("cost.soft", "cost.early_soft_share", "schedule.design_months", *items_of(recipe)),
        # The items stand in for their total, so that a test of a higher total keeps the same timing.
        lambda soft, early, months, first, *rest: soft * early / sum(rest, first) * np.minimum(months, 1),
    )
    head = ("land.extras_share", "Closing and carrying costs, on the land price", "fraction")
    if recipe.keeps_building:
        yield same_as(*head, "closing costs alone, as the standing building pays its own way", "land.closing_share")
        yield Line(
            "land.kept_value",
            "What the building that stays is worth to a buyer",
            "USD",
            "its value as it stands, less the land's part of that for the yard that is built on, ÷ (1 + closing costs)",
            (
                "deal.standing_value",
                "land.yard_share",
                "footprint",
                "cost.disturbed_ratio",
                "site.lot_area",
                "land.closing_share",
            ),
            _kept_value,
        )
        return
    yield Line(
        *head,
        "closing costs + the yearly carrying cost × the years of design and approvals",
        ("land.closing_share", "land.carry_rate", "schedule.design_months"),
        lambda closing, carry, months: closing + carry * months / 12,
    )


def _kept_value(worth: Any, in_land: Any, footprint: Any, ratio: Any, lot: Any, closing: Any) -> Any:
    taken = np.minimum(footprint * ratio / lot, 1)
    return worth * (1 - in_land * taken) / (1 + closing)


def _periods(recipe: Recipe) -> Iterator[Line]:
    small = recipe.product is Product.HOUSE or recipe.option is Option.ACCESSORY
    kind = "house" if small else recipe.rise
    usual = "the usual time for this type of building"
    yield same_as("schedule.design_months", "Design and approvals", "months", usual, f"duration.{kind}.design")
    yield same_as("schedule.construction_months", "Construction", "months", usual, f"duration.{kind}.construction")
    name, label, pace = (
        ("schedule.lease_up_months", "Lease-up", "duration.lettings")
        if recipe.rental
        else ("schedule.sales_months", "Selling period", "duration.sales")
    )
    if not recipe.product.residential:
        yield same_as(name, label, "months", usual, "duration.commercial_marketing")
        return
    yield Line(
        name,
        label,
        "months",
        "dwellings ÷ the number taken in a month, and no less than the shortest period",
        ("units", pace, "duration.least_marketing"),
        lambda units, a_month, least: np.minimum(np.maximum(np.ceil(units / a_month), least), _LONGEST_MARKETING),
    )
