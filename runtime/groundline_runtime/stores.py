"""What a handler reaches: the database, the object store and the other services."""

from groundline_runtime.bus.peers import Peers
from groundline_runtime.ledger.jobs import Ledger
from groundline_runtime.settings import Settings
from groundline_runtime.storage.database import open_pool
from groundline_runtime.storage.datasets import Datasets
from groundline_runtime.storage.discarding import note_write
from groundline_runtime.storage.objects import ObjectStore
from groundline_runtime.storage.reports import artifacts_of


class Stores:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.objects = ObjectStore(settings, lambda digest: note_write(self.pool, digest))
        self.pool = open_pool(settings)
        self.ledger = Ledger(self.pool)
        self.datasets = Datasets(self.pool)
        self.peers = Peers(settings, self.ledger, self.objects)

    def report_document(self, sha256: str) -> bytes:
        """A report's JSON. Going by the index refuses the hash of any other stored object."""
        return self.objects.get(artifacts_of(self.pool, sha256)["json"])

    def close(self) -> None:
        self.peers.close()
        self.pool.close()
