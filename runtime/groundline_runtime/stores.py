"""What a handler reaches: the database, the object store and the other services."""

from groundline_runtime.database import open_pool
from groundline_runtime.datasets import Datasets
from groundline_runtime.ledger import Ledger
from groundline_runtime.objects import ObjectStore
from groundline_runtime.peers import Peers
from groundline_runtime.settings import Settings


class Stores:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.objects = ObjectStore(settings)
        self.pool = open_pool(settings)
        self.ledger = Ledger(self.pool)
        self.datasets = Datasets(self.pool)
        self.peers = Peers(settings, self.ledger, self.objects)

    def close(self) -> None:
        self.peers.close()
        self.pool.close()
