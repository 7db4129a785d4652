"""Refill the bus from the ledger, for jobs whose message was lost."""

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from datetime import UTC, datetime

from nats.js.api import ConsumerInfo
from nats.js.errors import NotFoundError

from groundline_contracts import subjects
from groundline_runtime.bus.connection import Bus
from groundline_runtime.bus.streams import OUTCOMES, declare_consumer, declare_streams, durable_of, stream_of
from groundline_runtime.outages import server_behind
from groundline_runtime.stores import Stores
from groundline_runtime.telemetry import metrics
from groundline_runtime.worker.delivery import publish_stored

log = logging.getLogger("groundline.sweeper")

# Behind a queue an old message is most likely just waiting its turn, so it is given this many times longer.
_BUSY_PATIENCE = 30


class Sweeper:
    def __init__(self, consumed: Sequence[str], stores: Stores, bus: Bus) -> None:
        self.consumed, self.stores, self.bus, self.settings = consumed, stores, bus, stores.settings
        # Set on reconnecting, since the server may have come back empty.
        self.wake = asyncio.Event()
        self.outcomes_created: datetime | None = None

    async def run(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.wake.wait(), self.settings.stall_seconds / 2)
            self.wake.clear()
            if not self.bus.client.is_connected:
                continue
            # Each is tried whatever became of the last: a full stream must not hold back the outcomes.
            for subject in (None, *self.consumed, *subjects.OUTCOMES):
                try:
                    await (self._sweep(subject) if subject else self._check_outcomes())
                except Exception as error:
                    log.warning(
                        "the sweep of %s failed: %r", subject or OUTCOMES, error, exc_info=not server_behind(error)
                    )

    async def _check_outcomes(self) -> None:
        """A new stream of outcomes may replace one that was lost before its subscribers had read it all."""
        try:
            created = (await self.bus.jetstream.stream_info(OUTCOMES)).created
        except NotFoundError:
            await declare_streams(self.bus.jetstream, self.settings)
            return
        if created and created != self.outcomes_created:
            if (age := (datetime.now(UTC) - created).total_seconds()) < self.settings.refill_seconds:
                await asyncio.to_thread(self.stores.ledger.reopen_outcomes, age + self.settings.refill_seconds, age)
            self.outcomes_created = created

    async def _sweep(self, subject: str) -> None:
        # An outcome is sent again by the service that made it. Any may send a failure.
        sources = self.consumed if subject in subjects.OUTCOMES and subject != subjects.JOB_FAILED else None
        seconds = self.settings.stall_seconds if subject in subjects.OUTCOMES else await self._patience(subject)
        while stalled := await asyncio.to_thread(self.stores.ledger.claim_stalled, subject, seconds, sources):
            log.warning("publishing %d stalled messages again on %s", len(stalled), subject)
            metrics.SWEPT.labels(subject).inc(len(stalled))
            await publish_stored(stalled, self.stores, self.bus, again=True)
            if subject not in subjects.OUTCOMES:
                seconds = await self._patience(subject)

    async def _patience(self, subject: str) -> float:
        """How old a pending message must be to be taken for lost."""
        consumer, stall = await self._consumer(subject), self.settings.stall_seconds
        metrics.QUEUE_LAG.labels(subject).set((consumer.num_pending or 0) + (consumer.num_ack_pending or 0))
        if consumer.num_pending:
            patience = stall * _BUSY_PATIENCE
        else:
            # The bus itself hands on a dead worker's message, so let it try first.
            patience = stall + (2 * self.settings.ack_seconds if consumer.num_ack_pending else 0)
        # What was sent before the consumer was made went to storage that has since been lost.
        age = (datetime.now(UTC) - consumer.created).total_seconds() if consumer.created else patience
        return min(patience, max(age, stall))

    async def _consumer(self, subject: str) -> ConsumerInfo:
        try:
            found: ConsumerInfo = await self.bus.jetstream.consumer_info(stream_of(subject), durable_of(subject))
            return found
        except NotFoundError:
            await declare_streams(self.bus.jetstream, self.settings)
            return await declare_consumer(self.bus.jetstream, subject, self.settings)
