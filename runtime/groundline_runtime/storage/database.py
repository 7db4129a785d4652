"""PostgreSQL connections and numbered migrations."""

import logging
import select
import time
from collections.abc import Collection
from contextlib import suppress
from importlib.resources import files
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.errors import DeadlockDetected, LockNotAvailable
from psycopg_pool import ConnectionPool

from groundline_contracts.errors import InputError
from groundline_runtime.settings import Settings

log = logging.getLogger("groundline.database")

Connection = psycopg.Connection[tuple[Any, ...]]

# In a migration, the statements after this line change rows and not the schema.
_DATA_STEP = "-- Fill from older rows.\n"
_MIGRATION_LOCK = 0x67726E64
# While a migration waits for a table, as behind a backup, all other work on that table waits behind it.
_LOCK_WAIT_MS = 2000

# The pool warns of each connection that it mends. That is for a service's log, not for a command's terminal.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


class Pool(ConnectionPool[Connection]):
    def getconn(self, timeout: float | None = None) -> Connection:
        """Pass over connections that the server has closed. The pool's own check costs a round trip on every use."""
        while _has_spoken(connection := super().getconn(timeout)):
            connection.close()
            self.putconn(connection)
        return connection


def _has_spoken(connection: Connection) -> bool:
    """The server sends an idle connection nothing but its farewell."""
    poller = select.poll()
    poller.register(connection.fileno(), select.POLLIN)
    return bool(poller.poll(0))


def connection_string(settings: Settings) -> str:
    """The database's URL, with time limits and the TLS files wherever it does not set them itself."""
    defaults = {
        "connect_timeout": 5,
        "keepalives_idle": 30,
        "tcp_user_timeout": 60_000,
        # Of several hosts, the primary. Nor does the pool then fill with connections to a standby.
        "target_session_attrs": "read-write",
        "sslmode": "verify-full" if settings.tls_ca_file else None,
        "sslrootcert": settings.tls_ca_file,
        "sslcert": settings.tls_cert_file,
        "sslkey": settings.tls_key_file,
    }
    try:
        given = conninfo_to_dict(settings.url("database"))
    except psycopg.ProgrammingError:
        # The driver's message would quote the URL, password and all.
        message = "GROUNDLINE_DATABASE_URL must read postgresql://USER:PASSWORD@host:port/database."
        raise InputError("bad_setting", message) from None
    return make_conninfo(**{key: str(value) for key, value in (defaults | given).items() if value is not None})


def _options(settings: Settings) -> dict[str, Any]:
    return {"autocommit": True} | ({} if settings.prepare_statements else {"prepare_threshold": None})


def connect_database(settings: Settings) -> Connection:
    return psycopg.connect(connection_string(settings), **_options(settings))


def open_pool(settings: Settings, size: int = 16) -> Pool:
    """Connections are in autocommit; use `connection.transaction()` where statements must stand together."""
    return Pool(
        connection_string(settings),
        min_size=1,
        max_size=size,
        kwargs=_options(settings),
        timeout=10,
        # The pool doubles its wait between attempts. Giving up early lets the next caller try at once.
        reconnect_timeout=2,
        open=True,
    )


def migration_scripts() -> dict[str, str]:
    """The text of each migration by its name, in order."""
    scripts = sorted((files("groundline_runtime") / "migrations").iterdir(), key=lambda script: script.name)
    return {script.name: script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")}


def data_steps(applied: Collection[str]) -> list[str]:
    """What the other migrations do to the rows that they find. Rows from an older backup need the same."""
    scripts = (script for name, script in migration_scripts().items() if name not in applied)
    return [step for script in scripts if (step := script.partition(_DATA_STEP)[2])]


def migrate(settings: Settings) -> list[str]:
    """Apply the migrations that are missing, in order, each in a transaction. Safe to run from many processes."""
    applied: list[str] = []
    with connect_database(settings) as connection:
        while True:
            with suppress(LockNotAvailable, DeadlockDetected):
                while name := _apply_next(connection):
                    applied.append(name)
                return applied
            log.warning("A migration is waiting for a table that a long transaction holds, such as a backup.")
            time.sleep(_LOCK_WAIT_MS / 1000)


def _apply_next(connection: Connection) -> str | None:
    """Its lock and settings end with the transaction, since behind a pooler the session is not ours."""
    with connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        connection.execute("SELECT set_config('lock_timeout', %s, true)", [str(_LOCK_WAIT_MS)])
        connection.execute(
            "CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY, at timestamptz DEFAULT now())"
        )
        done = {name for (name,) in connection.execute("SELECT name FROM migrations")}
        for name, script in migration_scripts().items():
            if name not in done:
                connection.execute(script.encode())
                connection.execute("INSERT INTO migrations (name) VALUES (%s)", [name])
                return name
    return None
