"""A blocking client for a home's own stack, as the command line uses it."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
import nats
from nats.aio.msg import Msg

from groundline.launcher.home import Home
from groundline.launcher.session import running_stack
from groundline_contracts import subjects
from groundline_contracts.base import decode
from groundline_contracts.datasets import SourceFile
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.jobs import Command, Event, JobFailed, Query
from groundline_runtime.bus import CONNECT_OPTIONS, Bus
from groundline_runtime.settings import Settings, load_settings
from groundline_runtime.stores import Stores

T = TypeVar("T")
Outcome = TypeVar("Outcome", bound=Event)


def new_request_id() -> str:
    return uuid.uuid4().hex


def checked(body: T) -> T:
    """Hold a command or query built in Python to its contract, which building one does not do."""
    try:
        return decode(msgspec.json.encode(body), type(body))
    except (ValueError, UnicodeError) as error:
        raise InputError("malformed_request", f"The request is not valid: {error}") from None


class StackClient:
    def __init__(self, settings: Settings) -> None:
        self.home = Home(settings.home)
        self.stores = Stores(settings)

    def upload(self, path: Path) -> SourceFile:
        return SourceFile(name=path.name, sha256=self.stores.objects.put_file(path))

    def run(self, command: Command, outcome: type[Outcome], on_wait: Callable[[str], None] = lambda _: None) -> Outcome:
        """Submit a command and wait for its outcome, calling `on_wait` with the job id each second. Failure raises."""
        subject, payload = asyncio.run(self._run(checked(command), on_wait))
        if subject == subjects.JOB_FAILED:
            raise decode(payload, JobFailed).error.exception()
        return decode(payload, outcome)

    def ask(self, query: Query, result: type[T], timeout: float = 30) -> T:
        async def ask() -> T:
            async with self._bus() as bus:
                return await bus.ask(checked(query), result, timeout)

        return asyncio.run(ask())

    @asynccontextmanager
    async def _bus(self) -> AsyncIterator[Bus]:
        async def quiet(_: Exception) -> None:
            """The client reconnects by itself."""

        servers = self.stores.settings.url("nats").split(",")
        async with await nats.connect(servers, error_cb=quiet, **CONNECT_OPTIONS) as client:
            yield Bus(client, self.stores.objects)

    async def _run(self, command: Command, on_wait: Callable[[str], None]) -> tuple[str, bytes]:
        job_id = self.stores.ledger.accept(command).job_id
        heard = asyncio.Event()

        async def hear(message: Msg) -> None:
            if job_id.encode() in message.data:
                heard.set()

        async with self._bus() as bus:
            for subject in subjects.OUTCOMES:
                await bus.client.subscribe(subject, cb=hear)
            await bus.send(command)
            # The event only wakes us. The ledger is the record, and answers even if the event is missed.
            while not ((state := self.stores.ledger.state(job_id)) and state.outcome):
                if not self.home.is_running():
                    message = f"The stack stopped. Job {job_id} is on record, and goes on when the stack next starts."
                    raise GroundlineError("stack_stopped", message)
                try:
                    await asyncio.wait_for(heard.wait(), 1)
                    heard.clear()
                except TimeoutError:
                    on_wait(job_id)
        return state.outcome.subject, state.outcome.payload


@contextmanager
def connect(*services: str, settings: Settings | None = None) -> Iterator[StackClient]:
    """A client of the home's stack, which is started with these services if none is running."""
    with running_stack(settings or load_settings(), services) as running:
        client = StackClient(running)
        try:
            yield client
        finally:
            client.stores.close()
