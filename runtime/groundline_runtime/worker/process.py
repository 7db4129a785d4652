"""A service as a process: its handlers on the bus, and `/health` and `/metrics` over HTTP."""

import asyncio
import contextlib
import gc
import hmac
import logging
import signal
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from faststream import AckPolicy, StreamMessage
from faststream.asgi import AsgiFastStream, AsgiResponse, get
from faststream.nats import JStream, NatsBroker, PullSub
from faststream.security import BaseSecurity, SASLPlaintext
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.errors import Error as NatsError
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from groundline_runtime.bus.connection import Bus, connect_options
from groundline_runtime.bus.pulling import PullingContext
from groundline_runtime.bus.streams import declare_consumer, declare_streams, durable_of, stream_of
from groundline_runtime.settings import Settings
from groundline_runtime.stores import Stores
from groundline_runtime.telemetry import metrics
from groundline_runtime.worker.answering import respond
from groundline_runtime.worker.delivery import Delivery
from groundline_runtime.worker.handlers import Answer, Handler, Stage, WarmUp
from groundline_runtime.worker.health import SERVERS, problem_with
from groundline_runtime.worker.sweeper import Sweeper

log = logging.getLogger("groundline.worker")

_QUERIES_AT_ONCE = 8
_SPARE_THREADS = 16
_HEALTH_SECONDS = 3
_PULL_SECONDS = 2
_LEAVING_SECONDS = 5
OBJECTS_BETWEEN_COLLECTIONS = 20_000


async def _undecoded(message: StreamMessage[Msg]) -> Any:
    """FastStream's own decoding is lax, so handlers get the raw message and decode it strictly."""
    return message.raw_message


async def _log_bus_error(error: Exception) -> None:
    log.warning("NATS: %r", error)
    # The client carries on after this, and the worker would seem well while it heard nothing.
    if "permissions violation for subscription" in str(error):
        log.error("%s; run `groundline nats-config` again, and reload the server", error)
        signal.raise_signal(signal.SIGTERM)


class _Broker(NatsBroker):
    async def start(self) -> None:
        """FastStream subscribes after it has reported a good start, so a failure here would leave the process idle."""
        try:
            await super().start()
        except Exception:
            log.exception("could not subscribe; stopping")
            signal.raise_signal(signal.SIGTERM)
            raise

    async def stop(self, *error: Any, **named: Any) -> None:
        """FastStream stays in a queue group until its queries in hand are done, and drops those sent meanwhile."""
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*map(_leave_queue_group, self.subscribers)), _LEAVING_SECONDS)
        # Its last act is to drain the connection, which raises where the server is away.
        with contextlib.suppress(NatsError):
            await super().stop(*error, **named)


async def _leave_queue_group(subscriber: Any) -> None:
    if isinstance(subscription := subscriber.subscription, Subscription):
        subscriber.subscription = None
        with contextlib.suppress(NatsError):
            await subscription.drain()  # type: ignore[no-untyped-call]
        # Let the last of them pass from FastStream's own queue to a handler.
        await asyncio.sleep(0.05)


