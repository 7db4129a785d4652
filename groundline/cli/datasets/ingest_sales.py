"""`groundline ingest sales`."""

import argparse

from groundline.cli import Commands
from groundline.cli.datasets.table_options import (
    add_provenance_options,
    add_table_options,
    given_options,
    table_options,
)
from groundline.terminal import dataset_name, existing_file, say, table
from groundline_contracts.sales import PropertyKind


def register(commands: Commands) -> None:
    parser = commands.add("ingest sales", "load property sales from CSV, Excel, Parquet or JSON Lines", run)
    parser.add_argument(
        "name", type=dataset_name, metavar="NAME", help="a jurisdiction of this name is valued from them"
    )
    parser.add_argument("file", type=existing_file, metavar="FILE", help="a row for each sale, with its price and date")
    parser.add_argument("--kind", choices=[str(kind) for kind in PropertyKind], help="the kind of every sale")
    parser.add_argument("--kinds", metavar="CODE=KIND,...", help="what the file's use codes mean, as in 101=house")
    parser.add_argument("--valid", metavar="CODE,CODE", help="the file's own codes for a sale at arm's length")
    parser.add_argument("--crs", metavar="EPSG:N", help="the coordinate system of the x and y columns")
    parser.add_argument("--locate", type=dataset_name, metavar="ID", help="place sales by this jurisdiction's parcels")
    parser.add_argument("--force", action="store_true", help="load sales that lie far from the jurisdiction NAME")
    add_provenance_options(parser)
    add_table_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from groundline.cli.datasets.ingesting import ingest_and_show

    options = table_options(arguments) | given_options(arguments, "kind", "kinds", "valid", "crs", "locate", "force")
    details = ingest_and_show("sales", arguments.name, {"sales": arguments.file}, options, arguments.json)
    if arguments.json:
        return
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in details["kinds"].items())
    say(f"From {details['first_sale']} to {details['last_sale']}: {kinds}.")
    say("Columns (change one with --map FIELD=COLUMN):", *table(list(details["columns"].items())))
    for title, key in (
        ("No column gives", "not_found"),
        ("Also used to describe a property", "other_columns"),
        ("Not used", "unused_columns"),
    ):
        if details[key]:
            say(f"{title}: {', '.join(details[key])}")
    if details["set_aside"]:
        say("Set aside:", *table([(reason, f"{count:,}") for reason, count in details["set_aside"].items()]))
