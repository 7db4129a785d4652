"""The questions that this service answers at once."""

from msgspec.structs import replace

from groundline_analytics.loading import load_market
from groundline_analytics.market.analysis import analyse, list_locations
from groundline_analytics.market.facets import facets, mentions
from groundline_analytics.requirements.assessment import assess
from groundline_analytics.requirements.bundle import shipped_bundle, shipped_ids
from groundline_contracts.base import Scalar
from groundline_contracts.market import FacetsQuery, Location, LocationsQuery, MarketAnalysis, MarketFacets, MarketQuery
from groundline_contracts.requirements import (
    RequirementBundlesQuery,
    RequirementPlacesQuery,
    Requirements,
    RequirementsQuery,
)
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


@answer(MarketQuery)
def market(query: MarketQuery, stores: Stores) -> MarketAnalysis:
    places = query.geography or query.filters.neighbourhood is not None
    loaded = load_market(stores, stores.datasets.newest, query.dataset, query.census, query.neighbourhoods, places)
    return analyse(loaded, query.filters, query.geography, query.group_by, query.smallest_groups)


@answer(LocationsQuery)
def locations(query: LocationsQuery, stores: Stores) -> tuple[Location, ...]:
    places = query.filters.neighbourhood is not None
    loaded = load_market(stores, stores.datasets.newest, query.dataset, None, query.neighbourhoods, places)
    return list_locations(loaded, query.filters, query.limit, query.offset, query.ranking)


@answer(FacetsQuery)
def market_facets(query: FacetsQuery, stores: Stores) -> MarketFacets:
    places = query.text is not None or query.filters.neighbourhood is not None
    loaded = load_market(stores, stores.datasets.newest, query.dataset, places=places)
    found = facets(loaded.table, query.filters, query.limit, loaded.neighbourhoods)
    if query.text is None:
        return found
    areas = [boundary.name for boundary in loaded.neighbourhoods.map.boundaries] if loaded.neighbourhoods else []
    return replace(found, mentions=mentions(loaded.table, query.text, areas))


@answer(RequirementsQuery)
def requirements(query: RequirementsQuery, _: Stores) -> Requirements:
    return assess(shipped_bundle(query.bundle), query.answers)


@answer(RequirementBundlesQuery)
def bundles(query: RequirementBundlesQuery, _: Stores) -> dict[str, str]:
    return {id: shipped_bundle(id).name for id in shipped_ids()}


@answer(RequirementPlacesQuery)
def places(query: RequirementPlacesQuery, _: Stores) -> dict[str, dict[str, dict[str, Scalar]]]:
    return {id: shipped_bundle(id).places for id in shipped_ids()}
