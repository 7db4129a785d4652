"""The permanent loan's rows: its limits, which the months need, and its service, which needs the funding."""

from groundline_report.render.workbook.cells import Cells
from groundline_report.render.workbook.formulas import IF, MAX, MIN, Formula, lift
from groundline_report.render.workbook.months import Term


def noi_when_let(term: Term) -> Formula:
    years = term("let") / 12
    rent = term("revenue.collected")
    costs = term("revenue.expenses")
    return MAX(rent * (1 + term("escalation.rent")) ** years - costs * (1 + term("escalation.expenses")) ** years, 0)


def loan_limits(term: Term, noi: Formula) -> dict[str, Formula]:
    return {
        "loan_to_value": term("permanent.max_to_value") * noi / term("rental.exit_cap"),
        "coverage": noi / (term("permanent.min_coverage") * term("mortgage_constant")),
        "debt_yield": noi / term("permanent.min_debt_yield"),
    }


def put_loan_limits(cells: Cells) -> Formula:
    """Returns the least of the limits that do not depend on the land price."""
    cells.section("Limits of the permanent loan")
    term, put = cells.term, cells.put
    noi = put("funding.noi_when_let", noi_when_let(term))
    rate = term("permanent.rate")
    life = term("permanent.years")
    level = IF(rate > 0, rate / (1 - lift(1) / (1 + rate / 12) ** (life * 12)), lift(1) / life)
    put("mortgage_constant", level, "Mortgage constant, a year", "fraction")
    limits = [put(f"funding.limit.{name}", limit) for name, limit in loan_limits(term, noi).items()]
    return put("least_limit", MIN(*limits), "The least of these", "USD")


def put_debt_service(cells: Cells, limit: Formula) -> None:
    cells.section("Permanent loan")
    term, put = cells.term, cells.put
    if "funding.limit.loan_to_cost" in cells.values:
        limit = MIN(limit, put("funding.limit.loan_to_cost", term("funding.loan")))
    loan, noi = put("funding.permanent_loan", limit), term("funding.noi_when_let")
    service = put("funding.debt_service", loan * term("mortgage_constant"), "Debt service", "USD/year")
    figures = {
        "funding.interest_only": loan * term("permanent.rate"),
        "funding.coverage": IF(loan > 0, noi / service, "no debt"),
        "funding.debt_yield": IF(loan > 0, noi / loan, "no debt"),
        "funding.equity_after_refinance": term("funding.total") - loan,
        "returns.cash_flow": noi - service,
    }
    for id, formula in figures.items():
        if id in cells.values:
            put(id, formula)
