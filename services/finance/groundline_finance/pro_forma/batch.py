"""From a recipe and a scheme's figures to deals, over arrays. A study's single deal is built from the same tables."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from groundline_contracts.assumptions import Choices
from groundline_contracts.products import Product
from groundline_contracts.schemes import Option
from groundline_contracts.screen import SCHEME_FIGURES
from groundline_finance.estimates.cost import cost_lines
from groundline_finance.estimates.deal_choices import DealChoices
from groundline_finance.estimates.lines import Line, compute_lines
from groundline_finance.estimates.recipe import Recipe, Rise
from groundline_finance.estimates.revenue import revenue_lines
from groundline_finance.estimates.timetable import timetable_lines
from groundline_finance.irr.roots import Floats
from groundline_finance.pro_forma.cash_flow import DEAL, deals, residual_land_values

FIGURES = SCHEME_FIGURES

# The line or assumption behind each field of a deal.
_EVERY_DEAL = {
    "cost": "cost.total",
    "cost_growth": "escalation.cost",
    "design_months": "schedule.design_months",
    "early_share": "schedule.early_share",
    "construction_months": "schedule.construction_months",
    "closing_share": "land.extras_share",
    "target": "returns.target",
    "loan_to_cost": "loan.to_cost",
    "loan_rate": "loan.rate",
    "loan_fee": "loan.fee",
}
_FOR_SALE = {
    "sale_value": "revenue.value",
    "price_growth": "escalation.price",
    "sales_months": "schedule.sales_months",
    "selling_share": "sale.selling_share",
}
_RENTAL = {
    "rent": "revenue.collected",
    "rent_growth": "escalation.rent",
    "expenses": "revenue.expenses",
    "expense_growth": "escalation.expenses",
    "exit_cap": "rental.exit_cap",
    "selling_share": "rental.selling_share",
    "lease_up_months": "schedule.lease_up_months",
    "hold_months": "schedule.hold_months",
    "refinance": "permanent.refinance",
}
_PERMANENT_LOAN = {
    "perm_rate": "permanent.rate",
    "perm_years": "permanent.years",
    "perm_interest_only": "permanent.interest_only_months",
    "perm_cash_out": "permanent.cash_out",
    "perm_to_value": "permanent.max_to_value",
    "perm_coverage": "permanent.min_coverage",
    "perm_debt_yield": "permanent.min_debt_yield",
}


@lru_cache(maxsize=1024)
def lines_of(recipe: Recipe) -> tuple[Line, ...]:
    return (*cost_lines(recipe), *revenue_lines(recipe), *timetable_lines(recipe))


def terms_of(recipe: Recipe, choices: Choices) -> dict[str, str]:
    if not recipe.rental:
        return _EVERY_DEAL | _FOR_SALE
    return _EVERY_DEAL | _RENTAL | (_PERMANENT_LOAN if choices.peek("permanent.refinance") else {})


def leaves_of(recipe: Recipe, choices: Choices) -> list[str]:
    """Every figure and assumption that pricing reads."""
    return list(_leaves(recipe, tuple(terms_of(recipe, choices).values())))


@lru_cache(maxsize=1024)
def _leaves(recipe: Recipe, terms: tuple[str, ...]) -> tuple[str, ...]:
    lines = {line.name: line.inputs for line in lines_of(recipe)}
    read = [*(name for inputs in lines.values() for name in inputs), *terms]
    return tuple(name for name in dict.fromkeys(read) if name not in lines)


class Estimate(NamedTuple):
    # The figures that were given, and every line.
    figures: dict[str, Any]
    deals: Any

    def land_values(self) -> Floats:
        """What the new work can pay for its land, and what any building that stays is worth."""
        return np.asarray(residual_land_values(self.deals) + self.figures.get("land.kept_value", 0.0))


def estimate(recipe: Recipe, figures: Mapping[str, Any], choices: Choices) -> Estimate:
    """`figures` are numbers or arrays, and may hold any assumption or line in place of its usual value."""
    known = compute_lines(lines_of(recipe), figures, choices.peek)
    terms = terms_of(recipe, choices)
    return Estimate(
        known, deals(**{term: known[name] if name in known else choices.peek(name) for term, name in terms.items()})
    )


def present(figures: Mapping[str, Any]) -> frozenset[str]:
    """The names of the figures that are above zero for any scheme."""
    return frozenset(name for name, values in figures.items() if np.any(values > 0))


def rise_by_storeys(storeys: float, choices: DealChoices) -> Rise:
    return "high_rise" if storeys >= choices.number("cost.tall_from") else "low_rise"


def deals_of(product: Product, figures: Mapping[str, Any], choices: Choices) -> Any:
    """Deals for yields that were not laid out. `figures` holds `FIGURES`, and may hold assumptions."""
    terms = DealChoices.of(choices)
    columns = dict(zip(figures, np.broadcast_arrays(*map(np.atleast_1d, figures.values())), strict=True))
    rises = [rise_by_storeys(storeys, terms) for storeys in columns["storeys"]]
    batch = np.zeros(len(rises), DEAL)
    for rise in set(rises):
        rows = np.array(rises) == rise
        recipe = Recipe.of(product, Option.REBUILD, rise, present(columns), terms)
        recipe = recipe._replace(chosen=recipe.chosen | (columns.keys() & terms.catalogue.keys()))
        batch[rows] = estimate(recipe, {name: values[rows] for name, values in columns.items()}, terms).deals
    return batch


def residual_values(product: Product, figures: Mapping[str, Any], choices: Choices) -> Floats:
    """Each yield's residual land value. Give only those that have some floor area."""
    return residual_land_values(deals_of(product, figures, choices))
