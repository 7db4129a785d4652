"""`groundline screens query`: filter and rank a screen's lots. Ranked by money, it is the buy list."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundline.cli import Commands
from groundline.terminal import existing_file, print_json, say
from groundline_contracts.errors import InputError

if TYPE_CHECKING:
    from groundline.stack.client import StackClient
    from groundline_contracts.buy_list import BuyList

_INCLUDED = ("exempt", "public", "many-owners", "token-price", "all")
_FILES = ("csv", "xlsx", "pdf", "html")
_PLAIN = "parcel_id,district,lot_sqft,max_units,binding_constraint,residual_land_value,assessed_value,confidence"
_LAND_VALUES = {"residual_land_value", "best_land_value", "assessed_value"}
# Lots are worth joining where together they can pay a tenth more than apart.
_WORTH_JOINING = "gain > 0 and gain >= value_apart / 10"
_SHOWN, _SECONDS = 20, 300


def register(commands: Commands) -> None:
    parser = commands.add("screens query", "filter and rank a screen's lots: with --sort surplus, the buy list", run)
    parser.add_argument("screen", metavar="SCREEN", help="a jurisdiction for its newest, a report's hash, or a job id")
    parser.add_argument("where", nargs="?", metavar="CONDITION", help='such as "max_units >= 6 and pencils"')
    parser.add_argument("--columns", metavar="A,B", help="the columns to show")
    parser.add_argument("--sort", metavar="EXPRESSION", help='the largest first, such as surplus or "surplus / price"')
    parser.add_argument("--ascending", action="store_true", help="the smallest first")
    parser.add_argument(
        "--limit", type=int, metavar="N", help="how many rows (default 20, and all in a CSV or workbook)"
    )
    parser.add_argument("--offset", type=int, default=0, metavar="N", help="rows to skip")
    parser.add_argument("--district", action="append", default=[], metavar="CODE", help="only here; may be repeated")
    parser.add_argument("--within", type=existing_file, metavar="FILE", help="only in this area, as GeoJSON or WKT")
    parser.add_argument(
        "--include", action="append", default=[], choices=_INCLUDED, help="lots that a buy list leaves out"
    )
    parser.add_argument("--together", action="store_true", help="rank pairs and triples of adjoining lots")
    parser.add_argument("--tries", type=int, default=1000, metavar="N", help="how many of those to test (default 1000)")
    parser.add_argument(
        "--out", type=Path, action="append", default=[], metavar="FILE", help=".csv, .xlsx, .pdf or .html"
    )


def _is_buy_list(arguments: argparse.Namespace) -> bool:
    """Whether it ranks by the deal, or by a formula over land values."""
    from groundline_jurisdictions.conditions import parse

    sort = (arguments.sort or "").strip()
    names = parse(sort).names if sort else frozenset()
    return bool(arguments.together or names & {"surplus", "price"} or (names & _LAND_VALUES and sort not in names))


def _filter(arguments: argparse.Namespace, buying: bool) -> dict[str, Any]:
    from groundline_contracts.buy_list import UNAVAILABLE
    from groundline_jurisdictions.text import decoded

    everything = "all" in arguments.include or not buying
    return {
        "screen": arguments.screen,
        "where": arguments.where,
        "districts": [code.strip() for codes in arguments.district for code in codes.split(",") if code.strip()],
        "within": decoded(arguments.within.read_bytes()) if arguments.within else None,
        "include": UNAVAILABLE if everything else [kind.replace("-", "_") for kind in arguments.include],
    }


def _checked(kind: Any, fields: dict[str, Any]) -> Any:
    import msgspec

    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise InputError("malformed_request", f"The query is not valid: {error}") from None


def run(arguments: argparse.Namespace) -> None:
    from groundline.cli.screens.running import kind_of
    from groundline.stack.client import connect
    from groundline_contracts.buy_list import UNAVAILABLE, BuyList, ExportedLots, ExportLots, RankLots

    outputs = {path: kind_of(path, _FILES) for path in arguments.out}
    buying = _is_buy_list(arguments)
    wanted = _filter(arguments, buying)
    columns = arguments.columns or ("" if arguments.json or buying or outputs else _PLAIN)
    order = {
        "sort": arguments.sort or ("surplus" if buying else None),
        "ascending": arguments.ascending,
        "columns": list(filter(None, map(str.strip, columns.split(",")))),
        "offset": arguments.offset,
    }
    with connect("report") as client:
        if buying:
            _screen_if_need_be(client, arguments.screen)
        if arguments.together:
            joined = _screen_together(wanted, arguments.tries)
            wanted = {"screen": joined, "where": _WORTH_JOINING, "include": UNAVAILABLE}
        page = {"limit": _SHOWN if arguments.limit is None else arguments.limit, "written": not arguments.json}
        for path, extension in outputs.items():
            export = _checked(ExportLots, wanted | order | {"extension": extension, "limit": arguments.limit})
            exported = client.ask(export, ExportedLots, _SECONDS)
            client.stores.objects.get_file(exported.sha256, path)
            print(f"Saved {exported.rows:,} rows: {path}", file=sys.stderr)
            page["limit"] = min(page["limit"], _SHOWN)
        found = client.ask(_checked(RankLots, wanted | order | page), BuyList)
    if arguments.json:
        print_json(found)
    else:
        _show(found)


def _screen_if_need_be(client: "StackClient", screen: str) -> None:
    """A jurisdiction with no screen that has a surplus is screened first, so that the buy list is one command."""
    from groundline.cli.jurisdictions.connecting import connect_for, is_loaded
    from groundline.cli.screens.screen import SERVICES
    from groundline.stack.client import connect, new_request_id
    from groundline_contracts.buy_list import BuyList, RankLots
    from groundline_contracts.jobs import ReportPublished
    from groundline_contracts.screen import ScreenRequest
    from groundline_jurisdictions.shipped import shipped_bundles

    try:
        client.ask(_checked(RankLots, {"screen": screen, "limit": 0}), BuyList)
    except InputError as error:
        if error.code not in ("unknown_screen", "unknown_column"):
            raise
        with connect("geometry") as geometry:
            if screen not in shipped_bundles() and not is_loaded(geometry, screen):
                raise
        print(f"Screening {screen} first, on the default assumptions.", file=sys.stderr)
        with connect_for(screen, *SERVICES) as screening:
            screening.run(ScreenRequest(request_id=new_request_id(), jurisdiction=screen), ReportPublished)


def _screen_together(wanted: dict[str, Any], tries: int) -> str:
    from groundline.cli.screens.screen import SERVICES
    from groundline.stack.client import connect
    from groundline_contracts.buy_list import PlanAssemblages
    from groundline_contracts.jobs import ReportPublished
    from groundline_contracts.screen import ScreenRequest

    with connect(*SERVICES) as client:
        request = client.ask(_checked(PlanAssemblages, wanted | {"tries": tries}), ScreenRequest, _SECONDS)
        print(f"Testing the {len(request.assemblages):,} likeliest pairs and triples.", file=sys.stderr)
        return client.run(request, ReportPublished).sha256


def _on_one_line(cell: str) -> str:
    words, _, lesser = cell.partition("\n")
    return f"{words} ({lesser})" if lesser else words or "-"


def _show(found: "BuyList") -> None:
    assert found.table
    headings = found.table.headings
    rows = [[_on_one_line(cell) for cell in row] for row in found.table.rows]
    lines = [[heading.text for heading in headings], *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines if rows else ():
        cells = zip(line, widths, headings, strict=True)
        say("  ".join(cell.rjust(width) if to.is_number else cell.ljust(width) for cell, width, to in cells).rstrip())
    say("", *found.notes)
    if found.left_out:
        say("`--include all` lists those that were left out.")
