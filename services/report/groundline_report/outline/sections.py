"""Which figures each table of a study shows. A figure that is absent is left out."""

COVER = (
    *("site.lot_area", "envelope.area", "yield.units", "yield.floor_area"),
    *("cost.total", "land.residual_value", "land.price", "returns.irr"),
)


def _under(group: str, *names: str) -> tuple[str, ...]:
    return tuple(f"{group}.{name}" for name in names)


# A report stored by release 0.1.0 does not list its statements' lines.
RELEASED_STATEMENTS = {
    "cost": _under("cost", "hard", "site", "parking", "demolition", "soft", "contingency", "fee", "total"),
    "uses": (
        *_under("funding", "land", "closing"),
        "cost.total",
        *_under("funding", "escalation", "loan_fee", "interest_reserve", "total"),
    ),
    "sources": _under("funding", "loan", "equity", "total"),
    "income": _under("revenue", "market", "affordable_discount", "commercial", "gross_rent", "collected"),
    "expenses": ("revenue.expenses",),
    "debt": _under(
        "funding",
        "noi_when_let",
        "limit.loan_to_value",
        "limit.coverage",
        "limit.debt_yield",
        "permanent_binding",
        "permanent_loan",
    ),
    "returns": (
        "revenue.value",
        *_under("returns", "yield_on_cost", "unlevered_irr", "mirr", "equity_multiple", "profit", "npv", "irr"),
    ),
}
PARTNERS = tuple(
    f"returns.{name}" for name in ("investor_irr", "investor_profit", "sponsor_irr", "sponsor_profit", "promote")
)
BREAK_EVEN = tuple(f"decision.break_even_{name}" for name in ("price", "cost", "land_price"))
SIMULATION = (
    "decision.chance_pencils",
    *(f"decision.{name}_p{n}" for name in ("residual", "irr") for n in (10, 50, 90)),
)
VARIANCE = ("decision.variance_gain", "decision.variance_value", "yield.storey_gain", "decision.storey_value")
