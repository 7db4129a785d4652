"""Jurisdictions, parcels, studies and screens."""

from groundline_contracts.assumptions import CATALOGUE, Assumption
from groundline_contracts.study import StudyRequest
from groundline_gateway.routing import Parameters, Route
from groundline_gateway.submitting import command_route

ROUTES = (
    command_route("/v1/studies", "Study a parcel", StudyRequest),
    Route(
        "GET",
        "/v1/assumptions",
        "List what a request may override",
        Parameters,
        dict[str, Assumption],
        lambda *_: CATALOGUE,
    ),
)
