"""The buy list: a finished screen's lots, filtered and ranked, alone or joined with their neighbours."""

from typing import Annotated, ClassVar, Literal, get_args

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Sha256
from groundline_contracts.jobs import Query
from groundline_contracts.parcels import Boundary
from groundline_contracts.screen import Rows

Formula = Annotated[str, msgspec.Meta(max_length=2000)]
# Lots that can seldom be bought to build on: exempt from tax; parks, schools and the like; those split among many
# owners; and empty land that is assessed as if nothing could be built on it.
Unavailable = Literal["exempt", "public", "many_owners", "token_price"]
UNAVAILABLE: tuple[Unavailable, ...] = get_args(Unavailable)
ListFile = Literal["csv", "xlsx", "pdf", "html"]


class LotFilter(Query, frozen=True, kw_only=True):
    # A report's hash, a job's id, or a jurisdiction's name for its newest screen.
    screen: Line
    # In the condition language, over the screen's columns.
    where: Formula | None = None
    districts: Annotated[tuple[Line, ...], msgspec.Meta(max_length=500)] = ()
    # A drawn area. A lot is in it where a point at its middle is.
    within: Boundary | None = None
    # These are left out unless they are named here, or `where` asks for them.
    include: tuple[Unavailable, ...] = ()


class Ranking(LotFilter, frozen=True, kw_only=True):
    # A column or a formula, the largest first. Unknowns come last, and ties go by parcel id, as do all with no `sort`.
    sort: Formula | None = "surplus"
    ascending: bool = False
    # With none, every column of that screen. `doubts` may be named too.
    columns: tuple[Line, ...] = ()
    offset: Annotated[int, msgspec.Meta(ge=0, le=2**31)] = 0


class RankLots(Ranking, frozen=True, kw_only=True):
    """Answered with a `BuyList`."""

    subject: ClassVar[str] = subjects.query("report.rank_lots")

    limit: Annotated[int, msgspec.Meta(ge=0, le=50_000)] = 20
    # Also write the rows out for a reader, in `BuyList.table`.
    written: bool = False


class ExportLots(Ranking, frozen=True, kw_only=True):
    """Answered with an `ExportedLots`. With no `limit`, a CSV or a workbook has every match, and a page has twenty."""

    subject: ClassVar[str] = subjects.query("report.export_lots")

    extension: ListFile
    limit: Annotated[int, msgspec.Meta(ge=0, le=1_000_000)] | None = None


class PlanAssemblages(LotFilter, frozen=True, kw_only=True):
    """Answered with a `ScreenRequest` for the likeliest pairs and triples of adjoining lots that pass the filter.

    Run it, and rank its rows as those of any screen. Asking again gives the same request, so its job is not run twice.
    """

    subject: ClassVar[str] = subjects.query("report.plan_assemblages")

    tries: Annotated[int, msgspec.Meta(ge=1, le=4000)] = 1000


class ListHeading(Contract, frozen=True, kw_only=True):
    text: str
    is_number: bool = False


class WrittenList(Contract, frozen=True, kw_only=True):
    headings: tuple[ListHeading, ...]
    # A cell's lesser words follow a line break.
    rows: tuple[tuple[str, ...], ...]


class BuyList(Rows, frozen=True, kw_only=True):
    # Lots that pass the filter but are left out, each counted under the first reason that holds.
    left_out: dict[str, int] = {}
    # How many of those that match can pay their price.
    pencilling: int = 0
    # What matched and what was left out, and what to know before relying on it, in sentences.
    notes: tuple[str, ...] = ()
    table: WrittenList | None = None


class ExportedLots(Contract, frozen=True, kw_only=True):
    # Of the file, in the object store.
    sha256: Sha256
    name: str
    rows: int
