"""Reading a message off the bus: accept or reject a command, and set aside a step that cannot be read."""

import asyncio
import logging
from codecs import BOM_UTF8
from dataclasses import dataclass

import msgspec
from nats.aio.msg import Msg

from groundline_contracts.base import decode, encode
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.jobs import HTTP_CLIENT, Command, Job, RequestRejected, Step
from groundline_runtime.bus.connection import BODY_HEADER, Bus, accepted, checked_size
from groundline_runtime.ledger.jobs import job_id_of
from groundline_runtime.stores import Stores
from groundline_runtime.telemetry import metrics
from groundline_runtime.telemetry.logs import log_context

log = logging.getLogger("groundline.intake")


@dataclass
class Intake:
    kind: type[Command | Step]
    message: Msg
    stores: Stores
    bus: Bus

    async def open(self) -> tuple[Command | Step, Job] | None:
        """The message and its job; None where there is nothing to handle."""
        if issubclass(self.kind, Step):
            return await self._open_step(self.kind)
        return await self._open_command(self.kind)

    async def _open_step(self, kind: type[Step]) -> tuple[Step, Job] | None:
        data = self.message.data
        try:
            if stored := (self.message.headers or {}).get(BODY_HEADER):
                data = await asyncio.to_thread(self.stores.objects.get, stored)
            step = decode(data, kind)
        except (ValueError, RecursionError, GroundlineError) as error:
            why = f"unreadable: {error}"
            log.warning("%s", why)
            if not await self._end_job_of(data, why):
                await asyncio.to_thread(self.stores.ledger.bury, kind.subject, data, why, 1)
            return None
        return step, step.job

    async def _open_command(self, kind: type[Command]) -> tuple[Command, Job] | None:
        try:
            command = _read_command(checked_size(self.message.data), kind)
        except (ValueError, RecursionError) as error:
            why = f"The request is not a valid {kind.__name__}: {str(error)[:500]}"
            if not await self._end_job_of(self.message.data, why):
                await self._reject(InputError("malformed_request", why))
            return None
        except InputError as error:
            await self._reject(error)
            return None
        try:
            job = await asyncio.to_thread(self._accept, command)
        except InputError as error:
            await self._reject(error)
            return None
        await self.bus.publish(accepted(job))
        return command, job

    def _accept(self, command: Command) -> Job:
        # What is on record must fit on the bus again, and canonical JSON can be longer than what was sent.
        checked_size(encode(command))
        # The gateway puts its requests on record before it sends them.
        if (command.client or "").startswith(HTTP_CLIENT) and not self.stores.ledger.state(job_id_of(command)):
            raise InputError(
                "reserved_client", f"A `client` that begins {HTTP_CLIENT!r} is the gateway's: choose another."
            )
        return self.stores.ledger.accept(command)

    async def _end_job_of(self, data: bytes, why: str) -> bool:
        """Where a job waits on these very bytes, as when a newer version wrote them, sending them again cannot help."""
        ledger = self.stores.ledger
        if not (waiting := await asyncio.to_thread(ledger.waiting_on, self.kind.subject, data, _job_id_in(data))):
            return False
        for outcome in await asyncio.to_thread(ledger.give_up, *waiting, why, 1):
            await self.bus.publish(outcome)
            await asyncio.to_thread(ledger.published, outcome)
        return True

    async def _reject(self, error: InputError) -> None:
        request_id, client = _ids_in(self.message.data)
        log_context.set({"subject": self.kind.subject, "request_id": request_id})
        log.info("rejected: %s", error)
        metrics.REJECTIONS.labels(self.kind.subject).inc()
        await self.bus.send(RequestRejected(request_id=request_id, client=client, error=error.failure()))


def _read_command(data: bytes, kind: type[Command]) -> Command:
    """Go and Java write an optional field that is unset as null, and .NET may put a byte order mark first."""
    data = data.removeprefix(BOM_UTF8)
    try:
        return decode(data, kind)
    except msgspec.ValidationError:
        optional = {field.encode_name for field in msgspec.structs.fields(kind) if not field.required}
        fields = decode(data, dict[str, msgspec.Raw])
        return decode(encode({k: v for k, v in fields.items() if k not in optional or bytes(v) != b"null"}), kind)


class _Ids(msgspec.Struct):
    request_id: object = None
    client: object = None
    job: object = None


def _read_ids(data: bytes) -> _Ids:
    try:
        return msgspec.json.decode(data.removeprefix(BOM_UTF8), type=_Ids)
    except (ValueError, RecursionError):
        return _Ids()


def _ids_in(data: bytes) -> tuple[str | None, str | None]:
    """The request and client ids of a message that is otherwise malformed."""
    ids = _read_ids(data)
    request_id, client = (str(id)[:1000] if type(id) in (str, int) else None for id in (ids.request_id, ids.client))
    return request_id, client


def _job_id_in(data: bytes) -> str:
    job = _read_ids(data).job
    if isinstance(job, dict) and str(job.get("job_id")).isalnum():
        return str(job["job_id"])
    request_id, client = _ids_in(data)
    return job_id_of(Command(request_id=request_id or "", client=client))
