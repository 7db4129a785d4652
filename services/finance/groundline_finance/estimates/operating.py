"""A let building's operating statement, from its gross rent down to its value."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from groundline_contracts.assumptions.income import OPERATING_COSTS
from groundline_finance.estimates.lines import Line, total
from groundline_finance.estimates.recipe import Recipe

_YEARLY = "USD/year"


def operating_lines(recipe: Recipe) -> Iterator[Line]:
    yield from _income(recipe)
    if recipe.product.residential and "rental.expense_share" not in recipe.chosen:
        yield from _expenses_by_line()
    else:
        yield Line(
            "revenue.expenses",
            "Operating costs",
            _YEARLY,
            "rent at market rates × (1 − vacancy) × share: a restricted rent lowers no cost, and shops pay their own",
            ("revenue.market", "rental.vacancy", "rental.expense_share"),
            lambda rent, vacancy, share: rent * (1 - vacancy) * share,
        )
    label, formula = "Stabilised net operating income", "income collected − operating costs"
    yield Line("revenue.noi", label, _YEARLY, formula, ("revenue.collected", "revenue.expenses"), np.subtract)
    yield Line(
        "revenue.value",
        "Finished value",
        "USD",
        "NOI ÷ exit cap",
        ("revenue.noi", "rental.exit_cap"),
        lambda noi, cap: np.maximum(noi, 0) / cap,
    )


def _income(recipe: Recipe) -> Iterator[Line]:
    parts = ["revenue.gross_rent"]

    def monthly(name: str, label: str, formula: str, *inputs: str) -> Line:
        parts.append(name)
        return Line(name, label, _YEARLY, formula, inputs, lambda count, each: count * each * 12)

    if recipe.product.residential:
        yield monthly("revenue.other_income", "Other income", "dwellings × income × 12", "units", "rental.other_income")
    if "rental.parking_rent" in recipe.chosen:
        yield monthly("revenue.parking", "Parking", "spaces × rent × 12", "parking_spaces", "rental.parking_rent")
    yield Line(
        "revenue.vacancy",
        "Vacancy and credit loss",
        _YEARLY,
        "all income × vacancy",
        ("rental.vacancy", *parts),
        lambda vacancy, rent, *others: sum(others, rent) * vacancy * -1,
    )
    yield total("revenue.collected", "Income collected", _YEARLY, [*parts, "revenue.vacancy"])


def _expenses_by_line() -> Iterator[Line]:
    lines = [
        Line(f"expense.{name}", label, _YEARLY, "dwellings × cost of each", ("units", f"operating.{name}"), np.multiply)
        for name, (label, _, _) in OPERATING_COSTS.items()
    ]
    inputs = ("revenue.collected", "operating.management")
    lines.append(Line("expense.management", "Management", _YEARLY, "income collected × share", inputs, np.multiply))
    yield from lines
    others = [line.name for line in lines]
    yield Line(
        "expense.tax",
        "Property tax",
        _YEARLY,
        "the finished value × assessed share × tax rate, where that value is NOI before tax ÷ (exit cap + the tax on a dollar)",
        ("tax.rate", "tax.assessed_share", "rental.exit_cap", "revenue.collected", *others),
        _property_tax,
    )
    yield total("revenue.expenses", "Operating costs", _YEARLY, [*others, "expense.tax"])


def _property_tax(rate: Any, assessed_share: Any, cap: Any, collected: Any, first: Any, *others: Any) -> Any:
    """The tax lowers the value that it is levied on. Adding its rate to the cap rate solves that circle."""
    on_a_dollar = rate * assessed_share
    value = np.maximum(collected - sum(others, first), 0) / (cap + on_a_dollar)
    return value * on_a_dollar
