"""`groundline report export`."""

import argparse
from pathlib import Path

from groundline.cli import Commands
from groundline.terminal import print_json, say


def register(commands: Commands) -> None:
    parser = commands.add("report export", "write a stored report's files: page, PDF, workbook and drawings", run)
    parser.add_argument("sha256", metavar="SHA256")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER")


def run(arguments: argparse.Namespace) -> None:
    from groundline.report_files import export_report
    from groundline.stack_client import connect
    from groundline_contracts.base import decode
    from groundline_contracts.reports import Report
    from groundline_runtime.reports import artifacts_of

    sha256 = arguments.sha256.strip().lower()
    with connect("report") as client:
        made = artifacts_of(client.stores.pool, sha256)
        kind = decode(client.stores.objects.get(sha256), Report).kind
        files = {
            extension: str(path) for extension, path in export_report(client, sha256, kind, made, arguments.out).items()
        }
    if arguments.json:
        print_json(files)
    else:
        say(*files.values())
