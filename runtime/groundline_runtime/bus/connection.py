"""Publishing with a storage acknowledgement, and request-reply with typed errors."""

import asyncio
import contextlib
import logging
import re
import signal
import uuid
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

from nats.aio.client import Client
from nats.errors import AuthorizationError, NoRespondersError
from nats.errors import Error as NatsError

from groundline_contracts import subjects
from groundline_contracts.base import decode, encode
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.jobs import Command, Job, JobAccepted, Query, Reply, RequestRejected
from groundline_runtime.bus.streams import STEPS, inbox_of, stream_of
from groundline_runtime.ledger.jobs import Ledger, Message
from groundline_runtime.outages import NobodyListens, Unavailable, unavailable
from groundline_runtime.settings import Settings
from groundline_runtime.storage.objects import ObjectStore
from groundline_runtime.telemetry.tracing import trace_headers

log = logging.getLogger("groundline.bus")

T = TypeVar("T")

# A payload stops at 1 MiB, headers included, and going over closes the connection.
MAX_BODY = 1_000_000
# Names the object that holds a body too large for the bus.
BODY_HEADER = "Groundline-Body"
EVENT_ID_HEADER = "Groundline-Event-Id"
# Marks a message that is sent again from the ledger.
AGAIN_HEADER = "Groundline-Again"

_CONNECT_OPTIONS: dict[str, Any] = {
    "max_reconnect_attempts": -1,
    "reconnect_time_wait": 0.5,
    # The client's default takes four minutes to notice a server that has gone silent.
    "ping_interval": 10,
    "max_outstanding_pings": 3,
}


def connect_options(settings: Settings) -> dict[str, Any]:
    """Credentials are given apart from the URL too, so that they serve for the servers that a cluster announces."""
    servers = [url.strip() for url in settings.url("nats").split(",")]
    first = urlsplit(servers[0])
    user, password = unquote(first.username or ""), unquote(first.password or "")
    # With no password, what stands for the user is a secret token.
    options = _CONNECT_OPTIONS | {"servers": servers, "inbox_prefix": inbox_of(user if password else "")}
    if password:
        bare = [re.sub("//.*@", "//", url) for url in servers]
        options |= {"servers": bare, "user": user, "password": password}
    if first.scheme == "tls":
        options["tls"] = settings.tls_context()
    return options


async def connect_nats(settings: Settings, seconds: float = 10, *, vital: bool = False) -> Client:
    """A connection that mends itself. Only the first attempt is given up, after `seconds`.

    The client closes for good if its password is withdrawn. A `vital` one then ends the process, to be started afresh.
    """
    causes: list[Exception] = []

    async def note(error: Exception) -> None:
        causes[:] = [error]
        log.info("NATS: %r", error)

    async def closed() -> None:
        if vital and isinstance(client.last_error, AuthorizationError):
            log.error("NATS closed the connection for good; stopping")
            signal.raise_signal(signal.SIGTERM)

    client = Client()
    try:
        await asyncio.wait_for(client.connect(error_cb=note, closed_cb=closed, **connect_options(settings)), seconds)
    except (OSError, NatsError) as error:
        raise unavailable("NATS", causes[0] if causes else error) from None
    return client


class Bus:
    def __init__(self, client: Client, objects: ObjectStore) -> None:
        self.client = client
        self.jetstream = client.jetstream()
        self.objects = objects

    async def publish(self, message: Message, *, again: bool = False) -> None:
        """`again` gets past the stream's duplicate window, for a message that is meant to be repeated."""
        event_id = f"{message.job_id}:{message.subject.removeprefix(subjects.PREFIX)}:{message.chunk}"
        headers = {EVENT_ID_HEADER: event_id, "Nats-Msg-Id": event_id, **trace_headers()}
        if again:
            headers |= {"Nats-Msg-Id": f"{event_id}:{uuid.uuid4().hex}", AGAIN_HEADER: "true"}
        payload, stream = message.payload, stream_of(message.subject)
        if len(payload) > MAX_BODY and stream == STEPS:
            headers[BODY_HEADER] = await asyncio.to_thread(self.objects.put, payload)
            payload = b""
        await self.jetstream.publish(message.subject, payload, stream=stream, headers=headers)

    async def send(self, body: Command | RequestRejected) -> None:
        payload = checked_size(encode(body))
        await self.jetstream.publish(body.subject, payload, stream=stream_of(body.subject), headers=trace_headers())

    async def submit(self, command: Command, ledger: Ledger) -> Job:
        """Accept a command and start it. Once it is on record a fault of the bus only delays it, so none is raised."""
        checked_size(encode(command))
        job = await asyncio.to_thread(ledger.accept, command)
        try:
            if self.client.is_connected:
                await self.publish(accepted(job))
                await self.send(command)
        except NatsError as error:
            log.info("job %s is left to the sweeper: %r", job.job_id, error)
        return job

    async def cancel(self, job_id: str, ledger: Ledger) -> bool:
        """False where the job had already ended."""
        if not (outcome := await asyncio.to_thread(ledger.cancel, job_id)):
            return False
        with contextlib.suppress(NatsError):  # the sweeper publishes it
            await self.publish(outcome)
            await asyncio.to_thread(ledger.published, outcome)
        return True

    async def ask(self, query: Query, result: type[T], timeout: float = 30) -> T:
        """Raises the responder's own error, or `service_unavailable` where none answers in time."""
        try:
            payload = checked_size(encode(query))
            response = await self.client.request(query.subject, payload, timeout, headers=trace_headers() or None)
        except NatsError as error:
            name = query.subject.removeprefix(subjects.query(""))
            slow = f"The query {name} was not answered within {timeout:g} s."
            message = slow if isinstance(error, TimeoutError) else f"No service answered the query {name}."
            kind = NobodyListens if isinstance(error, NoRespondersError) else Unavailable
            raise kind("service_unavailable", message) from None
        stored = (response.headers or {}).get(BODY_HEADER)
        reply = decode(await asyncio.to_thread(self.objects.get, stored) if stored else response.data, Reply)
        if reply.error:
            raise reply.error.exception()
        return decode(bytes(reply.result), result)


def require_payload_size(client: Client) -> None:
    """Under a lower limit, a stored result could be one that can never be published."""
    if client.max_payload < 1 << 20:
        message = f"NATS takes messages of at most {client.max_payload:,} bytes: set its max_payload to 1MB or more."
        raise GroundlineError("bad_bus", message)


def accepted(job: Job) -> Message:
    return Message.of(JobAccepted(job_id=job.job_id, request_id=job.request_id, client=job.client))


def checked_size(payload: bytes) -> bytes:
    if len(payload) > MAX_BODY:
        raise InputError("too_large", f"The message is {len(payload):,} bytes, and the limit is {MAX_BODY:,}.")
    return payload
