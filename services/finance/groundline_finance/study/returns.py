"""A use's funding and returns at the land price, put on record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from groundline_contracts.evidence import Evidence, Result, Unknown, Value
from groundline_finance.irr.roots import Floats, irr, mirr, npv
from groundline_finance.pro_forma import loans
from groundline_finance.pro_forma.cash_flow import (
    EQUITY,
    SPEND,
    ProForma,
    monthly,
    noi_at,
    permanent_limits,
    stabilised_month,
)
from groundline_finance.pro_forma.waterfall import waterfall

_LIMIT_FORMULAS = (
    "most loan to value × value when let",
    "NOI when let ÷ (least coverage × the yearly mortgage constant)",
    "NOI when let ÷ least debt yield",
)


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
    evidence: Evidence
    prefix: str
    figure: Callable[[str], Value]
    deal: Any
    result: ProForma
    # What the deal was built from.
    terms: Sequence[Value]

    def record(self) -> None:
        months = self.result.schedule.shape[1] - 1
        inputs = [self.figure("land.price"), *self.terms]
        self.flows = self._derive(
            "returns.months", "Monthly pro forma", "months", "closing to the last sale", months, inputs
        )
        total = self._record_sources_and_uses()
        if self.deal["refinance"]:
            self._record_permanent_loan()
        self._record_returns(total)
        self._record_partners()

    def _derive(
        self,
        name: str,
        label: str,
        unit: str,
        formula: str,
        result: Result | Callable[..., Result],
        inputs: Sequence[Value] = (),
    ) -> Value:
        return self.evidence.derive(f"{self.prefix}.{name}", label, unit, formula, inputs or [self.flows], result)

    def _dollars(self, name: str, label: str, formula: str, compute: Callable[..., float], *inputs: Value) -> Value:
        return self._derive(name, label, "USD", formula, lambda *values: round(float(compute(*values)), 2), inputs)

    def _record_sources_and_uses(self) -> Value:
        """Each use is rounded to the cent, and the equity takes up the rounding, so the two sides are equal."""
        price, cost, result = self.figure("land.price"), self.figure("cost.total"), self.result
        escalation = result.schedule[SPEND, 1:].sum() - cost.number
        uses = [
            self._dollars("funding.land", "Land", "the land price", float, price),
            self._dollars(
                "funding.closing",
                "Closing costs",
                "land × share",
                lambda p, s: p * s,
                price,
                self.figure("land.closing_share"),
            ),
            cost,
            self._dollars(
                "funding.escalation",
                "Cost escalation",
                "each draw grown to its month, less today's cost",
                lambda _: escalation,
                self.flows,
            ),
            self._dollars(
                "funding.loan_fee", "Loan fee", "construction loan × fee", lambda _: result.loan_fee, self.flows
            ),
            self._dollars(
                "funding.interest_reserve",
                "Interest reserve",
                "interest and operating losses that income does not meet before the building is let, solved with the loan",
                lambda _: result.interest_reserve,
                self.flows,
            ),
        ]
        total = self._dollars("funding.total", "All-in cost", "the sum of its inputs", lambda *items: sum(items), *uses)
        share = self.figure("loan.to_cost")
        loan = self._dollars(
            "funding.loan", "Construction loan", "all-in cost × loan to cost", lambda t, s: t * s, total, share
        )
        self._dollars(
            "funding.equity", "Equity", "all-in cost − loan; spent first", lambda t, owed: t - owed, total, loan
        )
        return total

    def _record_permanent_loan(self) -> None:
        growth = ("escalation.rent", "escalation.expenses", "schedule.construction_months", "schedule.lease_up_months")
        inputs = [self.figure(name) for name in ("revenue.collected", "revenue.expenses", *growth)]
        at_let = noi_at(self.deal, stabilised_month(self.deal))
        noi = self._derive(
            "funding.noi_when_let",
            "NOI when let",
            "USD/year",
            "rent and costs grown to the end of lease-up",
            at_let,
            inputs,
        )
        terms = (
            ("permanent.max_to_value", "rental.exit_cap"),
            ("permanent.min_coverage", "permanent.rate", "permanent.years"),
            ("permanent.min_debt_yield",),
        )
        limits = [
            self._derive(
                f"funding.limit.{name}",
                f"Permanent loan allowed by {name.replace('_', ' ')}",
                "USD",
                formula,
                round(amount, 2),
                [noi, *map(self.figure, names)],
            )
            for name, formula, amount, names in zip(
                loans.LIMITS, _LIMIT_FORMULAS, permanent_limits(self.deal), terms, strict=True
            )
        ]
        self._derive("funding.permanent_loan", "Permanent loan", "USD", "the least of the three limits", min, limits)
        self._derive(
            "funding.permanent_binding",
            "What limits the permanent loan",
            "constraint",
            "the least of the three limits",
            lambda *amounts: loans.LIMITS[amounts.index(min(amounts))],
            limits,
        )

    def _record_returns(self, total: Value) -> None:
        flows, target = self.result.schedule[EQUITY], monthly(self.deal["target"])
        root = "the rate at which the net present value is zero"
        self._derive("returns.irr", "Equity IRR, a year", "fraction", root, annual_irr(flows))
        self._derive(
            "returns.unlevered_irr",
            "Unlevered IRR, a year",
            "fraction",
            f"{root}, with no loan",
            annual_irr(self.result.unlevered),
        )
        modified = mirr(flows, self.deal["loan_rate"] / 12, target)
        self._derive(
            "returns.mirr",
            "Modified IRR, a year",
            "fraction",
            "outlays discounted at the loan's rate, and receipts reinvested at the target return",
            Unknown("The equity gets nothing back.") if modified is None else round((1 + modified) ** 12 - 1, 10),
        )
        self._derive(
            "returns.npv",
            "NPV at the target return",
            "USD",
            "the equity's flows, discounted monthly",
            round(npv(target, flows), 2),
        )
        self._derive(
            "returns.equity_multiple",
            "Equity multiple",
            "ratio",
            "cash out ÷ cash in",
            float(flows.clip(min=0).sum() / -flows.clip(max=0).sum()),
        )
        self._derive("returns.profit", "Profit", "USD", "the sum of the equity's flows", round(float(flows.sum()), 2))
        if not self.deal["sales_months"]:
            inputs = [self.figure("revenue.noi"), total]
            self._derive(
                "returns.yield_on_cost",
                "Yield on cost",
                "fraction",
                "today's NOI ÷ all-in cost",
                lambda n, t: n / t,
                inputs,
            )

    def _record_partners(self) -> None:
        share, preferred, promote = (
            self.figure(f"partners.{name}") for name in ("investor_share", "preferred_return", "promote")
        )
        split = waterfall(self.result.schedule[EQUITY], share.number, monthly(preferred.number), promote.number)
        inputs = [self.flows, share, preferred, promote]
        formula = "by shares until capital and the preferred return are paid; then after the promote"
        for partner, flows in (("investor", split.investor), ("sponsor", split.sponsor)):
            self._derive(
                f"returns.{partner}_irr", f"The {partner}'s IRR, a year", "fraction", formula, annual_irr(flows), inputs
            )
            self._derive(
                f"returns.{partner}_profit",
                f"The {partner}'s profit",
                "USD",
                formula,
                round(float(flows.sum()), 2),
                inputs,
            )
        formula = "the promote's share of all that is paid out above the preferred return"
        self._derive("returns.promote", "The sponsor's promote", "USD", formula, round(split.promote, 2), inputs)
