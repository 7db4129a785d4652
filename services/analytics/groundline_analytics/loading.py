"""Datasets from the stores into memory, once each: they never change."""

from collections.abc import Callable
from functools import lru_cache
from threading import RLock

import pyarrow as pa
import pyarrow.parquet as pq

from groundline_analytics.market.analysis import Market
from groundline_analytics.market.geography import Census
from groundline_analytics.market.places import BoundaryMap, Neighbourhoods
from groundline_analytics.market.table import LABELLED, LocationTable
from groundline_contracts.base import decode
from groundline_contracts.businesses import BoundaryContent, BusinessContent, CensusContent
from groundline_contracts.errors import InputError
from groundline_contracts.market import DEFAULT_CENSUS
from groundline_runtime.storage.datasets import StoredDataset
from groundline_runtime.stores import Stores

# Gives the dataset under a "kind/name": the newest for a query, the pinned one for a job.
Find = Callable[[str], StoredDataset]

# Queries that arrive together would otherwise each load their own copy.
_LOADING = RLock()


@lru_cache(maxsize=4)
def _table(stores: Stores, sha256: str) -> LocationTable:
    stored = stores.datasets.by_hash(sha256)
    content = decode(stored.content, BusinessContent)
    parquet = pq.ParquetFile(pa.BufferReader(stores.objects.get(content.table)), read_dictionary=LABELLED)
    return LocationTable(stored.dataset, content, parquet.read())


@lru_cache(maxsize=2)
def _census(stores: Stores, sha256: str) -> Census:
    stored = stores.datasets.by_hash(sha256)
    return Census(stored.dataset, decode(stored.content, CensusContent).zctas)


def boundary_map(stored: StoredDataset) -> BoundaryMap:
    return BoundaryMap(stored.dataset, decode(stored.content, BoundaryContent).boundaries)


@lru_cache(maxsize=4)
def _neighbourhoods(stores: Stores, businesses: str, boundaries: str) -> Neighbourhoods:
    return Neighbourhoods(_table(stores, businesses), boundary_map(stores.datasets.by_hash(boundaries)))


def _optional(find: Find, name: str, named_by_user: bool) -> StoredDataset | None:
    try:
        return find(name)
    except InputError:
        if named_by_user:
            raise
        return None


def load_market(
    stores: Stores,
    find: Find,
    name: str,
    census: str | None = None,
    neighbourhoods: str | None = None,
    places: bool = False,
) -> Market:
    """`places` also loads the Census figures and the neighbourhoods, where there are any."""
    names = f"businesses/{name}", f"census/{census or DEFAULT_CENSUS}", f"boundaries/{neighbourhoods or name}"
    businesses = find(names[0])
    counts = _optional(find, names[1], census is not None) if places else None
    boundaries = _optional(find, names[2], neighbourhoods is not None) if places else None
    digest = businesses.dataset.sha256
    with _LOADING:
        return Market(
            _table(stores, digest),
            _census(stores, counts.dataset.sha256) if counts else None,
            _neighbourhoods(stores, digest, boundaries.dataset.sha256) if boundaries else None,
            {
                key: stored.dataset
                for key, stored in zip(names, (businesses, counts, boundaries), strict=True)
                if stored
            },
        )
