"""The zoning step of a research report."""

from groundline_contracts.jobs import Job
from groundline_contracts.research import ParcelUseFound, ParcelUseWanted
from groundline_contracts.study import Findings
from groundline_geometry.engines import ZONING
from groundline_geometry.store.jurisdictions import load_jurisdiction
from groundline_geometry.store.parcels import read_parcel
from groundline_geometry.study.business_use import business_use
from groundline_jurisdictions.trades.categories import require_category
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import stage


@stage(ParcelUseWanted)
def rule_on_business(step: ParcelUseWanted, job: Job, stores: Stores) -> ParcelUseFound:
    name = f"jurisdiction/{step.request.jurisdiction}"
    stored = stores.datasets.pinned(job, name)
    parcel = read_parcel(stores.pool, stored.id, step.request.parcel_id or "")
    jurisdiction = load_jurisdiction(stores, stored.dataset.sha256)
    category = require_category(step.category)
    found, values = business_use(parcel, jurisdiction, category, step.request.assumptions)
    findings = Findings(
        values=values, datasets={name: stored.dataset}, engines={ZONING.name: ZONING.version}, libraries={}
    )
    return ParcelUseFound(job=job, request=step.request, parcel=found, findings=findings)
