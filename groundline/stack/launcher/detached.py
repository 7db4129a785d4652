"""A stack that runs on after the command that started it, and stopping a stack."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from groundline.stack.launcher.home import Home
from groundline.stack.launcher.programs import ensure_programs
from groundline.stack.launcher.session import start_failure
from groundline_runtime.settings import Settings

_POLL_SECONDS = 0.05


def start_detached(settings: Settings, options: Sequence[str]) -> dict[str, object]:
    """Run `groundline up` with these options, and return its endpoints once it is ready."""
    home = Home(settings.home)
    home.refuse_second_stack()
    # Here, so that the user sees its progress.
    ensure_programs(settings)
    home.failure_file.unlink(missing_ok=True)
    with (home.logs / "supervisor.log").open("ab") as log:
        # Its standard output would put the sign-in link in the log.
        command = [sys.executable, "-P", "-m", "groundline", "up", *options]
        up = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=log, start_new_session=True
        )
    try:
        while not ((state := home.state()) and state.supervisor_pid == up.pid and home.endpoints_file.exists()):
            if up.poll() is not None:
                raise start_failure(home)
            time.sleep(_POLL_SECONDS)
    except KeyboardInterrupt:
        up.terminate()
        up.wait()
        raise
    return dict(json.loads(home.endpoints_file.read_bytes()))


def stop_stack(home: Home) -> bool:
    """Returns once it has gone; False where none was running. A stack that is still starting is stopped when it is up."""
    was_running, told = home.is_running(), None
    while home.is_running():
        if (state := home.state()) and state.supervisor_pid != told:
            told = state.supervisor_pid
            with suppress(ProcessLookupError):
                os.kill(told, signal.SIGTERM)
        time.sleep(_POLL_SECONDS)
    return was_running
