"""Questions about a finished screen's rows: filter, rank, export, and find lots to join."""

import msgspec

from groundline_contracts.base import decode, encode, sha256
from groundline_contracts.buy_list import (
    UNAVAILABLE,
    BuyList,
    ExportedLots,
    ExportLots,
    ListHeading,
    PlanAssemblages,
    Ranking,
    RankLots,
    WrittenList,
)
from groundline_contracts.errors import InputError
from groundline_contracts.reports import MEDIA_TYPES, file_name
from groundline_contracts.screen import Rows, ScreenReport, ScreenRequest, ScreenResults
from groundline_report.buy_list.selection import Selection, UsualPrice
from groundline_report.buy_list.wording import USUAL_PRICE, Lot, doubts, lots_table, notes, out_of_date
from groundline_report.outline.blocks import Cell, Table, plain_text, warnings
from groundline_report.screens.conditions import column
from groundline_report.screens.finding import find_screen, loaded_since
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer

_ON_A_PAGE, _MOST_ON_PAPER = 20, 2000


@answer(ScreenResults)
def screen_results(query: ScreenResults, stores: Stores) -> Rows:
    screen, order = find_screen(stores, query.screen), query.order_by or ""
    ranking = Ranking(
        screen=query.screen,
        where=query.where,
        include=UNAVAILABLE,
        sort=order.removeprefix("-"),
        ascending=not order.startswith("-"),
        offset=query.offset,
    )
    if order:
        column(order.removeprefix("-"), screen.columns)
    selection = Selection(stores.pool, screen, ranking, query.parcel_ids)
    matched, undecided, units, *_ = selection.counts()
    rows = selection.rows(ranking, query.columns or screen.columns, query.limit)
    return Rows(sha256=screen.report, matched=matched, undecided=undecided, units=units, rows=tuple(rows))


def _ranked(stores: Stores, query: Ranking, limit: int | None) -> tuple[BuyList, list[Lot], ScreenReport]:
    """The list without its rows, those with every column, and their screen's report."""
    screen = find_screen(stores, query.screen)
    for name in query.columns:
        column(name, (*screen.columns, "doubts"))
    selection = Selection(stores.pool, screen, query)
    counts = selection.counts()
    usual, lots = selection.usual_prices(), list[Lot]()
    for lot in selection.rows(query, screen.columns, limit):
        of_like_lots = usual.get((lot["district"], lot.get("existing_use")), UsualPrice())
        lots.append(lot | {USUAL_PRICE: of_like_lots.of(lot)})
    report = decode(stores.objects.get(screen.report), ScreenReport)
    said = tuple(notes(counts, lots, query, report))
    if not report.request.get("rents") and not report.request.get("sales") and not screen.joins_lots:
        said = (*out_of_date(loaded_since(stores, screen, str(report.request["jurisdiction"]))), *said)
    return BuyList(sha256=screen.report, rows=(), notes=said, **counts._asdict()), lots, report


@answer(RankLots)
def rank_lots(query: RankLots, stores: Stores) -> BuyList:
    found, lots, report = _ranked(stores, query, query.limit)
    whole = [{**lot, "doubts": doubts(lot)} for lot in lots]
    rows = tuple({name: lot[name] for name in query.columns or (*report.columns, "doubts")} for lot in whole)
    said = (*found.notes, *warnings(report, (flag.message for flag in report.flags)))
    return msgspec.structs.replace(
        found, rows=rows, notes=said, table=_written(lots_table(lots, query)) if query.written else None
    )


def _written(table: Table) -> WrittenList:
    headings = tuple(
        ListHeading(text=heading, is_number=any(isinstance(row[place], Cell) for row in table.rows))
        for place, heading in enumerate(table.headings)
    )
    return WrittenList(headings=headings, rows=tuple(tuple(map(plain_text, row)) for row in table.rows))


@answer(ExportLots)
def export_lots(query: ExportLots, stores: Stores) -> ExportedLots:
    # Its libraries are slow to import, and most workers never need them.
    from groundline_report.buy_list.files import export

    limit = query.limit
    if query.extension in ("pdf", "html"):
        limit = _ON_A_PAGE if limit is None else limit
        if limit > _MOST_ON_PAPER:
            raise InputError(
                "too_many_rows", f"A page holds at most {_MOST_ON_PAPER:,} lots: export a CSV or a workbook."
            )
    found, lots, report = _ranked(stores, query, limit)
    digest = stores.objects.put(export(lots, query, report, found.sha256, found.notes), MEDIA_TYPES[query.extension])
    return ExportedLots(
        sha256=digest, name=file_name(f"{report.jurisdiction_name} buy list", query.extension), rows=len(lots)
    )


@answer(PlanAssemblages)
def plan_assemblages(query: PlanAssemblages, stores: Stores) -> ScreenRequest:
    from groundline_report.buy_list.assemblages import likeliest

    screen = find_screen(stores, query.screen)
    if screen.joins_lots or "verdict" in screen.columns:
        raise InputError("bad_screen", "Lots to join are found from a screen of single lots, made with no plan.")
    column("price", screen.columns)
    sites = likeliest(Selection(stores.pool, screen, query), query.tries)
    if not sites:
        raise InputError("nothing_adjoins", "No two of those lots share a lot line and have a known yield.")
    report = decode(stores.objects.get(screen.report), ScreenReport)
    fields = {
        "request_id": f"join-{sha256(encode([screen.report, sites]))[:32]}",
        "pins": {name: dataset.sha256 for name, dataset in report.datasets.items()},
        "assemblages": msgspec.to_builtins(sites),
        "formats": (),
    }
    return msgspec.convert(report.request | fields, ScreenRequest)
