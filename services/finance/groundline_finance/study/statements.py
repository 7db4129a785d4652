"""The headline scheme's statements, as lists of ids that a report lays out."""

from groundline_contracts.finance import RentRollRow
from groundline_finance.estimates.cost import ITEMS
from groundline_finance.estimates.rent_roll import rows_of
from groundline_finance.estimates.spreadsheet import formula_of
from groundline_finance.pro_forma.batch import lines_of
from groundline_finance.pro_forma.loans import LIMITS
from groundline_finance.study.figures import UseFigures

# A statement leaves out the lines that the scheme does not have.
_STATEMENTS = {
    "cost": (*ITEMS, "cost.other", "cost.total"),
    "uses": (
        *("funding.land", "funding.closing", "funding.carry", "cost.total", "funding.escalation"),
        *("funding.loan_fee", "funding.interest_reserve", "funding.total"),
    ),
    "sources": ("funding.loan", "funding.equity", "funding.total"),
    "debt": (
        *("funding.noi_when_let", *(f"funding.limit.{name}" for name in (*LIMITS, "loan_to_cost"))),
        *("funding.permanent_binding", "funding.debt_service", "funding.interest_only", "funding.coverage"),
        *("funding.debt_yield", "returns.cash_flow", "funding.equity_after_refinance", "funding.permanent_loan"),
    ),
    "returns": (
        *("revenue.noi", "revenue.value", "returns.yield_on_cost", "returns.spread", "returns.margin"),
        *("returns.unlevered_irr", "returns.equity_multiple", "returns.profit", "returns.npv", "returns.irr"),
    ),
}
_MARKET = ("revenue.market", "revenue.affordable_discount", "revenue.commercial")
_LET = (*_MARKET, "revenue.other_income", "revenue.parking", "revenue.vacancy", "revenue.collected")


def statements_of(scheme: UseFigures) -> dict[str, tuple[str, ...]]:
    expenses = [line.name for line in lines_of(scheme.recipe) if line.name.startswith("expense.")]
    wanted = _STATEMENTS | {
        "income": _LET if scheme.recipe.rental else (*_MARKET, "revenue.value"),
        "expenses": (*expenses, "revenue.expenses"),
    }
    found = {name: tuple(id for id in ids if id in scheme.evidence) for name, ids in wanted.items()}
    return {name: ids for name, ids in found.items() if ids}


def rent_roll_of(scheme: UseFigures) -> tuple[RentRollRow, ...]:
    if not (scheme.recipe.rental and scheme.use.product.residential):
        return ()
    return tuple(
        RentRollRow(
            label=row.label,
            count=count.id,
            size=f"revenue.{row.kind}_size",
            rent=row.rent.name,
            income=f"revenue.{row.kind}_income",
        )
        for row in rows_of(scheme.recipe)
        if (count := scheme.figure(row.dwellings)).number
    )


def formulas_of(scheme: UseFigures) -> dict[str, str]:
    """Earlier lines are named by their headline ids, and all else by the id that it has on record."""
    lines, formulas = lines_of(scheme.recipe), dict[str, str]()
    for line in lines:
        formulas[line.name] = formula_of(line, tuple(n if n in formulas else scheme.figure(n).id for n in line.inputs))
    return formulas
