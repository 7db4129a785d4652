"""The questions that this service answers at once."""

from groundline_analytics.loading import load_market
from groundline_analytics.market.analysis import analyse, facets, list_locations
from groundline_analytics.requirements.assessment import assess
from groundline_analytics.requirements.bundle import shipped_bundle, shipped_ids
from groundline_contracts.market import FacetsQuery, Location, LocationsQuery, MarketAnalysis, MarketFacets, MarketQuery
from groundline_contracts.requirements import RequirementBundlesQuery, Requirements, RequirementsQuery
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


@answer(MarketQuery)
def market(query: MarketQuery, stores: Stores) -> MarketAnalysis:
    places = query.geography or query.filters.neighbourhood is not None
    loaded = load_market(stores, stores.datasets.newest, query.dataset, query.census, query.neighbourhoods, places)
    return analyse(loaded, query.filters, query.geography)


@answer(LocationsQuery)
def locations(query: LocationsQuery, stores: Stores) -> tuple[Location, ...]:
    places = query.filters.neighbourhood is not None
    loaded = load_market(stores, stores.datasets.newest, query.dataset, None, query.neighbourhoods, places)
    return list_locations(loaded, query.filters, query.limit, query.offset)


@answer(FacetsQuery)
def market_facets(query: FacetsQuery, stores: Stores) -> MarketFacets:
    return facets(load_market(stores, stores.datasets.newest, query.dataset).table)


@answer(RequirementsQuery)
def requirements(query: RequirementsQuery, _: Stores) -> Requirements:
    return assess(shipped_bundle(query.bundle), query.answers)


@answer(RequirementBundlesQuery)
def bundles(query: RequirementBundlesQuery, _: Stores) -> dict[str, str]:
    return {id: shipped_bundle(id).name for id in shipped_ids()}
