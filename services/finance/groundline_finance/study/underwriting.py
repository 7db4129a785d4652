"""One use's cost, revenue and residual land value, put on record."""

from collections.abc import Sequence

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Confidence, Evidence, Reading
from groundline_contracts.finance import CashFlow
from groundline_contracts.site import UseAnalysis
from groundline_finance.engines import COST, PRO_FORMA
from groundline_finance.estimates.cost import COST_LINES
from groundline_finance.estimates.lines import Line
from groundline_finance.estimates.revenue import revenue_lines
from groundline_finance.pro_forma import cash_flow
from groundline_finance.pro_forma.batch import DEAL_TERMS, check_unit_mix
from groundline_finance.study.figures import UseFigures
from groundline_finance.study.returns import Returns

DOES_NOT_PENCIL = "Negative: the scheme does not pencil, even on free land. That does not make the land worthless."


class Underwriting(UseFigures):
    def __init__(self, evidence: Evidence, use: UseAnalysis, choices: Choices) -> None:
        super().__init__(evidence.of(PRO_FORMA), use, choices)
        check_unit_mix(choices)
        tenure = self.figure(f"{use.product}.tenure")
        self._record_lines(evidence.of(COST), COST_LINES)
        self._record_lines(self.evidence, revenue_lines(use.product, str(tenure.value)))
        read = Reading()
        terms = {term: read(self.figure(name)) for term, name in DEAL_TERMS[str(tenure.value)].items()}
        batch, inputs = cash_flow.deals(**terms), [tenure, *read.inputs]
        residual = float(cash_flow.residual_land_values(batch)[0])
        self.residual = self.evidence.derive(
            f"{use.prefix}.land.residual_value",
            "Residual land value",
            "USD",
            "the land price at which the equity earns exactly the target return",
            inputs,
            residual,
            note=DOES_NOT_PENCIL if residual < 0 else None,
        )
        price = self.figure("land.price")
        self.result = cash_flow.pro_forma(batch[0], max(residual, 0.0) if price.value is None else price.number)
        Returns(self.evidence, use.prefix, self.figure, batch[0], self.result, inputs).record()

    def cash_flow(self) -> CashFlow:
        spend, income, interest, balance, equity = map(tuple, (self.result.schedule.round(2) + 0.0).tolist())
        return CashFlow(spend=spend, income=income, interest=interest, loan_balance=balance, equity=equity)

    def _record_lines(self, evidence: Evidence, lines: Sequence[Line]) -> None:
        for line in lines:
            inputs = [self.figure(name.format(product=self.use.product)) for name in line.inputs]
            amount = line.result(*(item.number for item in inputs))
            result = int(amount) if line.unit == "units" else float(amount)
            id = f"{self.use.prefix}.{line.name}"
            evidence.derive(id, line.label, line.unit, line.formula, inputs, result, at_most=Confidence.ESTIMATED)
