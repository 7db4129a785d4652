"""`groundline report verify`."""

import argparse

from groundline.cli import Commands
from groundline.terminal import print_json, say


def register(commands: Commands) -> None:
    parser = commands.add("report verify", "rehash a stored report, and compute it again", run)
    parser.add_argument("sha256", metavar="SHA256")


def run(arguments: argparse.Namespace) -> int:
    from groundline.stack_client import connect
    from groundline_contracts.jobs import ReportPublished
    from groundline_runtime.objects import ObjectStore
    from groundline_runtime.verification import verify

    sha256 = arguments.sha256.strip().lower()
    ObjectStore.key(sha256)
    with connect("geometry", "finance", "analytics", "report") as client:
        result = verify(client.stores, sha256, lambda command: client.run(command, ReportPublished))
    if arguments.json:
        print_json({"sha256": sha256, **result._asdict()})
    else:
        say(f"{sha256}: {result.status}", result.detail)
    return 0 if result.ok else 1
