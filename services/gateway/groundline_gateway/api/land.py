"""Jurisdictions, parcels, plans and studies."""

from fastapi import Response

from groundline_contracts.assumptions import CATALOGUE, Assumption
from groundline_contracts.audit import Audit, AuditQuery
from groundline_contracts.ingest import ReviewQuery
from groundline_contracts.parcels import LotLines, LotLinesQuery, ParcelMatches, ParcelSearch
from groundline_contracts.plans import ListBuildingTypes, ListPlans, MatchPlans, Plan, PlanMatch
from groundline_contracts.study import StudyRequest
from groundline_contracts.zoning import GateQuery, GateResult, UseStatuses, UseStatusQuery
from groundline_gateway.serving.routing import Call, Parameters, Route, query_route
from groundline_gateway.serving.submitting import command_route

# A parcel's id may hold any character, so it is never a part of a path.
_IN = "/v1/jurisdictions/{jurisdiction}"


async def _review(call: Call, query: ReviewQuery) -> Response:
    page = await call.gateway.bus.ask(query, str, timeout=120)
    headers = {"Content-Disposition": f'attachment; filename="{query.jurisdiction}-review.html"'}
    return Response(page, 200, headers, "text/html")


ROUTES = (
    command_route("/v1/studies", "Study a parcel", StudyRequest),
    query_route("GET", f"{_IN}/gate", "Read the publication gate's result", GateQuery, GateResult),
    query_route("GET", f"{_IN}/audit", "Test the rules against the town as built", AuditQuery, Audit, seconds=300),
    Route("GET", f"{_IN}/review", "Download each rule beside its source", ReviewQuery, ("text/html",), _review),
    query_route("GET", f"{_IN}/parcels", "Find parcels by address, id or point", ParcelSearch, ParcelMatches),
    query_route("POST", f"{_IN}/lot-lines", "Read a parcel's numbered lot lines", LotLinesQuery, LotLines),
    query_route("POST", f"{_IN}/uses", "Ask which uses a parcel allows", UseStatusQuery, UseStatuses),
    query_route("POST", f"{_IN}/plan-matches", "Try building plans on a parcel", MatchPlans, list[PlanMatch]),
    query_route(
        "GET", "/v1/building-types", "List the building types that a scheme may be", ListBuildingTypes, dict[str, str]
    ),
    query_route("GET", "/v1/plans", "Read the catalogue of plans", ListPlans, dict[str, Plan]),
    Route("GET", "/v1/assumptions", "List what may be set", Parameters, dict[str, Assumption], lambda *_: CATALOGUE),
)
