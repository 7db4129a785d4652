"""`groundline dead-letters list`, `show` and `replay`."""

import argparse

from groundline.cli import Commands
from groundline.terminal import print_json, row_limit, say, table
from groundline_contracts.errors import InputError


def register(commands: Commands) -> None:
    group = "look at messages that were given up on, and run them again"
    parser = commands.add("dead-letters list", "list the messages that were given up on", list_letters, group)
    parser.add_argument("--all", action="store_true", help="include those that have been replayed")
    parser.add_argument("--limit", type=row_limit, default=100, metavar="N", help="how many (default 100)")
    parser = commands.add("dead-letters show", "a dead letter's cause and message", show)
    parser.add_argument("letter", metavar="ID", help="its number, or its job's id")
    parser = commands.add("dead-letters replay", "run a dead letter's request again, as a new job", replay)
    parser.add_argument("letters", nargs="*", metavar="ID", help="its number, or its job's id")
    parser.add_argument("--all", action="store_true", help="every one that has not been replayed")


def list_letters(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_runtime.ledger.records import dead_letters

    with connect() as client:
        letters = dead_letters(client.stores.pool, arguments.all, arguments.limit)
    if arguments.json:
        print_json({"dead_letters": letters})
        return
    rows = [
        (str(d.id), f"{d.at:%Y-%m-%d %H:%M}", d.subject, d.job_id or "none", " ".join(d.error.split())[:70])
        for d in letters
    ]
    say(*table([("ID", "AT", "SUBJECT", "JOB", "CAUSE"), *rows], indent="") if rows else ["There are no dead letters."])


def show(arguments: argparse.Namespace) -> None:
    import msgspec

    from groundline.stack.client import connect
    from groundline_runtime.ledger.records import find_dead_letter

    with connect() as client:
        letter, payload = find_dead_letter(client.stores.pool, arguments.letter.strip())
    fields = msgspec.to_builtins(letter)
    text = payload.decode(errors="backslashreplace")
    if arguments.json:
        print_json(fields | {"payload": text})
        return
    shown = text if len(text) <= 2000 else f"{text[:2000]}... (--json gives it all)"
    say(*table([(name.replace("_", " "), str(value)) for name, value in fields.items() if value], indent=""), "", shown)


def replay(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline.stack.operations.replaying import replay_letter
    from groundline_runtime.ledger.records import dead_letters

    if arguments.all == bool(arguments.letters):
        raise InputError("bad_option", "Give either the ids of dead letters, or --all.")
    with connect() as client:
        ids = arguments.letters or [str(letter.id) for letter in reversed(dead_letters(client.stores.pool))]
        jobs = {id: replay_letter(client.stores, id.strip()) for id in ids}
    if arguments.json:
        print_json({"replayed": [{"id": id, "job_id": job_id} for id, job_id in jobs.items()]})
        return
    lines = [f"{id}: accepted as job {job_id}" if job_id else f"{id}: published again" for id, job_id in jobs.items()]
    say(*lines or ["There are no dead letters."])
