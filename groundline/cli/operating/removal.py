"""`groundline dataset remove`, `report remove`, `conversation remove` and `prune`."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from groundline.cli import Commands
from groundline.cli.reports.names import add_report, full_hash
from groundline.terminal import dataset_name, print_json, say

if TYPE_CHECKING:
    from groundline_contracts.removal import NamedReport, Removal

_LISTED = 10


def register(commands: Commands) -> None:
    dataset = commands.add("dataset remove", "remove a dataset, and the files it was loaded from", remove_dataset)
    dataset.add_argument("kind", type=dataset_name, metavar="KIND", help="see `groundline dataset list`")
    dataset.add_argument("name", type=dataset_name, metavar="NAME")
    dataset.add_argument("--edition", metavar="SHA256", help="only this edition, by 8 or more digits of its hash")
    dataset.add_argument("--with-reports", action="store_true", help="also the reports that were made from it")

    report = commands.add("report remove", "remove a report, its files and its checklists", remove_report)
    add_report(report)

    summary = "remove a conversation's questions and answers"
    conversation = commands.add("conversation remove", summary, remove_conversation, "look after conversations")
    conversation.add_argument("name", metavar="NAME", help="as given to `groundline ask --conversation`")

    pruning = commands.add("prune", "remove files that nothing needs, and what is past the retention period", prune)
    period = "the retention period; by default GROUNDLINE_RETENTION_DAYS, or none"
    pruning.add_argument("--older-than", type=float, metavar="DAYS", help=period)

    for parser in (dataset, report, conversation, pruning):
        parser.add_argument("--yes", action="store_true", help="remove it; without this, only say what would go")


def remove_dataset(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import checked, connect
    from groundline_contracts.removal import RemoveDataset
    from groundline_runtime.forgetting import removing

    request = RemoveDataset(
        kind=arguments.kind,
        name=arguments.name,
        edition=arguments.edition,
        with_reports=arguments.with_reports,
        confirm=arguments.yes,
    )
    with connect() as client:
        removal = removing.remove_dataset(client.stores, checked(request))
    _show(removal, arguments)
    if not removal.datasets and not removal.jobs and not arguments.json:
        say("Its data stays, since it is also loaded under another name. `groundline dataset list` shows which.")


def remove_report(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_contracts.removal import RemoveReport
    from groundline_runtime.forgetting import removing

    with connect("report") as client:
        request = RemoveReport(sha256=full_hash(client, arguments.sha256), confirm=arguments.yes)
        _show(removing.remove_report(client.stores, request), arguments)


def remove_conversation(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import checked, connect
    from groundline_contracts.removal import RemoveConversation
    from groundline_runtime.forgetting import removing

    request = checked(RemoveConversation(conversation_id=arguments.name, confirm=arguments.yes))
    with connect() as client:
        _show(removing.remove_conversation(client.stores, request), arguments)


def prune(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import checked, connect
    from groundline_contracts.removal import Prune
    from groundline_runtime.forgetting import pruning

    request = checked(Prune(older_than_days=arguments.older_than, confirm=arguments.yes))
    with connect() as client:
        _show(pruning.prune(client.stores, request), arguments)
        if request.older_than_days is None and client.stores.settings.retention_days is None and not arguments.json:
            say("Reports, editions and conversations are kept, since there is no retention period: see --older-than.")


def _show(removal: "Removal", arguments: argparse.Namespace) -> None:
    if arguments.json:
        print_json(removal)
        return
    lines = [f"  {one.kind} edition {one.sha256[:12]}, of {one.rows:,} rows" for one in removal.datasets]
    counts = {
        "conversation": removal.conversations,
        "screen table": removal.screens,
        "job record": removal.jobs,
        "report": len(removal.reports),
    }
    lines += [f"  {_counted(count, noun)}" for noun, count in counts.items() if count]
    lines += _titles(removal.reports)
    if removal.files:
        lines.append(f"  {_counted(removal.files, 'stored file')}, {removal.file_bytes / 1e6:,.2f} MB")
    if not lines:
        say("There is nothing to delete.")
        return
    say("Removed:" if removal.done else "This would remove:", *lines)
    if removal.not_recomputable:
        say("These reports stay and still open, but could no longer be recomputed. They may quote the data;")
        say(
            "--with-reports removes them with it, and `groundline report remove` one by one:",
            *_titles(removal.not_recomputable),
        )
    if removal.files_waiting:
        say(
            f"{_counted(removal.files_waiting, 'file')} must wait for a running job: `groundline prune --yes` takes them."
        )
    say("Backups made before now still hold it." if removal.done else "Nothing has been removed. Add --yes to do it.")


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _titles(reports: Sequence["NamedReport"]) -> list[str]:
    lines = [f"    {report.sha256[:12]}  {report.title}" for report in reports[:_LISTED]]
    if len(reports) > _LISTED:
        lines.append(f"    and {len(reports) - _LISTED:,} more, which --json lists")
    return lines
