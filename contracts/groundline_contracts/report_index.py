"""Questions about what the report service has on record."""

from datetime import datetime
from typing import Annotated, ClassVar

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line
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


class FindScreenRequest(Query, frozen=True, kw_only=True):
    """Answered with the `ScreenRequest` that began the job."""

    subject: ClassVar[str] = subjects.query("report.screen_request")

    job_id: Line
