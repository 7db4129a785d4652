"""A route: a contract in, a contract out. Its checks and its place in the OpenAPI document follow from those."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import msgspec
from fastapi import Request, Response

from groundline_contracts.api import Key, Page, Scope
from groundline_contracts.base import Contract, Line, Name, Sha256, encode
from groundline_contracts.errors import InputError
from groundline_contracts.jobs import Query
from groundline_gateway.problems import problem_of
from groundline_gateway.security.access import Access
from groundline_gateway.serving.bodies import check_content, json_object
from groundline_gateway.serving.outcomes import Outcomes
from groundline_gateway.settings import GatewaySettings
from groundline_runtime.bus.connection import Bus
from groundline_runtime.stores import Stores

T = TypeVar("T")

_PATTERNS: dict[Any, str] = {
    Name: "A name takes up to 64 letters, digits, dots, hyphens and underscores, and no spaces",
    Line: "The text must be on one line",
    Sha256: "A hash has 64 hexadecimal digits",
}


@dataclass(frozen=True)
class Gateway:
    """What every request shares. None of it is state that another gateway process would miss."""

    settings: GatewaySettings
    stores: Stores
    bus: Bus
    access: Access
    outcomes: Outcomes
    cache: Path


@dataclass(frozen=True)
class Call:
    gateway: Gateway
    request: Request
    key: Key

    def rows(self, query: str, parameters: Mapping[str, Any]) -> list[tuple[Any, ...]]:
        with self.gateway.stores.pool.connection() as connection:
            return connection.execute(query, parameters).fetchall()


class Parameters(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a route takes from its path and query string. A misspelt name is refused."""


class Paging(Parameters, frozen=True, kw_only=True):
    after: Line | None = None
    limit: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 100


def page_of(items: list[T], limit: int, cursor: Callable[[T], str]) -> Page[T]:
    """`items` holds one more than `limit` where the list goes on."""
    return Page(items=items[:limit], next=cursor(items[limit - 1]) if len(items) > limit else None)


Handler = Callable[[Call, Any], Any]


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    summary: str
    takes: type[msgspec.Struct]
    # A type, or the media types of a response that the handler builds itself.
    gives: Any
    # A plain function runs in a thread.
    handle: Handler
    scope: Scope = "read"
    status: int = 200
    # The body is a file, which the handler reads.
    upload: bool = False
    # Fields of `takes` that the gateway fills in.
    supplied: Mapping[str, Callable[[Call, dict[str, Any]], Any]] = field(default_factory=dict)

    @property
    def has_json_body(self) -> bool:
        return self.method in ("POST", "PUT") and not self.upload

    def endpoint(self) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            try:
                return await self._respond(request)
            except Exception as error:
                return problem_of(error, names_a_resource=bool(request.path_params))

        return respond

    async def _respond(self, request: Request) -> Response:
        gateway: Gateway = request.state.gateway
        call = Call(gateway, request, await gateway.access.admit(request.headers.get("authorization", ""), self.scope))
        given = await self._read(call)
        if inspect.iscoroutinefunction(self.handle):
            result = await self.handle(call, given)
        else:
            result = await asyncio.to_thread(self.handle, call, given)
        return (
            result if isinstance(result, Response) else Response(encode(result), self.status, None, "application/json")
        )

    async def _read(self, call: Call) -> msgspec.Struct:
        request = call.request
        fields = await json_object(request) if self.has_json_body else self._query_string(request)
        fields |= request.path_params
        fields |= {name: supply(call, fields) for name, supply in self.supplied.items()}
        check_content(fields)
        try:
            # A URL holds only text, so there "7" may be 7. In JSON it may not.
            return msgspec.convert(fields, self.takes, strict=self.has_json_body)
        except ValueError as error:
            raise InputError("malformed_request", f"The request is not valid: {_in_plain_words(error)}") from None

    def _query_string(self, request: Request) -> dict[str, Any]:
        given = {name: request.query_params.getlist(name) for name in request.query_params}
        return {name: values[0] if len(values) == 1 else values for name, values in given.items()}


def _in_plain_words(error: ValueError) -> str:
    """msgspec quotes the pattern that a text failed, which tells a user nothing."""
    said = str(error)
    for kind, wanted in _PATTERNS.items():
        said = said.replace(f"Expected `str` matching regex {get_args(kind)[1].pattern!r}", wanted)
    return said


def query_route(
    method: str, path: str, summary: str, kind: type[Query], gives: Any, scope: Scope = "read", seconds: float = 30
) -> Route:
    """A query, put to whichever service answers it. Its reply is passed on as it came."""

    async def ask(call: Call, query: Query) -> msgspec.Raw:
        return await call.gateway.bus.ask(query, msgspec.Raw, seconds)

    return Route(method, path, summary, kind, gives, ask, scope)
