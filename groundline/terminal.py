"""Reading arguments and writing results, the same way for every command."""

import argparse
import json
import re
import sys
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError

PARCEL_FORMS = 'its id, its address in quotes, or a point as "latitude, longitude"'
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Text from a dataset must not drive the terminal."""
    return _CONTROLS.sub("?", text)


def say(*lines: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(printable("\n".join(lines)).encode(encoding, "replace").decode(encoding), flush=True)


def print_json(document: object) -> None:
    print(json.dumps(msgspec.to_builtins(document), indent=2), flush=True)


def table(rows: Sequence[Sequence[str]], indent: str = "  ") -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [(indent + "  ".join(map(str.ljust, row, widths))).rstrip() for row in rows]


def bullets(notes: Iterable[str]) -> list[str]:
    """Lines are not broken at hyphens, which would split a section number."""
    return [
        textwrap.fill(note, 100, initial_indent="  - ", subsequent_indent="    ", break_on_hyphens=False)
        for note in notes
    ]


def pairs(items: Iterable[str] | None, option: str) -> dict[str, Scalar]:
    """Read repeated `name=value` options."""
    found: dict[str, Scalar] = {}
    for item in items or ():
        name, equals, value = item.partition("=")
        if not (equals and name.strip()):
            raise InputError("bad_option", f"{option} takes name=value, not {item!r}.")
        found[name.strip()] = value.strip()
    return found


def existing_file(text: str) -> Path:
    path = Path(text).expanduser()
    if not path.is_file():
        raise argparse.ArgumentTypeError(f"{text} is {'a folder, not a file' if path.is_dir() else 'not found'}")
    return path


def dataset_name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a name: use up to 64 letters, digits, dots and hyphens")
    return text


def row_limit(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= 1_000_000):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 1000000")
    return int(text)


def output_folder(text: str) -> Path:
    path = Path(text).expanduser()
    if path.exists() and not path.is_dir():
        raise argparse.ArgumentTypeError(f"{text} is a file: name a folder, which is made if need be")
    return path


def add_jurisdiction(parser: argparse.ArgumentParser) -> None:
    about = "a jurisdiction, such as demo; see `groundline jurisdiction list`"
    parser.add_argument("jurisdiction", type=dataset_name, metavar="ID", help=about)
