"""Pull one message at a time, in place of nats-py's `fetch`, which FastStream calls in a loop with no pause.

That `fetch` takes a publisher's `Status` header for the server's, and drops the message. It buffers pulls while the
server is away, and each later brings a message that waits with no heartbeat. On a closed connection it raises without
yielding, so that the loop starves the whole process.
"""

import asyncio
import contextlib
from typing import Any

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error as NatsError
from nats.js import JetStreamContext
from nats.js.api import DEFAULT_PREFIX, Header, StatusCode

_PAUSE_SECONDS = 0.2
# How long past a pull's expiry its answer is waited for. A change of leader can lose a pull without a word.
_GRACE_SECONDS = 1


class Puller:
    def __init__(self, client: Client, stream: str, durable: str) -> None:
        self.client, self.inbox = client, client.new_inbox()
        self.subject = f"{DEFAULT_PREFIX}.CONSUMER.MSG.NEXT.{stream}.{durable}"
        self.answers: asyncio.Queue[Msg] = asyncio.Queue()

    async def subscribe(self) -> "Puller":
        self.subscription = await self.client.subscribe(self.inbox, cb=self.answers.put)
        return self

    async def unsubscribe(self) -> None:
        with contextlib.suppress(NatsError):
            await self.subscription.unsubscribe()

    async def fetch(self, batch: int, timeout: float) -> list[Msg]:
        """At most one pull is ever open. A stored message has a subject to acknowledge it on, and a status has none."""
        while not self.answers.empty():
            if (late := self.answers.get_nowait()).reply:
                return [late]
        if self.client.is_connected:
            with contextlib.suppress(NatsError, TimeoutError):
                await self.client.publish(self.subject, b'{"batch":1,"expires":%d}' % (timeout * 1e9), self.inbox)
                async with asyncio.timeout(timeout + _GRACE_SECONDS):
                    answer = await self.answers.get()
                if answer.reply:
                    return [answer]
                if (answer.headers or {}).get(Header.STATUS) == StatusCode.REQUEST_TIMEOUT:
                    return []
        await asyncio.sleep(_PAUSE_SECONDS)
        return []


class PullingContext(JetStreamContext):
    """What FastStream's pull subscribers are given in place of nats-py's context. The consumers must exist."""

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self.client = client
        _survive_bad_headers(client)

    async def pull_subscribe(self, *_: Any, **options: Any) -> Any:
        return await Puller(self.client, options["stream"], options["durable"]).subscribe()


def _survive_bad_headers(client: Client) -> None:
    """The server passes on any bytes as headers. Those that nats-py cannot parse would end its read loop.

    It parses them before any callback of ours runs, and offers no public hook, so this wraps a private method.
    """
    parse = client._process_headers

    async def parse_or_drop(headers: bytes) -> dict[str, str] | None:
        try:
            return await parse(headers)
        except (IndexError, ValueError):
            return None

    client._process_headers = parse_or_drop  # type: ignore[method-assign]
