"""Make the three servers ready for services: migrations, the bucket and the streams."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import nats

from groundline_contracts.errors import GroundlineError
from groundline_runtime.database import migrate
from groundline_runtime.objects import ObjectStore
from groundline_runtime.streams import SERVICE_INBOX, declare_streams


def provision(urls: Mapping[str, str]) -> None:
    with _reaching("PostgreSQL", "DATABASE"):
        migrate(urls["database"])
    with _reaching("the object store", "S3"):
        ObjectStore(urls["s3"]).create_bucket()
    with _reaching("NATS", "NATS"):
        asyncio.run(_streams(urls["nats"]))


async def _streams(url: str) -> None:
    async def quiet(_: Exception) -> None:
        """The failure to connect is raised, and reported once."""

    options = {"max_reconnect_attempts": 2, "reconnect_time_wait": 0.5, "inbox_prefix": SERVICE_INBOX}
    async with await nats.connect(url.split(","), error_cb=quiet, **options) as client:
        await declare_streams(client.jetstream())


@contextmanager
def _reaching(server: str, setting: str) -> Iterator[None]:
    try:
        yield
    except GroundlineError:
        raise
    except Exception as error:
        mend = f"If GROUNDLINE_{setting}_URL is set, check it and that server."
        raise GroundlineError("server_unavailable", f"Could not set up {server}: {error} {mend}") from error
