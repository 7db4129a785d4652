"""The OpenAPI document, generated from the routes. `python -m groundline_gateway.specifications.openapi` prints it."""

import json
import re
from functools import cache
from typing import Any

from groundline_contracts import PLATFORM_VERSION
from groundline_contracts.api import Problem
from groundline_gateway import problems
from groundline_gateway.api import routes_by_tag
from groundline_gateway.serving.routing import Route
from groundline_gateway.specifications.schemas import Schema, referenced, schemas_of

_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "required": False,
    "description": "Sent again with the same body and API key, it finds the same job. With another body it is refused.",
    "schema": {"type": "string", "maxLength": 256},
}
_HEALTH = {
    "operationId": "get_health",
    "summary": "Check that the database and the bus answer",
    "tags": ["platform"],
    "security": [],
    "responses": {"200": {"description": "Healthy"}, "503": {"$ref": "#/components/responses/Problem"}},
}


@cache
def openapi_document() -> dict[str, Any]:
    tagged = [(tag, route) for tag, routes in routes_by_tag().items() for route in routes]
    results = [route.gives for _, route in tagged if not isinstance(route.gives, tuple)]
    schemas, components = schemas_of([Problem, *(route.takes for _, route in tagged), *results])
    paths: dict[str, dict[str, Any]] = {"/health": {"get": _HEALTH}}
    for tag, route in tagged:
        takes = components[schemas[route.takes]["$ref"].rpartition("/")[2]]
        paths.setdefault(route.path, {})[route.method.lower()] = {
            "operationId": "_".join([route.method.lower(), *re.findall(r"\w+", route.path.removeprefix("/v1"))]),
            "summary": route.summary,
            "tags": [tag],
            "security": [{"key": [route.scope]}],
            **_inputs(route, takes),
            "responses": _responses(route, schemas),
        }
    problem = {
        "description": "A problem. 429 and 503 come with Retry-After, and the request may then be sent again.",
        "content": {problems.MEDIA_TYPE: {"schema": schemas[Problem]}},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Groundline", "version": PLATFORM_VERSION},
        "paths": dict(sorted(paths.items())),
        "components": {
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
            "responses": {"Problem": problem},
            "schemas": referenced([paths, problem], components),
        },
    }


def _inputs(route: Route, takes: Schema) -> dict[str, Any]:
    fields = {name: schema for name, schema in takes["properties"].items() if name not in route.supplied}
    in_path = re.findall(r"{(\w+)}", route.path)
    parameters = [{"name": name, "in": "path", "required": True, "schema": fields.pop(name)} for name in in_path]
    required = [name for name in takes.get("required", ()) if name in fields]
    if route.has_json_body:
        body = {"application/json": {"schema": takes | {"properties": fields, "required": required}}}
        if "request_id" in route.supplied:
            parameters.append(_IDEMPOTENCY_KEY)
        return {"parameters": parameters, "requestBody": {"required": bool(required), "content": body}}
    parameters += [
        {"name": name, "in": "query", "required": name in required, "schema": _not_null(schema)}
        for name, schema in fields.items()
    ]
    file = {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
    return {"parameters": parameters} | ({"requestBody": file} if route.upload else {})


def _not_null(schema: Schema) -> Schema:
    """A query string says null by leaving the parameter out."""
    options = [option for option in schema.get("anyOf", ()) if option != {"type": "null"}]
    return options[0] if len(options) == 1 else schema


def _responses(route: Route, schemas: dict[Any, Schema]) -> dict[str, Any]:
    if isinstance(route.gives, tuple):
        content: dict[str, Any] = {media_type.partition(";")[0]: {} for media_type in route.gives}
    else:
        content = {"application/json": {"schema": schemas[route.gives]}}
    success = {"description": "Accepted: the job is on record" if route.status == 202 else "Done", "content": content}
    return {str(route.status): success, "default": {"$ref": "#/components/responses/Problem"}}


if __name__ == "__main__":
    print(json.dumps(openapi_document(), indent=1))
