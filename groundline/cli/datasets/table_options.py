"""The options of every command that reads a user's table."""

import argparse

from groundline.terminal import pairs
from groundline_contracts.base import Scalar


def add_table_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the table (each is worked out from the file unless given)")
    group.add_argument("--map", action="append", metavar="FIELD=COLUMN", help="a field's column; FIELD= for none")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1252")
    group.add_argument("--decimal", choices=("point", "comma"), help="the decimal mark, which settles 1.234")
    group.add_argument("--date-order", choices=("mdy", "dmy", "ymd"), help="settles 01/02/2024")


def table_options(arguments: argparse.Namespace) -> dict[str, Scalar]:
    """As an ingest request carries them."""
    given = {name: getattr(arguments, name) for name in ("sheet", "encoding", "decimal", "date_order")}
    mapped = {f"map.{field}": column for field, column in pairs(arguments.map, "--map").items()}
    return mapped | {name: value for name, value in given.items() if value is not None}
