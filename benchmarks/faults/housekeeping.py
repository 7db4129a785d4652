"""What an operator does in the midst of the other faults: cancel a load, remove a dataset, prune."""

import random
import time
from collections.abc import Callable
from contextlib import suppress

from benchmarks.faults.cluster import wait_until
from benchmarks.faults.traffic import OPERATOR, town
from groundline_contracts.base import decode, encode
from groundline_contracts.ingest import DatasetPublished, IngestRequest
from groundline_contracts.removal import Prune, RemoveDataset
from groundline_runtime.forgetting.pruning import prune
from groundline_runtime.forgetting.removing import remove_dataset
from groundline_runtime.stores import Stores


def _insist(action: Callable[[], object]) -> None:
    """Any server may be away."""

    def done() -> bool:
        with suppress(Exception):
            action()
            return True
        time.sleep(0.2)
        return False

    wait_until(done, "the operator's work")


def _load(name: str) -> IngestRequest:
    body = town(name) | {"request_id": name, "client": OPERATOR}
    return decode(encode(body).replace(b"Faultville", name.encode()), IngestRequest)


def cancel_a_load(stores: Stores, number: int) -> None:
    """At any moment from before it is read to after it has ended."""
    load = _load(f"cancelled-{number}")
    _insist(lambda: stores.peers.submit(load))
    time.sleep(random.Random(number).uniform(0, 0.3))
    _insist(lambda: stores.peers.cancel(stores.ledger.accept(load).job_id))


def load_and_remove(stores: Stores, number: int) -> None:
    load = _load(f"removed-{number}")

    def remove() -> None:
        if f"jurisdiction/{load.name}" in stores.datasets.names():
            remove_dataset(stores, RemoveDataset(kind="jurisdiction", name=load.name, confirm=True))

    _insist(lambda: stores.peers.run(load, DatasetPublished))
    _insist(remove)


def prune_everything_spare(stores: Stores, _: int) -> None:
    """What ended jobs stored is made to look old, so that only being needed protects it."""

    def age_and_prune() -> None:
        with stores.pool.connection() as connection:
            oldest_running = "SELECT least(min(accepted_at), now()) FROM jobs WHERE finished_at IS NULL"
            connection.execute(
                f"UPDATE object_writes SET written_at = '-infinity' WHERE written_at < ({oldest_running})"
            )
        prune(stores, Prune(confirm=True))

    _insist(age_and_prune)


def names_at_odds_with_their_loads(stores: Stores) -> list[str]:
    """A cancelled load's name exists if and only if it ended well after all, and a removed one's does not."""
    with stores.pool.connection() as connection:
        loads = connection.execute("SELECT request_id FROM jobs WHERE client = %s AND status = 'done'", [OPERATOR])
        expected = {name for (name,) in loads if name.startswith("cancelled-")}
    names = {name.partition("/")[2] for name in stores.datasets.names()}
    return sorted(expected ^ {name for name in names if name.startswith(("cancelled-", "removed-"))})
