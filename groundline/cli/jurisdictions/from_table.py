"""`groundline jurisdiction from-table`."""

import argparse
import sys

from groundline.cli import Commands
from groundline.cli.datasets.table_options import add_table_options, table_options
from groundline.cli.hints import each_with_hints
from groundline.terminal import dataset_name, existing_file, output_folder, pairs, print_json, printable, say, table
from groundline_contracts.errors import InputError
from groundline_contracts.hints import hints_of


def register(commands: Commands) -> None:
    parser = commands.add("jurisdiction from-table", "draft a bundle from a table of dimensional standards", run)
    parser.add_argument("folder", type=output_folder, metavar="FOLDER", help="where to write it; its name is the id")
    parser.add_argument("file", type=existing_file, metavar="FILE", help="a spreadsheet or a zoning atlas")
    parser.add_argument("--only", action="append", metavar="COLUMN=VALUE", help="keep these rows, such as one town's")
    parser.add_argument("--name", help="the name that reports show")
    add_table_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from groundline_ingest.tables import TableOptions
    from groundline_ingest.zoning_tables.draft import draft_bundle
    from groundline_jurisdictions.bundle.files import BundleFiles
    from groundline_jurisdictions.bundle.loader import load_bundle

    folder = arguments.folder
    try:
        id = dataset_name(folder.resolve().name)
    except argparse.ArgumentTypeError as error:
        raise InputError("bad_path", f"The folder's name is the bundle's id, and {error}.") from None
    # The folder may hold the table and the layers already, but rules that someone has edited must not be lost.
    if written := sorted(path.name for path in folder.glob("*.yaml")):
        raise InputError("bad_path", f"{folder} already holds {', '.join(written)}. Choose another folder.")
    only = {column: str(value) for column, value in pairs(arguments.only, "--only").items()}
    draft = draft_bundle(id, arguments.file, TableOptions.of(table_options(arguments)), only, arguments.name)
    load_bundle(BundleFiles(str(folder), draft.files))
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in draft.files.items():
        (folder / name).write_text(text, encoding="utf-8", errors="replace")
    warnings = each_with_hints(draft.warnings, hints_of(draft.warnings))
    for warning in warnings:
        print(f"warning: {printable(warning)}", file=sys.stderr)
    details = draft.details
    if arguments.json:
        print_json({"id": id, "folder": str(folder), "files": list(draft.files), "warnings": warnings, **details})
        return
    say(f"Drafted {folder}, with the districts {', '.join(details['districts'])}.")
    say("Columns (change one with --map FIELD=COLUMN):", *table(list(details["columns"].items())))
    if details["units"]:
        say("Units taken for bare figures:", *table(list(details["units"].items())))
    if details["unused_columns"]:
        say(f"Not used: {', '.join(details['unused_columns'])}")
    say(
        f"Rules in words, kept as not encoded: {details['prose_cells']:,}. Every rule is provisional. Next:",
        f"  groundline ingest bundle {folder}",
        f"  groundline study-lot --district {id} {details['districts'][0]!r} --width 100 --depth 200",
    )
