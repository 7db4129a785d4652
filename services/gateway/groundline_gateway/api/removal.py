"""Removing and pruning, for an admin. Without `confirm` each route only says what would go."""

from collections.abc import Callable
from typing import Any

from groundline_contracts.removal import (
    Prune,
    Removal,
    RemovalRequest,
    RemoveConversation,
    RemoveDataset,
    RemoveReport,
)
from groundline_gateway.serving.routing import Call, Route
from groundline_runtime.forgetting.pruning import prune
from groundline_runtime.forgetting.removing import remove_conversation, remove_dataset, remove_report
from groundline_runtime.stores import Stores


def _route(
    method: str, path: str, summary: str, takes: type[RemovalRequest], remove: Callable[[Stores, Any], Removal]
) -> Route:
    def handle(call: Call, given: RemovalRequest) -> Removal:
        return remove(call.gateway.stores, given)

    return Route(method, path, summary, takes, Removal, handle, "admin")


ROUTES = (
    _route("DELETE", "/v1/datasets/{kind}/{name}", "Remove a dataset", RemoveDataset, remove_dataset),
    _route("DELETE", "/v1/reports/{sha256}", "Remove a report", RemoveReport, remove_report),
    _route(
        "DELETE",
        "/v1/conversations/{conversation_id}",
        "Remove a conversation",
        RemoveConversation,
        remove_conversation,
    ),
    _route("POST", "/v1/prune", "Remove what nothing needs, and what is past the retention period", Prune, prune),
)
