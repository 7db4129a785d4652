"""`groundline backup` and `groundline restore`."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from groundline.cli import Commands
from groundline.terminal import existing_file, print_json, say
from groundline_contracts.errors import InputError

if TYPE_CHECKING:
    from groundline.stack.operations.backups import Manifest


def register(commands: Commands) -> None:
    parser = commands.add("backup", "write the database and every stored object to one file", backup)
    parser.add_argument("file", type=Path, metavar="FILE.zip", help="where to write it")
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")
    parser = commands.add("restore", "load a backup into a stack that holds nothing", restore)
    parser.add_argument("file", type=existing_file, metavar="FILE.zip", help="from `groundline backup`")


def backup(arguments: argparse.Namespace) -> int:
    from groundline.stack.client import connect
    from groundline.stack.operations.backups import back_up

    path = arguments.file.expanduser()
    if path.is_dir():
        raise InputError("bad_path", f"{path} is a folder: name a file, such as {path / 'groundline.zip'}.")
    if path.exists() and not arguments.force:
        raise InputError("bad_path", f"{path} exists: name another file, or give --force to replace it.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with connect() as client:
        return _show(back_up(client.stores, path), f"to {path}", "Backed up", arguments.json)


def restore(arguments: argparse.Namespace) -> int:
    from groundline.stack.client import connect
    from groundline.stack.operations import backups

    backups.read_manifest(arguments.file)
    with connect() as client:
        return _show(
            backups.restore(client.stores, arguments.file), f"from {arguments.file}", "Restored", arguments.json
        )


def _show(manifest: "Manifest", where: str, verb: str, as_json: bool) -> int:
    counts = {name: manifest.tables[name].rows for name in ("datasets", "jobs", "reports")} | {
        "objects": manifest.objects
    }
    for digest in manifest.damaged:
        print(f"warning: the object {digest} was missing or changed, and is not in the backup", file=sys.stderr)
    if as_json:
        print_json(counts | {"damaged": manifest.damaged})
    else:
        say(f"{verb} {where}: " + ", ".join(f"{name} {count:,}" for name, count in counts.items()))
    return 1 if manifest.damaged else 0
