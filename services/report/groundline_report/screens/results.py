"""Answers about screens: how far each has come, and the rows of one that is done."""

import psycopg
from psycopg import sql

from groundline_contracts import subjects
from groundline_contracts.base import decode
from groundline_contracts.errors import InputError
from groundline_contracts.jobs import JobFailed, ReportPublished
from groundline_contracts.screen import Rows, ScreenRequest, ScreenResults, ScreenStatus
from groundline_report.screens.conditions import column, condition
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
_BY_REPORT = "SELECT id, report, columns FROM screens WHERE report = %s ORDER BY id DESC LIMIT 1"
_BY_NAME = """
SELECT s.id, report, columns FROM screens s JOIN datasets d ON d.id = dataset_id JOIN dataset_names n USING (sha256)
WHERE n.name = %s AND report IS NOT NULL ORDER BY plain DESC, finished_at DESC LIMIT 1"""
_COUNTS = """
SELECT count(*) FILTER (WHERE holds), count(*) - count(holds), coalesce(sum(max_units) FILTER (WHERE holds), 0)
FROM (SELECT max_units, {holds} AS holds FROM screen_rows WHERE {among}) tested"""
_PAGE = "SELECT {names} FROM screen_rows WHERE {among} AND {holds} ORDER BY {order} LIMIT {limit} OFFSET {offset}"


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


def rows_of(stores: Stores, query: ScreenResults) -> Rows:
    screen_id, report, columns = _find(stores, query.screen)
    names, order = query.columns or columns, [sql.SQL("position").format()]
    if query.order_by:
        direction = "{} DESC NULLS LAST" if query.order_by.startswith("-") else "{} NULLS LAST"
        order.insert(0, sql.SQL(direction).format(column(query.order_by.removeprefix("-"), columns)))
    among = sql.SQL("screen_id = {}").format(screen_id)
    if query.parcel_ids is not None:
        among += sql.SQL(" AND parcel_id = ANY ({}::text[])").format(list(query.parcel_ids))
    holds = condition(query.where, columns) if query.where and query.where.strip() else sql.Literal(True)
    page = sql.SQL(_PAGE).format(
        names=sql.SQL(", ").join(column(name, columns) for name in names),
        among=among,
        holds=holds,
        order=sql.SQL(", ").join(order),
        limit=query.limit,
        offset=query.offset,
    )
    try:
        with stores.pool.connection() as connection:
            ((matched, undecided, units),) = connection.execute(sql.SQL(_COUNTS).format(among=among, holds=holds))
            rows = tuple(dict(zip(names, row, strict=True)) for row in connection.execute(page))
    except psycopg.errors.NumericValueOutOfRange:
        raise InputError("bad_expression", f"A number in {query.where!r} grows too large: use smaller ones.") from None
    return Rows(sha256=report, matched=matched, undecided=undecided, units=units, rows=rows)


def _find(stores: Stores, screen: str) -> tuple[int, str, list[str]]:
    for status in statuses(stores, screen, None, 1):
        if not status.sha256:
            raise InputError("screen_not_done", f"That screen is {status.status}, so it has no results.")
        screen = status.sha256
    with stores.pool.connection() as connection:
        for query, key in ((_BY_REPORT, screen), (_BY_NAME, f"jurisdiction/{screen}")):
            for id, report, columns in connection.execute(query, [key]):
                return id, report, columns
    message = f"No finished screen goes by {screen!r}. Give a report's hash, a job id, or a jurisdiction whose "
    raise InputError("unknown_screen", message + "current data has been through `groundline screen`.")
