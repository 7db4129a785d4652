"""A sales dataset in memory, with the markets that have been fitted to it."""

import threading
import zlib
from functools import lru_cache

import numpy as np

from groundline_contracts.base import decode
from groundline_contracts.datasets import Dataset
from groundline_contracts.sales import SalesColumns
from groundline_finance.comps.market import FEWEST_SALES, Market
from groundline_finance.comps.sales import DAY, Sales


class SalesBook:
    def __init__(self, dataset: Dataset, columns: SalesColumns) -> None:
        self.dataset = dataset
        self.sales = Sales.of(columns)
        unknown = [None] * len(self.sales)
        self.assessed = np.array(columns.numbers.get("assessed_total", unknown), dtype=np.float64)
        self.noi = np.array(columns.numbers.get("noi", unknown), dtype=np.float64)
        kinds, counts = np.unique(self.sales.kinds, return_counts=True)
        self.counts: dict[str, int] = dict(zip(kinds.tolist(), counts.tolist(), strict=True))
        self._names = [columns.labels[name] for name in ("address", "parcel_id") if name in columns.labels]
        self._fitted = lru_cache(maxsize=32)(self._fit)
        self._fitting = threading.Lock()

    @classmethod
    def stored(cls, dataset: Dataset, content: bytes) -> "SalesBook":
        return cls(dataset, decode(zlib.decompress(content), SalesColumns))

    @property
    def last_day(self) -> int:
        return int(self.sales.table[-1, DAY])

    def name(self, place: int) -> str:
        return next(filter(None, (names[place] for names in self._names)), f"Sale {place + 1}")

    def market(self, kind: str, day: int, known: frozenset[str]) -> Market | None:
        """Fitted to the sales of a kind up to a day, by the `known` characteristics alone. None where they are too few.

        A model that leant on what is not known of the subject would misprice it, and claim too narrow an interval.
        """
        with self._fitting:
            return self._fitted(kind, int(np.searchsorted(self.sales.table[:, DAY], day, side="right")), known)

    def _fit(self, kind: str, count: int, known: frozenset[str]) -> Market | None:
        sales = self.sales.where(np.flatnonzero(self.sales.kinds[:count] == kind))
        if np.isfinite(sales["east"]).sum() < FEWEST_SALES:
            return None
        shared = [name for name in known if name not in sales.labels and np.isfinite(sales[name]).any()]
        return Market(sales.knowing(shared))
