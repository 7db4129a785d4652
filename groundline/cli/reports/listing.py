"""`groundline report list`."""

import argparse

from groundline.cli import Commands
from groundline.terminal import print_json, row_limit, say, table


def register(commands: Commands) -> None:
    parser = commands.add("report list", "list the newest reports", run)
    parser.add_argument("--limit", type=row_limit, default=20, metavar="N", help="how many (default 20)")


def run(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_contracts.report_index import FindReports, IndexedReport

    with connect("report") as client:
        found = client.ask(FindReports(limit=arguments.limit), tuple[IndexedReport, ...])
    if arguments.json:
        print_json({"reports": found})
        return
    rows = [(r.sha256[:16], r.kind, r.confidence, f"{r.published_at:%Y-%m-%d %H:%M %Z}", r.title) for r in found]
    headings = ("REPORT", "KIND", "CONFIDENCE", "PUBLISHED", "TITLE")
    say(*table([headings, *rows], indent="") if rows else ["There are no reports."])
