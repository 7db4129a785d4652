"""`groundline dataset list` and `groundline dataset revert`."""

import argparse

from groundline.cli import Commands
from groundline.terminal import dataset_name, print_json, say, table

_KINDS = "jurisdiction, sales, businesses, census, boundaries or rents"


def register(commands: Commands) -> None:
    summary = "list the loaded datasets, and put back an earlier edition"
    parser = commands.add("dataset list", "list each dataset's editions", list_editions, summary)
    parser.add_argument("kind", type=dataset_name, nargs="?", metavar="KIND", help=_KINDS)
    parser.add_argument("name", type=dataset_name, nargs="?", metavar="NAME")

    parser = commands.add("dataset revert", "put back the edition that the last load replaced", revert)
    parser.add_argument("kind", type=dataset_name, metavar="KIND", help=_KINDS)
    parser.add_argument("name", type=dataset_name, metavar="NAME")
    parser.add_argument("--to", metavar="SHA256", help="any other edition, by the beginning of its hash")


def list_editions(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_contracts.editions import EditionList, EditionsQuery

    with connect("ingest") as client:
        found = client.ask(EditionsQuery(kind=arguments.kind, name=arguments.name), EditionList)
    if arguments.json:
        print_json(found)
        return
    rows = [
        (
            named.kind,
            named.name,
            "current" if e.current else "",
            f"{e.rows:,}",
            _minute(e.loaded_at),
            e.sha256[:12],
            e.source,
        )
        for named in found.datasets
        for e in named.editions
    ]
    if rows:
        say(*table([("Kind", "Name", "", "Rows", "Loaded", "Edition", "Source"), *rows]))
    else:
        say("No such dataset is loaded." if arguments.kind else "No dataset is loaded. `groundline ingest` loads one.")


def revert(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_contracts.editions import Reverted, RevertQuery

    with connect("ingest") as client:
        done = client.ask(RevertQuery(kind=arguments.kind, name=arguments.name, to=arguments.to), Reverted)
    if arguments.json:
        print_json(done)
        return
    say(f"The {done.kind} dataset {done.name} is now edition {done.sha256[:12]}, of {done.rows:,} rows.")
    if done.replaced.sha256 != done.sha256:
        was = done.replaced.sha256[:12]
        say(f"It was {was}, of {done.replaced.rows:,} rows, which `--to {was}` brings back.")


def _minute(moment: str) -> str:
    from datetime import datetime

    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}"
