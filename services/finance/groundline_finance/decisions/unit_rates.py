"""The rates in which buyers and lenders compare one deal with another."""

from groundline_finance.decisions.case import Case


def record_unit_rates(case: Case) -> None:
    def record(name: str, label: str, unit: str, dividend: str, divisor: str) -> None:
        above, below = (case.own(id) or case.evidence.values.get(id) for id in (dividend, divisor))
        if above and below and above.value is not None and below.value:
            formula = f"{above.label} ÷ {below.label}".lower()
            case.record(name, label, unit, formula, round(above.number / below.number, 10), [above, below])

    residual = "land.residual_value"
    record("land_per_unit", "Residual land value of a dwelling", "USD", residual, "scheme.units")
    record("land_per_lot_sqft", "Residual land value of a sq ft of lot", "USD/sq ft", residual, "site.lot_area")
    record("land_per_built_sqft", "Residual land value of a sq ft built", "USD/sq ft", residual, "scheme.floor_area")
    record("profit_per_unit", "Profit on a dwelling", "USD", "returns.profit", "scheme.units")
    record("expenses_per_unit", "Operating costs of a dwelling", "USD/year", "revenue.expenses", "scheme.units")
    record("cash_on_cash", "Cash-on-cash return", "fraction", "returns.cash_flow", "funding.equity_after_refinance")
    record("loan_to_value", "Permanent loan over finished value", "fraction", "funding.permanent_loan", "revenue.value")
