"""Sizing a permanent loan."""

from groundline_parcels.compiled import compiled

LIMITS = ("loan_to_value", "coverage", "debt_yield")


@compiled
def payment(rate: float, periods: float, principal: float) -> float:
    """The level payment, at each period's end, that repays a loan."""
    return principal / periods if rate == 0 else float(principal * rate / (1 - (1 + rate) ** -periods))


@compiled
def loan_limits(
    noi: float, value: float, rate: float, years: float, to_value: float, coverage: float, debt_yield: float
) -> tuple[float, float, float]:
    """The largest loan under each of `LIMITS`. Coverage is tested on the amortising monthly payment."""
    constant = 12 * payment(rate / 12, years * 12, 1.0)
    return to_value * value, noi / (coverage * constant), noi / debt_yield
