"""One query through its handler. An error is sent back as a reply, since silence would read as a timeout."""

import asyncio
import logging

import msgspec
from nats.aio.msg import Msg

from groundline_contracts.base import decode, encode
from groundline_contracts.errors import Failure, GroundlineError, InputError
from groundline_contracts.jobs import Reply
from groundline_runtime.bus.connection import BODY_HEADER, MAX_BODY, Bus
from groundline_runtime.outages import naming_outages
from groundline_runtime.stores import Stores
from groundline_runtime.telemetry import metrics
from groundline_runtime.telemetry.logs import log_context
from groundline_runtime.telemetry.tracing import span
from groundline_runtime.worker.handlers import Answer
from groundline_runtime.worker.limits import stopped_when_due

log = logging.getLogger("groundline.answering")


async def respond(answer: Answer, message: Msg, stores: Stores, bus: Bus) -> None:
    log_context.set({"subject": answer.kind.subject})
    with span(answer.kind.subject, message.headers), metrics.STAGE_SECONDS.labels(answer.kind.subject).time():
        payload = encode(await asyncio.to_thread(_reply, answer, message.data, stores))
    headers = None
    if len(payload) > MAX_BODY:
        try:
            with naming_outages():
                headers, payload = {BODY_HEADER: await asyncio.to_thread(stores.objects.put, payload)}, b""
        except GroundlineError as error:
            payload = encode(Reply(error=error.failure()))
    if message.reply:
        await bus.client.publish(message.reply, payload, headers=headers)


def _reply(answer: Answer, data: bytes, stores: Stores) -> Reply:
    try:
        query = decode(data, answer.kind)
    except (ValueError, RecursionError) as error:
        return Reply(error=InputError("malformed_request", f"Not a valid {answer.kind.__name__}: {error}").failure())
    try:
        with naming_outages(), stopped_when_due(stores, job_id=None, deadline=True):
            return Reply(result=msgspec.Raw(encode(answer.handle(query, stores))))
    except GroundlineError as error:
        return Reply(error=error.failure())
    except Exception:
        log.exception("the query failed")
        return Reply(error=Failure(code="internal_error", message="The query failed. The service's log has the cause."))
