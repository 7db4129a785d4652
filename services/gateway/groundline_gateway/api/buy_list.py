"""The buy list of a finished screen."""

import asyncio

from fastapi import Response

from groundline_contracts.buy_list import BuyList, ExportedLots, ExportLots, PlanAssemblages, RankLots
from groundline_contracts.reports import MEDIA_TYPES
from groundline_contracts.screen import ScreenRequest
from groundline_gateway.serving.routing import Call, Route, query_route

_OF, _SECONDS = "/v1/screens/{screen}", 300
_FILES = tuple(MEDIA_TYPES[extension] for extension in ("csv", "xlsx", "pdf", "html"))


async def _export(call: Call, query: ExportLots) -> Response:
    exported = await call.gateway.bus.ask(query, ExportedLots, _SECONDS)
    data = await asyncio.to_thread(call.gateway.stores.objects.get, exported.sha256)
    headers = {"Content-Disposition": f'attachment; filename="{exported.name}"'}
    return Response(data, 200, headers, MEDIA_TYPES[query.extension])


ROUTES = (
    query_route("POST", f"{_OF}/buy-list", "Rank a screen's lots for a buyer", RankLots, BuyList),
    Route("POST", f"{_OF}/buy-list/{{extension}}", "Download a buy list", ExportLots, _FILES, _export),
    query_route(
        "POST", f"{_OF}/assemblages", "Plan a screen of adjoining lots", PlanAssemblages, ScreenRequest, seconds=120
    ),
)
