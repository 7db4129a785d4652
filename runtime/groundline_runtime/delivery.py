"""One message through one stage: store, publish, acknowledge; else retry; else the dead-letter table."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

import msgspec
from nats.aio.msg import Msg

from groundline_contracts.base import decode
from groundline_contracts.errors import Failure, GroundlineError, InputError
from groundline_contracts.jobs import Command, Job, JobAccepted, JobFailed, RequestRejected, Step
from groundline_runtime import metrics
from groundline_runtime.bus import BODY_HEADER, Bus, checked_size
from groundline_runtime.handlers import Stage
from groundline_runtime.ledger import Message
from groundline_runtime.logs import log_context
from groundline_runtime.stores import Stores

log = logging.getLogger("groundline.delivery")

_MAX_RETRY_SECONDS = 30


@dataclass
class Delivery:
    stage: Stage
    message: Msg
    stores: Stores
    bus: Bus

    @property
    def subject(self) -> str:
        return self.stage.kind.subject

    @property
    def deliveries(self) -> int:
        return self.message.metadata.num_delivered

    async def run(self) -> None:
        log_context.set({"subject": self.subject})
        try:
            async with self._heartbeat():
                with metrics.STAGE_SECONDS.labels(self.subject).time():
                    await self._process()
            await self.message.ack()
        except Exception:
            delay = min(self.stores.settings.retry_seconds * 2 ** min(self.deliveries - 1, 16), _MAX_RETRY_SECONDS)
            log.warning("delivery %d failed; trying again in %g s", self.deliveries, delay, exc_info=True)
            metrics.RETRIES.labels(self.subject).inc()
            await self.message.nak(delay=delay)

    async def _process(self) -> None:
        if opened := await self._open():
            body, job = opened
            log_context.set({"subject": self.subject, "request_id": job.request_id, "job_id": job.job_id})
            results, again = await asyncio.to_thread(self._store, body, job)
            await publish_stored(results, self.stores, self.bus, again=again)
            log.info("handled")

    async def _open(self) -> tuple[Command | Step, Job] | None:
        """Decode the message and find its job, accepting it where it is a command."""
        kind, data = self.stage.kind, self.message.data
        if issubclass(kind, Step):
            if stored := (self.message.headers or {}).get(BODY_HEADER):
                data = await asyncio.to_thread(self.stores.objects.get, stored)
            try:
                step = decode(data, kind)
            except (ValueError, RecursionError) as error:
                await asyncio.to_thread(self._bury, None, f"undecodable: {error}")
                return None
            return step, step.job
        try:
            command = _decode_command(data, kind)
            job = await asyncio.to_thread(self.stores.ledger.accept, command)
        except InputError as error:
            await self._reject(error)
            return None
        accepted = JobAccepted(job_id=job.job_id, request_id=job.request_id, client=job.client)
        await self.bus.publish(Message.of(accepted))
        return command, job

    def _store(self, body: Command | Step, job: Job) -> tuple[list[Message], bool]:
        """The stage's results, and whether they were already on record."""
        key = (job.job_id, self.subject, body.chunk if isinstance(body, Step) else 0)
        if (stored := self.stores.ledger.begin(*key)) is not None:
            return stored, True
        return self.stores.ledger.complete(*key, self._results(body, job)), False

    def _results(self, body: Command | Step, job: Job) -> list[Message]:
        limit = self.stores.settings.max_deliveries
        if self.deliveries > limit:
            # No earlier delivery lived to report an error, so handling it again might kill this worker too.
            return self._give_up(job, "no worker finished it")
        try:
            results = self.stage.handle(body, job, self.stores)
            messages = [Message.of(result) for result in (results if isinstance(results, Sequence) else [results])]
            for message in messages:
                if message.is_outcome:
                    checked_size(message.payload)
        except GroundlineError as error:
            return [_failed(job, error.failure())]
        except Exception as error:
            if self.deliveries < limit:
                raise
            log.exception("giving up")
            return self._give_up(job, f"{type(error).__name__}: {error}")
        return messages

    def _give_up(self, job: Job, why: str) -> list[Message]:
        self._bury(job.job_id, why)
        message = f"The job was given up after {self.deliveries} deliveries. The cause is in the dead-letter table."
        return [_failed(job, Failure(code="dead_letter", message=message))]

    def _bury(self, job_id: str | None, why: str) -> None:
        self.stores.ledger.bury(job_id, self.subject, self.message.data, why, self.deliveries)
        metrics.DEAD_LETTERS.labels(self.subject).inc()

    async def _reject(self, error: InputError) -> None:
        request_id, client = _ids_in(self.message.data)
        log_context.set({"subject": self.subject, "request_id": request_id})
        log.info("rejected: %s", error)
        metrics.REJECTIONS.labels(self.subject).inc()
        await self.bus.send(RequestRejected(request_id=request_id, client=client, error=error.failure()))

    @contextlib.asynccontextmanager
    async def _heartbeat(self) -> AsyncIterator[None]:
        async def beat() -> None:
            while True:
                await asyncio.sleep(self.stores.settings.ack_seconds / 4)
                await self.message.in_progress()

        task = asyncio.create_task(beat())
        try:
            yield
        finally:
            task.cancel()


async def publish_stored(messages: Sequence[Message], stores: Stores, bus: Bus, *, again: bool) -> None:
    for message in messages:
        await bus.publish(message, again=again)
        if message.is_outcome:
            await asyncio.to_thread(stores.ledger.published, message)
            metrics.OUTCOMES.labels(message.subject).inc()


def _failed(job: Job, failure: Failure) -> Message:
    brief = msgspec.structs.replace(failure, message=failure.message[:10_000])
    return Message.of(JobFailed(job_id=job.job_id, request_id=job.request_id, client=job.client, error=brief))


def _decode_command(data: bytes, kind: type[Command]) -> Command:
    try:
        return decode(data, kind)
    except (ValueError, RecursionError) as error:
        raise InputError(
            "malformed_request", f"The request is not a valid {kind.__name__}: {str(error)[:500]}"
        ) from None


def _ids_in(data: bytes) -> tuple[str | None, str | None]:
    """The request and client ids of a message that is otherwise malformed."""
    try:
        fields = msgspec.json.decode(data, type=dict[str, object])
    except (ValueError, RecursionError):
        return None, None
    request_id, client = (
        x[:1000] if isinstance(x := fields.get(key), str) else None for key in ("request_id", "client")
    )
    return request_id, client
