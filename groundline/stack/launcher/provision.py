"""Make the three servers ready for services: migrations, roles, the bucket, its keys and the streams."""

import asyncio
from collections.abc import Mapping

from nats.js.errors import APIError
from psycopg.errors import FeatureNotSupported, InsufficientPrivilege, UndefinedFile

from groundline.stack.launcher.database_roles import grant_roles
from groundline.stack.launcher.s3_keys import grant_keys
from groundline_contracts.errors import GroundlineError
from groundline_runtime.bus.connection import connect_nats, require_payload_size
from groundline_runtime.bus.streams import declare_streams
from groundline_runtime.outages import naming_outages
from groundline_runtime.settings import Settings
from groundline_runtime.storage.database import migrate
from groundline_runtime.storage.objects import ObjectStore


def provision(
    settings: Settings, role_passwords: Mapping[str, str], s3_secrets: Mapping[str, str] | None = None
) -> list[str]:
    """Safe to repeat. Returns the migrations that it applied."""
    with naming_outages():
        try:
            applied = migrate(settings)
            if role_passwords:
                grant_roles(settings, role_passwords)
        except (InsufficientPrivilege, FeatureNotSupported, UndefinedFile) as error:
            mend = (
                "It needs PostGIS installed, a superuser must have run CREATE EXTENSION postgis in this database,"
                " and GROUNDLINE_DATABASE_URL must name the database's owner."
            )
            raise GroundlineError(
                "bad_database", f"Could not set up PostgreSQL: {error.diag.message_primary}. {mend}"
            ) from None
        ObjectStore(settings).create_bucket()
        if s3_secrets:
            grant_keys(settings, s3_secrets)
        asyncio.run(_streams(settings))
    return applied


async def _streams(settings: Settings) -> None:
    async with await connect_nats(settings) as client:
        require_payload_size(client)
        try:
            await declare_streams(client.jetstream(), settings)
        except APIError as error:
            mend = "It needs JetStream turned on, with 1 GiB of storage, and a server for each of GROUNDLINE_NATS_REPLICAS."
            cause = error.description or "JetStream does not answer"
            raise GroundlineError("bad_bus", f"Could not make the streams in NATS: {cause}. {mend}") from None
