"""`groundline assumptions`."""

import argparse
from pathlib import Path

from groundline.cli import Commands
from groundline.terminal import print_json, say, table
from groundline_contracts.errors import InputError


def register(commands: Commands) -> None:
    parser = commands.add("assumptions", "list every assumption that --set overrides, with its default", run)
    parser.add_argument("--out", type=Path, metavar="FILE.toml", help="write them as an assumption set to edit")


def run(arguments: argparse.Namespace) -> None:
    from groundline.cli.money.assumption_files import assumption_template
    from groundline_finance.estimates.cost_files import catalogue_with

    catalogue = catalogue_with()
    if arguments.out:
        if arguments.out.exists():
            raise InputError("file_exists", f"{arguments.out} exists, and may hold your own figures: name a new file.")
        arguments.out.write_text(assumption_template(catalogue), encoding="utf-8")
    if arguments.json:
        print_json(catalogue)
    elif arguments.out:
        say(f"Wrote {arguments.out}. Use it with: groundline study ID PARCEL --assumptions {arguments.out}")
    else:
        rows = [
            (name, "" if a.default is None else str(a.default), a.unit, a.label)
            for name, a in sorted(catalogue.items())
        ]
        say(*table([("NAME", "DEFAULT", "UNIT", "MEANING"), *rows], indent=""))
