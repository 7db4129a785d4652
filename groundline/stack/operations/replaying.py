"""Run a dead letter again."""

import msgspec

from groundline_contracts.base import decode
from groundline_contracts.commands import command_type
from groundline_contracts.errors import GroundlineError
from groundline_runtime.ledger.jobs import Message
from groundline_runtime.ledger.records import command_of, find_dead_letter, find_job, mark_replayed
from groundline_runtime.stores import Stores


def replay_letter(stores: Stores, id: str) -> str | None:
    """The new job's id; None for a message that belonged to no job, which is published again as it was.

    The old job keeps its one outcome, the failure. The new one has the same client and datasets, and a request id
    that is the old one with `#replay-N` after it, so replaying a letter twice makes one job.
    """
    letter, payload = find_dead_letter(stores.pool, id)
    job_id = None
    if letter.job_id is None:
        stores.peers.on_bus(
            lambda bus: bus.publish(Message(f"letter-{letter.id}", letter.subject, 0, payload), again=True)
        )
    else:
        job = find_job(stores.pool, letter.job_id)
        stored, pins = command_of(stores.pool, job.job_id)
        try:
            command = decode(stored, command_type(job.subject.rpartition(".")[2]))
        except ValueError as error:
            message = f"This version of Groundline cannot read the request of dead letter {letter.id}: {error}"
            raise GroundlineError("malformed_request", message) from None
        request_id = f"{job.request_id[:220]}#replay-{letter.id}"
        job_id = stores.peers.submit(msgspec.structs.replace(command, request_id=request_id, pins=pins or None)).job_id
    mark_replayed(stores.pool, letter, job_id)
    return job_id
