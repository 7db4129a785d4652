"""Questions about building plans."""

from groundline_contracts.plans import ListBuildingTypes, ListPlans, MatchPlans, Plan, PlanMatch
from groundline_geometry.layout.building_types import building_types
from groundline_geometry.plans.catalogue import catalogue, plan_named
from groundline_geometry.plans.study import match_on
from groundline_geometry.store.jurisdictions import load_jurisdiction
from groundline_geometry.store.parcels import read_parcel
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Terms
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


@answer(ListPlans)
def list_plans(_: ListPlans, stores: Stores) -> dict[str, Plan]:
    return catalogue()


@answer(ListBuildingTypes)
def list_building_types(_: ListBuildingTypes, stores: Stores) -> dict[str, str]:
    return {id: kind.name for id, kind in building_types().items()}


@answer(MatchPlans)
def match_plans(query: MatchPlans, stores: Stores) -> list[PlanMatch]:
    stored = stores.datasets.newest(f"jurisdiction/{query.jurisdiction}")
    jurisdiction = load_jurisdiction(stores, stored.dataset.sha256)
    _, choices, stated = Terms.of(jurisdiction.rules, query.assumptions)
    batch = Batch.of(read_parcel(stores.pool, stored.id, query.parcel_id), jurisdiction)
    plans = (
        {query.plan if isinstance(query.plan, str) else "plan": plan_named(query.plan)} if query.plan else catalogue()
    )
    return [match_on(batch, id, plan, choices, stated)[0] for id, plan in plans.items()]
