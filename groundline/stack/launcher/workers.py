"""A service's process. It is started before the servers and held, so that it loads its code while they start."""

import json
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module

from groundline.stack.launcher.forked import CAN_FORK
from groundline.stack.launcher.home import Home
from groundline.stack.launcher.processes import Process, answers_http

_HOLD = "--hold"


def held_worker(service: str, port: int, home: Home, *, temporary: bool = False) -> Process:
    """A command waits while a temporary stack starts, and most of a start is importing.

    So its workers are forked, to share the libraries that the supervisor has loaded. Those of `up` are not, and so
    keep their own names in a list of processes.
    """
    module = [f"groundline_{service}", "--port", str(port), _HOLD, *(["--quick"] if temporary else [])]
    forked = temporary and CAN_FORK
    if forked:
        import_module("groundline_runtime.worker.serving")
    return Process(
        service,
        [sys.executable, "-P", "-m", *module],
        port,
        home.logs / f"{service}.log",
        lambda: answers_http(port, "/health"),
        # Workers scale by process, and idle BLAS threads only slow their start.
        {"OPENBLAS_NUM_THREADS": "1"},
        options={"stdin": subprocess.PIPE},
        forked=module if forked else (),
    )


def release(worker: Process, settings: Mapping[str, str]) -> None:
    """Tell it where the servers are. If it has to be started again, it gets the same in its environment."""
    worker.command = [word for word in worker.command if word != _HOLD]
    worker.environment |= settings
    worker.options, worker.forked = {}, ()
    # The health check reports a worker that has already died.
    with suppress(BrokenPipeError):
        if pipe := worker.popen.stdin:
            pipe.write(json.dumps(dict(settings)).encode())
            pipe.close()
