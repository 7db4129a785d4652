"""Publishing with a storage acknowledgement, and request-reply with typed errors."""

import asyncio
import uuid
from typing import Any, TypeVar

from nats.aio.client import Client
from nats.errors import NoRespondersError

from groundline_contracts import subjects
from groundline_contracts.base import decode, encode
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.jobs import Command, Query, Reply, RequestRejected
from groundline_runtime.ledger import Message
from groundline_runtime.objects import ObjectStore
from groundline_runtime.streams import SERVICE_INBOX, STEPS, stream_of

T = TypeVar("T")

# A payload stops at 1 MiB, headers included, and going over closes the connection.
MAX_BODY = 1_000_000
# Names the object that holds a body too large for the bus.
BODY_HEADER = "Groundline-Body"
EVENT_ID_HEADER = "Groundline-Event-Id"

CONNECT_OPTIONS: dict[str, Any] = {
    "inbox_prefix": SERVICE_INBOX,
    "max_reconnect_attempts": -1,
    "reconnect_time_wait": 0.5,
}


class Bus:
    def __init__(self, client: Client, objects: ObjectStore) -> None:
        self.client = client
        self.jetstream = client.jetstream()
        self.objects = objects

    async def publish(self, message: Message, *, again: bool = False) -> None:
        """`again` gets past the stream's duplicate window, for a message that is meant to be repeated."""
        event_id = f"{message.job_id}:{message.subject.removeprefix(subjects.PREFIX)}:{message.chunk}"
        headers = {EVENT_ID_HEADER: event_id, "Nats-Msg-Id": f"{event_id}:{uuid.uuid4().hex}" if again else event_id}
        payload, stream = message.payload, stream_of(message.subject)
        if len(payload) > MAX_BODY and stream == STEPS:
            headers[BODY_HEADER] = await asyncio.to_thread(self.objects.put, payload)
            payload = b""
        await self.jetstream.publish(message.subject, payload, stream=stream, headers=headers)

    async def send(self, body: Command | RequestRejected) -> None:
        await self.jetstream.publish(body.subject, checked_size(encode(body)), stream=stream_of(body.subject))

    async def ask(self, query: Query, result: type[T], timeout: float = 30) -> T:
        """Raises the responder's own error, or `service_unavailable` where none answers in time."""
        try:
            response = await self.client.request(query.subject, checked_size(encode(query)), timeout)
        except (NoRespondersError, TimeoutError):
            name = query.subject.removeprefix(subjects.query(""))
            raise GroundlineError("service_unavailable", f"No service answered the query {name}.") from None
        stored = (response.headers or {}).get(BODY_HEADER)
        reply = decode(await asyncio.to_thread(self.objects.get, stored) if stored else response.data, Reply)
        if reply.error:
            raise reply.error.exception()
        return decode(bytes(reply.result), result)


def checked_size(payload: bytes) -> bytes:
    if len(payload) > MAX_BODY:
        raise InputError("too_large", f"The message is {len(payload):,} bytes, and the limit is {MAX_BODY:,}.")
    return payload
