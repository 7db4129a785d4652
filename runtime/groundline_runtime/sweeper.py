"""Refill the bus from the ledger, for jobs whose message was lost."""

import asyncio
import logging
from collections.abc import Sequence

from nats.js.api import AckPolicy, ConsumerConfig
from nats.js.errors import NotFoundError

from groundline_contracts import subjects
from groundline_runtime import metrics
from groundline_runtime.bus import Bus
from groundline_runtime.delivery import publish_stored
from groundline_runtime.settings import Settings
from groundline_runtime.stores import Stores
from groundline_runtime.streams import declare_streams, durable_of, stream_of

log = logging.getLogger("groundline.sweeper")

# Behind a busy consumer an old message is most likely just queued, so it waits this many times longer.
_BUSY_PATIENCE = 30


async def declare_consumer(bus: Bus, subject: str, settings: Settings) -> None:
    """Create or update the durable. Deliveries are unlimited here: the handler counts them, and dead-letters."""
    config = ConsumerConfig(
        durable_name=durable_of(subject),
        filter_subject=subject,
        ack_policy=AckPolicy.EXPLICIT,
        ack_wait=settings.ack_seconds,
        max_deliver=-1,
    )
    await bus.jetstream.add_consumer(stream_of(subject), config)


async def sweep_forever(consumed: Sequence[str], stores: Stores, bus: Bus) -> None:
    patience = stores.settings.stall_seconds
    while True:
        await asyncio.sleep(patience / 2)
        try:
            for subject in consumed:
                busy = await _is_busy(subject, stores.settings, bus)
                await _sweep(subject, patience * (_BUSY_PATIENCE if busy else 1), stores, bus)
            for subject in subjects.OUTCOMES:
                await _sweep(subject, patience, stores, bus)
        except Exception:
            log.warning("the sweep failed; the next will try again", exc_info=True)


async def _is_busy(subject: str, settings: Settings, bus: Bus) -> bool:
    try:
        consumer = await bus.jetstream.consumer_info(stream_of(subject), durable_of(subject))
    except NotFoundError:
        await declare_streams(bus.jetstream)
        await declare_consumer(bus, subject, settings)
        return False
    return bool(consumer.num_pending or consumer.num_ack_pending)


async def _sweep(subject: str, seconds: float, stores: Stores, bus: Bus) -> None:
    if stalled := await asyncio.to_thread(stores.ledger.claim_stalled, subject, seconds):
        log.warning("publishing %d stalled messages again on %s", len(stalled), subject)
        metrics.SWEPT.labels(subject).inc(len(stalled))
        await publish_stored(stalled, stores, bus, again=True)
