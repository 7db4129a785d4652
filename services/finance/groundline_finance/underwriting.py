"""One use's cost, revenue and returns, put on record."""

from collections.abc import Sequence

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Confidence, Evidence, Reading, Result, Unknown, Value
from groundline_contracts.finance import CashFlow
from groundline_contracts.site import UseAnalysis
from groundline_finance import pro_forma
from groundline_finance.cost import COST_LINES, Line
from groundline_finance.engines import COST, PRO_FORMA
from groundline_finance.irr import Floats, irr, npv
from groundline_finance.revenue import REVENUE_LINES

DOES_NOT_PENCIL = "Negative: the scheme does not pencil, even on free land. That does not make the land worthless."

_TERMS = {
    "cost": "cost.total",
    "proceeds": "revenue.proceeds",
    "closing_share": "land.closing_share",
    "loan_to_cost": "loan.to_cost",
    "loan_rate": "loan.rate",
    "target": "returns.target",
    "construction_months": "schedule.construction_months",
}
# The figure or assumption behind each field of a deal.
DEAL_TERMS = {
    "rental": _TERMS
    | {"noi": "revenue.noi", "lease_up_months": "schedule.lease_up_months", "hold_months": "schedule.hold_months"},
    "for_sale": _TERMS | {"sales_months": "schedule.sales_months"},
}


class Underwriting:
    def __init__(self, evidence: Evidence, use: UseAnalysis, choices: Choices) -> None:
        self.evidence, self.use, self.choices = evidence.of(PRO_FORMA), use, choices
        tenure = self._figure(f"{use.product}.tenure")
        self._record_lines(evidence.of(COST), COST_LINES)
        self._record_lines(self.evidence, REVENUE_LINES[str(tenure.value)])
        read = Reading()
        batch = pro_forma.deals(
            **{term: read(self._figure(name)) for term, name in DEAL_TERMS[str(tenure.value)].items()}
        )
        self.deal, self.terms = batch[0], [tenure, *read.inputs]
        residual = float(pro_forma.residual_land_values(batch)[0])
        formula = "the land price at which the equity earns exactly the target return"
        self.residual = self.evidence.derive(
            f"{use.prefix}.land.residual_value",
            "Residual land value",
            "USD",
            formula,
            self.terms,
            residual,
            note=DOES_NOT_PENCIL if residual < 0 else None,
        )
        price = self._figure("land.price")
        self.result = pro_forma.pro_forma(self.deal, max(residual, 0.0) if price.value is None else price.number)
        self._record_returns([price, *self.terms])

    def cash_flow(self) -> CashFlow:
        spend, income, interest, balance, equity = map(tuple, (self.result.schedule.round(2) + 0.0).tolist())
        return CashFlow(spend=spend, income=income, interest=interest, loan_balance=balance, equity=equity)

    def _figure(self, name: str) -> Value:
        """This use's own figure, else the site's, else an assumption."""
        values = self.evidence.values
        return values.get(f"{self.use.prefix}.{name}") or values.get(name) or self.choices.read(name, self.evidence)

    def _record_lines(self, evidence: Evidence, lines: Sequence[Line]) -> None:
        for line in lines:
            inputs = [self._figure(name.format(product=self.use.product)) for name in line.inputs]
            result = float(line.compute(*(item.number for item in inputs)))
            id = f"{self.use.prefix}.{line.name}"
            evidence.derive(id, line.label, line.unit, line.formula, inputs, result, at_most=Confidence.ESTIMATED)

    def _record_returns(self, inputs: list[Value]) -> None:
        def derive(name: str, label: str, unit: str, formula: str, result: Result) -> None:
            self.evidence.derive(f"{self.use.prefix}.{name}", label, unit, formula, inputs, result)

        result, flows = self.result, self.result.schedule[pro_forma.EQUITY]
        funded = float(result.equity + result.loan)
        formula = "interest added to the loan through construction and lease-up, solved with the loan's size"
        derive("funding.interest_reserve", "Interest reserve", "USD", formula, result.interest_reserve)
        derive("funding.total", "All-in cost", "USD", "land, closing, cost and the interest reserve", funded)
        derive("funding.equity", "Equity", "USD", "all-in cost × (1 − loan to cost), spent first", float(result.equity))
        derive("funding.loan", "Construction loan", "USD", "all-in cost × loan to cost", float(result.loan))
        derive(
            "returns.irr",
            "Equity IRR, a year",
            "fraction",
            "the rate at which the equity's NPV is zero",
            _annual(flows),
        )
        surplus = round(npv(pro_forma.monthly(self.deal["target"]), flows), 2)
        derive("returns.npv", "NPV at the target return", "USD", "the equity's flows, discounted monthly", surplus)
        multiple = float(flows.clip(min=0).sum() / -flows.clip(max=0).sum())
        derive("returns.equity_multiple", "Equity multiple", "ratio", "cash out ÷ cash in", multiple)
        derive("returns.profit", "Profit", "USD", "the sum of the equity's flows", round(float(flows.sum()), 2))
        if f"{self.use.prefix}.revenue.noi" in self.evidence:
            derive(
                "returns.yield_on_cost",
                "Yield on cost",
                "fraction",
                "NOI ÷ all-in cost",
                float(self.deal["noi"]) / funded,
            )


def _annual(monthly_flows: Floats) -> Result:
    rates = [(1 + root) ** 12 - 1 for root in irr(monthly_flows).roots]
    if len(rates) == 1:
        return round(rates[0], 10)
    if rates:
        return Unknown(
            f"The flows have several IRRs ({', '.join(f'{rate:.2%}' for rate in rates)}), so none is picked."
        )
    return Unknown("The IRR is undefined: at no rate is the equity's net present value zero.")
