"""Telling a server that is away from a fault in the work itself."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from minio.error import MinioException
from nats.errors import Error as NatsError
from urllib3.exceptions import HTTPError

from groundline_contracts.errors import GroundlineError, InputError
from groundline_runtime.telemetry.logs import without_secrets

DATABASE, OBJECT_STORE, NATS = "PostgreSQL", "the object store", "NATS"

_SETTINGS = {DATABASE: "DATABASE", OBJECT_STORE: "S3", NATS: "NATS"}

# SQLSTATEs of a value that is too long or too large, or holds a NUL. psycopg refuses a NUL in text itself, with none.
_BAD_VALUES = (None, "22001", "22003", "22021", "22P05")


class Unavailable(GroundlineError):
    """A server or service is away. Unlike other typed errors, a stage that meets it is tried again."""


class NobodyListens(Unavailable):
    """No worker is subscribed to a query. It was not delivered, so it is safe to send again."""


def unstorable(error: BaseException) -> InputError | None:
    """Where PostgreSQL refuses a value, trying again cannot help. psycopg counts its limits as operational errors."""
    if isinstance(error, psycopg.errors.ProgramLimitExceeded) or (
        isinstance(error, psycopg.DataError) and error.sqlstate in _BAD_VALUES
    ):
        cause = (error.diag.message_primary or str(error))[:300]
        return InputError("unstorable_value", f"A value in the input cannot be stored ({cause}): shorten or remove it.")
    return None


def server_behind(error: BaseException) -> str | None:
    """The server whose outage the error may mean."""
    if unstorable(error):
        return None
    # A standby that is not yet promoted refuses writes.
    if isinstance(error, psycopg.OperationalError | psycopg.errors.ReadOnlySqlTransaction):
        return DATABASE
    if isinstance(error, MinioException | HTTPError):
        return OBJECT_STORE
    return NATS if isinstance(error, NatsError) else None


def unavailable(server: str, error: BaseException) -> Unavailable:
    cause = without_secrets(" ".join(str(error).split()))[:300].rstrip(".") or type(error).__name__
    mend = f"Check GROUNDLINE_{_SETTINGS[server]}_URL if it is set. `groundline doctor` tries every server."
    return Unavailable("server_unavailable", f"Could not use {server}: {cause}. {mend}")


@contextmanager
def naming_outages() -> Iterator[None]:
    """Turn a client library's complaint about its server into a typed error."""
    try:
        yield
    except Exception as error:
        if server := server_behind(error):
            raise unavailable(server, error) from error
        if refusal := unstorable(error):
            raise refusal from error
        raise
