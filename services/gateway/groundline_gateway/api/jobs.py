"""A job's state: read once, waited for, or followed as server-sent events."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from typing import Annotated, Any

import msgspec
from fastapi.responses import StreamingResponse

from groundline_contracts import subjects
from groundline_contracts.api import JobStatus, StageProgress
from groundline_contracts.base import Line, decode, encode
from groundline_contracts.errors import Failure, InputError
from groundline_contracts.jobs import Progress
from groundline_gateway.serving.routing import Call, Parameters, Route

_POLL_SECONDS = 0.5
# A stream that has had no news for this many polls sends a comment, so that proxies keep it open.
_QUIET_POLLS = 20

_JOB = """
SELECT j.subject, status, m.payload, progress
FROM jobs j LEFT JOIN job_messages m ON m.job_id = j.job_id AND is_outcome
WHERE j.job_id = %(job)s"""
_STAGES = """
SELECT subject, count(*) FILTER (WHERE NOT pending), count(*) FROM job_messages
WHERE job_id = %(job)s AND NOT is_outcome GROUP BY subject ORDER BY min(sent_at), subject"""


class JobId(Parameters, frozen=True, kw_only=True):
    job_id: Line


class JobWait(JobId, frozen=True, kw_only=True):
    wait: Annotated[float, msgspec.Meta(ge=0, le=60, description="Seconds to wait for the job to end")] = 0


def _status(call: Call, job_id: str) -> JobStatus:
    if not (found := call.rows(_JOB, {"job": job_id})):
        raise InputError("unknown_job", f"There is no job {job_id!r}.")
    subject, status, payload, progress = found[0]
    outcome = decode(payload, dict[str, Any]) if payload else None
    stages = [] if outcome else call.rows(_STAGES, {"job": job_id})
    return JobStatus(
        job_id=job_id,
        kind=subject.rpartition(".")[2],
        status=status,
        sha256=(outcome or {}).get("sha256"),
        error=msgspec.convert((outcome or {}).get("error"), Failure | None),
        stages=tuple(StageProgress(stage=s.removeprefix(subjects.PREFIX), done=d, total=n) for s, d, n in stages),
        progress=decode(progress, Progress) if progress and not outcome else None,
        outcome=outcome,
    )


async def _follow(call: Call, job_id: str, seconds: float) -> AsyncGenerator[JobStatus]:
    """The job's state now and at each poll, until it ends or the time is up."""
    clock = asyncio.get_running_loop().time
    deadline = clock() + seconds
    with call.gateway.outcomes.of(job_id) as heard:
        while True:
            status = await asyncio.to_thread(_status, call, job_id)
            yield status
            if status.outcome or clock() >= deadline:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(heard.wait(), min(_POLL_SECONDS, deadline - clock()))
            heard.clear()


async def wait_for_job(call: Call, given: JobWait) -> JobStatus:
    return [status async for status in _follow(call, given.job_id, given.wait)][-1]


async def _stream(call: Call, given: JobId) -> StreamingResponse:
    await asyncio.to_thread(_status, call, given.job_id)

    async def events() -> AsyncIterator[bytes]:
        last, quiet = None, 0
        async with aclosing(_follow(call, given.job_id, float("inf"))) as states:
            async for status in states:
                if status != last:
                    name = status.status if status.outcome else "progress"
                    yield b"event: %s\ndata: %s\n\n" % (name.encode(), encode(status))
                elif (quiet := quiet + 1) % _QUIET_POLLS == 0:
                    yield b": waiting\n\n"
                last = status

    return StreamingResponse(events(), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


async def _cancel(call: Call, given: JobId) -> JobStatus:
    await call.gateway.bus.cancel(given.job_id, call.gateway.stores.ledger)
    return await asyncio.to_thread(_status, call, given.job_id)


ROUTES = (
    Route("DELETE", "/v1/jobs/{job_id}", "Cancel a job, unless it has ended", JobId, JobStatus, _cancel, "write"),
    Route("GET", "/v1/jobs/{job_id}", "Read a job's status", JobWait, JobStatus, wait_for_job),
    Route(
        "GET",
        "/v1/jobs/{job_id}/events",
        "Follow a job: `progress` events, then `done` or `failed`, each holding its status",
        JobId,
        ("text/event-stream",),
        _stream,
    ),
)
