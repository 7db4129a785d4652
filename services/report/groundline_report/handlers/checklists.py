"""Checklists: what an owner has done of a research report's requirements. Ticks never change a report."""

from typing import NamedTuple

from groundline_contracts.base import decode
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.reports import Report
from groundline_contracts.requirements import Requirement
from groundline_contracts.research import (
    Checklist,
    ChecklistEntry,
    ChecklistItem,
    ChecklistQuery,
    ChecklistsQuery,
    MarketReport,
    Tick,
)
from groundline_jurisdictions.trades.titles import research_title
from groundline_runtime.storage.database import Connection
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer

_LONGEST_NAME = 200
_FIND = """
SELECT id, name, report FROM checklists
WHERE owner = %(owner)s AND (name = %(name)s OR (%(name)s::text IS NULL AND research = %(research)s))
ORDER BY report = %(report)s DESC, updated_at DESC LIMIT 1"""
_SAVE = """
INSERT INTO checklists (owner, name, research, report) VALUES (%(owner)s, %(name)s, %(research)s, %(report)s)
ON CONFLICT (owner, name) DO UPDATE SET research = excluded.research, report = excluded.report, updated_at = now()
RETURNING id"""
_TICK = """
INSERT INTO checklist_items (checklist, item, done, note) VALUES (%s, %s, %s, %s)
ON CONFLICT (checklist, item) DO UPDATE SET done = excluded.done, note = coalesce(excluded.note, checklist_items.note)"""
_START = "INSERT INTO checklist_items (checklist, item, done, note) VALUES (%s, %s, %s, %s) ON CONFLICT DO NOTHING"
_TICKS = "SELECT item, done, note FROM checklist_items WHERE checklist = %s"
_UNOWNED_REPORTS = """
SELECT report FROM checklist_ticks JOIN reports ON report = sha256 WHERE report = %(report)s OR title = %(title)s
GROUP BY report ORDER BY report = %(report)s DESC, max(updated_at) DESC LIMIT 20"""
_LIST = """
SELECT name, report, (SELECT count(*) FROM checklist_items WHERE checklist = id AND done), updated_at
FROM checklists WHERE owner = %s ORDER BY updated_at DESC LIMIT 1000"""


class _Research(NamedTuple):
    title: str
    # What its versions have in common. It is also a checklist's name, unless its owner gives another.
    identity: str
    items: tuple[Requirement, ...]


def _research(stores: Stores, sha256: str) -> _Research:
    document = stores.report_document(sha256)
    report = decode(document, MarketReport) if decode(document, Report).kind == "market" else None
    if report is None or report.requirements is None:
        raise InputError(
            "no_checklist", "That report lists no requirements. Make one with `groundline research --requirements`."
        )
    title, found = research_title(report), report.requirements
    category = str(found.answers.get("category", "any business")).replace("_", " ")
    return _Research(title, f"{title} ({category}, {found.bundle})"[-_LONGEST_NAME:], found.items)


def _unowned_ticks(stores: Stores, connection: Connection, report: str, research: _Research) -> list[Tick]:
    """Those that were made on this research before checklists had owners."""
    for (ticked,) in connection.execute(_UNOWNED_REPORTS, {"report": report, "title": research.title}).fetchall():
        if _research(stores, ticked).identity == research.identity:
            rows = connection.execute("SELECT item, done, note FROM checklist_ticks WHERE report = %s", [ticked])
            return [Tick(item=item, done=done, note=note) for item, done, note in rows]
    return []


@answer(ChecklistQuery)
def checklist(query: ChecklistQuery, stores: Stores) -> Checklist:
    research = _research(stores, query.report)
    ids = {item.id.casefold(): item.id for item in research.items}
    for tick in query.ticks:
        if tick.item.casefold() not in ids:
            hint = did_you_mean(tick.item, ids.values())
            raise InputError("unknown_item", f"That report has no item {tick.item!r}.{hint}")
    keys = {"owner": query.owner or "", "name": query.name, "research": research.identity, "report": query.report}
    with stores.pool.connection() as connection, connection.transaction():
        id, name, saved_on = connection.execute(_FIND, keys).fetchone() or (None, query.name or research.identity, None)
        ticks = [] if id else _unowned_ticks(stores, connection, query.report, research)
        if query.ticks or query.save:
            ((id,),) = connection.execute(_SAVE, keys | {"name": name}).fetchall()
            saved_on = query.report
            for tick in ticks:
                connection.execute(_START, [id, tick.item, tick.done, tick.note])
            for tick in query.ticks:
                connection.execute(_TICK, [id, ids[tick.item.casefold()], tick.done, tick.note])
        if id:
            ticks = [Tick(item=item, done=done, note=note) for item, done, note in connection.execute(_TICKS, [id])]
    done = {tick.item for tick in ticks if tick.done}
    notes = {tick.item: tick.note for tick in ticks}
    items = tuple(
        ChecklistItem(
            requirement=item,
            done=item.id in done,
            note=notes.get(item.id),
            waiting_on=tuple(id for id in item.prerequisites if id not in done),
        )
        for item in research.items
    )
    set_aside = tuple(tick for tick in ticks if tick.item.casefold() not in ids and (tick.done or tick.note))
    return Checklist(report=query.report, items=items, name=name, latest_report=saved_on, set_aside=set_aside)


@answer(ChecklistsQuery)
def checklists(query: ChecklistsQuery, stores: Stores) -> list[ChecklistEntry]:
    with stores.pool.connection() as connection:
        rows = connection.execute(_LIST, [query.owner or ""]).fetchall()
    return [ChecklistEntry(name=name, report=report, done=done, updated_at=at) for name, report, done, at in rows]
