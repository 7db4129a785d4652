"""Turning a request into a job. Once the ledger has it, it is accepted, whatever then happens to the bus."""

import asyncio
import uuid
from typing import Any

from fastapi import Response

from groundline_contracts.api import Accepted
from groundline_contracts.base import encode
from groundline_contracts.jobs import HTTP_CLIENT, Command, Job
from groundline_gateway.problems import Busy
from groundline_gateway.serving.routing import Call, Route
from groundline_runtime.ledger.jobs import job_id_of
from groundline_runtime.stores import Stores

_RETRY_SECONDS = 5


def _request_id(call: Call, fields: dict[str, Any]) -> object:
    return call.request.headers.get("idempotency-key") or fields.get("request_id", uuid.uuid4().hex)


def client_of(call: Call, _: object = None) -> str:
    return HTTP_CLIENT + call.key.key_id


def _check_backlog(stores: Stores, command: Command) -> None:
    """A repeat of a job on record adds no work, so it is let through."""
    limit = stores.settings.max_backlog
    if stores.ledger.backlog() >= limit and stores.ledger.state(job_id_of(command)) is None:
        raise Busy("overloaded", f"The queue is full, at {limit:,} unfinished jobs. No job was made.", _RETRY_SECONDS)


async def submit(call: Call, command: Command) -> Job:
    await asyncio.to_thread(_check_backlog, call.gateway.stores, command)
    return await call.gateway.bus.submit(command, call.gateway.stores.ledger)


def command_route(path: str, summary: str, kind: type[Command]) -> Route:
    async def start(call: Call, command: Command) -> Response:
        job_id = (await submit(call, command)).job_id
        return Response(encode(Accepted(job_id=job_id)), 202, {"Location": f"/v1/jobs/{job_id}"}, "application/json")

    supplied = {"request_id": _request_id, "client": client_of}
    return Route("POST", path, summary, kind, Accepted, start, "write", 202, supplied=supplied)
