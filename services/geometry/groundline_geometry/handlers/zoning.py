"""Queries about zoning alone."""

from groundline_contracts.base import Contract, decode
from groundline_contracts.zoning import (
    GateQuery,
    GateResult,
    JurisdictionsQuery,
    LoadedJurisdiction,
    UseStatuses,
    UseStatusQuery,
)
from groundline_geometry.store.jurisdictions import gate_result, load_jurisdiction
from groundline_geometry.store.parcels import read_parcel
from groundline_geometry.study.use_statuses import use_statuses
from groundline_jurisdictions.facts import stated_facts
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


class _Named(Contract, frozen=True):
    """As much of a rule set as a list needs, which spares decoding its rules."""

    name: str


@answer(UseStatusQuery)
def rule_on_uses(query: UseStatusQuery, stores: Stores) -> UseStatuses:
    stored = stores.datasets.newest(f"jurisdiction/{query.jurisdiction}")
    jurisdiction = load_jurisdiction(stores, stored.dataset.sha256)
    parcel = read_parcel(stores.pool, stored.id, query.parcel_id)
    return use_statuses(parcel, jurisdiction, stated_facts(jurisdiction.rules, query.assumptions))


@answer(JurisdictionsQuery)
def list_jurisdictions(query: JurisdictionsQuery, stores: Stores) -> tuple[LoadedJurisdiction, ...]:
    loaded = []
    for dataset_name, sha256 in stores.datasets.names().items():
        kind, _, id = dataset_name.partition("/")
        if kind == "jurisdiction" and query.jurisdiction in (None, id):
            stored = stores.datasets.by_hash(sha256)
            name = decode(stored.content, _Named).name
            loaded.append(LoadedJurisdiction(id=id, name=name, parcels=stored.rows, sha256=sha256))
    return tuple(loaded)


@answer(GateQuery)
def judge(query: GateQuery, stores: Stores) -> GateResult:
    return gate_result(stores, stores.datasets.newest(f"jurisdiction/{query.jurisdiction}").dataset.sha256)
