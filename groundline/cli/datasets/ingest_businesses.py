"""`groundline ingest businesses`, and the datasets that give their counts a denominator."""

import argparse

from groundline.cli import Commands
from groundline.cli.datasets.table_options import (
    add_provenance_options,
    add_table_options,
    given_options,
    table_options,
)
from groundline.terminal import dataset_name, existing_file, say, table
from groundline_contracts.market import DEFAULT_CENSUS


def register(commands: Commands) -> None:
    parser = commands.add(
        "ingest businesses", "load business locations from a directory, register or spreadsheet", businesses
    )
    parser.add_argument("name", type=dataset_name, metavar="NAME", help="the name to ask about it by")
    parser.add_argument("file", type=existing_file, metavar="FILE", help="CSV, Excel, JSON Lines, GeoJSON or Parquet")
    parser.add_argument("--category", metavar="C", help="the category of records that have none of ours")
    parser.add_argument("--rating-scale", metavar="SCALE", help="such as 5 or 1-5; detected unless given")
    add_provenance_options(parser)
    add_table_options(parser)

    parser = commands.add("ingest census", "load land area, population and income by ZIP", census)
    parser.add_argument("files", type=existing_file, nargs="+", metavar="FILE", help="the first with a figure gives it")
    parser.add_argument(
        "--name", type=dataset_name, default=DEFAULT_CENSUS, help="`market` reads %(default)s unless told"
    )
    add_provenance_options(parser)
    add_table_options(parser)

    parser = commands.add("ingest boundaries", "load neighbourhoods or city limits from a map file", boundaries)
    parser.add_argument("name", type=dataset_name, metavar="NAME", help="a businesses dataset of this name uses them")
    parser.add_argument(
        "file", type=existing_file, metavar="FILE", help="such as GeoJSON, GeoPackage or a zipped Shapefile"
    )
    parser.add_argument("--name-column", metavar="COLUMN", help="guessed unless given")
    parser.add_argument("--layer", metavar="NAME", help="where the file holds several")
    parser.add_argument("--crs", metavar="CRS", help="such as EPSG:2239, where the file does not say")
    add_provenance_options(parser)


def businesses(arguments: argparse.Namespace) -> None:
    from groundline.cli.datasets.ingesting import ingest_and_show

    options = table_options(arguments) | given_options(arguments, "category", "rating_scale")
    details = ingest_and_show("businesses", arguments.name, {"businesses": arguments.file}, options, arguments.json)
    if not arguments.json:
        say(
            f"Layout: {details['layout']}",
            "Columns (--map FIELD=COLUMN overrides):",
            *table(list(details["columns"].items())),
        )
        if details["rating_scale"]:
            say(f"Rating scale: {details['rating_scale']}")
        if unmapped := details["unmapped_categories"]:
            rows = [(label, f"{count:,}") for label, count in list(unmapped.items())[:20]]
            say("Unmapped categories" + (" (--json lists more):" if len(unmapped) > len(rows) else ":"), *table(rows))


def census(arguments: argparse.Namespace) -> None:
    from groundline.cli.datasets.ingesting import ingest_and_show

    files = {f"table{number:03}": path for number, path in enumerate(arguments.files)}
    options = table_options(arguments) | given_options(arguments)
    details = ingest_and_show("census", arguments.name, files, options, arguments.json)
    if not arguments.json:
        say("Taken from:", *table(list(details["columns"].items())))


def boundaries(arguments: argparse.Namespace) -> None:
    from groundline.cli.datasets.ingesting import ingest_and_show

    options = given_options(arguments, "name_column", "layer", "crs")
    ingest_and_show("boundaries", arguments.name, {"boundaries": arguments.file}, options, arguments.json)
