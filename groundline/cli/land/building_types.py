"""`groundline building-types`, and the `--types` option that takes an edited copy of its file."""

import argparse
from pathlib import Path
from typing import Any

from groundline.cli import Commands
from groundline.terminal import existing_file, print_json, say, table
from groundline_contracts.errors import InputError


def register(commands: Commands) -> None:
    parser = commands.add("building-types", "list the building types that a test fit tries", run)
    parser.add_argument("--out", type=Path, metavar="FILE.toml", help="write them as a file to edit")
    add_types_option(parser)


def add_types_option(parser: argparse.ArgumentParser) -> None:
    about = "your own building types; see `groundline building-types`"
    parser.add_argument("--types", type=existing_file, metavar="FILE.toml", help=about)


def read_types(path: Path | None) -> dict[str, Any]:
    """A request's `building_types`. Mistakes are reported here, before a stack is started."""
    if path is None:
        return {}
    import msgspec

    from groundline.cli.money.assumption_files import read_toml
    from groundline_contracts.schemes import TypeChanges
    from groundline_geometry.layout.building_types import building_types

    try:
        changes: dict[str, Any] = msgspec.convert(read_toml(path), TypeChanges)
    except msgspec.ValidationError as error:
        mend = "Give each type a table, such as [house], with lines such as width = [16, 50]."
        raise InputError("bad_building_type", f"{path} is not a file of building types: {error}. {mend}") from None
    building_types(changes)
    return changes


def run(arguments: argparse.Namespace) -> None:
    from groundline_geometry.layout.building_types import building_types, shipped_text

    types = building_types(read_types(arguments.types))
    if arguments.out:
        if arguments.out.exists():
            raise InputError("file_exists", f"{arguments.out} exists, and may hold your own types: name a new file.")
        arguments.out.write_text(shipped_text(), encoding="utf-8")
    if arguments.json:
        print_json(types)
    elif arguments.out:
        say(f"Wrote {arguments.out}. Use it with: groundline study ID PARCEL --types {arguments.out}")
    else:
        rows = [(id, each.name, each.describe()) for id, each in types.items()]
        say(*table([("ID", "NAME", "DIMENSIONS"), *rows], indent=""))
