"""Which figures each table of a study shows. A figure that is absent is left out."""

COVER = (
    *("site.lot_area", "envelope.area", "yield.units", "yield.floor_area"),
    *("cost.total", "land.residual_value", "land.price", "returns.irr"),
)
COST = (
    *("cost.hard", "cost.site", "cost.parking", "cost.demolition"),
    *("cost.soft", "cost.contingency", "cost.fee", "cost.impact_fees", "cost.other", "cost.total"),
)
REVENUE = tuple(
    f"revenue.{name}"
    for name in (
        *("studio", "one_bed", "two_bed", "three_bed", "affordable_units", "net_area", "commercial_area"),
        *("market", "affordable_discount", "commercial", "gross_rent", "collected", "expenses", "noi", "value"),
    )
)
USES = (
    *("funding.land", "funding.closing", "funding.carry", "cost.total", "funding.escalation"),
    *("funding.loan_fee", "funding.interest_reserve", "funding.total"),
)
SOURCES = ("funding.loan", "funding.equity", "funding.total")
PERMANENT_LOAN = tuple(
    f"funding.{name}"
    for name in (
        *("noi_when_let", "limit.loan_to_value", "limit.coverage", "limit.debt_yield"),
        *("permanent_loan", "permanent_binding"),
    )
)
RETURNS = (
    *("land.residual_value", "land.price", "returns.target", "returns.irr", "returns.unlevered_irr", "returns.mirr"),
    *("returns.npv", "returns.equity_multiple", "returns.yield_on_cost", "returns.profit"),
)
PARTNERS = tuple(
    f"returns.{name}" for name in ("investor_irr", "investor_profit", "sponsor_irr", "sponsor_profit", "promote")
)
BREAK_EVEN = tuple(f"decision.break_even_{name}" for name in ("price", "cost", "land_price"))
SIMULATION = (
    "decision.chance_pencils",
    *(f"decision.{name}_p{n}" for name in ("residual", "irr") for n in (10, 50, 90)),
)
VARIANCE = ("decision.variance_gain", "decision.variance_value", "yield.storey_gain", "decision.storey_value")
