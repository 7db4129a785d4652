"""A PostgreSQL role for each service. It reads the shared tables, writes its own, and changes no schema."""

import re
from collections.abc import Mapping

from psycopg import sql

from groundline.stack.launcher.routes import SERVICES
from groundline_contracts.errors import GroundlineError
from groundline_runtime.settings import Settings
from groundline_runtime.storage.database import Connection, connect_database, migration_scripts

# The runtime writes these in every service.
_LEDGER = {
    "jobs": "SELECT, INSERT, UPDATE",
    "job_messages": "SELECT, INSERT, UPDATE",
    "dead_letters": "SELECT, INSERT",
    "object_writes": "SELECT, INSERT, UPDATE",
}
# It removes and prunes for an admin, so it may delete from every table.
REMOVER = "gateway"
# Only its writer may read it.
_PRIVATE = ("api_keys",)
# The client's keepalives tell the server nothing. A machine that vanished in a transaction would hold its locks for hours.
_KEEPALIVES = {"tcp_keepalives_idle": 30, "tcp_keepalives_interval": 10, "tcp_keepalives_count": 3}
_ROLES_LOCK = 0x67726E65
_WRITER_OR_TABLE = re.compile(
    rf"\b({'|'.join(SERVICES)})(?:\s+service)?\s+writes|^CREATE (?:UNLOGGED )?TABLE (?:IF NOT EXISTS )?(\w+)",
    re.IGNORECASE | re.MULTILINE,
)


def role_of(service: str) -> str:
    return f"groundline_{service}"


def table_writers() -> dict[str, str]:
    """Each table's one writer, from the comment "The <service> service writes" that comes before it in its migration."""
    writers = {}
    for name, script in migration_scripts().items():
        writer = None
        for service, table in _WRITER_OR_TABLE.findall(script.replace("\n--", " ")):
            if service:
                writer = service.lower()
            elif table not in _LEDGER:
                if writer is None:
                    raise GroundlineError(
                        "bad_migration", f'Before {table}, {name} must say "The <service> service writes it".'
                    )
                writers[table] = writer
    return writers


def grant_roles(settings: Settings, passwords: Mapping[str, str]) -> None:
    """Create or update the role of each service named. Grants are replaced in one transaction, so workers see no gap."""
    writers = table_writers()
    with connect_database(settings) as connection, connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock(%s)", [_ROLES_LOCK])
        for service, password in passwords.items():
            _set_login(connection, role_of(service), password)
            _grant(connection, service, writers)


def _set_login(connection: Connection, role: str, password: str) -> None:
    exists = connection.execute("SELECT FROM pg_roles WHERE rolname = %s", [role]).rowcount
    # Hashed here, so that the server's log can never hold the password.
    verifier = connection.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256").decode()
    statement = sql.SQL("ALTER ROLE {} LOGIN PASSWORD {}" if exists else "CREATE ROLE {} LOGIN PASSWORD {}")
    connection.execute(statement.format(sql.Identifier(role), verifier))
    for name, value in _KEEPALIVES.items():
        connection.execute(
            sql.SQL("ALTER ROLE {} SET {} = {}").format(sql.Identifier(role), sql.Identifier(name), value)
        )


def _grant(connection: Connection, service: str, writers: Mapping[str, str]) -> None:
    role = sql.Identifier(role_of(service))
    # From version 17 a writer may analyse a table that it has loaded.
    writing = "SELECT, INSERT, UPDATE, DELETE" + (", MAINTAIN" if connection.info.server_version >= 170000 else "")
    rights = {table: writing if writer == service else "SELECT" for table, writer in writers.items()}
    rights |= {table: "" for table in _PRIVATE if writers.get(table, service) != service}
    rights |= _LEDGER
    if service == REMOVER:
        rights = {table: f"{granted}, DELETE" for table, granted in rights.items()}
    for table, granted in (rights | {"migrations": "SELECT"}).items():
        connection.execute(sql.SQL("REVOKE ALL ON {} FROM {}").format(sql.Identifier(table), role))
        if granted:
            connection.execute(sql.SQL(f"GRANT {granted} ON {{}} TO {{}}").format(sql.Identifier(table), role))
