"""One message through one stage: store, publish, acknowledge; else retry; else the dead-letter table."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

from nats.aio.msg import Msg
from nats.js.errors import APIError

from groundline_contracts.errors import Failure, GroundlineError
from groundline_contracts.jobs import Command, Job, Step
from groundline_runtime.bus.connection import AGAIN_HEADER, Bus, checked_size
from groundline_runtime.bus.streams import STREAM_FULL
from groundline_runtime.ledger.jobs import Key, Message, failed
from groundline_runtime.outages import Unavailable, server_behind, unstorable
from groundline_runtime.stores import Stores
from groundline_runtime.telemetry import metrics
from groundline_runtime.telemetry.logs import log_context
from groundline_runtime.telemetry.tracing import label_span, span
from groundline_runtime.worker.handlers import Stage
from groundline_runtime.worker.health import problem_with
from groundline_runtime.worker.intake import Intake
from groundline_runtime.worker.limits import stopped_when_due

log = logging.getLogger("groundline.delivery")

_MAX_RETRY_SECONDS = 30
_PROBE_SECONDS = 0.5


@dataclass
class Delivery:
    stage: Stage
    message: Msg
    stores: Stores
    bus: Bus
    # Held, across the worker, while it handles a message that has failed often.
    suspects: asyncio.Lock
    key: Key | None = None

    @property
    def subject(self) -> str:
        return self.stage.kind.subject

    @property
    def deliveries(self) -> int:
        return self.message.metadata.num_delivered

    async def run(self) -> None:
        log_context.set({"subject": self.subject})
        async with self._heartbeat():
            try:
                with span(self.subject, self.message.headers), metrics.STAGE_SECONDS.labels(self.subject).time():
                    await self._process()
                await self.message.ack()
            except Exception as error:
                await self._hand_back(error)

    async def _process(self) -> None:
        if opened := await Intake(self.stage.kind, self.message, self.stores, self.bus).open():
            body, job = opened
            log_context.set({"subject": self.subject, "request_id": job.request_id, "job_id": job.job_id})
            label_span(request_id=job.request_id, job_id=job.job_id)
            self.key = Key(job.job_id, self.subject, body.chunk if isinstance(body, Step) else 0)
            retry = await self._is_retry(self.key)
            async with self.suspects if retry and await self._is_suspect(self.key) else contextlib.nullcontext():
                results, again = await asyncio.to_thread(self._store, self.key, body, job, retry)
            try:
                await publish_stored(results, self.stores, self.bus, again=again)
            except APIError as error:
                # A step that waited for room would hold the very room it waits for. The sweeper sends its results.
                if not (isinstance(body, Step) and error.err_code == STREAM_FULL):
                    raise
            log.info("handled")

    async def _is_retry(self, key: Key) -> bool:
        """A publisher's own repeats are not failures, so they use up nothing."""
        if self.deliveries > 1 or AGAIN_HEADER in (self.message.headers or {}):
            return True
        # After a worker's death NATS 2.9 can number a redelivery as a first delivery. Its age gives it away.
        late = time.time() - self.message.metadata.timestamp.timestamp() > self.stores.settings.ack_seconds
        return late and await asyncio.to_thread(self.stores.ledger.retries, key) > 0

    async def _is_suspect(self, key: Key) -> bool:
        """Suspects run one at a time, so that a message that kills its worker takes no other to the dead letters."""
        retries = await asyncio.to_thread(self.stores.ledger.retries, key)
        return retries + 1 >= self.stores.settings.max_deliveries // 2

    def _store(self, key: Key, body: Command | Step, job: Job, retry: bool) -> tuple[list[Message], bool]:
        """The stage's results, and whether they were already on record."""
        ledger, limit = self.stores.ledger, self.stores.settings.max_deliveries
        attempt = ledger.begin(key, retry)
        if attempt is None:
            return ledger.stored(key), True
        if attempt > limit:
            # No earlier attempt lived to report an error, so handling it again might kill this worker too.
            return ledger.give_up(key, job, "no worker finished it", limit), False
        try:
            return ledger.complete(key, self._results(body, job)), False
        except Exception as error:
            if attempt < limit:
                raise
            log.exception("giving up")
            return ledger.give_up(key, job, f"{type(error).__name__}: {error}", attempt), False

    def _results(self, body: Command | Step, job: Job) -> list[Message]:
        try:
            with stopped_when_due(self.stores, job.job_id, self.stage.deadline):
                results = self.stage.handle(body, job, self.stores)
            messages = [Message.of(result) for result in (results if isinstance(results, Sequence) else [results])]
            for message in messages:
                if message.is_outcome:
                    checked_size(message.payload)
        except Unavailable:
            raise
        except GroundlineError as error:
            return [failed(job, error.failure())]
        except MemoryError:
            mend = "The job ran out of memory. Split its input, or give the worker more."
            return [failed(job, Failure(code="out_of_memory", message=mend))]
        except Exception as error:
            if refusal := unstorable(error):
                return [failed(job, refusal.failure())]
            raise
        return messages

    async def _hand_back(self, error: Exception) -> None:
        delay = min(self.stores.settings.retry_seconds * 2 ** min(self.deliveries - 1, 16), _MAX_RETRY_SECONDS)
        log.warning("delivery %d failed", self.deliveries, exc_info=error)
        metrics.RETRIES.labels(self.subject).inc()
        if server := server_behind(error):
            # Keeping the message stops this worker taking more, and an outage of any length costs one delivery.
            while await problem_with(server, self.stores, self.bus.client, writing=True):
                await asyncio.sleep(_PROBE_SECONDS)
        elif self.key is None and self.deliveries >= self.stores.settings.max_deliveries:
            why = f"{type(error).__name__}: {error}"
            await asyncio.to_thread(self.stores.ledger.bury, self.subject, self.message.data, why, self.deliveries)
            await self.message.ack()
            return
        await self._keep_from_sweeper(delay)
        await self.message.nak(delay=delay)

    async def _keep_from_sweeper(self, seconds: float = 0) -> None:
        if self.key:
            with contextlib.suppress(Exception):  # at worst it is sent twice
                await asyncio.to_thread(self.stores.ledger.postpone, self.key, seconds)

    @contextlib.asynccontextmanager
    async def _heartbeat(self) -> AsyncIterator[None]:
        settings = self.stores.settings

        async def tell_bus() -> None:
            while True:
                await asyncio.sleep(settings.ack_seconds / 4)
                with contextlib.suppress(Exception):  # the next beat may get through
                    await self.message.in_progress()

        async def tell_ledger() -> None:
            while True:
                await asyncio.sleep(settings.stall_seconds / 2)
                await self._keep_from_sweeper()

        tasks = [asyncio.create_task(beat()) for beat in (tell_bus, tell_ledger)]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()


async def publish_stored(messages: Sequence[Message], stores: Stores, bus: Bus, *, again: bool) -> None:
    for message in messages:
        await bus.publish(message, again=again)
        if message.is_outcome:
            await asyncio.to_thread(stores.ledger.published, message)
            metrics.OUTCOMES.labels(message.subject).inc()
