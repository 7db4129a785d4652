"""What every response passes through: the cap on requests in flight, the security headers and the metrics."""

import time
from urllib.parse import urlsplit

from prometheus_client import Histogram
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from groundline_gateway.problems import problem
from groundline_gateway.settings import GatewaySettings

_SECONDS = Histogram("groundline_http_seconds", "Time to the start of a response", ["route", "status"])


def content_security_policy(basemap_url: str | None) -> str:
    basemap = " {0.scheme}://{0.netloc}".format(urlsplit(basemap_url)) if basemap_url else ""
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; worker-src 'self'; "
        f"img-src 'self' data: blob:; connect-src 'self'{basemap}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )


class Guard:
    def __init__(self, app: ASGIApp, settings: GatewaySettings) -> None:
        self.app, self.limit, self.in_flight = app, settings.max_in_flight, 0
        self.headers = {
            "Content-Security-Policy": content_security_policy(settings.basemap_url),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "strict-origin",
            "Cache-Control": "private, no-cache",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        began = time.perf_counter()

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in self.headers.items():
                    headers.setdefault(name, value)
                route = getattr(scope.get("route"), "path", "other")
                _SECONDS.labels(route, message["status"]).observe(time.perf_counter() - began)
            await send(message)

        app = self.app
        if self.in_flight >= self.limit and scope["path"] != "/health":
            app = problem(429, "overloaded", f"{self.limit:,} requests are already in flight.", {"Retry-After": "1"})
        self.in_flight += 1
        try:
            return await app(scope, receive, send_guarded)
        finally:
            self.in_flight -= 1
