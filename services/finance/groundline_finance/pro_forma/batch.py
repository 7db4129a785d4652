"""From schemes and assumptions to deals, over arrays. A study's single deal is built from the same tables."""

from collections.abc import Mapping
from typing import Any

from groundline_contracts.assumptions import Choices
from groundline_contracts.assumptions.finance import UNIT_TYPES
from groundline_contracts.errors import InputError
from groundline_contracts.products import Product
from groundline_contracts.screen import SCHEME_FIGURES
from groundline_finance.estimates.cost import COST_LINES
from groundline_finance.estimates.lines import compute_lines
from groundline_finance.estimates.revenue import revenue_lines
from groundline_finance.irr.roots import Floats
from groundline_finance.pro_forma.cash_flow import deals, residual_land_values

FIGURES = SCHEME_FIGURES

_TERMS = {
    "cost": "cost.total",
    "cost_growth": "escalation.cost",
    "construction_months": "schedule.construction_months",
    "closing_share": "land.closing_share",
    "target": "returns.target",
    "loan_to_cost": "loan.to_cost",
    "loan_rate": "loan.rate",
    "loan_fee": "loan.fee",
}
# The line or assumption behind each field of a deal, by tenure.
DEAL_TERMS = {
    "for_sale": _TERMS
    | {
        "sale_value": "revenue.value",
        "price_growth": "escalation.price",
        "sales_months": "schedule.sales_months",
        "selling_share": "sale.selling_share",
    },
    "rental": _TERMS
    | {
        "rent": "revenue.collected",
        "rent_growth": "escalation.rent",
        "expenses": "revenue.expenses",
        "expense_growth": "escalation.expenses",
        "exit_cap": "rental.exit_cap",
        "selling_share": "rental.selling_share",
        "lease_up_months": "schedule.lease_up_months",
        "hold_months": "schedule.hold_months",
        "refinance": "permanent.refinance",
        "perm_rate": "permanent.rate",
        "perm_years": "permanent.years",
        "perm_to_value": "permanent.max_to_value",
        "perm_coverage": "permanent.min_coverage",
        "perm_debt_yield": "permanent.min_debt_yield",
    },
}


def check_unit_mix(choices: Choices) -> None:
    names = [f"mix.{kind}.share" for kind in list(UNIT_TYPES)[:-1]]
    if (total := sum(float(choices.peek(name) or 0) for name in names)) > 1 + 1e-9:
        raise InputError("bad_assumption", f"{', '.join(names)} add up to {total:.0%}: lower them to 100% or less.")


def deals_of(product: Product, figures: Mapping[str, Any], choices: Choices) -> Any:
    """`figures` holds `FIGURES` as numbers or arrays, and may hold any assumption or line in place of its chosen value."""
    check_unit_mix(choices)

    def given(name: str) -> Any:
        return figures[name] if name in figures else choices.peek(name)

    tenure = str(choices.peek(f"{product}.tenure"))
    lines = compute_lines((*COST_LINES, *revenue_lines(product, tenure)), product, given)
    known = lines | dict(figures)
    return deals(**{term: known[name] if name in known else given(name) for term, name in DEAL_TERMS[tenure].items()})


def residual_values(product: Product, figures: Mapping[str, Any], choices: Choices) -> Floats:
    """Each scheme's residual land value. Give only schemes that have some floor area."""
    return residual_land_values(deals_of(product, figures, choices))
