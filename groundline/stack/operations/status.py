"""What a stack is doing now."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import msgspec
from nats.js.errors import NotFoundError

from groundline.stack.launcher.home import Home
from groundline.stack.launcher.processes import answers_http
from groundline_contracts import subjects
from groundline_contracts.errors import GroundlineError
from groundline_runtime.bus.connection import Bus
from groundline_runtime.bus.streams import COMMANDS, STEPS
from groundline_runtime.ledger import records
from groundline_runtime.outages import DATABASE, NATS, OBJECT_STORE, naming_outages
from groundline_runtime.settings import Settings
from groundline_runtime.storage.database import connect_database
from groundline_runtime.stores import Stores
from groundline_runtime.worker.health import ping_database


class WorkerStatus(msgspec.Struct):
    service: str
    pid: int
    url: str
    healthy: bool


class Queue(msgspec.Struct):
    subject: str
    waiting: int
    in_hand: int


class Status(msgspec.Struct, kw_only=True):
    running: bool
    http: str | None = None
    # "ok", or what is wrong.
    servers: dict[str, str] = {}
    workers: list[WorkerStatus] = []
    queues: list[Queue] = []
    jobs: dict[str, int] = {}
    oldest_unfinished_seconds: float | None = None
    dead_letters: int | None = None
    # What is wrong with the home's disk, if anything.
    disk: str | None = None

    @property
    def healthy(self) -> bool:
        return (
            not self.disk
            and all(state == "ok" for state in self.servers.values())
            and all(w.healthy for w in self.workers)
        )


def read_status(settings: Settings) -> Status:
    """Of the home's stack, or else of the servers that the settings name. It starts nothing."""
    home = Home(settings.home)
    if state := home.state():
        settings = settings.with_urls(state.urls)
    elif not (settings.nats_url and settings.database_url and settings.s3_url):
        return Status(running=False)
    status = Status(running=True, disk=home.disk_problem())
    _add_workers(status, home)
    with closing(Stores(settings)) as stores:
        for server, add in ((NATS, _add_queues), (DATABASE, _add_jobs), (OBJECT_STORE, _check_bucket)):
            try:
                with naming_outages():
                    add(status, stores)
                status.servers[server] = "ok"
            except GroundlineError as error:
                status.servers[server] = error.message
    return status


def _add_workers(status: Status, home: Home) -> None:
    try:
        endpoints = json.loads(home.endpoints_file.read_bytes())
    except FileNotFoundError:
        return

    def check(service: str, pid: int, url: str) -> WorkerStatus:
        return WorkerStatus(service, pid, url, answers_http(urlsplit(url).port or 0, "/health"))

    with ThreadPoolExecutor(16) as threads:
        checks = [
            threads.submit(check, service, pid, url)
            for service, pids in endpoints["pids"].items()
            for pid, url in zip(pids, endpoints["workers"][service], strict=True)
        ]
    status.http = endpoints["http"]
    status.workers = [checked.result() for checked in checks]


def _add_queues(status: Status, stores: Stores) -> None:
    async def read(bus: Bus) -> list[Queue]:
        try:
            consumers = [one for stream in (COMMANDS, STEPS) for one in await bus.jetstream.consumers_info(stream)]
        except NotFoundError:
            raise GroundlineError("missing_stream", "The streams are missing: run `groundline provision`.") from None
        return [
            Queue(
                (c.config.filter_subject or "").removeprefix(subjects.PREFIX),
                c.num_pending or 0,
                c.num_ack_pending or 0,
            )
            for c in consumers
        ]

    status.queues = stores.peers.on_bus(read)


def _add_jobs(status: Status, stores: Stores) -> None:
    with connect_database(stores.settings) as connection:
        if connection.execute("SELECT to_regclass('jobs')").fetchall() == [(None,)]:
            raise GroundlineError("missing_schema", "The database has no tables: run `groundline provision`.")
    ping_database(stores)
    status.jobs = records.job_counts(stores.pool)
    status.dead_letters = records.count_dead_letters(stores.pool)
    status.oldest_unfinished_seconds = max((w.oldest_job_seconds for w in records.waiting(stores.pool)), default=None)


def _check_bucket(_: Status, stores: Stores) -> None:
    stores.objects.ping()
