"""Studies, jobs and reports over HTTP."""

import asyncio
import os
import secrets
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import msgspec
import nats
from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from groundline_contracts.base import decode, encode
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.jobs import JobAccepted
from groundline_contracts.study import StudyRequest
from groundline_runtime.bus import CONNECT_OPTIONS, Bus, checked_size
from groundline_runtime.ledger import Message
from groundline_runtime.reports import artifacts_of
from groundline_runtime.settings import Settings
from groundline_runtime.stores import Stores

_STATUSES = {"unauthorised": 401, "unknown_job": 404, "unknown_report": 404, "request_id_reused": 409}

router = APIRouter(prefix="/v1")


def _authorise(request: Request) -> None:
    token = os.environ.get("GROUNDLINE_API_TOKEN")
    given = request.headers.get("authorization", "")
    if not token or not secrets.compare_digest(given.encode(), f"Bearer {token}".encode()):
        raise InputError("unauthorised", "Send `Authorization: Bearer TOKEN`, with the token in endpoints.json.")


@router.post("/studies", status_code=202)
async def submit_study(request: Request) -> dict[str, str]:
    ids = {"request_id": request.headers.get("idempotency-key") or uuid.uuid4().hex, "client": "http"}
    try:
        command = decode(encode(decode(checked_size(await request.body()), dict[str, Any]) | ids), StudyRequest)
    except ValueError as error:
        raise InputError("malformed_request", f"The request is not valid: {error}") from None
    job = await asyncio.to_thread(request.state.stores.ledger.accept, command)
    await request.state.bus.publish(
        Message.of(JobAccepted(job_id=job.job_id, request_id=job.request_id, client=job.client))
    )
    await request.state.bus.send(command)
    return {"job_id": job.job_id}


@router.get("/jobs/{job_id}")
def read_job(job_id: str, request: Request) -> dict[str, Any]:
    state = request.state.stores.ledger.state(job_id) if job_id.isalnum() else None
    if state is None:
        raise InputError("unknown_job", f"There is no job {job_id!r}.")
    outcome = msgspec.json.decode(state.outcome.payload) if state.outcome else {}
    return {"status": state.status, "sha256": outcome.get("sha256"), "error": outcome.get("error")}


@router.get("/reports/{sha256}")
def read_report(sha256: str, request: Request) -> Response:
    stores: Stores = request.state.stores
    return Response(stores.objects.get(artifacts_of(stores.pool, sha256)["json"]), media_type="application/json")


def create_app(settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        stores = Stores(settings)
        async with await nats.connect(settings.url("nats").split(","), **CONNECT_OPTIONS) as client:
            yield {"stores": stores, "bus": Bus(client, stores.objects)}
        stores.close()

    app = FastAPI(title="Groundline", lifespan=lifespan, docs_url=None, redoc_url=None)
    app.include_router(router, dependencies=[Depends(_authorise)])
    app.get("/health")(lambda: {"status": "ok"})
    app.get("/metrics")(lambda: Response(generate_latest(), media_type=CONTENT_TYPE_LATEST))

    @app.exception_handler(GroundlineError)
    def refuse(_: Request, error: GroundlineError) -> JSONResponse:
        status = _STATUSES.get(error.code, 422 if isinstance(error, InputError) else 500)
        return JSONResponse({"code": error.code, "detail": error.message}, status)

    return app
