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


class LocalFigure(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A jurisdiction's own default for an assumption, such as its tax rate."""

    value: float
    source: Line
    url: Line | None = None
    confidence: Confidence = Confidence.PROVISIONAL


class CashFlow(Contract, frozen=True, kw_only=True):
    """Dollars by month, from closing at month 0."""

    spend: tuple[float, ...]
    income: tuple[float, ...]
    interest: tuple[float, ...]
    loan_balance: tuple[float, ...]
    equity: tuple[float, ...]


class RankedScheme(Contract, frozen=True, kw_only=True):
    """A candidate that was priced."""

    id: str
    name: str
    use: str
    option: str
    units: int
    storeys: int
    # The id of the most that it can pay for the land.
    land_value: str


class RentRollRow(Contract, frozen=True, kw_only=True):
    """One type of dwelling. All but `label` are ids: `rent` is one dwelling's for a month, `income` all for a year."""

    label: str
    count: str
    size: str
    rent: str
    income: str


class Year(Contract, frozen=True, kw_only=True):
    """A year of operation, counted from the end of lease-up, at the rents and costs with which it begins."""

    year: int
    # Before vacancy.
    income: float
    vacancy: float
    expenses: float
    noi: float
    debt_service: float
    cash_flow: float
    # None where nothing is owed.
    coverage: float | None
    value: float
    # At the year's end.
    loan_balance: float


class Sensitivity(Contract, frozen=True, kw_only=True):
    """The residual land value, with a row for each change in market rents or prices and a column for each in cost."""

    revenue_changes: tuple[float, ...]
    cost_changes: tuple[float, ...]
    land_values: tuple[tuple[float, ...], ...]
    # For each row, the lines of the estimate that its change moves, by id.
    revenue_lines: tuple[dict[str, float], ...] = ()


class Mover(Contract, frozen=True, kw_only=True):
    id: str
    # Dollars by which the residual land value moves when that figure is a tenth higher.
    change: float


class FinanceAnalysis(Contract, frozen=True, kw_only=True):
    # The permitted use with the highest residual land value.
    headline_use: str | None
    verdict: str
    # For the headline use, at the land price; where that is unknown, at the residual land value or zero if more.
    cash_flow: CashFlow | None = None
    flags: tuple[Flag, ...] = ()
    decisions: Decisions | None = None
    valuation: Valuation | None = None
    # The id of the candidate that was kept, and every candidate in order, with that one first.
    scheme: str | None = None
    ranking: tuple[RankedScheme, ...] = ()
    # The ids in "cost", "uses", "sources", "income", "expenses", "debt" and "returns", where each applies.
    statements: dict[str, tuple[str, ...]] = {}
    rent_roll: tuple[RentRollRow, ...] = ()
    years: tuple[Year, ...] = ()
    sensitivity: Sensitivity | None = None
    # The id of the one rent or sale price that moves all the market revenue.
    driver: str | None = None
    # The largest first.
    movers: tuple[Mover, ...] = ()
    # Each line of the estimate, in order: its id, and its formula for a spreadsheet, with ids in square brackets.
    formulas: tuple[tuple[str, str], ...] = ()


def is_close_call(surplus: float, price: float) -> bool:
    """Whether a price a twentieth higher or lower would reverse the verdict. Few prices are known so well."""
    return abs(surplus) < price / 20
