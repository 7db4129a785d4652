"""The audit of a jurisdiction's rules against its lots."""

from functools import lru_cache

from groundline_contracts.audit import Audit, AuditQuery
from groundline_geometry.screening.audit import audit
from groundline_geometry.store.jurisdictions import load_jurisdiction
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer

_CHUNK = 10_000


@answer(AuditQuery)
def audit_rules(query: AuditQuery, stores: Stores) -> Audit:
    return _audit_of(stores, stores.datasets.newest(f"jurisdiction/{query.jurisdiction}").dataset.sha256)


@lru_cache(maxsize=16)
def _audit_of(stores: Stores, sha256: str) -> Audit:
    """Datasets never change."""
    from groundline_runtime.storage.screen_tables import read_parcels

    stored = stores.datasets.by_hash(sha256)
    chunks = (read_parcels(stores.pool, stored.id, start, _CHUNK) for start in range(0, stored.rows, _CHUNK))
    return audit(load_jurisdiction(stores, sha256), chunks)
