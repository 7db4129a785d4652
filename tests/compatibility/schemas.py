"""The JSON Schema of every v1 message and report, and the changes to them that would break someone."""

import msgspec

from groundline.stack.launcher.routes import message_types
from groundline_contracts.jobs import Command, Query, Reply, RequestRejected, Step
from groundline_contracts.reports import Report
from tests.gateway.openapi_changes import breaking_changes


def contracts():
    """By subject, or by name for what has none."""
    by_subject = {kind.subject: kind for kind in (*message_types(), RequestRejected)}
    ours = [kind for kind in Report.__subclasses__() if kind.__module__.startswith("groundline_contracts.")]
    return dict(sorted((by_subject | {kind.__name__: kind for kind in (Reply, *ours)}).items()))


def current_schemas():
    kinds = contracts()
    references, definitions = msgspec.json.schema_components(kinds.values())
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Groundline's v1 messages, by subject, and its reports",
        "messages": dict(zip(kinds, references, strict=True)),
        "$defs": dict(sorted(definitions.items())),
    }


def breaks(old, new):
    return breaking_changes(_as_api(old), _as_api(new))


def _as_api(schemas):
    """Commands and queries are sent to us, events and reports come from us, and steps go both ways."""
    paths, kinds = {}, contracts()
    for name, schema in schemas["messages"].items():
        body, kind = {"content": {"json": {"schema": schema}}}, kinds.get(name, Command)
        operation = {"security": [], "responses": {} if issubclass(kind, Command | Query) else {"sent": body}}
        paths[name] = {
            "message": operation | ({"requestBody": body} if issubclass(kind, Command | Query | Step) else {})
        }
    return {"paths": paths, "components": {"schemas": schemas["$defs"]}}
