"""The permanent loan, put on record; and the years of operation that serve it."""

from collections.abc import Iterator
from typing import Any

from groundline_contracts.evidence import Value
from groundline_contracts.finance import Year
from groundline_finance.pro_forma import loans
from groundline_finance.pro_forma.cash_flow import noi_at, permanent_limits, stabilised_month
from groundline_finance.study.figures import UseFigures

YEARS = 10

_WHEN_LET = (
    *("revenue.collected", "revenue.expenses", "escalation.rent", "escalation.expenses"),
    *("schedule.design_months", "schedule.construction_months", "schedule.lease_up_months"),
)
# Each of `loans.LIMITS`: its formula, and the terms that it reads.
_LIMITS = (
    ("most loan to value × value when let", ("permanent.max_to_value", "rental.exit_cap")),
    (
        "NOI when let ÷ (least coverage × the yearly mortgage constant)",
        ("permanent.min_coverage", "permanent.rate", "permanent.years"),
    ),
    ("NOI when let ÷ least debt yield", ("permanent.min_debt_yield",)),
)


def record_permanent_loan(scheme: UseFigures, deal: Any) -> None:
    figure, derive = scheme.figure, scheme.derive
    formula = "rent and costs grown to the end of lease-up"
    at_let = noi_at(deal, stabilised_month(deal))
    noi = derive("funding.noi_when_let", "NOI when let", "USD/year", formula, list(map(figure, _WHEN_LET)), at_let)
    limits: dict[str, Value] = {}

    def limit(name: str, formula: str, inputs: list[Value], amount: float) -> None:
        label = f"Permanent loan allowed by {name.replace('_', ' ')}"
        limits[name] = derive(f"funding.limit.{name}", label, "USD", formula, inputs, round(amount, 2))

    for name, (formula, terms), amount in zip(loans.LIMITS, _LIMITS, permanent_limits(deal), strict=True):
        limit(name, formula, [noi, *map(figure, terms)], amount)
    if not deal["perm_cash_out"]:
        owed = figure("funding.loan")
        limit("loan_to_cost", "the construction loan that it repays", [owed, figure("permanent.cash_out")], owed.number)
    formula, inputs = "the least of its limits", list(limits.values())
    loan = derive("funding.permanent_loan", "Permanent loan", "USD", formula, inputs, min)
    binding = min(limits, key=lambda name: limits[name].number)
    derive("funding.permanent_binding", "What limits the permanent loan", "constraint", formula, inputs, binding)
    _record_service(scheme, noi, loan)


def _record_service(scheme: UseFigures, noi: Value, loan: Value) -> None:
    figure, derive = scheme.figure, scheme.derive
    rate, years = figure("permanent.rate"), figure("permanent.years")
    service = derive(
        "funding.debt_service",
        "Debt service",
        "USD/year",
        "twelve level payments of interest and principal",
        [loan, rate, years],
        12 * loans.payment(rate.number / 12, years.number * 12.0, float(loan.number)),
    )
    if figure("permanent.interest_only_months").number:
        label = "Debt service while interest only"
        derive("funding.interest_only", label, "USD/year", "loan × rate", [loan, rate], loan.number * rate.number)
    if loan.number:
        formula = "NOI when let ÷ debt service"
        derive(
            "funding.coverage", "Debt service coverage", "ratio", formula, [noi, service], noi.number / service.number
        )
        derive(
            "funding.debt_yield", "Debt yield", "fraction", "NOI when let ÷ loan", [noi, loan], noi.number / loan.number
        )
    total = figure("funding.total")
    label, formula = "Equity left in after refinancing", "all-in cost − permanent loan"
    derive("funding.equity_after_refinance", label, "USD", formula, [total, loan], round(total.number - loan.number, 2))
    label, formula = "Cash flow after debt service", "NOI when let − debt service"
    derive("returns.cash_flow", label, "USD/year", formula, [noi, service], noi.number - service.number)


def years_of(scheme: UseFigures, deal: Any) -> Iterator[Year]:
    """As if the building were held. With no refinancing, the construction loan stays on and pays interest only."""
    vacancy_today = -scheme.figure("revenue.vacancy").number
    if permanent := scheme.own("funding.permanent_loan"):
        balance, rate, interest_only = permanent.number, deal["perm_rate"], deal["perm_interest_only"]
        instalment = scheme.figure("funding.debt_service").number / 12
    else:
        balance = scheme.figure("funding.loan").number
        rate = deal["loan_rate"]
        interest_only = 12 * YEARS
        instalment = 0.0
    for year in range(YEARS):
        elapsed = stabilised_month(deal) / 12 + year
        growth = (1 + deal["rent_growth"]) ** elapsed
        expenses = deal["expenses"] * (1 + deal["expense_growth"]) ** elapsed
        noi, service = deal["rent"] * growth - expenses, 0.0
        for month in range(12 * year, 12 * year + 12):
            interest = balance * rate / 12
            principal = 0.0 if month < interest_only else min(instalment - interest, balance)
            service, balance = service + interest + principal, balance - principal
        yield Year(
            year=year + 1,
            income=_cents((deal["rent"] + vacancy_today) * growth),
            vacancy=_cents(vacancy_today * growth),
            expenses=_cents(expenses),
            noi=_cents(noi),
            debt_service=_cents(service),
            cash_flow=_cents(noi - service),
            coverage=round(float(noi / service), 4) if _cents(service) else None,
            value=_cents(max(noi, 0) / deal["exit_cap"]),
            loan_balance=_cents(balance),
        )


def _cents(dollars: float) -> float:
    return round(float(dollars), 2) + 0.0
