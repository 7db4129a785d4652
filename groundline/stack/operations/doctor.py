"""Checks of the machine, the settings and the stack, each with its mend."""

import ipaddress
import platform
import shutil
from collections.abc import Iterator
from contextlib import closing, nullcontext
from importlib import import_module
from typing import Literal
from urllib.parse import urlsplit

import msgspec
from psycopg.conninfo import conninfo_to_dict

from groundline.stack.launcher.home import Home
from groundline.stack.launcher.session import running_stack
from groundline.stack.operations.status import Status, read_status
from groundline_contracts.errors import GroundlineError
from groundline_runtime.bus.connection import Bus, require_payload_size
from groundline_runtime.outages import DATABASE, NATS, OBJECT_STORE, naming_outages
from groundline_runtime.settings import Settings
from groundline_runtime.storage.database import connection_string, migration_scripts
from groundline_runtime.storage.s3_address import S3Address
from groundline_runtime.stores import Stores

# Those with compiled parts, which an install can get wrong.
_LIBRARIES = ("numpy", "scipy", "numba", "shapely", "pyproj", "pyarrow", "pyogrio", "typst")
_LOW_DISK_BYTES = 2 << 30
_STALLED_SECONDS = 900


class Check(msgspec.Struct):
    name: str
    level: Literal["ok", "warning", "failed"]
    detail: str


def examine(settings: Settings) -> Iterator[Check]:
    """Starts the home's servers if they are not running, since that they start is the main thing to check."""
    home = Home(settings.home)
    yield _libraries()
    yield from _home(home)
    given = settings.nats_url and settings.database_url and settings.s3_url
    try:
        with nullcontext(settings) if given and not home.state() else running_stack(settings, ()) as running:
            status = read_status(running)
            yield from _servers(running, status)
            yield from _work(status)
            yield from _encryption(running)
    except GroundlineError as error:
        yield Check("stack", "failed", error.message)


def _libraries() -> Check:
    for name in _LIBRARIES:
        try:
            import_module(name)
        except (ImportError, OSError) as error:
            return Check("libraries", "failed", f"{name} does not load ({error}): install Groundline again.")
    return Check("libraries", "ok", f"{len(_LIBRARIES)} compiled libraries load in Python {platform.python_version()}")


def _home(home: Home) -> Iterator[Check]:
    free = shutil.disk_usage(home.root).free
    detail = f"{free / 2**30:.1f} GiB free in {home.root}"
    yield Check("disk", "ok", detail) if free > _LOW_DISK_BYTES else Check("disk", "warning", f"{detail}: make room.")
    for path in (home.credentials_file, home.endpoints_file):
        if path.exists() and path.stat().st_mode & 0o077:
            yield Check("secrets", "failed", f"Other users can read {path}: run chmod 600 on it.")


def _servers(settings: Settings, status: Status) -> Iterator[Check]:
    with closing(Stores(settings)) as stores:
        for server, describe in ((NATS, _nats), (DATABASE, _database), (OBJECT_STORE, _object_store)):
            try:
                if status.servers[server] != "ok":
                    raise GroundlineError("server_unavailable", status.servers[server])
                with naming_outages():
                    yield Check(server, "ok", describe(stores))
            except GroundlineError as error:
                yield Check(server, "failed", error.message)


def _nats(stores: Stores) -> str:
    async def describe(bus: Bus) -> str:
        require_payload_size(bus.client)
        account = await bus.jetstream.account_info()
        return f"JetStream holds {account.streams} streams in {account.storage / 2**20:.1f} MiB"

    return stores.peers.on_bus(describe)


def _database(stores: Stores) -> str:
    with stores.pool.connection() as connection:
        applied = {name for (name,) in connection.execute("SELECT name FROM migrations")}
        versions = "SELECT split_part(current_setting('server_version'), ' ', 1), postgis_lib_version()"
        postgres, postgis = connection.execute(versions).fetchall()[0]
    if missing := sorted(set(migration_scripts()) - applied):
        raise GroundlineError(
            "old_schema", f"{missing[0]} is not applied: restart the stack, or run `groundline provision`."
        )
    if newer := sorted(applied - set(migration_scripts())):
        raise GroundlineError("new_schema", f"{newer[0]} was applied by a newer Groundline: upgrade this one.")
    return f"version {postgres}, PostGIS {postgis}, {len(applied)} migrations applied"


def _object_store(stores: Stores) -> str:
    stores.objects.ping(writing=True)
    return f"the bucket {stores.objects.bucket} takes writes"


def _work(status: Status) -> Iterator[Check]:
    for worker in status.workers:
        if not worker.healthy:
            yield Check(
                worker.service, "failed", f"Process {worker.pid} is not healthy: see {worker.url}/health and its log."
            )
    if status.workers and all(worker.healthy for worker in status.workers):
        yield Check("workers", "ok", f"all {len(status.workers)} are healthy")
    if (age := status.oldest_unfinished_seconds or 0) > _STALLED_SECONDS:
        yield Check(
            "jobs", "warning", f"A job has been unfinished for {age / 60:,.0f} minutes: see `groundline job list`."
        )
    if status.dead_letters:
        yield Check("dead letters", "warning", f"{status.dead_letters} to look at: see `groundline dead-letters list`.")


def _encryption(settings: Settings) -> Iterator[Check]:
    database = conninfo_to_dict(connection_string(settings))
    nats, s3 = urlsplit(settings.url("nats").split(",")[0]), S3Address.of(settings.url("s3"))
    links = {
        NATS: (nats.hostname, nats.scheme == "tls"),
        DATABASE: (database.get("host"), database.get("sslmode") in ("verify-ca", "verify-full")),
        OBJECT_STORE: (urlsplit(f"//{s3.endpoint}").hostname, s3.secure),
    }
    for server, (host, verified) in links.items():
        if not (verified or _is_local(str(host or "localhost"))):
            yield Check(
                "TLS", "warning", f"The link to {server} at {host} is not verified TLS: see docs/operating/security.md."
            )


def _is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.startswith("/")
