"""`groundline ingest ozfs`."""

import argparse

from groundline.cli import Commands
from groundline.terminal import dataset_name, existing_file


def register(commands: Commands) -> None:
    parser = commands.add("ingest ozfs", "load an OZFS 0.5.0 feed as a jurisdiction", run)
    parser.add_argument("id", type=dataset_name, metavar="ID", help="the name to study it by")
    parser.add_argument("zoning", type=existing_file, metavar="FILE.zoning", help="its districts and rules")
    parser.add_argument("parcels", type=existing_file, metavar="FILE.parcel", help="its lot lines")


def run(arguments: argparse.Namespace) -> None:
    from groundline.cli.datasets.ingesting import ingest_and_show

    files = {"zoning": arguments.zoning, "parcels": arguments.parcels}
    ingest_and_show("ozfs", arguments.id, files, {}, arguments.json)
