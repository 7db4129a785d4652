"""A child process that can be started, health-checked, started again and stopped."""

import atexit
import ctypes
import errno
import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from groundline.stack.launcher.forked import Fork
from groundline_contracts.errors import GroundlineError

LOOPBACK = "127.0.0.1"

_PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_MAX_LOG_BYTES = 50_000_000


def free_port(preferred: int = 0) -> int:
    """A port that stays ours while its server starts or restarts: the one preferred, unless that is in use.

    On Linux a socket that is bound but not listening keeps the port from the kernel's own choices, yet lets a server
    that sets SO_REUSEADDR listen on it.
    """
    holder = socket.socket()
    # The last run's connections linger on its port.
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, bool(preferred))
    try:
        holder.bind((LOOPBACK, preferred))
    except OSError:
        holder.close()
        if preferred:
            return free_port()
        raise
    port: int = holder.getsockname()[1]
    if sys.platform == "linux":
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        atexit.register(holder.close)  # which also keeps it open until then
    else:
        holder.close()
    return port


def require_port(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({os.strerror(error.errno or 0)})"
        raise GroundlineError(
            "port_unavailable", f"Port {port} {cause}: give another with --port, or 0 for a free one."
        ) from None


def answers_http(port: int, path: str) -> bool:
    connection = http.client.HTTPConnection(LOOPBACK, port, timeout=5)
    try:
        connection.request("GET", path)
        return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()


@dataclass
class Process:
    name: str
    command: Sequence[str | Path]
    port: int
    log: Path
    is_healthy: Callable[[], bool]
    environment: dict[str, str] = field(default_factory=dict)
    stop_signal: signal.Signals = signal.SIGTERM
    # Sent by the kernel if the supervisor is killed outright.
    orphan_signal: signal.Signals = signal.SIGKILL
    options: dict[str, Any] = field(default_factory=dict)
    popen: subprocess.Popen[bytes] | Fork = field(init=False)
    started_at: float = field(init=False)
    _log_start: int = 0
    _probe: socket.socket | None = None
    _probed_at: float = 0
    # A module and its arguments, to run in a copy of this process in place of the command.
    forked: Sequence[str] = ()

    def start(self) -> None:
        """Call from the main thread: the kernel takes the end of the calling thread for the parent's death."""
        self.started_at = time.monotonic()
        self._end_probe()
        options: dict[str, Any] = {"stdin": subprocess.DEVNULL} | self.options
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            if self.forked:
                self.popen = Fork(self.forked, log, self.environment, self._die_with_parent)
                return
            self.popen = subprocess.Popen(
                self.command,
                stdout=log,
                stderr=log,
                env=os.environ | self.environment,
                start_new_session=True,
                preexec_fn=self._die_with_parent,
                **options,
            )

    def trim_log(self) -> None:
        """Copied and then emptied, since the process keeps it open. A line written between the two is lost."""
        with suppress(OSError):
            if self.log.stat().st_size > _MAX_LOG_BYTES:
                shutil.copyfile(self.log, self.log.with_suffix(".old"))
                os.truncate(self.log, 0)
                self._log_start = 0

    def _die_with_parent(self) -> None:
        if _LIBC:
            _LIBC.prctl(_PR_SET_PDEATHSIG, int(self.orphan_signal))

    @property
    def alive(self) -> bool:
        return self.popen.poll() is None

    def silent_seconds(self, probe_every: float) -> float:
        """How long an HTTP request has gone with no answer of any kind. Never waits, so call it often."""
        now = time.monotonic()
        try:
            if self._probe:
                self._probe.recv(4096)
                self._end_probe()
            elif now > self._probed_at + probe_every:
                self._probed_at = now
                self._probe = socket.create_connection((LOOPBACK, self.port), timeout=0.2)
                self._probe.sendall(b"GET /health HTTP/1.0\r\n\r\n")
                self._probe.setblocking(False)
        except BlockingIOError:
            return now - self._probed_at
        except OSError:
            self._end_probe()
        return 0

    def _end_probe(self) -> None:
        if self._probe:
            self._probe.close()
        self._probe = None

    def failure(self, what: str) -> GroundlineError:
        with self.log.open("rb") as log:
            log.seek(self._log_start)
            cause = last_words(log.read()[-100_000:].decode(errors="replace"))
        return GroundlineError("start_failed", f"{self.name} {what}: {cause}\nIts log is {self.log}.")


def last_words(log: str) -> str:
    """The cause at the end of a log whose lines are JSON or plain: an exception's last line, or else the last lines."""
    lines: list[str] = []
    for line in log.splitlines():
        try:
            record = json.loads(line)
            lines += str(record.get("exception") or record["message"]).splitlines()
        except (ValueError, KeyError, AttributeError):
            lines.append(line)
    lines = [line for line in lines if line.strip()]
    frames = [n for n, line in enumerate(lines) if line.startswith('  File "')]
    if frames and (cause := next((line for line in lines[frames[-1] :] if not line.startswith(" ")), None)):
        return cause
    return "\n".join(lines[-4:]) or "it wrote nothing"


def stop_all(processes: Sequence[Process], seconds: float = 30) -> None:
    for process in processes:
        process.popen.send_signal(process.stop_signal)
        # A paused process cannot act on it.
        process.popen.send_signal(signal.SIGCONT)
    deadline = time.monotonic() + seconds
    for process in processes:
        try:
            process.popen.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            os.killpg(process.popen.pid, signal.SIGKILL)
            process.popen.wait()
