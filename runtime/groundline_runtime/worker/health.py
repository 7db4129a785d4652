"""Whether each server answers now."""

import asyncio

from nats.aio.client import Client
from psycopg_pool import PoolTimeout

from groundline_runtime.outages import DATABASE, NATS, OBJECT_STORE, unavailable
from groundline_runtime.storage.database import connect_database
from groundline_runtime.stores import Stores

SERVERS = (NATS, DATABASE, OBJECT_STORE)

# A write that touches no row, which a standby refuses.
_NO_WRITE = "UPDATE jobs SET status = status WHERE false"


async def problem_with(server: str, stores: Stores, client: Client, *, writing: bool = False) -> str | None:
    """None where the server is well. With `writing`, the object store must take an object too."""
    if server == NATS:
        return None if client.is_connected else "NATS is not connected."
    try:
        if server == DATABASE:
            await asyncio.to_thread(ping_database, stores)
        else:
            await asyncio.to_thread(stores.objects.ping, writing)
    except Exception as error:
        return unavailable(server, error).message
    return None


def ping_database(stores: Stores) -> None:
    try:
        with stores.pool.connection(timeout=1) as connection:
            connection.execute(_NO_WRITE)
    except PoolTimeout:
        # The pool says only that it waited. A connection of our own gives the cause, or shows that it is merely busy.
        with connect_database(stores.settings) as connection:
            connection.execute(_NO_WRITE)
