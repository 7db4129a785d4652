"""`groundline ingest bundle`."""

import argparse
from pathlib import Path

from groundline.cli import Commands
from groundline.terminal import existing_file, say


def register(commands: Commands) -> None:
    parser = commands.add("ingest bundle", "load a jurisdiction bundle and its map", run)
    parser.add_argument("bundle", metavar="ID_OR_FOLDER", help="a bundle's id, or its folder")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="where the layers are, if not in the bundle")
    parser.add_argument("--text", type=existing_file, metavar="FILE", help="the ordinance, to check numbers against")


def run(arguments: argparse.Namespace) -> None:
    from msgspec.structs import replace

    from groundline.cli.datasets.ingesting import show_dataset
    from groundline.cli.jurisdictions.bundles import LocalBundle
    from groundline.cli.jurisdictions.publication_text import gate_summary
    from groundline.stack.client import connect
    from groundline_contracts.zoning import GateQuery, GateResult
    from groundline_runtime.settings import load_settings

    bundle = LocalBundle.find(
        arguments.bundle, load_settings().home, arguments.data, arguments.text, loaded_first=False
    )
    # Mistakes are reported here, by the files' own paths, before a stack is started.
    bundle.read()
    with connect("ingest", "geometry") as client:
        loaded = bundle.load(client)
        result = client.ask(GateQuery(jurisdiction=loaded.name), GateResult, timeout=600)
    show_dataset(replace(loaded, details=loaded.details | {"gate": result}), arguments.json)
    if not arguments.json:
        say("", *gate_summary(loaded.name, result))
