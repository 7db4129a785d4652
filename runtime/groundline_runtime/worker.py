"""A service as a process: its handlers on the bus, and `/health` and `/metrics` over HTTP."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from faststream import AckPolicy, StreamMessage
from faststream.asgi import AsgiFastStream, AsgiResponse, get
from faststream.nats import JStream, NatsBroker, PullSub
from nats.aio.msg import Msg
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from groundline_runtime.answering import respond
from groundline_runtime.bus import CONNECT_OPTIONS, Bus
from groundline_runtime.delivery import Delivery
from groundline_runtime.handlers import Answer, Handler, Stage, WarmUp
from groundline_runtime.settings import Settings
from groundline_runtime.stores import Stores
from groundline_runtime.streams import declare_streams, durable_of, stream_of
from groundline_runtime.sweeper import declare_consumer, sweep_forever

log = logging.getLogger("groundline.worker")

_DRAIN_SECONDS = 20
_QUERIES_AT_ONCE = 4


async def _undecoded(message: StreamMessage[Msg]) -> Any:
    """FastStream's own decoding is lax, so handlers get the raw message and decode it strictly."""
    return message.raw_message


async def _log_bus_error(error: Exception) -> None:
    log.warning("NATS: %r", error)


class Worker:
    def __init__(self, service: str, handlers: Sequence[Handler], settings: Settings) -> None:
        self.handlers = handlers
        self.stores = Stores(settings)
        self.subjects = [handler.kind.subject for handler in handlers if isinstance(handler, Stage)]
        self.broker = NatsBroker(
            settings.url("nats").split(","),
            name=service,
            decoder=_undecoded,
            apply_types=False,
            logger=None,
            graceful_timeout=_DRAIN_SECONDS,
            error_cb=_log_bus_error,
            **CONNECT_OPTIONS,
        )
        for handler in handlers:
            if isinstance(handler, Stage):
                self._consume(handler)
            elif isinstance(handler, Answer):
                self._answer(handler, service)

    def app(self) -> AsgiFastStream:
        return AsgiFastStream(
            self.broker,
            asgi_routes=[("/health", _route(self._health)), ("/metrics", _route(self._metrics))],
            logger=None,
            on_startup=[self._start],
            on_shutdown=[self._stop_sweeping],
            after_shutdown=[self.stores.close],
        )

    def _consume(self, stage: Stage) -> None:
        async def deliver(message: Msg) -> None:
            await Delivery(stage, message, self.stores, self.bus).run()

        # Each subscriber pulls one message at a time: a prefetched message would get no heartbeat, and run twice.
        for _ in range(stage.concurrency):
            self.broker.subscriber(
                stage.kind.subject,
                stream=JStream(stream_of(stage.kind.subject), declare=False),
                durable=durable_of(stage.kind.subject),
                pull_sub=PullSub(1),
                ack_policy=AckPolicy.MANUAL,
                no_reply=True,
            )(deliver)

    def _answer(self, answer: Answer, queue: str) -> None:
        async def reply(message: Msg) -> None:
            await respond(answer, message, self.stores, self.bus)

        self.broker.subscriber(answer.kind.subject, queue=queue, max_workers=_QUERIES_AT_ONCE, no_reply=True)(reply)

    async def _start(self) -> None:
        for handler in self.handlers:
            if isinstance(handler, WarmUp):
                await asyncio.to_thread(handler.run)
        self.bus = Bus(await self.broker.connect(), self.stores.objects)
        await declare_streams(self.bus.jetstream)
        for subject in self.subjects:
            await declare_consumer(self.bus, subject, self.stores.settings)
        self._sweeper = asyncio.create_task(sweep_forever(self.subjects, self.stores, self.bus))

    async def _stop_sweeping(self) -> None:
        self._sweeper.cancel()

    async def _health(self) -> AsgiResponse:
        if not self.bus.client.is_connected:
            return AsgiResponse(b"NATS is not connected\n", 503)
        try:
            await asyncio.to_thread(self._ping_database)
        except Exception:
            return AsgiResponse(b"PostgreSQL does not answer\n", 503)
        return AsgiResponse(b"ok\n", 200)

    def _ping_database(self) -> None:
        with self.stores.pool.connection(timeout=2) as connection:
            connection.execute("SELECT 1")

    async def _metrics(self) -> AsgiResponse:
        return AsgiResponse(generate_latest(), 200, {"content-type": CONTENT_TYPE_LATEST})


def _route(respond: Callable[[], Awaitable[AsgiResponse]]) -> Any:
    async def handle(scope: Any) -> AsgiResponse:
        return await respond()

    return get(handle)
