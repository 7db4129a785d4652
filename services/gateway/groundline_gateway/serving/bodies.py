"""Reading what a request sends, within the limits on size, nesting and time."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import msgspec
from fastapi import Request
from starlette.requests import ClientDisconnect

from groundline_contracts.errors import InputError
from groundline_runtime.bus.connection import MAX_BODY

MAX_DEPTH = 32
_SILENCE_SECONDS = 30


async def blocks(request: Request, limit: int) -> AsyncIterator[bytes]:
    """The body in pieces. One that declares itself too large is refused before any of it is read."""
    too_large = InputError("too_large", f"The body is over the limit of {limit:,} bytes.")
    if int(request.headers.get("content-length") or 0) > limit:
        raise too_large
    stream, size = request.stream(), 0
    try:
        while block := await asyncio.wait_for(anext(stream, b""), _SILENCE_SECONDS):
            if (size := size + len(block)) > limit:
                raise too_large
            yield block
    except (TimeoutError, ClientDisconnect):
        raise InputError("slow_body", "The body stopped arriving before its end.") from None


async def json_object(request: Request) -> dict[str, Any]:
    body = b"".join([block async for block in blocks(request, MAX_BODY)]).removeprefix(b"\xef\xbb\xbf")
    try:
        fields = msgspec.json.decode(body or b"{}", type=dict[str, Any])
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise InputError("malformed_json", f"The body must be a JSON object: {error}") from None
    return fields


def check_content(fields: dict[str, Any]) -> None:
    """Refuse deep nesting, and the NUL character, which PostgreSQL cannot store."""
    level: list[Any] = [fields]
    for _ in range(MAX_DEPTH + 1):
        if any(isinstance(item, str) and "\0" in item for item in level):
            raise InputError("malformed_request", "Text must not hold the NUL character.")
        level = [inner for item in level for inner in _inside(item)]
    if level:
        raise _too_deep()


def _inside(item: object) -> list[Any]:
    if isinstance(item, dict):
        return [*item, *item.values()]
    return item if isinstance(item, list) else []


def _too_deep() -> InputError:
    return InputError("too_deep", f"The body is nested more than {MAX_DEPTH} levels deep.")
