"""The folder that holds a stack's state, and the locks through which commands share the stack."""

import fcntl
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from urllib.parse import quote

import msgspec

from groundline_contracts.errors import GroundlineError, InputError

# Below this the servers soon refuse to write: PostgreSQL's log alone grows 16 MB at a time.
_LEAST_FREE_BYTES = 64_000_000


class StackState(msgspec.Struct, kw_only=True):
    """What a command needs to use the running stack."""

    supervisor_pid: int
    temporary: bool
    # The URL of each of "nats", "database" and "s3", with credentials.
    urls: dict[str, str]
    ready: list[str]
    # The gateway's address, where one is among the workers.
    http: str | None = None


def write_private(path: Path, data: bytes) -> None:
    """Replace a file at one stroke, readable by its owner alone."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def signed_in(url: str, user: str, password: str) -> str:
    """The same server's URL, as another user."""
    return f"{url.partition('//')[0]}//{user}:{quote(password, safe='')}@{url.rpartition('@')[2]}"


def try_lock(file: IO[bytes], mode: int = fcntl.LOCK_EX) -> bool:
    try:
        fcntl.flock(file, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


class Home:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.run = root / "run"
        self.logs = root / "logs"
        # A command names each service that it needs with an empty file here.
        self.wanted = self.run / "wanted"
        self.state_file = self.run / "stack.json"
        self.failure_file = self.run / "failure.json"
        self.endpoints_file = root / "endpoints.json"
        self.credentials_file = root / "credentials.json"
        try:
            root.mkdir(parents=True, exist_ok=True)
            for folder in (self.run, self.logs, self.wanted):
                folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            message = f"Cannot use {root} as the home ({error.strerror}): set GROUNDLINE_HOME to a writable folder."
            raise InputError("bad_home", message) from None

    @contextmanager
    def lock_file(self, name: str) -> Iterator[IO[bytes]]:
        """The supervisor holds "stack"; every command that is using the stack shares "users"."""
        with (self.run / f"{name}.lock").open("ab") as file:
            yield file

    def is_running(self) -> bool:
        """Whether a supervisor is alive. What a killed one left behind is cleared."""
        with self.lock_file("stack") as lock:
            if not try_lock(lock, fcntl.LOCK_SH):
                return True
            self.state_file.unlink(missing_ok=True)
            self.endpoints_file.unlink(missing_ok=True)
            return False

    def state(self) -> StackState | None:
        try:
            return msgspec.json.decode(self.state_file.read_bytes(), type=StackState) if self.is_running() else None
        except FileNotFoundError:
            return None

    def refuse_second_stack(self) -> None:
        """A temporary stack is no obstacle, since it will end."""
        if (state := self.state()) and not state.temporary:
            running = f"A stack is already running for {self.root} (process {state.supervisor_pid})."
            mend = "Stop it with `groundline down`, or set another GROUNDLINE_HOME."
            raise GroundlineError("already_running", f"{running} {mend}")

    def disk_problem(self) -> str | None:
        free = shutil.disk_usage(self.root).free
        if free >= _LEAST_FREE_BYTES:
            return None
        mend = "Make room, or move the folder and set GROUNDLINE_HOME. Accepted jobs go on once there is room."
        return f"The disk that holds {self.root} is full: {free / 1e6:,.0f} MB are free. {mend}"

    def secret(self, name: str) -> str:
        """A credential of this home, generated on first use. Only the supervisor may ask for a new one."""
        path = self.credentials_file
        known = msgspec.json.decode(path.read_bytes(), type=dict[str, str]) if path.exists() else {}
        if name not in known:
            known[name] = secrets.token_hex(20)
            write_private(path, msgspec.json.encode(known))
        return known[name]
