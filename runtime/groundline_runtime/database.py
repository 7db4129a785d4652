"""PostgreSQL connections and numbered migrations."""

from importlib.resources import files
from typing import Any

import psycopg
from psycopg_pool import ConnectionPool

Connection = psycopg.Connection[tuple[Any, ...]]
Pool = ConnectionPool[Connection]

_MIGRATION_LOCK = 0x67726E64


def open_pool(url: str, size: int = 8) -> Pool:
    """Connections are in autocommit; use `connection.transaction()` where statements must stand together."""
    options = {"autocommit": True, "connect_timeout": 5}
    return ConnectionPool(url, min_size=1, max_size=size, kwargs=options, timeout=10, open=True)


def migrate(url: str) -> list[str]:
    """Apply the migrations that are missing, in order, each in a transaction. Safe to run from many processes."""
    scripts = sorted((files(__package__) / "migrations").iterdir(), key=lambda script: script.name)
    applied = []
    with psycopg.connect(url, autocommit=True, connect_timeout=5) as connection:
        connection.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        connection.execute(
            "CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY, at timestamptz DEFAULT now())"
        )
        done = {name for (name,) in connection.execute("SELECT name FROM migrations")}
        for script in scripts:
            if script.name.endswith(".sql") and script.name not in done:
                with connection.transaction():
                    connection.execute(script.read_bytes())
                    connection.execute("INSERT INTO migrations (name) VALUES (%s)", [script.name])
                applied.append(script.name)
    return applied