class Worker:
    def __init__(self, service: str, handlers: Sequence[Handler], settings: Settings) -> None:
        self.handlers = handlers
        self.stores = Stores(settings)
        self.subjects = [handler.kind.subject for handler in handlers if isinstance(handler, Stage)]
        self.suspects = asyncio.Lock()
        self.sweeper: Sweeper | None = None
        self.stopping = False
        options = connect_options(settings)
        tls, user, password = (options.pop(name, None) for name in ("tls", "user", "password"))
        self.broker = _Broker(
            name=service,
            security=SASLPlaintext(user, password, ssl_context=tls) if user else BaseSecurity(tls),
            decoder=_undecoded,
            apply_types=False,
            logger=None,
            graceful_timeout=settings.drain_seconds,
            error_cb=_log_bus_error,
            reconnected_cb=self._reconnected,
            closed_cb=self._closed,
            **options,
        )
        for handler in handlers:
            if isinstance(handler, Stage):
                self._consume(handler)
            elif isinstance(handler, Answer):
                self._answer(handler, service)

    def app(self) -> AsgiFastStream:
        return AsgiFastStream(
            self.broker,
            asgi_routes=[
                ("/health", _route(self._health)),
                ("/live", _route(self._live)),
                ("/metrics", _route(self._metrics)),
            ],
            logger=None,
            on_startup=[self._start],
            on_shutdown=[self._stop_sweeping],
            after_shutdown=[self.stores.close],
        )

    def _consume(self, stage: Stage) -> None:
        async def deliver(message: Msg) -> None:
            await Delivery(stage, message, self.stores, self.bus, self.suspects).run()

        # A counter that first appears at 1 shows no increase, so no alert would fire on it.
        for counter in (metrics.RETRIES, metrics.DEAD_LETTERS):
            counter.labels(stage.kind.subject)
        # Each subscriber pulls one message at a time: a prefetched message would get no heartbeat, and run twice.
        for _ in range(stage.concurrency):
            self.broker.subscriber(
                stage.kind.subject,
                stream=JStream(stream_of(stage.kind.subject), declare=False),
                durable=durable_of(stage.kind.subject),
                pull_sub=PullSub(1, timeout=min(_PULL_SECONDS, self.stores.settings.ack_seconds / 2)),
                ack_policy=AckPolicy.MANUAL,
                no_reply=True,
            )(deliver)

    def _answer(self, answer: Answer, queue: str) -> None:
        async def reply(message: Msg) -> None:
            await respond(answer, message, self.stores, self.bus)

        self.broker.subscriber(answer.kind.subject, queue=queue, max_workers=_QUERIES_AT_ONCE, no_reply=True)(reply)

    async def _start(self) -> None:
        # The default has six threads on two cores, and handlers that wait on one another would use them up.
        threads = sum(h.concurrency if isinstance(h, Stage) else _QUERIES_AT_ONCE for h in self.handlers)
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(threads + _SPARE_THREADS))
        for handler in self.handlers:
            if isinstance(handler, WarmUp):
                await asyncio.to_thread(handler.run)
        # A study makes thousands of short-lived objects, and each collection would walk all that the libraries hold.
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        client = await self.broker.connect()
        self.broker.config.connection_state.connect(client, PullingContext(client))
        self.bus = Bus(client, self.stores.objects)
        await declare_streams(self.bus.jetstream, self.stores.settings)
        for subject in self.subjects:
            await declare_consumer(self.bus.jetstream, subject, self.stores.settings)
        self.sweeper = Sweeper(self.subjects, self.stores, self.bus)
        self._sweeping = asyncio.create_task(self.sweeper.run())

    async def _stop_sweeping(self) -> None:
        self.stopping = True
        self._sweeping.cancel()

    async def _reconnected(self) -> None:
        if self.sweeper:
            self.sweeper.wake.set()

    async def _closed(self) -> None:
        """The client does not reconnect after an error such as a revoked password, so start afresh."""
        if self.sweeper and not self.stopping:
            log.error("NATS closed the connection for good; stopping")
            signal.raise_signal(signal.SIGTERM)

    async def _health(self, _: Any) -> AsgiResponse:
        # The HTTP port opens before the subscriptions do.
        if not self.broker.running:
            return AsgiResponse(b"The worker has not subscribed yet.\n", 503)
        problems = [problem for problem in await asyncio.gather(*map(self._problem, SERVERS)) if problem]
        return AsgiResponse(("\n".join(problems or ["ok"]) + "\n").encode(), 503 if problems else 200)

    async def _problem(self, server: str) -> str | None:
        try:
            return await asyncio.wait_for(problem_with(server, self.stores, self.bus.client), _HEALTH_SECONDS)
        except TimeoutError:
            return f"No answer from {server} in {_HEALTH_SECONDS} s."

    async def _live(self, _: Any) -> AsgiResponse:
        """Answers while the process does. Restarting a worker does not mend a server."""
        return AsgiResponse(b"ok\n", 200)

    async def _metrics(self, scope: Any) -> AsgiResponse:
        token = self.stores.settings.metrics_token
        given = dict(scope["headers"]).get(b"authorization", b"")
        if token and not hmac.compare_digest(given, f"Bearer {token.get_secret_value()}".encode()):
            return AsgiResponse(
                b"Send GROUNDLINE_METRICS_TOKEN as a bearer token.\n", 401, {"www-authenticate": "Bearer"}
            )
        return AsgiResponse(generate_latest(), 200, {"content-type": CONTENT_TYPE_LATEST})


def _route(respond: Callable[[Any], Awaitable[AsgiResponse]]) -> Any:
    async def handle(scope: Any) -> AsgiResponse:
        return await respond(scope)

    return get(handle)
