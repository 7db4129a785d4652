"""What an engine's checkpoints check in a worker: the job's cancellation, and the work's deadline."""

import time
from contextlib import AbstractContextManager

from groundline_contracts.errors import GroundlineError
from groundline_contracts.stopping import checked_by
from groundline_runtime.stores import Stores

_ASK_LEDGER_SECONDS = 0.5


def stopped_when_due(stores: Stores, job_id: str | None, deadline: bool) -> AbstractContextManager[None]:
    """The deadline counts this thread's processor time, so that a busy machine does not fail honest work."""
    allowed = stores.settings.deadline_seconds
    started, asked = time.thread_time(), time.monotonic()

    def check() -> None:
        nonlocal asked
        if time.monotonic() < asked + _ASK_LEDGER_SECONDS:
            return
        asked = time.monotonic()
        if deadline and time.thread_time() > started + allowed:
            mend = "Simplify the lot's outline, leave out the extras, or raise GROUNDLINE_DEADLINE_SECONDS."
            raise GroundlineError("deadline_exceeded", f"The work was stopped after {allowed:g} s of computing. {mend}")
        if job_id and not ((state := stores.ledger.state(job_id)) and state.outcome is None):
            raise GroundlineError("cancelled", "The job has already ended.")

    return checked_by(check)
