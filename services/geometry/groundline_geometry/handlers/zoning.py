"""Queries about zoning alone."""

from groundline_contracts.zoning import GateQuery, GateResult, UseStatuses, UseStatusQuery
from groundline_geometry.store.jurisdictions import gate_result, load_jurisdiction
from groundline_geometry.store.parcels import read_parcel
from groundline_geometry.study.use_statuses import use_statuses
from groundline_jurisdictions.facts import stated_facts
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


@answer(UseStatusQuery)
def rule_on_uses(query: UseStatusQuery, stores: Stores) -> UseStatuses:
    stored = stores.datasets.newest(f"jurisdiction/{query.jurisdiction}")
    jurisdiction = load_jurisdiction(stores, stored.dataset.sha256)
    parcel = read_parcel(stores.pool, stored.id, query.parcel_id)
    return use_statuses(parcel, jurisdiction, stated_facts(jurisdiction.rules, query.assumptions))


@answer(GateQuery)
def judge(query: GateQuery, stores: Stores) -> GateResult:
    return gate_result(stores, stores.datasets.newest(f"jurisdiction/{query.jurisdiction}").dataset.sha256)
