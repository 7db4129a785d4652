"""What the finance service is given and finds. Figures live in the evidence graph."""

from groundline_contracts.base import Contract, Line
from groundline_contracts.decisions import Decisions
from groundline_contracts.evidence import Confidence
from groundline_contracts.site import Flag
from groundline_contracts.valuation import Valuation


class UnitCost(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True):
    value: float
    # Where in the source it stands, or its own source where that differs from the file's.
    basis: Line | None = None
    confidence: Confidence = Confidence.ESTIMATED


class CostFile(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Unit costs by assumption name. Those left out keep the shipped file's value and source."""

    edition: Line
    source: Line
    costs: dict[str, UnitCost]


class CashFlow(Contract, frozen=True, kw_only=True):
    """Dollars by month, from closing at month 0."""

    spend: tuple[float, ...]
    income: tuple[float, ...]
    interest: tuple[float, ...]
    loan_balance: tuple[float, ...]
    equity: tuple[float, ...]


class FinanceAnalysis(Contract, frozen=True, kw_only=True):
    # The permitted use with the highest residual land value.
    headline_use: str | None
    verdict: str
    # For the headline use, at the land price; where that is unknown, at the residual land value or zero if more.
    cash_flow: CashFlow | None = None
    flags: tuple[Flag, ...] = ()
    decisions: Decisions | None = None
    valuation: Valuation | None = None
