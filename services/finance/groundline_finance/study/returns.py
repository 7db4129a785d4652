"""A use's funding and returns at the land price, put on record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from groundline_contracts.evidence import Result, Unknown, Value
from groundline_finance.irr.roots import Floats, irr, mirr, npv
from groundline_finance.pro_forma.cash_flow import EQUITY, SPEND, ProForma, monthly
from groundline_finance.pro_forma.waterfall import waterfall
from groundline_finance.study.debt import record_permanent_loan
from groundline_finance.study.figures import UseFigures


def annual_irr(monthly_flows: Floats) -> Result:
    rates = [(1 + root) ** 12 - 1 for root in irr(monthly_flows).roots]
    if len(rates) == 1:
        return round(rates[0], 10)
    if rates:
        listed = ", ".join(f"{rate:.2%}" for rate in rates)
        return Unknown(f"The flows have several IRRs ({listed}), so none is picked: see the modified IRR.")
    return Unknown("The IRR is undefined: at no rate is the net present value zero.")


@dataclass
class Returns:
    scheme: UseFigures
    deal: Any
    result: ProForma
    # What the deal was built from.
    terms: Sequence[Value]

    def record(self) -> None:
        figure, months = self.scheme.figure, self.result.schedule.shape[1] - 1
        inputs = [figure("funding.land"), *self.terms]
        self.flows = self.scheme.derive(
            "returns.months", "Monthly pro forma", "months", "closing to the last sale", inputs, months
        )
        self._record_sources_and_uses()
        if self.deal["refinance"]:
            record_permanent_loan(self.scheme, self.deal)
        self._record_yield()
        # At the residual land value the equity earns its target by definition, so with no price there is no return.
        self.priced = [figure("land.price"), figure("land.residual_value"), self.flows]
        self._record_returns()
        self._record_partners()

    def _dollars(self, name: str, label: str, formula: str, compute: Callable[..., float], *inputs: str) -> str:
        read = [self.scheme.figure(each) for each in inputs]
        self.scheme.derive(name, label, "USD", formula, read, lambda *values: round(float(compute(*values)), 2))
        return name

    def _record_sources_and_uses(self) -> None:
        """Each use is rounded to the cent, and the equity takes up the rounding, so the two sides are equal."""
        dollars, result = self._dollars, self.result

        def from_flows(name: str, label: str, formula: str, amount: float) -> str:
            return dollars(name, label, formula, lambda _: amount, "returns.months")

        escalation = result.schedule[SPEND, 1:].sum() - self.deal["cost"]
        land_and_closing = ("funding.land", "land.closing_share")
        uses = [
            "funding.land",
            dollars("funding.closing", "Closing costs", "land × share", lambda p, s: p * s, *land_and_closing),
            dollars(
                "funding.carry",
                "Carrying the land until construction",
                "land × the yearly carrying cost × the years of design and approvals, set aside at closing",
                lambda land, closing, both: land * (both - closing),
                *land_and_closing,
                "land.extras_share",
            ),
            "cost.total",
            from_flows(
                "funding.escalation", "Cost escalation", "each draw grown to its month, less today's cost", escalation
            ),
            from_flows("funding.loan_fee", "Loan fee", "construction loan × fee", result.loan_fee),
            from_flows(
                "funding.interest_reserve",
                "Interest reserve",
                "interest and operating losses that income does not meet before the building is let, solved with the loan",
                result.interest_reserve,
            ),
        ]
        total = dollars("funding.total", "All-in cost", "the sum of its inputs", lambda *items: sum(items), *uses)
        loan = dollars(
            "funding.loan", "Construction loan", "all-in cost × loan to cost", lambda t, s: t * s, total, "loan.to_cost"
        )
        dollars("funding.equity", "Equity", "all-in cost − loan; spent first", lambda t, owed: t - owed, total, loan)
        if self.scheme.use.product.residential:
            label, formula = "All-in cost of a dwelling", "all-in cost ÷ dwellings"
            dollars("funding.per_unit", label, formula, lambda cost, units: cost / units, total, "units")

    def _record_yield(self) -> None:
        figure, derive = self.scheme.figure, self.scheme.derive
        total = figure("funding.total")
        if not self.scheme.recipe.rental:
            inputs = [figure("revenue.value"), figure("sale.selling_share"), total]
            formula = "today's sales, less the cost of selling, ÷ all-in cost − 1"
            derive("returns.margin", "Margin on cost", "fraction", formula, inputs, lambda v, s, t: v * (1 - s) / t - 1)
            return
        label, formula = "Untrended yield on cost", "today's NOI ÷ all-in cost"
        on_cost = derive(
            "returns.yield_on_cost", label, "fraction", formula, [figure("revenue.noi"), total], lambda n, t: n / t
        )
        label, formula = "Spread over the cap rate", "untrended yield on cost − exit cap"
        derive(
            "returns.spread", label, "fraction", formula, [on_cost, figure("rental.exit_cap")], lambda y, cap: y - cap
        )

    def _record_returns(self) -> None:
        flows, target = self.result.schedule[EQUITY], monthly(self.deal["target"])

        def record(name: str, label: str, unit: str, formula: str, compute: Callable[[], Result]) -> None:
            self.scheme.derive(f"returns.{name}", label, unit, formula, self.priced, lambda *_: compute())

        def modified_irr() -> Result:
            rate = mirr(flows, self.deal["loan_rate"] / 12, target)
            return Unknown("The equity gets nothing back.") if rate is None else round((1 + rate) ** 12 - 1, 10)

        def multiple() -> float:
            return float(flows.clip(min=0).sum() / -flows.clip(max=0).sum())

        root, unlevered = "the rate at which the net present value is zero", self.result.unlevered
        record("irr", "Equity IRR, a year", "fraction", root, lambda: annual_irr(flows))
        record(
            "unlevered_irr", "Unlevered IRR, a year", "fraction", f"{root}, with no loan", lambda: annual_irr(unlevered)
        )
        formula = "outlays discounted at the loan's rate, and receipts reinvested at the target return"
        record("mirr", "Modified IRR, a year", "fraction", formula, modified_irr)
        formula = "the equity's flows, discounted monthly"
        record("npv", "NPV at the target return", "USD", formula, lambda: round(npv(target, flows), 2))
        record("equity_multiple", "Equity multiple", "ratio", "cash out ÷ cash in", multiple)
        record("profit", "Profit", "USD", "the sum of the equity's flows", lambda: round(float(flows.sum()), 2))

    def _record_partners(self) -> None:
        derive = self.scheme.derive
        share, preferred, promote = terms = [
            self.scheme.figure(f"partners.{name}") for name in ("investor_share", "preferred_return", "promote")
        ]
        split = waterfall(self.result.schedule[EQUITY], share.number, monthly(preferred.number), promote.number)
        inputs = [*self.priced, *terms]
        formula = "by shares until capital and the preferred return are paid; then after the promote"
        for partner, flows in (("investor", split.investor), ("sponsor", split.sponsor)):
            derive(
                f"returns.{partner}_irr", f"The {partner}'s IRR, a year", "fraction", formula, inputs, annual_irr(flows)
            )
            profit = round(float(flows.sum()), 2)
            derive(f"returns.{partner}_profit", f"The {partner}'s profit", "USD", formula, inputs, profit)
        formula = "the promote's share of all that is paid out above the preferred return"
        derive("returns.promote", "The sponsor's promote", "USD", formula, inputs, round(split.promote, 2))
