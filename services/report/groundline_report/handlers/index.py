"""Find stored reports, and the request behind a screen."""

from psycopg.rows import kwargs_row

from groundline_contracts import subjects
from groundline_contracts.base import decode
from groundline_contracts.errors import InputError
from groundline_contracts.report_index import (
    FindReportRecord,
    FindReports,
    FindScreenRequest,
    IndexedReport,
    ReportRecord,
)
from groundline_contracts.screen import ScreenRequest
from groundline_runtime.storage.reports import artifacts_of
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer

_NEWEST = """
SELECT sha256, kind, confidence, published_at, title FROM reports
WHERE sha256 BETWEEN %s AND %s ORDER BY published_at DESC, sha256 LIMIT %s"""
_COMMAND = "SELECT command FROM jobs WHERE job_id = %s AND subject = %s"


@answer(FindReports)
def find_reports(query: FindReports, stores: Stores) -> tuple[IndexedReport, ...]:
    first, last = query.starting.ljust(64, "0"), query.starting.ljust(64, "f")
    with stores.pool.connection() as connection:
        return tuple(
            connection.cursor(row_factory=kwargs_row(IndexedReport)).execute(_NEWEST, [first, last, query.limit])
        )


@answer(FindReportRecord)
def find_report_record(query: FindReportRecord, stores: Stores) -> ReportRecord:
    removed = tuple(digest for digest in query.datasets if not stores.datasets.holds(digest))
    return ReportRecord(artifacts=artifacts_of(stores.pool, query.sha256), removed_datasets=removed)


@answer(FindScreenRequest)
def find_screen_request(query: FindScreenRequest, stores: Stores) -> ScreenRequest:
    with stores.pool.connection() as connection:
        for (command,) in connection.execute(_COMMAND, [query.job_id, subjects.CMD_SCREEN]):
            return decode(command, ScreenRequest)
    raise InputError("unknown_job", f"No screen has the job id {query.job_id!r}. `groundline screens list` shows them.")
