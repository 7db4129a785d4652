"""`groundline report verify`."""

import argparse
import sys
from collections import Counter

from groundline.cli import Commands
from groundline.cli.reports.names import add_report, full_hash
from groundline.terminal import print_json, say

_SERVICES = ("geometry", "finance", "analytics", "report")


def register(commands: Commands) -> None:
    parser = commands.add("report verify", "rehash a stored report, and compute it again", run)
    which = parser.add_mutually_exclusive_group(required=True)
    add_report(which, nargs="?")
    which.add_argument("--all", action="store_true", help="every stored report, as after a restore")


def run(arguments: argparse.Namespace) -> int:
    from groundline.stack.client import connect
    from groundline_contracts.jobs import ReportPublished
    from groundline_runtime.verification import verify

    if arguments.all:
        return _verify_all(arguments.json)
    with connect(*_SERVICES) as client:
        sha256 = full_hash(client, arguments.sha256)
        result = verify(client.stores, sha256, lambda command: client.run(command, ReportPublished))
    if arguments.json:
        print_json({"sha256": sha256, **result._asdict()})
    else:
        say(f"{sha256}: {result.status}", result.detail)
    return 0 if result.ok else 1


def _verify_all(as_json: bool) -> int:
    from groundline.stack.client import connect
    from groundline_contracts.jobs import ReportPublished
    from groundline_contracts.report_index import FindReports, IndexedReport
    from groundline_runtime.verification import verify

    statuses: Counter[str] = Counter()
    failed = []
    with connect(*_SERVICES) as client:
        newest_first = client.ask(FindReports(limit=sys.maxsize), tuple[IndexedReport, ...])
        reports = [report.sha256 for report in reversed(newest_first)]
        for done, sha256 in enumerate(reports, 1):
            result = verify(client.stores, sha256, lambda command: client.run(command, ReportPublished))
            statuses[result.status] += 1
            if not result.ok:
                failed.append({"sha256": sha256, "status": result.status, "detail": result.detail})
            if done % 100 == 0:
                print(f"verifying: {done:,} of {len(reports):,}", file=sys.stderr)
    if as_json:
        print_json({"ok": not failed, "reports": len(reports), "statuses": statuses, "failed": failed})
    else:
        lines = [f"{one['sha256']}: {one['status']}. {one['detail']}" for one in failed]
        lines += [f"{status}: {count:,}" for status, count in statuses.items()]
        say(*lines or ["There are no reports."])
    return 1 if failed else 0
