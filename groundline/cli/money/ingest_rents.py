"""`groundline ingest rents`."""

import argparse

from groundline.cli import Commands
from groundline.cli.datasets.table_options import (
    add_provenance_options,
    add_table_options,
    given_options,
    table_options,
)
from groundline.terminal import dataset_name, existing_file, say, table
from groundline_contracts.rents import BEDROOMS

_LEVELS = {
    "zip": "Rents by ZIP",
    "county": "Rents by county, given to each of its ZIPs",
    "comparables": "Rent comparables",
}


def register(commands: Commands) -> None:
    parser = commands.add("ingest rents", "load HUD's rents by ZIP or county, or your own rent comparables", run)
    parser.add_argument("name", type=dataset_name, metavar="NAME", help="any name: a study uses the rents of its place")
    parser.add_argument("file", type=existing_file, metavar="FILE", help="CSV, Excel, Parquet or JSON Lines")
    parser.add_argument("--year", metavar="YYYY", help="the year that the rents are of")
    add_provenance_options(parser)
    add_table_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from groundline.cli.datasets.ingesting import ingest_and_show

    options = table_options(arguments) | given_options(arguments, "year")
    details = ingest_and_show("rents", arguments.name, {"rents": arguments.file}, options, arguments.json)
    if arguments.json:
        return
    rents = details["median_rents"]
    medians = [(kind.replace("_", " "), f"${rents[kind]:,.0f}") for kind in BEDROOMS if kind in rents]
    year = f", for {details['year']} (--year changes it)" if details["year"] else ""
    say(f"{_LEVELS[details['level']]}{year}. The medians, a month:", *table(medians))
    columns = [(field, " ".join(heading.split())) for field, heading in details["columns"].items()]
    say("Columns (change one with --map FIELD=COLUMN):", *table(columns))
