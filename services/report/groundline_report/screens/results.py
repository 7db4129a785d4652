"""How far each screen has come."""

from groundline_contracts import subjects
from groundline_contracts.base import decode
from groundline_contracts.errors import InputError
from groundline_contracts.jobs import JobFailed, ReportPublished
from groundline_contracts.screen import ScreenRequest, ScreenStatus
from groundline_report.screens.report import plan_name
from groundline_runtime.stores import Stores

_STATUSES = """
SELECT j.job_id, j.status, j.command, m.payload, coalesce(d.row_count, 0), done.chunks, done.parcels
FROM jobs j
LEFT JOIN job_messages m ON m.job_id = j.job_id AND m.is_outcome
LEFT JOIN datasets d ON d.sha256 = (SELECT min(value) FROM jsonb_each_text(j.pins) WHERE key LIKE 'jurisdiction/%%')
CROSS JOIN LATERAL (
    SELECT count(*) AS chunks, coalesce(sum(parcels), 0) AS parcels
    FROM screens s JOIN screen_chunks c ON c.screen_id = s.id WHERE s.job_id = j.job_id
) done
WHERE j.subject = %(subject)s AND (%(job)s::text IS NULL OR j.job_id = %(job)s)
  AND (%(name)s::text IS NULL OR j.pins ? %(name)s)
ORDER BY j.accepted_at DESC, j.job_id LIMIT %(limit)s OFFSET %(offset)s"""


def statuses(
    stores: Stores, job_id: str | None, jurisdiction: str | None, limit: int, offset: int = 0
) -> tuple[ScreenStatus, ...]:
    name = jurisdiction and f"jurisdiction/{jurisdiction}"
    keys = {"subject": subjects.CMD_SCREEN, "job": job_id, "name": name, "limit": limit, "offset": offset}
    with stores.pool.connection() as connection:
        rows = connection.execute(_STATUSES, keys).fetchall()
    found = []
    for id, status, command, outcome, parcels, chunks_done, parcels_done in rows:
        request, done = decode(command, ScreenRequest), status == "done"
        error = decode(outcome, JobFailed).error if status == "failed" else None
        parcels = request.rows_among(parcels)
        chunks = request.chunks_for(parcels)
        found.append(
            ScreenStatus(
                job_id=id,
                jurisdiction=request.jurisdiction,
                status="cancelled" if error and error.code == "cancelled" else status,
                parcels=parcels,
                parcels_done=parcels if done else parcels_done,
                chunks=chunks,
                chunks_done=chunks if done else chunks_done,
                sha256=decode(outcome, ReportPublished).sha256 if done else None,
                error=error,
                plan=plan_name(request),
                reform=request.reform.name if request.reform else None,
            )
        )
    return tuple(found)


def status_of(stores: Stores, job_id: str) -> ScreenStatus:
    for status in statuses(stores, job_id, None, 1):
        return status
    raise InputError("unknown_job", f"No screen has the job id {job_id!r}. `groundline screens list` shows them.")
