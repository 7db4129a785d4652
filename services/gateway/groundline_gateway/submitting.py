"""Turning a request into a job. Once the ledger has it, it is accepted, whatever then happens to the bus."""

import asyncio
import logging
import uuid
from typing import Any

import nats.errors
from fastapi import Response

from groundline_contracts.api import Accepted
from groundline_contracts.base import encode
from groundline_contracts.errors import GroundlineError
from groundline_contracts.jobs import Command, Job, JobAccepted
from groundline_gateway.problems import Busy
from groundline_gateway.routing import Call, Route
from groundline_runtime.bus import checked_size
from groundline_runtime.ledger import Message, job_id_of

log = logging.getLogger("groundline.gateway")

_BUS_SECONDS = 2
_RETRY_SECONDS = 5

# A repeat of a job on record adds no work, so it is let through.
_OVERLOADED = """
SELECT NOT EXISTS (SELECT FROM jobs WHERE job_id = %(job)s)
   AND EXISTS (SELECT FROM jobs WHERE status IN ('queued', 'running') OFFSET %(limit)s - 1)"""


def _request_id(call: Call, fields: dict[str, Any]) -> object:
    return call.request.headers.get("idempotency-key") or fields.get("request_id", uuid.uuid4().hex)


def client_of(call: Call) -> str:
    return f"key:{call.key.key_id}"


def _accept(call: Call, command: Command) -> Job:
    checked_size(encode(command))
    limit = call.gateway.settings.max_backlog
    if call.rows(_OVERLOADED, {"job": job_id_of(command), "limit": limit})[0][0]:
        raise Busy("overloaded", f"The queue is full, at {limit:,} unfinished jobs. No job was made.", _RETRY_SECONDS)
    return call.gateway.stores.ledger.accept(command)


async def submit(call: Call, command: Command) -> Job:
    job, bus = await asyncio.to_thread(_accept, call, command), call.gateway.bus
    try:
        async with asyncio.timeout(_BUS_SECONDS):
            await bus.publish(Message.of(JobAccepted(job_id=job.job_id, request_id=job.request_id, client=job.client)))
            await bus.send(command)
    except (TimeoutError, nats.errors.Error, GroundlineError) as error:
        log.warning("job %s is on record but not on the bus (%r): the sweeper will send it", job.job_id, error)
    return job


def command_route(path: str, summary: str, kind: type[Command]) -> Route:
    async def start(call: Call, command: Command) -> Response:
        job_id = (await submit(call, command)).job_id
        return Response(encode(Accepted(job_id=job_id)), 202, {"Location": f"/v1/jobs/{job_id}"}, "application/json")

    supplied = {"request_id": _request_id, "client": lambda call, _: client_of(call)}
    return Route("POST", path, summary, kind, Accepted, start, "write", 202, supplied=supplied)
