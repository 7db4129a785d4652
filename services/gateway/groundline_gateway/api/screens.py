"""Screens of whole jurisdictions."""

from groundline_contracts.screen import ListScreens, Rows, ScreenRequest, ScreenResults, ScreenStatus
from groundline_gateway.serving.routing import query_route
from groundline_gateway.serving.submitting import command_route

ROUTES = (
    command_route("/v1/screens", "Screen every parcel of a jurisdiction", ScreenRequest),
    query_route("GET", "/v1/screens", "List the newest screens", ListScreens, list[ScreenStatus]),
    query_route("POST", "/v1/screens/{screen}/rows", "Filter, sort and page a screen's rows", ScreenResults, Rows),
)
