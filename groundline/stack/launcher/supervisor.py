"""The process that owns a home's stack: it starts the servers and services, restarts any that die, and stops them."""

import gc
import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import msgspec

from groundline.stack.launcher import servers
from groundline.stack.launcher.database_roles import role_of
from groundline.stack.launcher.home import Home, StackState, signed_in, try_lock, write_private
from groundline.stack.launcher.nats_users import CLIENT
from groundline.stack.launcher.postgres import postgres
from groundline.stack.launcher.processes import LOOPBACK, Process, free_port, require_port, stop_all
from groundline.stack.launcher.programs import ensure_programs
from groundline.stack.launcher.provision import provision
from groundline.stack.launcher.routes import SERVICES
from groundline.stack.launcher.s3_keys import access_key_of
from groundline.stack.launcher.workers import held_worker, release
from groundline_contracts.errors import GroundlineError
from groundline_runtime.settings import Server, Settings, load_settings
from groundline_runtime.worker.scratch import clear_abandoned

_POLL_SECONDS = 0.02
_PROBE_SECONDS = 5
_START_SECONDS = 300
_RESTART_SECONDS = 1
_TEMPORARY_DRAIN_SECONDS = 1


class _Stopped(Exception):
    """A signal arrived, or the last command has left a temporary stack."""


