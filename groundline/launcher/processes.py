"""A child process that can be started, health-checked, started again and stopped."""

import ctypes
import http.client
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from groundline_contracts.errors import GroundlineError

LOOPBACK = "127.0.0.1"

_PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_MAX_LOG_BYTES = 50_000_000
_handed_out: set[int] = set()


def free_port() -> int:
    while True:
        with socket.socket() as probe:
            probe.bind((LOOPBACK, 0))
            port: int = probe.getsockname()[1]
        if port not in _handed_out:
            _handed_out.add(port)
            return port


def answers_http(port: int, path: str) -> bool:
    connection = http.client.HTTPConnection(LOOPBACK, port, timeout=2)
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
    popen: subprocess.Popen[bytes] = field(init=False)
    started_at: float = field(init=False)

    def start(self) -> None:
        """Call from the main thread: the kernel takes the end of the calling thread for the parent's death."""
        if self.log.exists() and self.log.stat().st_size > _MAX_LOG_BYTES:
            self.log.replace(self.log.with_suffix(".old"))
        self.started_at = time.monotonic()
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=os.environ | self.environment,
                start_new_session=True,
                preexec_fn=self._die_with_parent,
                **self.options,
            )

    def _die_with_parent(self) -> None:
        if _LIBC:
            _LIBC.prctl(_PR_SET_PDEATHSIG, int(self.orphan_signal))

    @property
    def alive(self) -> bool:
        return self.popen.poll() is None

    def failure(self, what: str) -> GroundlineError:
        tail = "\n".join(self.log.read_bytes()[-2000:].decode(errors="replace").splitlines()[-6:])
        return GroundlineError("start_failed", f"{self.name} {what}. The end of {self.log}:\n{tail}")


def stop_all(processes: Sequence[Process], seconds: float = 30) -> None:
    for process in processes:
        process.popen.send_signal(process.stop_signal)
    deadline = time.monotonic() + seconds
    for process in processes:
        try:
            process.popen.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            os.killpg(process.popen.pid, signal.SIGKILL)
            process.popen.wait()
