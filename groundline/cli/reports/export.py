"""`groundline report export`."""

import argparse

from groundline.cli import Commands
from groundline.cli.reports.names import add_report, full_hash
from groundline.terminal import output_folder, print_json, say


def register(commands: Commands) -> None:
    parser = commands.add("report export", "write a stored report's files: page, PDF, workbook and drawings", run)
    add_report(parser)
    parser.add_argument("--out", type=output_folder, required=True, metavar="FOLDER", help="where to write them")


def run(arguments: argparse.Namespace) -> None:
    from groundline.cli.reports.files import export_report
    from groundline.stack.client import connect
    from groundline_contracts.base import decode
    from groundline_contracts.report_index import FindReportRecord, ReportRecord
    from groundline_contracts.reports import Report

    with connect("report") as client:
        sha256 = full_hash(client, arguments.sha256)
        made = client.ask(FindReportRecord(sha256=sha256), ReportRecord).artifacts
        kind = decode(client.stores.objects.get(sha256), Report).kind
        files = {
            extension: str(path) for extension, path in export_report(client, sha256, kind, made, arguments.out).items()
        }
    if arguments.json:
        print_json(files)
    else:
        say(*files.values())
