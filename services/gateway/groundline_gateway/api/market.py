"""Market metrics, start-up requirements, research reports and their checklists."""

from groundline_contracts.base import Sha256
from groundline_contracts.market import FacetsQuery, Location, LocationsQuery, MarketAnalysis, MarketFacets, MarketQuery
from groundline_contracts.requirements import RequirementBundlesQuery, Requirements, RequirementsQuery
from groundline_contracts.research import Checklist, ChecklistQuery, MarketRequest
from groundline_gateway.serving.routing import Call, Parameters, Route, query_route
from groundline_gateway.serving.submitting import command_route
from groundline_jurisdictions.trades.categories import Category, categories

_OF = "/v1/markets/{dataset}"


class ChecklistOf(Parameters, frozen=True, kw_only=True):
    report: Sha256


async def _checklist(call: Call, given: ChecklistOf) -> Checklist:
    """Apart from the route that ticks, so that a key with the read scope can look but not tick."""
    return await call.gateway.bus.ask(ChecklistQuery(report=given.report), Checklist)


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
    Route("GET", "/v1/checklists/{report}", "Read a research report's checklist", ChecklistOf, Checklist, _checklist),
    query_route("POST", "/v1/checklists/{report}", "Tick or untick items", ChecklistQuery, Checklist, "write"),
)
