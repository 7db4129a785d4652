"""The JetStream streams, declared in this one place. Their settings work on NATS 2.9 and later."""

import re

from nats.js import JetStreamContext
from nats.js.api import AckPolicy, ConsumerConfig, ConsumerInfo, DiscardPolicy, RetentionPolicy, StreamConfig
from nats.js.errors import NotFoundError

from groundline_contracts import subjects
from groundline_runtime.settings import Settings

COMMANDS = "GROUNDLINE_COMMANDS"
STEPS = "GROUNDLINE_STEPS"
OUTCOMES = "GROUNDLINE_OUTCOMES"

# Services take replies under their own prefix, which an outside client may not subscribe to.
SERVICE_INBOX = "_GROUNDLINE"

# JetStream's error code for a message that a full stream refused.
STREAM_FULL = 10077

_WEEK = 7 * 24 * 3600
_MIB = 1 << 20
STEP_SUBJECTS = [subjects.PREFIX + tail for tail in ("evt.site.*", "evt.finance.*", "evt.market.*", "work.>")]


def _configs(settings: Settings) -> list[StreamConfig]:
    """A full queue refuses what is new. The outcomes are a log, which drops what is oldest."""
    log = StreamConfig(max_age=_WEEK, num_replicas=settings.nats_replicas)
    queue = log.evolve(retention=RetentionPolicy.WORK_QUEUE, discard=DiscardPolicy.NEW)
    commands = [subjects.PREFIX + "cmd.*"]
    return [
        queue.evolve(name=COMMANDS, subjects=commands, max_msgs=settings.max_backlog, max_bytes=128 * _MIB),
        queue.evolve(name=STEPS, subjects=STEP_SUBJECTS, max_bytes=512 * _MIB),
        log.evolve(name=OUTCOMES, subjects=list(subjects.PUBLIC_EVENTS), max_bytes=256 * _MIB, max_consumers=1000),
    ]


def inbox_of(user: str) -> str:
    """Each NATS user hears its own replies and deliveries, and no other's."""
    return f"{SERVICE_INBOX}.{re.sub('[^A-Za-z0-9_-]', '_', user) or 'anonymous'}"


def stream_of(subject: str) -> str:
    if subject in subjects.PUBLIC_EVENTS:
        return OUTCOMES
    return COMMANDS if subject.startswith(subjects.PREFIX + "cmd.") else STEPS


def durable_of(subject: str) -> str:
    """One durable consumer a subject, shared by every process of the service that handles it."""
    return subject.removeprefix(subjects.PREFIX).replace(".", "-")


async def declare_streams(jetstream: JetStreamContext, settings: Settings) -> None:
    """Create the streams that are missing. An operator's changes to one that exists are left alone."""
    for config in _configs(settings):
        try:
            await jetstream.stream_info(str(config.name))
        except NotFoundError:
            await jetstream.add_stream(config)


async def declare_consumer(jetstream: JetStreamContext, subject: str, settings: Settings) -> ConsumerInfo:
    """Create or update the durable. Deliveries are unlimited here: the ledger counts them, and dead-letters."""
    config = ConsumerConfig(
        durable_name=durable_of(subject),
        filter_subject=subject,
        ack_policy=AckPolicy.EXPLICIT,
        ack_wait=settings.ack_seconds,
        max_deliver=-1,
        # A message that waits for its retry counts as pending, and the default of 1,000 would then stop the queue.
        max_ack_pending=-1,
    )
    return await jetstream.add_consumer(stream_of(subject), config)
