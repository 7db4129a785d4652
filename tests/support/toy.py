"""A service that misbehaves on request, run on the real runtime: `python -m tests.support.toy --port N`."""

import os
import signal
import time
from pathlib import Path
from typing import ClassVar

from groundline_contracts import subjects
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.jobs import Command, Query, ReportPublished, Step
from groundline_contracts.stopping import checkpoint
from groundline_runtime.worker.handlers import answer, stage


class Play(Command, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.PREFIX + "cmd.play"

    act: str = "pass"
    times: int = 0
    padding: int = 0


class Played(Step, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.work("played")

    text: str = ""


class Double(Query, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.query("toy.double")

    text: str


def runs_file(home, request_id):
    """Holds a byte for each time that the request's first stage was begun."""
    return Path(home) / f"{request_id}.runs"


@stage(Play, concurrency=3, deadline=True)
def play(request, job, stores):
    runs = runs_file(stores.settings.home, request.request_id)
    with runs.open("ab") as file:
        file.write(b".")
    text = "x" * request.padding
    match request.act:
        case "refuse":
            raise InputError("refused", "The toy refuses.")
        case "fail" if runs.stat().st_size <= request.times:
            raise RuntimeError("could not reach postgresql://toy:hunter2@db/toys")
        case "crash":
            os.kill(os.getpid(), signal.SIGKILL)
        case "wait":
            while not runs.with_suffix(".go").exists():
                stores.ledger.report_progress(job.job_id, "waiting", 1, 2)
                time.sleep(0.05)
        case "compute":
            try:
                while True:
                    checkpoint()
            except GroundlineError as error:
                runs.with_suffix(".stopped").write_text(error.code)
                raise
        case "store a NUL":
            with stores.pool.connection() as connection:
                connection.execute("SELECT %s::text", ["\0"])
        case "store":
            stores.objects.put(request.request_id.encode())
        case "delegate":
            inner = stores.peers.run(Play(request_id=f"{job.job_id}-inner", padding=3), ReportPublished)
            text = stores.peers.ask(Double(text=inner.headline["text"]), str)
    return Played(job=job, text=text)


@stage(Played)
def finish(step, job, stores):
    ids = {"job_id": job.job_id, "request_id": job.request_id, "client": job.client}
    headline = {"text": step.text[:10], "length": len(step.text)}
    return ReportPublished(**ids, sha256="0" * 64, kind="play", confidence="verified", headline=headline)


@answer(Double)
def double(query, stores):
    if query.text == "fail":
        raise RuntimeError("a detail for the log alone")
    if query.text.startswith("wait for "):
        (runs := runs_file(stores.settings.home, query.text.split()[-1])).write_text(".")
        while not runs.with_suffix(".go").exists():
            time.sleep(0.05)
    return query.text * 2


if __name__ == "__main__":
    from groundline_runtime.worker.process import Worker
    from groundline_runtime.worker.serving import serve

    serve("toy", lambda settings: Worker("toy", [play, finish, double], settings).app())
