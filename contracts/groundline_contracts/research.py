"""A research report: the request, its steps between services, its checklist, and how two reports differ."""

from datetime import datetime
from typing import Annotated, ClassVar

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Name, Scalar, Sha256
from groundline_contracts.evidence import Value
from groundline_contracts.jobs import Command, Query, Step
from groundline_contracts.market import DEFAULT_CENSUS, DEFAULT_RADIUS, Geography, MarketFilters, MarketMetrics
from groundline_contracts.reports import Report
from groundline_contracts.requirements import Requirement, Requirements
from groundline_contracts.site import Point, UseStatus
from groundline_contracts.study import Findings

MARKET_HEADLINE = ("market.count", "market.rating.mean", "market.reviews.median", "market.website.percent")


class MarketRequest(Command, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.CMD_MARKET

    dataset: Name
    filters: MarketFilters = MarketFilters()
    # A requirements bundle, such as "savannah-ga". The answer `category` defaults to the filter's.
    requirements: Name | None = None
    answers: dict[Line, Scalar] = {}
    # With a parcel, the report also says whether zoning allows the category there, and counts within `radius` feet.
    jurisdiction: Name | None = None
    parcel_id: Line | None = None
    radius: Annotated[float, msgspec.Meta(gt=0, le=528_000)] = DEFAULT_RADIUS
    # Facts that the parcel's zoning rules ask for, named `fact.NAME` as in a study.
    assumptions: dict[Line, Scalar] = {}
    census: Name | None = None
    neighbourhoods: Name | None = None
    # A boundaries dataset of municipalities. It gives a hint, and never answers `inside_city_limits`.
    city_limits: Name | None = None

    def __post_init__(self) -> None:
        if (self.jurisdiction is None) != (self.parcel_id is None):
            raise ValueError("give both `jurisdiction` and `parcel_id`, or neither")
        if self.assumptions and self.parcel_id is None:
            raise ValueError("`assumptions` need a parcel")

    def dataset_names(self) -> tuple[str, ...]:
        return (
            f"businesses/{self.dataset}",
            f"census/{self.census or DEFAULT_CENSUS}",
            f"boundaries/{self.neighbourhoods or self.dataset}",
            *([f"boundaries/{self.city_limits}"] if self.city_limits else []),
            *([f"jurisdiction/{self.jurisdiction}"] if self.jurisdiction else []),
        )


class ParcelUse(Contract, frozen=True, kw_only=True):
    """Whether zoning allows a business category on a parcel. The evidence is `zoning.use_status`."""

    jurisdiction_name: str
    parcel_id: str
    address: str | None
    centroid: Point
    district: str | None
    district_name: str | None
    # The use in the zoning rules that the category was read as; None where they have none for it.
    use: str | None
    status: UseStatus
    verdict: str
    notes: tuple[str, ...] = ()


class ParcelUseWanted(Step, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.work("market.parcel")

    request: MarketRequest
    category: str


class ParcelUseFound(Step, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.work("market.zoned")

    request: MarketRequest
    parcel: ParcelUse
    findings: Findings


class MarketAnalysed(Step, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.MARKET_ANALYSED

    request: MarketRequest
    metrics: MarketMetrics
    geography: Geography
    requirements: Requirements | None
    parcel: ParcelUse | None
    findings: Findings


class MarketReport(Report, frozen=True, kw_only=True):
    """Its `kind` is "market". Each requirement's evidence is `requirement.<id>`, and each answer's `answer.<id>`."""

    metrics: MarketMetrics
    geography: Geography
    requirements: Requirements | None
    parcel: ParcelUse | None


class ChecklistItem(Contract, frozen=True, kw_only=True):
    requirement: Requirement
    done: bool
    note: str | None = None
    # Its prerequisites that are not ticked yet.
    waiting_on: tuple[str, ...] = ()


class Tick(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True):
    item: Line
    done: bool = True
    note: Line | None = None


class Checklist(Contract, frozen=True, kw_only=True):
    report: str
    items: tuple[ChecklistItem, ...]
    name: str = ""
    # The version of the research that it was last saved on. None until it is saved.
    latest_report: str | None = None
    # Ticks and notes on items that this version does not list. They are kept, and return with their items.
    set_aside: tuple[Tick, ...] = ()


class ChecklistQuery(Query, frozen=True, kw_only=True):
    """Records the ticks, if any, and is answered with the `Checklist`. Ticks never change the report."""

    subject: ClassVar[str] = subjects.query("report.checklist")

    report: Sha256
    ticks: tuple[Tick, ...] = ()
    # Without a name, it is the owner's checklist of this research, on whichever version that was last saved.
    name: Line | None = None
    # None for the local user.
    owner: Line | None = None
    # Save it on this report, even with no ticks.
    save: bool = False


class ChecklistEntry(Contract, frozen=True, kw_only=True):
    name: str
    report: str
    done: int
    updated_at: datetime


class ChecklistsQuery(Query, frozen=True, kw_only=True):
    """Answered with the owner's `list[ChecklistEntry]`, the newest first."""

    subject: ClassVar[str] = subjects.query("report.checklists")

    owner: Line | None = None


class Change(Contract, frozen=True, kw_only=True):
    """`before` or `after` is None where that report lacks the thing."""

    name: str
    before: Scalar | None
    after: Scalar | None


class ValueChange(Contract, frozen=True, kw_only=True):
    id: str
    before: Value | None
    after: Value | None


class ReportDiff(Contract, frozen=True, kw_only=True):
    before: str
    after: str
    # The causes: what was asked, the datasets' hashes, and the versions.
    request: tuple[Change, ...]
    datasets: tuple[Change, ...]
    versions: tuple[Change, ...]
    # The effects. A requirement that came, went or changed status is the value `requirement.<id>`.
    values: tuple[ValueChange, ...]


class DiffQuery(Query, frozen=True, kw_only=True):
    """Answered with `ReportDiff`. It takes two reports of any one kind."""

    subject: ClassVar[str] = subjects.query("report.diff")

    before: Sha256
    after: Sha256
