"""One use's cost, revenue and residual land value, put on record."""

from functools import partial

from groundline_contracts.assumptions.income import UNIT_TYPES
from groundline_contracts.evidence import Confidence, Engine, Evidence, Value
from groundline_contracts.finance import CashFlow
from groundline_contracts.schemes import Candidate, record_scheme
from groundline_contracts.site import UseAnalysis
from groundline_finance.engines import COST, PRO_FORMA
from groundline_finance.estimates.deal_choices import DealChoices
from groundline_finance.estimates.lines import Line
from groundline_finance.pro_forma import cash_flow
from groundline_finance.pro_forma.batch import leaves_of, lines_of, terms_of
from groundline_finance.study.figures import UseFigures
from groundline_finance.study.returns import Returns

DOES_NOT_PENCIL = "Negative: the scheme does not pencil, even on free land. That does not make the land worthless."
_AT_TARGET = "the land price at which the equity earns exactly the target return"


class Underwriting(UseFigures):
    """With no candidate, the use's yield is priced by its area."""

    def __init__(
        self, evidence: Evidence, use: UseAnalysis, choices: DealChoices, candidate: Candidate | None = None
    ) -> None:
        super().__init__(evidence.of(PRO_FORMA), use, choices)
        if candidate:
            self._record_layout(candidate)
        for line in lines_of(self.recipe):
            self._record_line(line)
        terms = {term: self.figure(name) for term, name in terms_of(self.recipe, choices).items()}
        causes = [choices.causes[name] for name in leaves_of(self.recipe, choices) if name in choices.causes]
        inputs = [*map(self.figure, (f"{use.product}.tenure", "loan.all_cash", *causes)), *terms.values()]
        batch = cash_flow.deals(**{term: value.number for term, value in terms.items()})
        self.deal, added = batch[0], float(cash_flow.residual_land_values(batch)[0])
        self.residual = self._record_residual(added, inputs)
        land = self._record_land(added)
        self.result = cash_flow.pro_forma(self.deal, land.number)
        Returns(self, self.deal, self.result, inputs).record()

    def cash_flow(self) -> CashFlow:
        spend, income, interest, balance, equity = map(tuple, (self.result.schedule.round(2) + 0.0).tolist())
        return CashFlow(spend=spend, income=income, interest=interest, loan_balance=balance, equity=equity)

    def _record_layout(self, candidate: Candidate) -> None:
        prefix = f"{self.use.prefix}.scheme"
        units = record_scheme(self.evidence, candidate, prefix)["units"]
        layout = self.evidence.of(Engine(str(units.engine), str(units.engine_version), units.topic))
        for kind, count in candidate.dwellings.items():
            if kind in UNIT_TYPES and count:
                layout.derive(f"{prefix}.dwellings.{kind}", UNIT_TYPES[kind], "units", "as laid out", [units], count)

    def _record_line(self, line: Line) -> None:
        def result(*values: float) -> float:
            amount = line.result(*values)
            return int(amount) if line.unit in ("units", "months") else float(amount)

        evidence = self.evidence.of(COST) if line.name.startswith("cost.") else self.evidence
        id = f"{self.use.prefix}.{line.name}"
        inputs = [self.figure(name) for name in line.inputs]
        evidence.derive(id, line.label, line.unit, line.formula, inputs, result, at_most=Confidence.ESTIMATED)

    def _record_residual(self, added: float, inputs: list[Value]) -> Value:
        derive, prefix = self.evidence.derive, self.use.prefix
        record = partial(derive, f"{prefix}.land.residual_value", "Residual land value", "USD")
        if not self.recipe.keeps_building:
            return record(_AT_TARGET, inputs, added, note=DOES_NOT_PENCIL if added < 0 else None)
        new_work = derive(
            f"{prefix}.land.added_value", "Value that the new work adds", "USD", _AT_TARGET, inputs, added
        )
        parts = [self.figure("land.kept_value"), new_work]
        return record("the building that stays + the value that the new work adds", parts, lambda a, b: a + b)

    def _record_land(self, added: float) -> Value:
        """What the pro forma pays for land. The part of a price that buys a building which stays is not its cost."""
        record = partial(self.evidence.derive, f"{self.use.prefix}.funding.land", "Land", "USD")
        price, kept = self.figure("land.price"), self.own("land.kept_value")
        if price.value is None or self.residual.value is None:
            note = "No price is known, so the funding is shown at the most that the scheme can pay."
            most = self.own("land.added_value") or self.residual
            return record(
                "the residual land value, or nothing if that is below zero",
                [most],
                round(max(added, 0.0), 2),
                note=note,
            )
        if kept is None:
            return record("the land price", [price], round(float(price.number), 2))
        formula = "the price, less what the building that stays is worth"
        return record(formula, [price, kept], round(max(price.number - kept.number, 0.0), 2))
