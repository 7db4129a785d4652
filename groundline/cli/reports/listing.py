"""`groundline report list`."""

import argparse

from groundline.cli import Commands
from groundline.terminal import print_json, row_limit, say, table

_FIELDS = ("sha256", "kind", "confidence", "published_at", "title")
_NEWEST = f"SELECT {', '.join(_FIELDS)} FROM reports ORDER BY published_at DESC, sha256 LIMIT %s"


def register(commands: Commands) -> None:
    parser = commands.add("report list", "list the newest reports", run)
    parser.add_argument("--limit", type=row_limit, default=20, metavar="N", help="how many (default 20)")


def run(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect

    with connect() as client, client.stores.pool.connection() as connection:
        found = connection.execute(_NEWEST, [arguments.limit]).fetchall()
    if arguments.json:
        print_json({"reports": [dict(zip(_FIELDS, row, strict=True)) for row in found]})
        return
    rows = [(sha256[:16], kind, level, f"{at:%Y-%m-%d %H:%M %Z}", title) for sha256, kind, level, at, title in found]
    headings = ("REPORT", "KIND", "CONFIDENCE", "PUBLISHED", "TITLE")
    say(*table([headings, *rows], indent="") if rows else ["There are no reports."])
