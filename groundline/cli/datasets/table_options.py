"""The options that the commands which load a user's file have in common."""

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


def add_provenance_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--source", metavar="TEXT", help="who published it, as reports should credit it")
    parser.add_argument("--collected", metavar="YYYY-MM-DD", help="when it was collected, where the file does not say")
    parser.add_argument("--invented", action="store_true", default=None, help="label it as made up wherever it shows")


def given_options(arguments: argparse.Namespace, *names: str) -> dict[str, Scalar]:
    """These options and the provenance ones, as an ingest request carries them."""
    every = {name: getattr(arguments, name) for name in ("source", "collected", "invented", *names)}
    return {name: value for name, value in every.items() if value}
