"""`evt.market.analysed` in, `evt.report.published` out; and the checklists and differences of stored reports."""

from groundline_contracts.base import decode
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.jobs import Job, ReportPublished
from groundline_contracts.reports import Report
from groundline_contracts.requirements import Requirement
from groundline_contracts.research import (
    MARKET_HEADLINE,
    Checklist,
    ChecklistItem,
    ChecklistQuery,
    DiffQuery,
    MarketAnalysed,
    MarketReport,
    ReportDiff,
)
from groundline_jurisdictions.trades.titles import research_title
from groundline_report.differences import differences
from groundline_report.market import market_report
from groundline_report.outline.market import market_outline
from groundline_report.publishing import publish_report
from groundline_report.render.page import render_page
from groundline_runtime.storage.reports import artifacts_of
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer, stage

_TICK = """
INSERT INTO checklist_ticks (report, item, done, note) VALUES (%s, %s, %s, %s)
ON CONFLICT (report, item)
DO UPDATE SET done = excluded.done, note = coalesce(excluded.note, checklist_ticks.note), updated_at = now()"""


@stage(MarketAnalysed, concurrency=2)
def publish_research(step: MarketAnalysed, job: Job, stores: Stores) -> ReportPublished:
    report = market_report(step)
    return publish_report(
        stores,
        job,
        report,
        research_title(report),
        MARKET_HEADLINE,
        lambda sha256: {"html": render_page(market_outline(report, sha256), report.values)},
    )


def _stored(stores: Stores, sha256: str) -> bytes:
    return stores.objects.get(artifacts_of(stores.pool, sha256)["json"])


def _requirements(document: bytes) -> tuple[Requirement, ...]:
    if decode(document, Report).kind == "market" and (found := decode(document, MarketReport).requirements):
        return found.items
    raise InputError(
        "no_checklist", "That report lists no requirements. Make one with `groundline research --requirements`."
    )


@answer(ChecklistQuery)
def checklist(query: ChecklistQuery, stores: Stores) -> Checklist:
    items = _requirements(_stored(stores, query.report))
    ids = {item.id.casefold(): item.id for item in items}
    for tick in query.ticks:
        if tick.item.casefold() not in ids:
            raise InputError(
                "unknown_item", f"That report has no item {tick.item!r}.{did_you_mean(tick.item, ids.values())}"
            )
    with stores.pool.connection() as connection, connection.transaction():
        for tick in query.ticks:
            connection.execute(_TICK, [query.report, ids[tick.item.casefold()], tick.done, tick.note])
        rows = connection.execute(
            "SELECT item, done, note FROM checklist_ticks WHERE report = %s", [query.report]
        ).fetchall()
    done, notes = {item for item, ticked, _ in rows if ticked}, {item: note for item, _, note in rows}
    return Checklist(
        report=query.report,
        items=tuple(
            ChecklistItem(
                requirement=item,
                done=item.id in done,
                note=notes.get(item.id),
                waiting_on=tuple(id for id in item.prerequisites if id not in done),
            )
            for item in items
        ),
    )


@answer(DiffQuery)
def diff(query: DiffQuery, stores: Stores) -> ReportDiff:
    before, after = (decode(_stored(stores, sha256), Report) for sha256 in (query.before, query.after))
    return differences(before, after, (query.before, query.after))
