"""`groundline report diff` and `groundline report rerun`."""

import argparse
from collections import Counter
from typing import TYPE_CHECKING

from groundline.cli import Commands
from groundline.cli.reports.names import add_report, full_hash
from groundline.terminal import output_folder, print_json, say, table

if TYPE_CHECKING:
    from groundline_contracts.evidence import Value
    from groundline_contracts.research import ReportDiff


def register(commands: Commands) -> None:
    parser = commands.add("report diff", "say what changed between two reports, and why", diff)
    add_report(parser, "before")
    add_report(parser, "after")
    parser = commands.add("report rerun", "ask a report's question of the newest data, and say what changed", rerun)
    add_report(parser)
    parser.add_argument("--out", type=output_folder, metavar="FOLDER", help="where to write the new report's files")


def diff(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_contracts.research import DiffQuery, ReportDiff

    with connect("report") as client:
        query = DiffQuery(before=full_hash(client, arguments.before), after=full_hash(client, arguments.after))
        _show(client.ask(query, ReportDiff), arguments.json)


def rerun(arguments: argparse.Namespace) -> None:
    import msgspec

    from groundline.cli.reports.files import save_report
    from groundline.stack.client import connect, new_request_id
    from groundline_contracts.base import decode
    from groundline_contracts.commands import command_type
    from groundline_contracts.jobs import ReportPublished
    from groundline_contracts.reports import Report
    from groundline_contracts.research import DiffQuery, ReportDiff

    with connect("analytics", "geometry", "finance", "report") as client:
        before = full_hash(client, arguments.sha256)
        stored = decode(client.stores.objects.get(before), Report)
        command = msgspec.convert(stored.request | {"request_id": new_request_id()}, command_type(stored.kind))
        published = client.run(command, ReportPublished)
        files = save_report(client, published, arguments.out)
        _show(client.ask(DiffQuery(before=before, after=published.sha256), ReportDiff), arguments.json)
    if not arguments.json:
        say("", f"Report:  {files.get('html', files['json'])}", f"SHA-256: {published.sha256}")


def _figure(value: "Value | None") -> str:
    from groundline_contracts.figures import format_value

    return f"{format_value(value)} ({value.confidence})" if value else "absent"


def _figure_rows(found: "ReportDiff") -> list[tuple[str, ...]]:
    """Figures may share a label, as two schemes of one building type do. Each of those is followed by its id."""
    labels = {change.id: value.label for change in found.values if (value := change.after or change.before)}
    times_used = Counter(labels.values())
    rows: list[tuple[str, ...]] = []
    for change in found.values:
        label = labels[change.id]
        name = f"{label} [{change.id}]" if times_used[label] > 1 else label
        rows.append((name, _figure(change.before), "->", _figure(change.after)))
    return rows


def _show(found: "ReportDiff", as_json: bool) -> None:
    if as_json:
        print_json(found)
        return
    for heading, changes in (("Asked", found.request), ("Datasets", found.datasets), ("Versions", found.versions)):
        if changes:
            sides = [["absent" if side is None else str(side) for side in (c.before, c.after)] for c in changes]
            width = 12 if changes is found.datasets else None
            say(
                heading,
                *table(
                    [(c.name, old[:width], "->", new[:width]) for c, (old, new) in zip(changes, sides, strict=True)]
                ),
            )
    if rows := _figure_rows(found):
        say("Figures", *table(rows))
    else:
        say("They are the same report." if found.before == found.after else "No figure changed.")
