"""Issuing, listing and revoking API keys."""

from groundline_contracts.api import IssuedKey, Key, NewKey, Page
from groundline_contracts.base import Name
from groundline_gateway.security.keys import issue_key, list_keys, revoke_key
from groundline_gateway.serving.routing import Call, Paging, Parameters, Route, page_of


class KeyId(Parameters, frozen=True, kw_only=True):
    key_id: Name


def _issue(call: Call, given: NewKey) -> IssuedKey:
    return issue_key(call.gateway.stores.pool, given)


def _list(call: Call, given: Paging) -> Page[Key]:
    keys = list_keys(call.gateway.stores.pool, given.after or "", given.limit + 1)
    return page_of(keys, given.limit, lambda key: key.key_id)


def _revoke(call: Call, given: KeyId) -> Key:
    return revoke_key(call.gateway.stores.pool, given.key_id)


ROUTES = (
    Route("POST", "/v1/keys", "Issue a key", NewKey, IssuedKey, _issue, "admin", 201),
    Route("GET", "/v1/keys", "List keys, without their tokens", Paging, Page[Key], _list, "admin"),
    Route("DELETE", "/v1/keys/{key_id}", "Revoke a key", KeyId, Key, _revoke, "admin"),
)
