"""What a finished building earns, let or sold."""

import numpy as np

from groundline_finance.cost import Line

_NET_AREA = Line(
    "revenue.net_area",
    "Net floor area",
    "sq ft",
    "gross floor area × net share",
    ("floor_area", "{product}.efficiency"),
    np.multiply,
)

REVENUE_LINES = {
    "rental": (
        _NET_AREA,
        Line(
            "revenue.noi",
            "Stabilised net operating income",
            "USD/year",
            "net area × rent × 12 × (1 − vacancy) × (1 − operating costs)",
            ("revenue.net_area", "{product}.rent", "rental.vacancy", "rental.expense_share"),
            lambda area, rent, vacancy, expenses: area * rent * 12 * (1 - vacancy) * (1 - expenses),
        ),
        Line("revenue.value", "Finished value", "USD", "NOI ÷ exit cap", ("revenue.noi", "rental.exit_cap"), np.divide),
        Line(
            "revenue.proceeds",
            "Net sale proceeds",
            "USD",
            "finished value × (1 − cost of selling)",
            ("revenue.value", "rental.selling_share"),
            lambda value, selling: value * (1 - selling),
        ),
    ),
    "for_sale": (
        _NET_AREA,
        Line(
            "revenue.value",
            "Finished value",
            "USD",
            "net area × sale price",
            ("revenue.net_area", "{product}.sale_price"),
            np.multiply,
        ),
        Line(
            "revenue.proceeds",
            "Net sale proceeds",
            "USD",
            "finished value × (1 − cost of selling)",
            ("revenue.value", "sale.selling_share"),
            lambda value, selling: value * (1 - selling),
        ),
    ),
}
