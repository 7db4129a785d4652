"""Each kind of fault. A method returns once its fault has struck; recovery is the stack's own affair."""

import json
import os
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from minio import MinioAdmin
from minio.credentials import StaticProvider

from benchmarks.faults import housekeeping
from benchmarks.faults.cluster import Cluster, wait_until
from groundline_runtime.settings import Settings
from groundline_runtime.stores import Stores

ACK_SECONDS = 2
STAGED = ("geometry", "finance", "report", "ingest", "analytics")
EVERY_SERVICE = (*STAGED, "gateway", "copilot")
_STREAMS = ("GROUNDLINE_COMMANDS", "GROUNDLINE_STEPS", "GROUNDLINE_OUTCOMES", None)

# Each fault, and what it may be aimed at.
FAULTS = {
    "kill_worker": EVERY_SERVICE,
    "pause_worker": EVERY_SERVICE,
    "terminate_worker": STAGED,
    "kill_after_store": STAGED,
    "kill_after_publish": STAGED,
    "pause_after_store": STAGED,
    "kill_nats_leader": _STREAMS,
    "restart_nats": (None,),
    "wipe_jetstream": (None,),
    "kill_server": ("postgres", "minio"),
    "refuse_writes": (None,),
    "bad_messages": (None,),
    "cancel_load": (None,),
    "remove_dataset": (None,),
    "prune": (None,),
    # Only where the home is on a small disk of its own.
    "fill_disk": (None,),
}


@contextmanager
def refusing_writes(settings: Settings) -> Iterator[None]:
    """Give MinIO's bucket a quota of one byte."""
    url = urlsplit(settings.url("s3"))
    admin = MinioAdmin(
        endpoint=f"{url.hostname}:{url.port}", credentials=StaticProvider(url.username, url.password), secure=False
    )
    admin.bucket_quota_set(url.path.strip("/"), 1)
    try:
        yield
    finally:
        admin.bucket_quota_set(url.path.strip("/"), 0)


class Faults:
    def __init__(self, stores: Stores, cluster: Cluster) -> None:
        self.stores, self.settings, self.cluster = stores, stores.settings, cluster
        self.armed: Path = self.settings.home / "armed"
        self.armed.mkdir()
        self.killed: set[int] = set()
        # Pauses and refusals last a while, and the next fault does not wait for them. Refusals take turns.
        self.pauses, self.refusals = ThreadPoolExecutor(8), ThreadPoolExecutor(1)
        self.chores = ThreadPoolExecutor(3)
        self.lasting: list[Future[object]] = []

    def await_lifted(self) -> None:
        for fault in self.lasting:
            fault.result()

    def kill_worker(self, service: str) -> None:
        self._signal("pids", service, signal.SIGKILL)

    def terminate_worker(self, service: str) -> None:
        self._signal("pids", service, signal.SIGTERM)

    def pause_worker(self, service: str) -> None:
        self._resume(self._signal("pids", service, signal.SIGSTOP))

    def kill_server(self, server: str) -> None:
        self._signal("server_pids", server, signal.SIGKILL)

    def arm(self, fault: str, service: str) -> None:
        """Call before the round's jobs are sent, so that one of them is sure to reach the point."""
        points = {"kill_after_store": "stored SIGKILL", "kill_after_publish": "published SIGKILL"}
        if point := (points | {"pause_after_store": "stored SIGSTOP"}).get(fault):
            (self.armed / service).write_text(point)

    def kill_after_store(self, service: str) -> None:
        self.killed.add(self._fired(service))

    kill_after_publish = kill_after_store

    def pause_after_store(self, service: str) -> None:
        self._resume(self._fired(service))

    def kill_nats_leader(self, stream: str | None) -> None:
        """It comes back only once the other two have chosen a new leader."""
        self.cluster.kill(wait_until(lambda: self.cluster.leader(stream), f"a leader of {stream}"))
        wait_until(lambda: self.cluster.leader(stream), f"a new leader of {stream}")
        self.cluster.start()

    def restart_nats(self, _: None) -> None:
        self.cluster.kill(*self.cluster.nodes)
        self.cluster.start()

    def wipe_jetstream(self, _: None) -> None:
        self.cluster.kill(*self.cluster.nodes)
        self.cluster.wipe()
        self.cluster.start()

    def refuse_writes(self, _: None) -> None:
        def refused() -> bool:
            with suppress(Exception), refusing_writes(self.settings):  # MinIO may still be starting again
                time.sleep(ACK_SECONDS)
                return True
            return False

        self.lasting.append(self.refusals.submit(wait_until, refused, "MinIO"))

    def cancel_load(self, _: None) -> None:
        self._meanwhile(housekeeping.cancel_a_load)

    def remove_dataset(self, _: None) -> None:
        self._meanwhile(housekeeping.load_and_remove)

    def prune(self, _: None) -> None:
        self._meanwhile(housekeeping.prune_everything_spare)

    def fill_disk(self, _: None) -> None:
        filler = self.settings.home / "filler"
        with suppress(OSError), filler.open("wb", buffering=0) as file:
            while file.write(bytes(1 << 22)):
                pass
        time.sleep(2 * ACK_SECONDS)
        filler.unlink()

    def _meanwhile(self, work: Callable[[Stores, int], None]) -> None:
        self.lasting.append(self.chores.submit(work, self.stores, len(self.lasting)))

    def _signal(self, group: str, name: str, number: signal.Signals) -> int:
        def current() -> int | None:
            found = json.loads((self.settings.home / "endpoints.json").read_bytes())[group][name]
            pid = found[0] if isinstance(found, list) else found
            return None if pid in self.killed else pid

        os.kill(pid := wait_until(current, f"a new {name}"), number)
        if number != signal.SIGSTOP:
            self.killed.add(pid)
        return pid

    def _fired(self, service: str) -> int:
        fired = self.armed / f"{service}.fired"
        pid = int(wait_until(lambda: fired.exists() and fired.read_text(), f"{service} to reach its point"))
        fired.unlink()
        return pid

    def _resume(self, pid: int) -> None:
        def resume() -> None:
            time.sleep(ACK_SECONDS + 0.5)
            with suppress(ProcessLookupError):  # a later fault killed it
                os.kill(pid, signal.SIGCONT)

        self.lasting.append(self.pauses.submit(resume))
