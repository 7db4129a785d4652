"""A jurisdiction's rules and map, loaded and checked for publication once a dataset: datasets never change."""

from dataclasses import replace
from functools import lru_cache

from groundline_contracts.base import decode, encode
from groundline_contracts.datasets import Dataset
from groundline_contracts.zoning import GateResult
from groundline_geometry.engines import ENVELOPE, YIELD, ZONING
from groundline_geometry.store.parcels import read_parcel, read_zones
from groundline_geometry.study.publication import as_judged, check_publication, without_a_map
from groundline_geometry.zoning.jurisdiction import Jurisdiction
from groundline_geometry.zoning.zoning_map import ZoningMap
from groundline_jurisdictions.bundle.loader import bundle_files, load_bundle
from groundline_jurisdictions.model import RuleSet
from groundline_jurisdictions.shipped import bundle_folder
from groundline_runtime.stores import Stores

_ENGINES = " ".join(f"{engine.name}={engine.version}" for engine in (ZONING, ENVELOPE, YIELD))
_READ = "SELECT result FROM gate_results WHERE dataset_sha256 = %s AND engines = %s"
_WRITE = "INSERT INTO gate_results (dataset_sha256, engines, result) VALUES (%s, %s, %s) ON CONFLICT DO NOTHING"


@lru_cache(maxsize=16)
def load_jurisdiction(stores: Stores, sha256: str) -> Jurisdiction:
    """Its rules are no surer than its publication check allows."""
    return as_judged(_as_stored(stores, sha256), gate_result(stores, sha256))


@lru_cache(maxsize=16)
def shipped_rules(id: str) -> Jurisdiction:
    """A shipped bundle that is not loaded. It has no map, so it is a draft unless its golden parcels are all drawn."""
    files = replace(bundle_files(bundle_folder(id)), label=id)
    dataset = Dataset(kind="jurisdiction", sha256=files.version, source=id)
    unmapped = Jurisdiction(dataset, load_bundle(files).rules, ZoningMap(()))
    return as_judged(unmapped, check_publication(unmapped, without_a_map))


def gate_result(stores: Stores, sha256: str) -> GateResult:
    """Any change to a bundle or its layers makes a new dataset, which has no result yet."""
    with stores.pool.connection() as connection:
        if row := connection.execute(_READ, [sha256, _ENGINES]).fetchone():
            return decode(row[0], GateResult)
    dataset_id = stores.datasets.by_hash(sha256).id
    result = check_publication(_as_stored(stores, sha256), lambda id: read_parcel(stores.pool, dataset_id, id))
    with stores.pool.connection() as connection:
        connection.execute(_WRITE, [sha256, _ENGINES, encode(result)])
    return result


@lru_cache(maxsize=16)
def _as_stored(stores: Stores, sha256: str) -> Jurisdiction:
    stored = stores.datasets.by_hash(sha256)
    return Jurisdiction(stored.dataset, decode(stored.content, RuleSet), ZoningMap(read_zones(stores.pool, stored.id)))
