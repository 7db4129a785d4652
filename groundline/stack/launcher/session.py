"""Use the home's running stack, or start one for as long as it is needed."""

import fcntl
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec
from pydantic import SecretStr

from groundline.stack.launcher.home import Home, StackState, try_lock
from groundline.stack.launcher.programs import ensure_programs
from groundline_contracts.errors import Failure, GroundlineError
from groundline_runtime.settings import Settings

_POLL_SECONDS = 0.03
_PATIENCE_SECONDS = 8


@contextmanager
def running_stack(settings: Settings, services: Sequence[str], later: Sequence[str] = ()) -> Iterator[Settings]:
    """Yield the settings with the stack's URLs filled in. The last command to leave a temporary stack stops it.

    The services that will be needed `later` are started too, but not waited for.
    """
    home = Home(settings.home)
    started: list[subprocess.Popen[bytes]] = []
    with home.lock_file("users") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        try:
            for service in later:
                (home.wanted / service).touch()
            state = _await_services(settings, home, services, started)
            yield settings.with_urls(state.urls)
        finally:
            fcntl.flock(lock, fcntl.LOCK_UN)
            _stop_if_last(home, started)


def _await_services(
    settings: Settings, home: Home, services: Sequence[str], started: list[subprocess.Popen[bytes]]
) -> StackState:
    began = told = time.monotonic()
    while True:
        state = home.state()
        if state and set(services) <= set(state.ready):
            return state
        if state and not state.temporary:
            missing = ", ".join(sorted(set(services) - set(state.ready)))
            raise GroundlineError("service_unavailable", f"The running stack has no {missing} worker: see --workers.")
        for service in services:
            (home.wanted / service).touch()
        ended = started[-1].poll() if started else 0
        if ended:
            raise start_failure(home)
        if ended == 0 and not home.is_running():
            started.append(_start_supervisor(settings, home))
            # The supervisor needs these too. Asking here shows the user an install's progress.
            ensure_programs(settings)
        if time.monotonic() > told + _PATIENCE_SECONDS:
            told = time.monotonic()
            waiting = ", ".join(sorted(set(services) - set(state.ready if state else ()))) or "the servers"
            why = "After an install they compile their numerical code, once."
            print(f"Waiting for {waiting} ({told - began:.0f} s). {why if services else ''}", file=sys.stderr)
        time.sleep(_POLL_SECONDS)


def _start_supervisor(settings: Settings, home: Home) -> subprocess.Popen[bytes]:
    print("Starting the stack for this command (`groundline up` keeps one running).", file=sys.stderr)
    home.failure_file.unlink(missing_ok=True)
    given = {name: value for name, value in settings if value is not None}
    environment = {
        f"GROUNDLINE_{name.upper()}": value.get_secret_value() if isinstance(value, SecretStr) else str(value)
        for name, value in given.items()
    }
    with (home.logs / "supervisor.log").open("ab") as log:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "groundline.stack.launcher.supervisor"],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            env=os.environ | environment,
            start_new_session=True,
        )


def start_failure(home: Home) -> GroundlineError:
    if home.failure_file.exists():
        return msgspec.json.decode(home.failure_file.read_bytes(), type=Failure).exception()
    if full := home.disk_problem():
        return GroundlineError("disk_full", full)
    return GroundlineError("start_failed", f"The stack did not start. See {home.logs / 'supervisor.log'}.")


def _stop_if_last(home: Home, started: Sequence[subprocess.Popen[bytes]]) -> None:
    """Return only once a stack that nobody else is using has gone, so that no process outlives the command."""
    with home.lock_file("users") as lock:
        alone, state = try_lock(lock), home.state()
        if not alone and state:
            return
        if state and state.temporary:
            with suppress(ProcessLookupError):
                os.kill(state.supervisor_pid, signal.SIGTERM)
            while home.is_running():
                time.sleep(_POLL_SECONDS)
        if alone:
            for supervisor in started:
                supervisor.terminate()
                supervisor.wait()
