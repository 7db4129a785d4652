"""Market metrics, start-up requirements and research reports."""

from groundline_contracts.market import FacetsQuery, Location, LocationsQuery, MarketAnalysis, MarketFacets, MarketQuery
from groundline_contracts.requirements import RequirementBundlesQuery, Requirements, RequirementsQuery
from groundline_contracts.research import MarketRequest
from groundline_gateway.serving.routing import Parameters, Route, query_route
from groundline_gateway.serving.submitting import command_route
from groundline_jurisdictions.trades.categories import Category, categories

_OF = "/v1/markets/{dataset}"


def _categories(*_: object) -> list[Category]:
    return list(categories().values())


ROUTES = (
    query_route("GET", f"{_OF}/facets", "List what a businesses dataset can be filtered by", FacetsQuery, MarketFacets),
    query_route("POST", f"{_OF}/facets", "The same, counted under the other filters", FacetsQuery, MarketFacets),
    query_route("POST", f"{_OF}/metrics", "Count and measure businesses", MarketQuery, MarketAnalysis),
    query_route("POST", f"{_OF}/locations", "List the businesses counted", LocationsQuery, list[Location]),
    Route("GET", "/v1/categories", "List the business categories", Parameters, list[Category], _categories),
    query_route("GET", "/v1/requirements", "List the requirement bundles", RequirementBundlesQuery, dict[str, str]),
    query_route("POST", "/v1/requirements/{bundle}", "Find what opening takes", RequirementsQuery, Requirements),
    command_route("/v1/research", "Make a market research report", MarketRequest),
)
