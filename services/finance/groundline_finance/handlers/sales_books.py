"""Keep recent sales datasets in memory, so that a model is fitted once and not once a study."""

import threading
from functools import lru_cache

from groundline_contracts.datasets import Dataset
from groundline_finance.comps.book import SalesBook

_LOADING = threading.Lock()
_loaded = lru_cache(maxsize=4)(SalesBook.stored)


def sales_book(dataset: Dataset, content: bytes) -> SalesBook:
    with _LOADING:
        return _loaded(dataset, content)
