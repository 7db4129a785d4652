"""`groundline screen`, and `groundline screens` for those already begun."""

import argparse
from pathlib import Path
from typing import Any

from groundline.cli import Commands
from groundline.cli.land.building_types import add_types_option, read_types
from groundline.terminal import add_jurisdiction, dataset_name, existing_file, pairs, print_json, say, table

SERVICES = ("geometry", "finance", "report")
_OUT = "a .csv, .parquet, .gpkg, .html or .json file to write; may be repeated"


def register(commands: Commands) -> None:
    parser = commands.add("screen", "study every parcel of a jurisdiction, a row each", run)
    add_jurisdiction(parser)
    parser.add_argument(
        "--plan", metavar="FILE.bldg", help="test this building, or one named in `groundline plans list`"
    )
    parser.add_argument("--reform", type=existing_file, metavar="FILE.yaml", help="compare with changed rules")
    parser.add_argument("--out", type=Path, action="append", default=[], metavar="FILE.csv", help=_OUT)
    parser.add_argument("--set", action="append", metavar="NAME=VALUE", help="override an assumption; may be repeated")
    parser.add_argument("--assumptions", type=existing_file, action="append", metavar="FILE.toml", help="a set of them")
    parser.add_argument("--costs", type=existing_file, metavar="FILE.toml", help="your own unit costs")
    parser.add_argument("--sales", type=dataset_name, metavar="NAME", help="the sales dataset to value the lots from")
    parser.add_argument("--rents", type=dataset_name, metavar="NAME", help="the one rents dataset to use")
    add_types_option(parser)
    parser.add_argument("--chunk-size", type=int, default=5000, metavar="N", help="parcels in each piece of work")

    parser = commands.add(
        "screens list", "show recent screens and their progress", list_screens, "follow and query screens"
    )
    parser.add_argument("jurisdiction", type=dataset_name, nargs="?", metavar="ID", help="only this jurisdiction's")
    parser = commands.add("screens resume", "wait for a screen that was begun earlier, and save its files", resume)
    parser.add_argument("job", metavar="JOB_ID", help="see `groundline screens list`")
    parser.add_argument("--out", type=Path, action="append", default=[], metavar="FILE.csv", help=_OUT)
    parser = commands.add("screens cancel", "stop a screen", cancel)
    parser.add_argument("job", metavar="JOB_ID", help="see `groundline screens list`")


def run(arguments: argparse.Namespace) -> None:
    from groundline.cli.jurisdictions.connecting import connect_for
    from groundline.cli.land.plan_files import read_plan
    from groundline.cli.land.studies import read_cost_file
    from groundline.cli.money.assumption_files import read_assumption_sets
    from groundline.cli.screens.running import kind_of, read_reform, show_screen
    from groundline.stack.client import checked, new_request_id
    from groundline_contracts.jobs import ReportPublished
    from groundline_contracts.screen import ScreenRequest

    outputs = {path: kind_of(path) for path in arguments.out}
    formats: Any = tuple(kind for kind in ("parquet", "gpkg") if kind in outputs.values())
    request = ScreenRequest(
        request_id=new_request_id(),
        jurisdiction=arguments.jurisdiction,
        plan=None if arguments.plan is None else read_plan(arguments.plan),
        reform=read_reform(arguments.reform) if arguments.reform else None,
        assumptions=read_assumption_sets(arguments.assumptions) | pairs(arguments.set, "--set"),
        costs=read_cost_file(arguments.costs) if arguments.costs else None,
        building_types=read_types(arguments.types),
        formats=formats,
        sales=arguments.sales,
        rents=arguments.rents,
        chunk_size=arguments.chunk_size,
    )
    checked(request)
    with connect_for(arguments.jurisdiction, *SERVICES) as client:
        show_screen(client, client.run(request, ReportPublished), outputs, arguments.json)


def resume(arguments: argparse.Namespace) -> None:
    """Repeating a request finds its job, and the chunks that are done stay done."""
    from groundline.cli.screens.running import kind_of, show_screen
    from groundline.stack.client import connect
    from groundline_contracts.jobs import ReportPublished
    from groundline_contracts.report_index import FindScreenRequest
    from groundline_contracts.screen import ScreenRequest

    outputs = {path: kind_of(path) for path in arguments.out}
    with connect(*SERVICES) as client:
        request = client.ask(FindScreenRequest(job_id=arguments.job), ScreenRequest)
        published = client.run(request, ReportPublished)
        show_screen(client, published, outputs, arguments.json)


def list_screens(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_contracts.screen import ListScreens, ScreenStatus

    with connect("report") as client:
        found = client.ask(ListScreens(jurisdiction=arguments.jurisdiction), list[ScreenStatus])
    if arguments.json:
        print_json(found)
        return
    rows = [
        (s.job_id, s.jurisdiction, s.status, f"{s.parcels_done:,} of {s.parcels:,}", s.plan or "", s.reform or "")
        for s in found
    ]
    say(*table([("JOB", "JURISDICTION", "STATUS", "PARCELS", "PLAN", "REFORM"), *rows], indent=""))


def cancel(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_contracts.screen import CancelScreen, ScreenStatus

    with connect("report") as client:
        status = client.ask(CancelScreen(job_id=arguments.job), ScreenStatus)
    if arguments.json:
        print_json(status)
    else:
        say(f"The screen of {status.jurisdiction} is {status.status}.")
