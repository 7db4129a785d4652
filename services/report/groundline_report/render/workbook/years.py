"""The Years sheet: income, debt service and coverage for each year of operation, as if the building were held."""

from groundline_report.render.workbook.book import Sheet
from groundline_report.render.workbook.formulas import IF, MAX, MIN, Formula, lift
from groundline_report.render.workbook.months import Grid, Term


def write_years(sheet: Sheet, years: int, term: Term, refinanced: bool) -> None:
    grid = Grid(sheet, years - 1)
    year = grid.add("Year", lambda t, above: above[-1] + 1 if t else lift(1), "")

    def grown(amount: Formula, rate: str, t: int) -> Formula:
        return amount * (1 + term(rate)) ** (term("let") / 12 + year[t] - 1)

    lost = 0 - term("revenue.vacancy")
    income = grid.add("Income", lambda t, _: grown(term("revenue.collected") + lost, "escalation.rent", t), "USD")
    vacancy = grid.add("Vacancy", lambda t, _: grown(lost, "escalation.rent", t), "USD")
    costs = grid.add("Operating costs", lambda t, _: grown(term("revenue.expenses"), "escalation.expenses", t), "USD")
    noi = grid.add("NOI", lambda t, _: income[t] - vacancy[t] - costs[t], "USD")
    if refinanced:
        service = grid.add("Debt service", lambda t, _: _paid_by(term, year[t]) - _paid_by(term, year[t] - 1), "USD")
    else:
        service = grid.add("Debt service", lambda *_: term("funding.loan") * term("loan.rate"), "USD")
    grid.add("Cash flow", lambda t, _: noi[t] - service[t], "USD")
    grid.add("Coverage", lambda t, _: IF(service[t] > 0, noi[t] / service[t], "no debt"), "ratio")
    grid.add("Value", lambda t, _: MAX(noi[t], 0) / term("rental.exit_cap"), "USD")


def _paid_by(term: Term, year: Formula) -> Formula:
    """All that the permanent loan has been paid by a year's end: interest alone at first, then level payments."""
    months, interest_only = year * 12, term("permanent.interest_only_months")
    level_months = MIN(MAX(months - interest_only, 0), term("permanent.years") * 12)
    interest = term("funding.permanent_loan") * term("permanent.rate") * MIN(months, interest_only)
    return (interest + term("funding.debt_service") * level_months) / 12
