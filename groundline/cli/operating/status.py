"""`groundline status` and `groundline doctor`."""

import argparse

from groundline.cli import Commands
from groundline.terminal import print_json, say, table


def register(commands: Commands) -> None:
    commands.add("status", "what the stack is doing: servers, workers, queues and jobs", status)
    commands.add("doctor", "check the machine, the settings and the servers, and say what to mend", doctor)


def status(arguments: argparse.Namespace) -> int:
    from groundline.stack.operations.status import read_status
    from groundline_runtime.settings import load_settings

    settings = load_settings()
    found = read_status(settings)
    if arguments.json:
        print_json(found)
    elif not found.running:
        say(f"No stack is running for {settings.home}. `groundline up` starts one.")
    else:
        workers = [(w.service, "ok" if w.healthy else "NOT HEALTHY", f"process {w.pid}", w.url) for w in found.workers]
        queues = [
            (q.subject, f"{q.waiting:,} waiting", f"{q.in_hand:,} in hand")
            for q in found.queues
            if q.waiting or q.in_hand
        ]
        jobs = [(name, f"{count:,}") for name, count in found.jobs.items()]
        if found.oldest_unfinished_seconds is not None:
            jobs.append(("oldest unfinished", f"{found.oldest_unfinished_seconds:,.0f} s"))
        if found.dead_letters is not None:
            jobs.append(("dead letters", f"{found.dead_letters:,}"))
        sections = {
            "Disk": [f"  {found.disk}"] if found.disk else [],
            "Servers": table(list(found.servers.items())),
            "Workers": table(workers),
            "Queues": table(queues),
            "Jobs": table(jobs),
        }
        say(*(line for title, lines in sections.items() if lines for line in (title, *lines)))
    return 0 if found.healthy else 1


def doctor(arguments: argparse.Namespace) -> int:
    from groundline.stack.operations.doctor import examine
    from groundline_runtime.settings import load_settings

    checks = list(examine(load_settings()))
    ok = all(check.level != "failed" for check in checks)
    if arguments.json:
        print_json({"ok": ok, "checks": checks})
    else:
        say(*table([(check.level, check.name, check.detail) for check in checks], indent=""))
    return 0 if ok else 1
