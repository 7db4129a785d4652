"""Screening a whole jurisdiction: the request, its chunks, its report, and questions about it."""

import math
from typing import Annotated, Any, ClassVar, Literal, TypeVar

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Name, Scalar, Sha256
from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import Failure
from groundline_contracts.evidence import Value
from groundline_contracts.finance import CostFile
from groundline_contracts.jobs import Command, Query, Step
from groundline_contracts.plans import Plan
from groundline_contracts.rents import EVERY_RENTS
from groundline_contracts.reports import Report
from groundline_contracts.schemes import TypeChanges
from groundline_contracts.screen_columns import COLUMNS as COLUMNS
from groundline_contracts.site import Flag

Next = TypeVar("Next", bound="ScreenStep")


class Change(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Standards are named as `max_height` or `min_parking`. A value is a number or a formula, in the usual unit."""

    # With none, every district.
    districts: tuple[Line, ...] = ()
    # A condition on the lot or the building. Where it fails, the standards in `set` stay as they were.
    when: Line | None = None
    set: dict[Line, float | Line] = {}
    remove: tuple[Line, ...] = ()
    permit: tuple[Line, ...] = ()
    prohibit: tuple[Line, ...] = ()
    # Take the uses and standards of another district, before the rest of this change.
    rezone_to: Line | None = None


class Reform(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Line
    changes: tuple[Change, ...] = ()
    # Assumptions that hold after the reform only, such as taking a bonus.
    assumptions: dict[Line, Scalar] = {}


class Assemblage(Contract, frozen=True, kw_only=True):
    """Adjoining parcels to screen as one lot, with what an earlier screen found for them one by one."""

    parcel_ids: Annotated[tuple[Line, ...], msgspec.Meta(min_length=2, max_length=50)]
    units_apart: Annotated[int, msgspec.Meta(ge=0, le=10**9)]
    value_apart: float
    # The sum of their prices, and the least sure basis of any. None where one has no price.
    price: float | None = None
    price_basis: Line | None = None


class ScreenRequest(Command, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.CMD_SCREEN

    jurisdiction: Name
    # A plan, or the name of one in the catalogue.
    plan: Plan | Name | None = None
    # With a reform, the rows are under the new rules, with the old figures beside them.
    reform: Reform | None = None
    assumptions: dict[Line, Scalar] = {}
    costs: CostFile | None = None
    # Files to make beside the CSV: GeoParquet and GeoPackage.
    formats: tuple[Literal["parquet", "gpkg"], ...] = ()
    # Parcels in a chunk. It changes no result, so the report leaves it out.
    chunk_size: Annotated[int, msgspec.Meta(ge=1, le=50_000)] = 5000
    # With these, the screen has a row for each of them, in place of one for each parcel.
    assemblages: Annotated[tuple[Assemblage, ...], msgspec.Meta(max_length=4000)] = ()
    # As in a study.
    sales: Name | None = None
    rents: Name | None = None
    building_types: TypeChanges = {}

    def __post_init__(self) -> None:
        if self.assemblages and self.formats:
            raise ValueError("a screen of `assemblages` has no shapes on record, so it takes no `formats`")

    @property
    def sales_dataset(self) -> str:
        return f"sales/{self.sales or self.jurisdiction}"

    @property
    def dataset(self) -> str:
        return f"jurisdiction/{self.jurisdiction}"

    def dataset_names(self) -> tuple[str, ...]:
        return (self.dataset, self.sales_dataset, EVERY_RENTS)

    def rows_among(self, parcels: int) -> int:
        return len(self.assemblages) or parcels

    def assemblages_in(self, chunk: int) -> tuple[Assemblage, ...]:
        return self.assemblages[chunk * self.chunk_size : (chunk + 1) * self.chunk_size]

    def chunks_for(self, parcels: int) -> int:
        return max(math.ceil(self.rows_among(parcels) / self.chunk_size), 1)

    @property
    def reformed_assumptions(self) -> dict[str, Scalar]:
        return self.assumptions | (self.reform.assumptions if self.reform else {})

    @property
    def columns(self) -> list[str]:
        return [name for name, column in COLUMNS.items() if not column.needs or getattr(self, column.needs)]


# What finance needs to know of a scheme.
SCHEME_FIGURES = ("floor_area", "footprint", "storeys", "units", "parking_spaces", "site.lot_area")


class ScreenStep(Step, frozen=True, kw_only=True):
    request: ScreenRequest
    chunks: int
    dataset: Dataset
    jurisdiction_name: str
    # What every result under these rules must say, such as that they are a draft.
    flags: tuple[Flag, ...] = ()
    # Each stage adds its own.
    engines: dict[str, str] = {}
    libraries: dict[str, str] = {}
    assumptions: dict[str, Value] = {}

    def onward(self, kind: type[Next], **fields: Any) -> Next:
        """The next step, which keeps whatever every step has unless `fields` replaces it."""
        return kind(**{name: getattr(self, name) for name in ScreenStep.__struct_fields__} | fields)


class ChunkPlanned(ScreenStep, frozen=True, kw_only=True):
    """The parcels from position `chunk * chunk_size`."""

    subject: ClassVar[str] = subjects.work("screen.planned")


class ChunkAnalysed(ScreenStep, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.work("screen.analysed")

    # Arrow tables in the object store: a row a parcel, and a row for each scheme to be priced.
    rows: Sha256
    schemes: Sha256
    # For assemblages: the joined lots, as a list of `Parcel`. Those of any other screen are in its dataset.
    parcels: Sha256 | None = None


class ChunkValued(ScreenStep, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.work("screen.valued")

    rows: Sha256
    # The sales and rents that were read, by "kind/name".
    datasets: dict[str, Dataset] = {}


class ScreenJoined(ScreenStep, frozen=True, kw_only=True):
    """Every chunk's rows are on record."""

    subject: ClassVar[str] = subjects.work("screen.joined")

    datasets: dict[str, Dataset] = {}


class DistrictTotals(Contract, frozen=True, kw_only=True):
    district: str | None
    parcels: int
    # Parcels whose dwellings are not known, errors among them. They add nothing to the sums.
    unknown: int
    errors: int
    units: int
    lenient_units: int
    units_that_pencil: int
    # Parcels by what binds them, and by their plan's verdict.
    binding: dict[str, int]
    verdicts: dict[str, int] = {}
    # With a reform. `units_gained` is net of any lost.
    base_units: int | None = None
    units_gained: int | None = None
    gained_units_that_pencil: int | None = None
    parcels_that_gain: int | None = None
    # The parcels that gain, by what binds them after it.
    binds_next: dict[str, int] = {}
    # Of the schemes. The net figures leave out the `net_unknown` parcels, whose standing dwellings are not on record.
    scheme_units: int | None = None
    net_new_units: int | None = None
    net_new_units_that_pencil: int | None = None
    net_unknown: int | None = None
    # With a reform: the change in net new dwellings.
    net_new_units_gained: int | None = None


_HEADLINE = (
    *("parcels", "verdict.true", "verdict.maybe", "verdict.false", "units", "lenient_units", "units_that_pencil"),
    *("scheme_units", "net_new_units", "net_new_units_that_pencil"),
    *("base_units", "units_gained", "parcels_that_gain", "gained_units_that_pencil", "net_new_units_gained"),
    *("unknown", "errors"),
)


class ScreenReport(Report, frozen=True, kw_only=True):
    jurisdiction_name: str
    columns: tuple[str, ...]
    # The hash of the CSV, so that the report's own hash covers every row.
    rows_sha256: str
    districts: tuple[DistrictTotals, ...]
    # Parcels by their row's confidence.
    confidences: dict[str, int]
    flags: tuple[Flag, ...] = ()

    @property
    def headline(self) -> list[str]:
        return [id for name in _HEADLINE if (id := f"screen.{name}") in self.values]


class ScreenStatus(Contract, frozen=True, kw_only=True):
    job_id: str
    jurisdiction: str
    status: Literal["queued", "running", "done", "failed", "cancelled"]
    parcels: int
    parcels_done: int
    chunks: int
    chunks_done: int
    # The report's, once it is done.
    sha256: str | None = None
    error: Failure | None = None
    plan: str | None = None
    reform: str | None = None


class ScreenProgress(Query, frozen=True, kw_only=True):
    """Answered with a `ScreenStatus`."""

    subject: ClassVar[str] = subjects.query("report.screen_progress")

    job_id: Line


class CancelScreen(Query, frozen=True, kw_only=True):
    """Answered with a `ScreenStatus`. The job ends in `evt.job.failed` with the code `cancelled`, unless it has ended."""

    subject: ClassVar[str] = subjects.query("report.screen_cancel")

    job_id: Line


class ListScreens(Query, frozen=True, kw_only=True):
    """Answered with a tuple of `ScreenStatus`, the newest first."""

    subject: ClassVar[str] = subjects.query("report.screens")

    jurisdiction: Name | None = None
    limit: Annotated[int, msgspec.Meta(ge=1, le=200)] = 20
    offset: Annotated[int, msgspec.Meta(ge=0, le=2**31)] = 0


class ScreenResults(Query, frozen=True, kw_only=True):
    """Answered with `Rows`."""

    subject: ClassVar[str] = subjects.query("report.screen_results")

    # A report's hash, a job's id, or a jurisdiction's name for its newest screen.
    screen: Line
    # In the condition language, over `COLUMNS`: "max_units >= 6 and residual_land_value > assessed_value".
    where: Annotated[str, msgspec.Meta(max_length=2000)] | None = None
    parcel_ids: Annotated[tuple[Line, ...], msgspec.Meta(max_length=10_000)] | None = None
    # With none, every column of that screen.
    columns: tuple[Line, ...] = ()
    # A column, with "-" before it for the largest first. Ties, and the default, go by parcel id.
    order_by: Line | None = None
    limit: Annotated[int, msgspec.Meta(ge=0, le=50_000)] = 100
    offset: Annotated[int, msgspec.Meta(ge=0, le=2**31)] = 0


class Rows(Contract, frozen=True, kw_only=True):
    sha256: str
    # Parcels where the condition holds, and where it turns on something that is not known.
    matched: int
    undecided: int
    # The dwellings on those that match.
    units: int
    rows: tuple[dict[str, Scalar | None], ...]
