"""`groundline ingest bundle`."""

import argparse
import dataclasses
from pathlib import Path

from groundline.cli import Commands
from groundline.terminal import existing_file, say


def register(commands: Commands) -> None:
    parser = commands.add("ingest bundle", "load a jurisdiction bundle and its map", run)
    parser.add_argument("bundle", metavar="ID_OR_FOLDER", help="a bundle's id, or its folder")
    parser.add_argument(
        "--data",
        type=Path,
        metavar="FOLDER",
        help="where the layers are; without it, they are in the bundle or at its URLs",
    )
    parser.add_argument("--refresh", action="store_true", help="fetch the layers again, and not from the home's copies")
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
    warnings: tuple[str, ...] = ()
    if not arguments.data and any(layer.url for layer in bundle.manifest.layers.each()):
        from groundline_ingest.features.downloads import UNTESTED

        needed = [layer for layer in bundle.manifest.layers.each() if not layer.optional]
        # The folder of the last load still serves a bundle that has no URL for some layer that it needs.
        data = bundle.folder if all(layer.url for layer in needed) else bundle.data
        bundle = dataclasses.replace(bundle, data=data, fetch=True, refresh=arguments.refresh)
        warnings = () if bundle.manifest.layers.urls_tested else (UNTESTED,)
    with connect("ingest", "geometry") as client:
        loaded = bundle.load(client)
        result = client.ask(GateQuery(jurisdiction=loaded.name), GateResult, timeout=600)
    show_dataset(
        replace(loaded, warnings=(*warnings, *loaded.warnings), details=loaded.details | {"gate": result}),
        arguments.json,
    )
    if not arguments.json:
        say("", *gate_summary(loaded.name, result))
