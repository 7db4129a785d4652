"""What is running: engine versions, the caller's session, metrics and the API's own documents."""

import asyncio
from typing import Any

from fastapi import Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from groundline_contracts import PLATFORM_VERSION
from groundline_contracts.api import Key
from groundline_contracts.base import Contract
from groundline_contracts.versions import VERSION_QUERIES, Versions
from groundline_gateway.serving.routing import Call, Parameters, Route
from groundline_gateway.serving.scripts import MAPLIBRE
from groundline_gateway.specifications.asyncapi import asyncapi_document

_VERSION_SECONDS = 3


class Session(Contract, frozen=True, kw_only=True):
    """The caller's key, and what the workbench may draw with."""

    key: Key
    platform_version: str
    # Where MapLibre's files are served; null until `groundline workbench fetch` has run.
    maplibre: str | None
    basemap_url: str | None
    basemap_credit: str


def _session(call: Call, _: Parameters) -> Session:
    gateway = call.gateway
    return Session(
        key=call.key,
        platform_version=PLATFORM_VERSION,
        maplibre=f"/scripts/{MAPLIBRE.folder_name}" if MAPLIBRE.folder(gateway.cache).is_dir() else None,
        basemap_url=gateway.settings.basemap_url,
        basemap_credit=gateway.settings.basemap_credit,
    )


async def _versions(call: Call, _: Parameters) -> Versions:
    asked = (call.gateway.bus.ask(query, dict[str, str], _VERSION_SECONDS) for query in VERSION_QUERIES.values())
    replies = dict(zip(VERSION_QUERIES, await asyncio.gather(*asked, return_exceptions=True), strict=True))
    return Versions(
        platform_version=PLATFORM_VERSION,
        engines={name: v for reply in replies.values() if isinstance(reply, dict) for name, v in reply.items()},
        missing=tuple(service for service, reply in replies.items() if not isinstance(reply, dict)),
    )


def _metrics(*_: object) -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


_DOCUMENT = dict[str, Any]

ROUTES = (
    Route("GET", "/v1/session", "Describe the caller's key", Parameters, Session, _session),
    Route("GET", "/v1/engines", "Ask the running services for their engine versions", Parameters, Versions, _versions),
    Route("GET", "/metrics", "Read this gateway's Prometheus series", Parameters, ("text/plain",), _metrics),
    Route(
        "GET", "/openapi.json", "Read this document", Parameters, _DOCUMENT, lambda call, _: call.request.app.openapi()
    ),
    Route(
        "GET", "/asyncapi.json", "Describe the NATS interface", Parameters, _DOCUMENT, lambda *_: asyncapi_document()
    ),
)
