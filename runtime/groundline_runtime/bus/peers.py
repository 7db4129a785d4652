"""Blocking calls to the other services, for handlers and the command line."""

import asyncio
import threading
import time
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

import psycopg
from nats.aio.msg import Msg
from nats.errors import Error as NatsError

from groundline_contracts import subjects
from groundline_contracts.base import decode
from groundline_contracts.errors import GroundlineError
from groundline_contracts.jobs import Command, Event, Job, JobFailed, Query
from groundline_runtime.bus.connection import Bus, connect_nats
from groundline_runtime.ledger.jobs import Ledger, Message, job_id_of
from groundline_runtime.outages import Unavailable
from groundline_runtime.settings import Settings
from groundline_runtime.storage.objects import ObjectStore

T = TypeVar("T")
Outcome = TypeVar("Outcome", bound=Event)

# How long a wait for an outcome outlasts the database.
_OUTAGE_SECONDS = 60


class Peers:
    """Safe to share between threads. It connects on first use, and runs that connection on a thread of its own."""

    def __init__(self, settings: Settings, ledger: Ledger, objects: ObjectStore) -> None:
        self._settings, self._ledger, self._objects = settings, ledger, objects
        self._lock = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._bus: Bus | None = None

    def ask(self, query: Query, result: type[T], timeout: float = 30) -> T:
        """Raises the responder's own error, or `service_unavailable` where none answers in time."""
        return self.on_bus(lambda bus: bus.ask(query, result, timeout))

    def submit(self, command: Command) -> Job:
        return self.on_bus(lambda bus: bus.submit(command, self._ledger))

    def cancel(self, job_id: str) -> bool:
        """False where the job had already ended."""
        return self.on_bus(lambda bus: bus.cancel(job_id, self._ledger))

    def run(
        self,
        command: Command,
        outcome: type[Outcome],
        timeout: float | None = 120,
        on_wait: Callable[[str], None] = lambda _: None,
    ) -> Outcome:
        """Submit a command and wait for its outcome, calling `on_wait` with the job id each second. Failure raises.

        A stage should draw the request id from its own job's id, so that running it again finds the same job.
        """
        job_id, heard = job_id_of(command), threading.Event()

        async def hear(message: Msg) -> None:
            if job_id.encode() in message.data:
                heard.set()

        async def listen(bus: Bus) -> list[Any]:
            return [await bus.client.subscribe(subject, cb=hear) for subject in subjects.OUTCOMES]

        with ExitStack() as listening:
            for subscription in self.on_bus(listen):
                listening.callback(self._unsubscribe, subscription)
            self.submit(command)
            ended = self._await_outcome(job_id, heard, timeout, on_wait)
        if ended.subject == subjects.JOB_FAILED:
            raise decode(ended.payload, JobFailed).error.exception()
        return decode(ended.payload, outcome)

    def _await_outcome(
        self, job_id: str, heard: threading.Event, timeout: float | None, on_wait: Callable[[str], None]
    ) -> Message:
        """The event only wakes us. The ledger is the record, and answers even if the event is missed."""
        started = answered = time.monotonic()
        while True:
            try:
                if not (state := self._ledger.state(job_id)):
                    raise GroundlineError(
                        "job_removed", f"Job {job_id} was removed as it ended. Send the request again."
                    )
                if state.outcome:
                    return state.outcome
                answered = time.monotonic()
            except psycopg.OperationalError:
                if time.monotonic() > answered + _OUTAGE_SECONDS:
                    raise
            if timeout is not None and time.monotonic() > started + timeout:
                raise Unavailable("service_unavailable", f"Job {job_id} did not end within {timeout:g} s. It goes on.")
            if heard.wait(1):
                heard.clear()
            else:
                with suppress(psycopg.OperationalError):
                    on_wait(job_id)

    def _unsubscribe(self, subscription: Any) -> None:
        with suppress(NatsError):
            self.on_bus(lambda _: subscription.unsubscribe())

    def on_bus(self, work: Callable[[Bus], Coroutine[Any, Any, T]]) -> T:
        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=_serve, args=[self._loop], name="peers", daemon=True).start()
            loop = self._loop
            if self._bus is None or self._bus.client.is_closed:
                client = asyncio.run_coroutine_threadsafe(connect_nats(self._settings), loop).result()
                self._bus = Bus(client, self._objects)
            bus = self._bus
        return asyncio.run_coroutine_threadsafe(work(bus), loop).result()

    def close(self) -> None:
        if self._loop:
            if self._bus:
                with suppress(NatsError, OSError):
                    asyncio.run_coroutine_threadsafe(self._bus.client.close(), self._loop).result(2)
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._loop = self._bus = None


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    """The runner cancels what is left, and closes the loop."""
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.get_loop().run_forever()
