"""Make the three servers ready for services: migrations, the bucket and the streams."""

import asyncio

from groundline_runtime.bus import connect_nats
from groundline_runtime.database import migrate
from groundline_runtime.objects import ObjectStore
from groundline_runtime.outages import naming_outages
from groundline_runtime.settings import Settings
from groundline_runtime.streams import declare_streams


def provision(settings: Settings) -> None:
    with naming_outages():
        migrate(settings)
        ObjectStore(settings).create_bucket()
        asyncio.run(_streams(settings))


async def _streams(settings: Settings) -> None:
    async with await connect_nats(settings) as client:
        await declare_streams(client.jetstream(), settings)
