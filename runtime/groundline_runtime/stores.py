"""The database and the object store, opened together."""

from groundline_runtime.database import open_pool
from groundline_runtime.datasets import Datasets
from groundline_runtime.ledger import Ledger
from groundline_runtime.objects import ObjectStore
from groundline_runtime.settings import Settings


class Stores:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.objects = ObjectStore(settings.url("s3"))
        self.pool = open_pool(settings.url("database"))
        self.ledger = Ledger(self.pool)
        self.datasets = Datasets(self.pool)

    def close(self) -> None:
        self.pool.close()