class Supervisor:
    def __init__(self, settings: Settings, workers: Mapping[str, int] | None = None, port: int = 0) -> None:
        """Without `workers` the stack is temporary: it runs the services that commands ask for, while any is there."""
        self.settings, self.home = settings, Home(settings.home)
        self.temporary = workers is None
        self.counts = dict(workers or {})
        self.port = port
        self.servers: list[Process] = []
        self.workers: list[Process] = []
        self.urls: dict[str, str] = {}
        self.ready: set[str] = set()
        self.signalled = False
        # Whether the home's files still lack a change, as they do while the disk is full.
        self.unannounced = False
        self.disk_full = False
        # Nobody waits on what a temporary stack has in hand as it stops, and the ledger keeps it for the next start.
        self.drain_seconds = _TEMPORARY_DRAIN_SECONDS if self.temporary else settings.drain_seconds

    def run(self, on_ready: Callable[[dict[str, object]], None] = lambda _: None) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: setattr(self, "signalled", True))
        with self.home.lock_file("stack") as stack_lock, self.home.lock_file("users") as self.users_lock:
            if not self._take(stack_lock):
                return
            try:
                if self.port and self.counts.get("gateway"):
                    require_port(self.port)
                workers = self._start_workers(self._wanted() if self.temporary else self.counts)
                self._start_servers()
                self._put_to_work(workers)
                on_ready(self._endpoints())
                while True:
                    self._pause()
                    self._tend()
            except _Stopped:
                pass
            except (GroundlineError, OSError) as error:
                raise self._failure(error) from None
            finally:
                self._stop()

    def _failure(self, error: GroundlineError | OSError) -> GroundlineError:
        """Why the stack did not start, left also for the command that waits on it. A full disk wears many disguises."""
        if full := self.home.disk_problem():
            error = GroundlineError("disk_full", full)
        elif isinstance(error, OSError):
            error = GroundlineError("start_failed", f"The stack could not start: {error}")
        with suppress(OSError):
            write_private(self.home.failure_file, msgspec.json.encode(error.failure()))
        return error

    def _take(self, lock: IO[bytes]) -> bool:
        """Become the home's one supervisor. `up` waits for a temporary stack to end."""
        told = False
        while not try_lock(lock):
            state = self.home.state()
            if self.temporary or self.signalled:
                return False
            self.home.refuse_second_stack()
            if state and not told:
                print("Waiting for another command to finish with this home.", file=sys.stderr)
                told = True
            time.sleep(_POLL_SECONDS)
        self.home.state_file.unlink(missing_ok=True)
        return True

    def _start_servers(self) -> None:
        programs = ensure_programs(self.settings)
        if programs.minio:
            process, self.urls["s3"] = servers.minio(programs.minio, self.home)
            self._launch(process, self.servers)
        if programs.nats:
            process, self.urls["nats"] = servers.nats(programs.nats, self.home)
            self._launch(process, self.servers)
        if programs.postgres_bin:
            process, self.urls["database"] = postgres(programs.postgres_bin, self.home, self.settings)
            self._launch(process, self.servers)
        names: tuple[Server, ...] = ("nats", "database", "s3")
        self.urls |= {name: self.settings.url(name) for name in names if name not in self.urls}
        self._await_health(self.servers)
        provision(
            self.settings.with_urls(self.urls),
            {name: self.home.secret(f"postgres-{name}") for name in SERVICES if programs.postgres_bin},
            {name: self.home.secret(f"minio-{name}") for name in SERVICES if programs.minio},
        )

    def _nats_url(self, user: str) -> str:
        """A server that the settings name has users of its own, so everyone uses the URL as it was given."""
        url = self.urls["nats"]
        return url if self.settings.nats_url else signed_in(url, user, self.home.secret(f"nats-{user}"))

    def _metrics_token(self) -> str:
        given = self.settings.metrics_token
        return given.get_secret_value() if given else self.home.secret("metrics-token")

    def _environment(self, service: str) -> dict[str, str]:
        urls = self.urls | {"nats": self._nats_url(service)}
        if not self.settings.database_url:
            urls["database"] = signed_in(urls["database"], role_of(service), self.home.secret(f"postgres-{service}"))
        if not self.settings.s3_url:
            urls["s3"] = signed_in(urls["s3"], access_key_of(service), self.home.secret(f"minio-{service}"))
        environment = {f"GROUNDLINE_{name.upper()}_URL": url for name, url in urls.items()}
        environment |= {"GROUNDLINE_HOME": str(self.home.root), "GROUNDLINE_DRAIN_SECONDS": str(self.drain_seconds)}
        if service == "gateway":
            environment["GROUNDLINE_API_TOKEN"] = self.home.secret("api-token")
        else:
            environment["GROUNDLINE_METRICS_TOKEN"] = self._metrics_token()
        return environment

    def _start_workers(self, counts: Mapping[str, int]) -> list[Process]:
        running = len(self.workers)
        for service, count in counts.items():
            for index in range(count):
                port = self.port if service == "gateway" and index == 0 and self.port else free_port()
                self._launch(held_worker(service, port, self.home, temporary=self.temporary), self.workers)
        return self.workers[running:]

    def _put_to_work(self, workers: Sequence[Process]) -> None:
        for worker in workers:
            release(worker, self._environment(worker.name))
        for worker in workers:
            self._await_health([worker])
            self.ready.add(worker.name)
            if self.temporary:
                # A command may need only this one for now.
                self._announce()
        self._announce()

    @staticmethod
    def _launch(process: Process, group: list[Process]) -> None:
        process.start()
        group.append(process)

    def _await_health(self, processes: Sequence[Process]) -> None:
        for process in processes:
            while not (process.is_healthy() and process.alive):
                if not process.alive:
                    raise process.failure("stopped as it started")
                if time.monotonic() > process.started_at + _START_SECONDS:
                    raise process.failure(f"was not ready after {_START_SECONDS} s")
                self._pause()

    def _pause(self) -> None:
        time.sleep(_POLL_SECONDS)
        # Keeping the users' lock while stopping makes a new command wait, and then start afresh.
        if self.signalled or (self.temporary and try_lock(self.users_lock)):
            raise _Stopped

    def _wanted(self) -> dict[str, int]:
        running = {worker.name for worker in self.workers}
        return {name: 1 for name in SERVICES if name not in running and (self.home.wanted / name).exists()}

    def _tend(self) -> None:
        if self.temporary and (wanted := self._wanted()):
            self._put_to_work(self._start_workers(wanted))
        was_full, self.disk_full = self.disk_full, bool(self.home.disk_problem())
        if was_full and not self.disk_full:
            # NATS turns JetStream off when a write fails, and only a new start turns it on.
            stop_all([server for server in self.servers if server.name == "nats"])
        hung = self.settings.hung_seconds
        for worker in self.workers:
            if worker.alive and worker.silent_seconds(min(_PROBE_SECONDS, hung / 4)) > hung:
                _tell(f"{worker.name} has not answered for {hung:g} s.")
                worker.popen.send_signal(signal.SIGKILL)
                worker.popen.wait()
        for process in (*self.servers, *self.workers):
            process.trim_log()
            if not process.alive and time.monotonic() > process.started_at + _RESTART_SECONDS:
                cause = self.home.disk_problem() or ""
                _tell(f"{process.name} ended ({process.popen.returncode}); starting it again. {cause}")
                self.unannounced = True
                with suppress(OSError):  # it is tried again
                    process.start()
        if self.unannounced:
            with suppress(OSError):
                self._announce()
                self.unannounced = False

    def _endpoints(self) -> dict[str, object]:
        by_service = {w.name: [other for other in self.workers if other.name == w.name] for w in self.workers}
        health = {name: [f"http://{LOOPBACK}:{w.port}" for w in group] for name, group in by_service.items()}
        return {
            "http": health["gateway"][0] if "gateway" in health else None,
            "token": self.home.secret("api-token"),
            "nats": self._nats_url(CLIENT),
            "pids": {name: [worker.popen.pid for worker in group] for name, group in by_service.items()},
            "server_pids": {server.name: server.popen.pid for server in self.servers},
            "workers": health,
            "metrics_token": self._metrics_token(),
        }

    def _announce(self) -> None:
        ready = sorted(self.ready)
        http = next((f"http://{LOOPBACK}:{worker.port}" for worker in self.workers if worker.name == "gateway"), None)
        state = StackState(supervisor_pid=os.getpid(), temporary=self.temporary, urls=self.urls, ready=ready, http=http)
        write_private(self.home.state_file, msgspec.json.encode(state))
        if not self.temporary:
            write_private(self.home.endpoints_file, msgspec.json.format(msgspec.json.encode(self._endpoints())))

    def _stop(self) -> None:
        for path in (self.home.state_file, self.home.endpoints_file, *self.home.wanted.iterdir()):
            path.unlink(missing_ok=True)
        stop_all(self.workers, self.drain_seconds + 8)
        stop_all(self.servers)
        clear_abandoned(Path(tempfile.gettempdir()))


def _tell(news: str) -> None:
    # Standard error may be a file on the very disk that is full.
    with suppress(OSError):
        print(news.strip(), file=sys.stderr)


if __name__ == "__main__":
    Supervisor(load_settings()).run()
    # The command waits for this process to end, and a last collection of garbage would only delay it.
    gc.freeze()
