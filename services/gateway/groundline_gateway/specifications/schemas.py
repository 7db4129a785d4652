"""JSON Schemas of contracts, as the OpenAPI and AsyncAPI documents hold them."""

from collections.abc import Iterable
from typing import Any

import msgspec

Schema = dict[str, Any]


def schemas_of(kinds: Iterable[Any]) -> tuple[dict[Any, Schema], dict[str, Schema]]:
    """Each type's schema, and the named components that those refer to."""
    unique = list(dict.fromkeys(kinds))
    found = msgspec.json.schema_components(unique, ref_template="#/components/schemas/{name}")
    # JSON Schema's patterns are ECMAScript's, which spell Python's `\Z` as `$`.
    schemas, components = msgspec.json.decode(msgspec.json.encode(found).replace(rb"\\Z", b"$"))
    return dict(zip(unique, schemas, strict=True)), components


def referenced(document: object, components: dict[str, Schema]) -> dict[str, Schema]:
    """The components that a document refers to, directly or through others."""
    used: dict[str, Schema] = {}
    unread = [document]
    while unread:
        item = unread.pop()
        if isinstance(item, dict):
            unread += item.values()
            name = str(item.get("$ref")).rpartition("/")[2]
            if name in components and name not in used:
                used[name] = components[name]
                unread.append(used[name])
        elif isinstance(item, list):
            unread += item
    return dict(sorted(used.items()))
