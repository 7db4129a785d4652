"""A blocking client for a home's own stack, as the command line uses it."""

import sys
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from groundline.stack.launcher.home import Home
from groundline.stack.launcher.session import running_stack
from groundline.terminal import printable
from groundline_contracts import subjects
from groundline_contracts.base import decode
from groundline_contracts.datasets import SourceFile
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.jobs import Command, Event, Progress, Query
from groundline_runtime.ledger.jobs import job_id_of
from groundline_runtime.outages import NobodyListens, naming_outages
from groundline_runtime.settings import Settings, load_settings
from groundline_runtime.stores import Stores

T = TypeVar("T")
Outcome = TypeVar("Outcome", bound=Event)

_ASK_AGAIN_SECONDS = 0.2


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

    def run(self, command: Command, outcome: type[Outcome], on_wait: Callable[[str], None] | None = None) -> Outcome:
        """Submit a command and wait for its outcome. Failure raises, and an interrupt cancels the job.

        `on_wait` is called with the job id each second. Without it, the job's progress goes to standard error.
        """
        command, shown = checked(command), None

        def wait(job_id: str) -> None:
            nonlocal shown
            # Its state goes as it begins to stop, which spares a long wait for a database that has gone.
            if not self.home.state():
                message = f"The stack stopped. Job {job_id} is on record, and goes on when the stack next starts."
                raise GroundlineError("stack_stopped", message)
            if on_wait:
                on_wait(job_id)
            elif (progress := self.progress(job_id)) and progress != shown:
                print(printable(str(shown := progress)), file=sys.stderr, flush=True)

        try:
            return self.stores.peers.run(command, outcome, timeout=None, on_wait=wait)
        except KeyboardInterrupt:
            with suppress(GroundlineError), naming_outages():
                if not self.cancel(job_id_of(command)):
                    print("The job had already ended, so it was not cancelled.", file=sys.stderr)
            raise

    def ask(self, query: Query, result: type[T], timeout: float = 30) -> T:
        """A worker that has died is waited for, since the supervisor starts it again."""
        query, give_up_at = checked(query), time.monotonic() + timeout
        while True:
            try:
                return self.stores.peers.ask(query, result, timeout)
            except NobodyListens:
                if time.monotonic() > give_up_at or not self._runs_the_service_of(query):
                    raise
            time.sleep(_ASK_AGAIN_SECONDS)

    def _runs_the_service_of(self, query: Query) -> bool:
        state = self.home.state()
        service = query.subject.removeprefix(subjects.query("")).partition(".")[0]
        return state is not None and service in state.ready

    def progress(self, job_id: str) -> Progress | None:
        state = self.stores.ledger.state(job_id)
        return state.progress if state else None

    def cancel(self, job_id: str) -> bool:
        """False where the job had already ended."""
        return self.stores.peers.cancel(job_id)


@contextmanager
def connect(*services: str, settings: Settings | None = None, later: Sequence[str] = ()) -> Iterator[StackClient]:
    """A client of the home's stack, which is started with these services if none is running."""
    with running_stack(settings or load_settings(), services, later) as running, naming_outages():
        client = StackClient(running)
        try:
            yield client
        finally:
            client.stores.close()
