"""A parametric, itemised cost estimate."""

import numpy as np

from groundline_finance.estimates.lines import Line

# The wide end of the Class 5 range for buildings in AACE International's Recommended Practice 56R-08.
CLASS_5_LOW, CLASS_5_HIGH = -0.30, 0.50
CLASS_5 = "AACE Class 5 (Recommended Practice 56R-08): -30% / +50%"

ITEMS = ("cost.hard", "cost.site", "cost.parking", "cost.demolition", "cost.soft", "cost.contingency", "cost.fee")

COST_LINES = (
    Line(
        "cost.hard",
        "Building",
        "USD",
        "gross floor area × unit cost for its height × location factor",
        (
            "floor_area",
            "storeys",
            "cost.tall_from",
            "{product}.hard_cost",
            "{product}.tall_hard_cost",
            "cost.location_factor",
        ),
        lambda area, storeys, tall_from, low, tall, place: area * np.where(storeys >= tall_from, tall, low) * place,
    ),
    Line(
        "cost.site",
        "Site work",
        "USD",
        "land disturbed (footprint × a ratio, within the lot) × unit cost × location factor",
        ("footprint", "cost.disturbed_ratio", "site.lot_area", "cost.site_work_rate", "cost.location_factor"),
        lambda footprint, ratio, lot, rate, place: np.minimum(footprint * ratio, lot) * rate * place,
    ),
    Line(
        "cost.parking",
        "Parking",
        "USD",
        "spaces × unit cost × location factor",
        ("parking_spaces", "cost.stall_rate", "cost.location_factor"),
        lambda spaces, rate, place: spaces * rate * place,
    ),
    Line(
        "cost.demolition",
        "Demolition",
        "USD",
        "floor area to demolish × unit cost × location factor",
        ("site.demolition_area", "cost.demolition_rate", "cost.location_factor"),
        lambda area, rate, place: area * rate * place,
    ),
    Line("cost.construction", "Construction", "USD", "the sum of its inputs", ITEMS[:4], lambda *items: sum(items)),
    Line(
        "cost.soft", "Soft costs", "USD", "construction × share", ("cost.construction", "cost.soft_share"), np.multiply
    ),
    Line(
        "cost.contingency",
        "Contingency",
        "USD",
        "construction × share",
        ("cost.construction", "cost.contingency_share"),
        np.multiply,
    ),
    Line(
        "cost.fee",
        "Developer's fee",
        "USD",
        "(construction + soft costs) × share",
        ("cost.construction", "cost.soft", "cost.fee_share"),
        lambda construction, soft, share: (construction + soft) * share,
    ),
    Line(
        "cost.total", "Cost, without land or interest", "USD", "the sum of its inputs", ITEMS, lambda *items: sum(items)
    ),
    Line("cost.low", "Cost, low end", "USD", CLASS_5, ("cost.total",), lambda total: total * (1 + CLASS_5_LOW)),
    Line("cost.high", "Cost, high end", "USD", CLASS_5, ("cost.total",), lambda total: total * (1 + CLASS_5_HIGH)),
)
