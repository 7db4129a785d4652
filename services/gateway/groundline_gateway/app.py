"""The gateway, wired together: the API's routes, `/health`, and the workbench's static files."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from groundline_gateway.api import routes_by_tag
from groundline_gateway.problems import problem, problem_of
from groundline_gateway.security.access import Access
from groundline_gateway.security.guard import Guard
from groundline_gateway.serving.outcomes import Outcomes
from groundline_gateway.serving.retention import keep_pruning
from groundline_gateway.serving.routing import Gateway
from groundline_gateway.serving.scripts import MAPLIBRE
from groundline_gateway.settings import load_gateway_settings
from groundline_gateway.specifications.openapi import openapi_document
from groundline_runtime.bus.connection import Bus, connect_nats
from groundline_runtime.settings import Settings
from groundline_runtime.stores import Stores

_WORKBENCH = Path(__file__).parent / "workbench"
# Threads wait on the database and the object store, so their number need not follow the cores'.
_THREADS = 32


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """FastAPI cannot describe msgspec's types."""
        return openapi_document()


def _health(request: Request) -> Response:
    gateway: Gateway = request.state.gateway
    if not gateway.bus.client.is_connected:
        return problem(503, "service_unavailable", "The message bus does not answer.")
    try:
        with gateway.stores.pool.connection(timeout=2) as connection:
            connection.execute("SELECT 1")
    except Exception as error:
        return problem_of(error, names_a_resource=False)
    return JSONResponse({"status": "ok"})


def _no_route(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code == 405:
        routes = [
            route for route in request.app.routes if route.path == getattr(request.scope.get("route"), "path", "")
        ]
        allowed = ", ".join(sorted({method for route in routes for method in getattr(route, "methods", ())} or ["GET"]))
        return problem(405, "method_not_allowed", f"This path takes {allowed}.", {"Allow": allowed})
    return problem(404, "unknown_route", "There is no such route. /openapi.json lists them.")


def create_app(settings: Settings) -> FastAPI:
    own = load_gateway_settings()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Gateway]]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        stores, outcomes = Stores(settings), Outcomes()
        async with await connect_nats(settings, vital=True) as client:
            await outcomes.listen(client)
            bus = Bus(client, stores.objects)
            pruning = asyncio.create_task(keep_pruning(stores))
            yield {"gateway": Gateway(own, stores, bus, Access(own, stores.pool), outcomes, settings.cache)}
            pruning.cancel()
        stores.close()

    def script(name: str) -> Response:
        path = MAPLIBRE.folder(settings.cache) / name
        if name not in (Path(file).name for file in MAPLIBRE.files) or not path.is_file():
            return problem(
                404, "unknown_script", "There is no such script. `groundline workbench fetch` gets the map's."
            )
        return FileResponse(path, headers={"Cache-Control": "max-age=31536000, immutable"})

    app = _App(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    for routes in routes_by_tag().values():
        for route in routes:
            app.add_api_route(route.path, route.endpoint(), methods=[route.method])
    app.add_api_route("/health", _health)
    # The workbench's own files hold no data, and must load before it can ask for a key.
    app.add_api_route("/", lambda: FileResponse(_WORKBENCH / "index.html"))
    app.add_api_route(f"/scripts/{MAPLIBRE.folder_name}/{{name}}", script)
    app.mount("/workbench", StaticFiles(directory=_WORKBENCH))
    app.add_exception_handler(HTTPException, _no_route)
    app.add_middleware(GZipMiddleware, minimum_size=20_000, compresslevel=1)
    app.add_middleware(Guard, settings=own)
    return app
