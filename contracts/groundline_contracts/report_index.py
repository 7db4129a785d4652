"""Questions about what the report service has on record."""

from datetime import datetime
from typing import Annotated, ClassVar

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Sha256
from groundline_contracts.jobs import Query


class FindReports(Query, frozen=True, kw_only=True):
    """Answered with a tuple of `IndexedReport`, the newest first."""

    subject: ClassVar[str] = subjects.query("report.reports")

    # The first digits of the hash.
    starting: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{0,64}$")] = ""
    limit: Annotated[int, msgspec.Meta(ge=1)] = 20


class IndexedReport(Contract, frozen=True, kw_only=True):
    sha256: str
    kind: str
    confidence: str
    published_at: datetime
    title: str


class FindReportRecord(Query, frozen=True, kw_only=True):
    """Answered with a `ReportRecord`."""

    subject: ClassVar[str] = subjects.query("report.record")

    sha256: Sha256
    # The hashes of datasets to look for, such as those that the report pins.
    datasets: tuple[Sha256, ...] = ()


class ReportRecord(Contract, frozen=True, kw_only=True):
    # The hash of each stored file by its extension, the report's own JSON included.
    artifacts: dict[str, str]
    # Those of the query's datasets that are no longer held.
    removed_datasets: tuple[str, ...] = ()


class FindScreenRequest(Query, frozen=True, kw_only=True):
    """Answered with the `ScreenRequest` that began the job."""

    subject: ClassVar[str] = subjects.query("report.screen_request")

    job_id: Line
