"""The AsyncAPI document: what an outside client may publish and hear on NATS, generated from the contracts."""

from functools import cache
from typing import Any

from groundline_contracts import PLATFORM_VERSION, subjects
from groundline_contracts.commands import command_types
from groundline_contracts.ingest import DatasetPublished
from groundline_contracts.jobs import JobAccepted, JobFailed, ReportPublished, RequestRejected
from groundline_gateway.specifications.schemas import schemas_of

_EVENTS = (JobAccepted, RequestRejected, ReportPublished, DatasetPublished, JobFailed)


@cache
def asyncapi_document() -> dict[str, Any]:
    # Actions are Groundline's own: it receives commands and sends events.
    actions: dict[Any, str] = dict.fromkeys(command_types().values(), "receive") | dict.fromkeys(_EVENTS, "send")
    schemas, components = schemas_of(actions)
    names = {kind: kind.subject.removeprefix(subjects.PREFIX) for kind in actions}
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Groundline",
            "version": PLATFORM_VERSION,
            "description": "An accepted command ends in exactly one outcome. Events may arrive more than once.",
        },
        "defaultContentType": "application/json",
        "channels": {
            name: {"address": kind.subject, "messages": {kind.__name__: {"payload": schemas[kind]}}}
            for kind, name in names.items()
        },
        "operations": {
            name: {"action": actions[kind], "channel": {"$ref": f"#/channels/{name}"}} for kind, name in names.items()
        },
        "components": {"schemas": components},
    }
