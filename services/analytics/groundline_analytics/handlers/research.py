"""`cmd.market` in, `evt.market.analysed` out. A request with a parcel passes through the geometry service first."""

from functools import partial

from groundline_analytics.loading import boundary_map, load_market
from groundline_analytics.requirements.bundle import shipped_bundle
from groundline_analytics.research import parcel_category, research
from groundline_contracts.jobs import Job
from groundline_contracts.research import MarketAnalysed, MarketRequest, ParcelUseFound, ParcelUseWanted
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import stage


def _research(request: MarketRequest, job: Job, stores: Stores, zoned: ParcelUseFound | None) -> MarketAnalysed:
    find = partial(stores.datasets.pinned, job)
    market = load_market(stores, find, request.dataset, request.census, request.neighbourhoods, places=True)
    bundle = shipped_bundle(request.requirements) if request.requirements else None
    city_limits = boundary_map(find(f"boundaries/{request.city_limits}")) if request.city_limits else None
    return research(request, job, market, bundle, city_limits, zoned)


@stage(MarketRequest, concurrency=2)
def begin(request: MarketRequest, job: Job, stores: Stores) -> MarketAnalysed | ParcelUseWanted:
    if request.parcel_id is None:
        return _research(request, job, stores, None)
    return ParcelUseWanted(job=job, request=request, category=parcel_category(request))


@stage(ParcelUseFound)
def resume(step: ParcelUseFound, job: Job, stores: Stores) -> MarketAnalysed:
    return _research(step.request, job, stores, step)
