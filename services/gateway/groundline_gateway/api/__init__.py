"""The routes. Each module here lists some in `ROUTES`, and gives them its name as their OpenAPI tag."""

import pkgutil
from importlib import import_module

from groundline_gateway.serving.routing import Route


def routes_by_tag() -> dict[str, tuple[Route, ...]]:
    return {info.name: import_module(f"{__name__}.{info.name}").ROUTES for info in pkgutil.iter_modules(__path__)}
