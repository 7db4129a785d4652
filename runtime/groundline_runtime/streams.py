"""The JetStream streams, declared in this one place. Their settings work on NATS 2.9 and later."""

import re

from nats.js import JetStreamContext
from nats.js.api import RetentionPolicy, StreamConfig
from nats.js.errors import NotFoundError

from groundline_contracts import subjects

COMMANDS = "GROUNDLINE_COMMANDS"
STEPS = "GROUNDLINE_STEPS"
OUTCOMES = "GROUNDLINE_OUTCOMES"

# Services take replies under their own prefix, which an outside client may not subscribe to.
SERVICE_INBOX = "_GROUNDLINE"

_WEEK = 7 * 24 * 3600
_STEP_SUBJECTS = [subjects.PREFIX + tail for tail in ("evt.site.*", "evt.finance.*", "evt.market.*", "work.>")]
_CONFIGS = (
    StreamConfig(name=COMMANDS, subjects=[subjects.PREFIX + "cmd.*"], retention=RetentionPolicy.WORK_QUEUE),
    StreamConfig(name=STEPS, subjects=_STEP_SUBJECTS, retention=RetentionPolicy.WORK_QUEUE),
    StreamConfig(name=OUTCOMES, subjects=list(subjects.PUBLIC_EVENTS), max_age=_WEEK),
)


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


async def declare_streams(jetstream: JetStreamContext) -> None:
    """Create the streams that are missing. An operator's changes to one that exists are left alone."""
    for config in _CONFIGS:
        try:
            await jetstream.stream_info(str(config.name))
        except NotFoundError:
            await jetstream.add_stream(config)
