"""What a property is worth as it stands: comparable sales, the approaches to value, and the test of their accuracy."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Name, Scalar
from groundline_contracts.evidence import Value
from groundline_contracts.hints import Hint
from groundline_contracts.jobs import Query
from groundline_contracts.site import Flag


class Element(StrEnum):
    """What a comparable is adjusted for, in the order in which the adjustments are made."""

    TIME = "time"
    LOCATION = "location"
    LOT = "lot"
    SIZE = "size"
    AGE = "age"
    QUALITY = "quality"
    OTHER = "other"


class Comparable(Contract, frozen=True, kw_only=True):
    """One line of the grid. Its price and adjustments add up to `adjusted_price` exactly."""

    name: str
    date: str
    price: float
    distance_miles: float
    # Those characteristics that are known of both it and the subject.
    facts: dict[str, float]
    # Dollars.
    adjustments: dict[Element, float]
    adjusted_price: float
    # Shares of the price: the adjustments' sum, and the sum of their sizes.
    net_adjustment: float
    gross_adjustment: float
    weight: float


class CompsGrid(Contract, frozen=True, kw_only=True):
    """`value` is the weighted sum of the adjusted prices, to the dollar. Four sales in five fall from `low` to `high`."""

    kind: str
    subject: dict[str, float]
    elements: tuple[Element, ...]
    comparables: tuple[Comparable, ...]
    value: float
    low: float
    high: float
    # How many sales the adjustments were fitted to.
    fitted_to: int


class Trust(Contract, frozen=True, kw_only=True):
    """How good an approach's inputs are. Each factor runs from 0 to 1, and `score` is their product."""

    count: float
    age: float
    spread: float
    basis: float
    score: float


class Approach(Contract, frozen=True, kw_only=True):
    """Its figure is `value.ID` in the evidence graph. One that abstains has no figure, a `reason`, and weight zero."""

    id: Literal["sales_comparison", "income", "cost", "assessment"]
    name: str
    weight: float
    trust: Trust | None = None
    reason: str | None = None
    hints: tuple[Hint, ...] = ()


class Valuation(Contract, frozen=True, kw_only=True):
    approaches: tuple[Approach, ...]
    # The sales comparison's grid, then the grid of land sales behind the cost approach.
    grids: tuple[CompsGrid, ...] = ()
    # What the difference between the as-is value and the residual land value means.
    comparison: str | None = None


class ValueQuery(Query, frozen=True, kw_only=True):
    """Value a property at a point, with no jurisdiction. Answered by a `PropertyValue`."""

    subject: ClassVar[str] = subjects.query("finance.value")

    sales: Name
    longitude: Annotated[float, msgspec.Meta(ge=-180, le=180)]
    latitude: Annotated[float, msgspec.Meta(ge=-90, le=90)]
    assumptions: dict[Line, Scalar] = {}


class PropertyValue(Contract, frozen=True, kw_only=True):
    valuation: Valuation
    flags: tuple[Flag, ...]
    values: dict[str, Value]
    dataset_sha256: str


class BacktestQuery(Query, frozen=True, kw_only=True):
    """Value the newest tenth of a sales dataset from the rest. Answered by a `Backtest`, in seconds or minutes."""

    subject: ClassVar[str] = subjects.query("finance.backtest")

    sales: Name


class Backtest(Contract, frozen=True, kw_only=True):
    """A ratio is value ÷ price. COD is in percent, as the IAAO states it; errors and coverage are fractions."""

    n: int
    median_ape: float
    median_ratio: float
    cod: float
    prd: float
    # None where every sale has the same price and value.
    prb: float | None
    # The share of prices inside their 80% interval, and the median interval's width over its value.
    coverage: float
    median_interval_width: float
    within_10_percent: float
    # COD, PRD and PRB without the ratios beyond three interquartile ranges.
    trimmed: dict[str, float | None]
    # Held-out sales that had too few comparables. They are not among the `n`.
    unvalued: int
    fitted_to: int
    held_out_from: str
    dataset_sha256: str
    invented: bool
    engine_version: str
