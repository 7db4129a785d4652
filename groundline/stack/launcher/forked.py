"""Run a module in a copy of this process, which need not import again what this one has loaded."""

import gc
import os
import runpy
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from typing import IO, NoReturn

# macOS's system libraries do not survive a fork.
CAN_FORK = sys.platform == "linux"

_POLL_SECONDS = 0.005


class Fork:
    """Stands in for a `Popen` of `python -m MODULE ARGUMENTS` with a pipe to its standard input."""

    def __init__(
        self, command: Sequence[str], log: IO[bytes], environment: Mapping[str, str], prepare: Callable[[], None]
    ) -> None:
        reading, writing = os.pipe()
        self.returncode: int | None = None
        self.pid = os.fork()
        if self.pid == 0:
            try:
                _leave_parent(reading, log.fileno())
                prepare()
                os.environ.update(environment)
                _run(command)
            finally:
                # Whatever happens, the copy must not return into its parent's code.
                os._exit(1)
        os.close(reading)
        self.stdin = os.fdopen(writing, "wb")

    def poll(self) -> int | None:
        if self.returncode is None:
            ended, status = os.waitpid(self.pid, os.WNOHANG)
            if ended:
                self.returncode = os.waitstatus_to_exitcode(status)
        return self.returncode

    def wait(self, timeout: float | None = None) -> None:
        began = time.monotonic()
        while self.poll() is None:
            if timeout is not None and time.monotonic() > began + timeout:
                raise subprocess.TimeoutExpired(str(self.pid), timeout)
            time.sleep(_POLL_SECONDS)

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)


def _leave_parent(stdin: int, log: int) -> None:
    """Give up the parent's session, signal handlers and open files, its locks among them."""
    os.setsid()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
    os.dup2(stdin, 0)
    os.dup2(log, 1)
    os.dup2(log, 2)
    # Were one of the parent's objects collected, it would close a file number that is now another's.
    gc.freeze()
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))


def _run(command: Sequence[str]) -> NoReturn:
    sys.argv = list(command)
    status = 0
    try:
        runpy.run_module(command[0], run_name="__main__")
    except SystemExit as stop:
        status = 1 if stop.code else 0
    except Exception:
        traceback.print_exc()
        status = 1
    sys.stderr.flush()
    os._exit(status)
