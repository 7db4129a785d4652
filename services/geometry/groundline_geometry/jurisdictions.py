"""A jurisdiction's rules and map, loaded once a dataset: datasets never change."""

from functools import lru_cache

from groundline_contracts.base import decode
from groundline_geometry.study import Jurisdiction
from groundline_geometry.zoning_map import ZoningMap
from groundline_jurisdictions.model import RuleSet
from groundline_runtime.parcels import read_zones
from groundline_runtime.stores import Stores


@lru_cache(maxsize=16)
def load_jurisdiction(stores: Stores, sha256: str) -> Jurisdiction:
    stored = stores.datasets.by_hash(sha256)
    return Jurisdiction(stored.dataset, decode(stored.content, RuleSet), ZoningMap(read_zones(stores.pool, stored.id)))
