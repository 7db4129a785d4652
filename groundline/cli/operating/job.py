"""`groundline job list`, `show` and `cancel`."""

import argparse
import json

from groundline.cli import Commands
from groundline.terminal import print_json, row_limit, say, table


def register(commands: Commands) -> None:
    parser = commands.add("job list", "list the newest jobs", list_jobs, "look at jobs, and cancel them")
    parser.add_argument("--status", choices=("queued", "running", "done", "failed"), help="only these")
    parser.add_argument("--limit", type=row_limit, default=20, metavar="N", help="how many (default 20)")
    commands.add("job show", "a job's request, progress and outcome", show).add_argument(
        "job", metavar="JOB_ID", help="see `groundline job list`"
    )
    commands.add("job cancel", "end a job that is queued or running", cancel).add_argument(
        "job", metavar="JOB_ID", help="see `groundline job list`"
    )


def list_jobs(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import connect
    from groundline_runtime.ledger.records import STATUSES, newest_jobs

    with connect() as client:
        jobs = newest_jobs(client.stores.pool, (arguments.status,) if arguments.status else STATUSES, arguments.limit)
    if arguments.json:
        print_json({"jobs": jobs})
        return
    rows = [(j.job_id, j.subject.rpartition(".")[2], j.status, f"{j.accepted_at:%Y-%m-%d %H:%M:%S %Z}") for j in jobs]
    say(*table([("JOB", "KIND", "STATUS", "ACCEPTED"), *rows], indent="") if rows else ["There are no jobs."])


def show(arguments: argparse.Namespace) -> None:
    import msgspec

    from groundline.stack.client import connect
    from groundline_runtime.ledger.records import command_of, find_job, waiting

    with connect() as client:
        job = find_job(client.stores.pool, arguments.job.strip())
        command, pins = command_of(client.stores.pool, job.job_id)
        state = client.stores.ledger.state(job.job_id)
        document = msgspec.to_builtins(job) | {
            "progress": state and state.progress,
            "waiting_on": {queue.subject: queue.messages for queue in waiting(client.stores.pool, job.job_id)},
            "request": json.loads(command),
            "pins": pins,
            "outcome": state and state.outcome and json.loads(state.outcome.payload),
        }
    if arguments.json:
        print_json(document)
    else:
        say(*table([(name.replace("_", " "), _brief(value)) for name, value in document.items() if value], indent=""))


def _brief(value: object) -> str:
    text = json.dumps(value) if isinstance(value, dict) else str(value)
    return text if len(text) <= 600 else f"{text[:600]}... (--json gives it all)"


def cancel(arguments: argparse.Namespace) -> int:
    from groundline.stack.client import connect
    from groundline_runtime.ledger.records import find_job

    with connect() as client:
        job = find_job(client.stores.pool, arguments.job.strip())
        cancelled = client.cancel(job.job_id)
    if arguments.json:
        print_json({"job_id": job.job_id, "cancelled": cancelled})
    else:
        say(f"Job {job.job_id} {'is cancelled' if cancelled else 'had already ended'}.")
    return 0 if cancelled else 1
