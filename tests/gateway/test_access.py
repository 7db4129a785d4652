import hashlib
import re

import pytest

from groundline_gateway.api import routes_by_tag
from groundline_gateway.security.access import Bucket
from groundline_gateway.security.sign_in import sign_in_link
from tests.support.gateway import client_with

ROUTES = [route for routes in routes_by_tag().values() for route in routes]


def call(client, route):
    return client.request(route.method, re.sub(r"{\w+}", "0", route.path))


@pytest.mark.parametrize("token", [None, "wrong", f"gl_{'0' * 12}_{'0' * 64}"])
def test_every_route_but_health_needs_a_key(stack, token):
    with client_with(stack, token) as stranger:
        assert stranger.get("/health").status_code == 200
        for route in ROUTES:
            response = call(stranger, route)
            assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer"), route.path


def test_a_read_key_can_change_nothing(keyed):
    reader = keyed("read")
    refused = {f"{route.method} {route.path}" for route in ROUTES if call(reader, route).status_code == 403}
    assert refused == {
        *(
            f"POST /v1/{name}"
            for name in ("studies", "screens", "research", "ingests", "uploads", "columns", "ask", "keys")
        ),
        "POST /v1/checklists/{report}",
        "POST /v1/reports/{sha256}/verification",
        "POST /v1/sales/{sales}/backtest",
        "DELETE /v1/jobs/{job_id}",
        "DELETE /v1/keys/{key_id}",
        "GET /v1/keys",
        "DELETE /v1/datasets/{kind}/{name}",
        "DELETE /v1/reports/{sha256}",
        "DELETE /v1/conversations/{conversation_id}",
        "POST /v1/prune",
        "POST /v1/datasets/{kind}/{name}/revert",
        "POST /v1/projects",
        "POST /v1/projects/{project_id}/checklists/{report}",
        "POST /v1/projects/{project_id}",
        "DELETE /v1/projects/{project_id}",
        "POST /v1/projects/{project_id}/scenarios",
        "DELETE /v1/projects/{project_id}/scenarios/{scenario_id}",
    }


def test_only_an_admin_manages_keys(keyed):
    assert keyed("write").post("/v1/keys", json={"name": "mine", "scope": "admin"}).status_code == 403
    assert keyed("admin").get("/v1/keys").status_code == 200


def test_a_key_is_stored_hashed_and_stops_working_when_revoked(stack):
    issued = stack.json("key", "create", "lender's portal", "--scope", "write")
    token, key_id = issued["token"], issued["key"]["key_id"]
    with stack.client() as client, client.stores.pool.connection() as connection:
        ((row,),) = connection.execute("SELECT api_keys::text FROM api_keys WHERE key_id = %s", [key_id])
    assert hashlib.sha256(token.encode()).hexdigest() in row
    assert token[-64:] not in row + stack.run("key", "list").stdout
    with client_with(stack, token) as holder:
        assert holder.get("/v1/session").json()["key"]["name"] == "lender's portal"
        assert stack.json("key", "revoke", key_id)["revoked_at"]
        assert holder.get("/v1/session").status_code == 401
    assert "key list" in stack.run("key", "revoke", "nonesuch", status=2).stderr


def test_the_sign_in_link_can_work_but_not_administer(stack):
    link = stack.json("workbench", "link")["link"]
    assert link == sign_in_link(stack.endpoints["http"], stack.endpoints["token"])
    assert stack.endpoints["token"] not in link
    with client_with(stack, link.partition("#key=")[2]) as user:
        assert user.get("/v1/session").json()["key"]["scope"] == "write"


def test_a_key_over_its_rate_is_told_when_to_return_and_others_go_on(keyed, http):
    slow = keyed("read", rate=0.01)
    first, second = slow.get("/v1/session"), slow.get("/v1/session")
    assert (first.status_code, second.status_code, second.json()["code"]) == (200, 429, "rate_limited")
    assert 1 <= int(second.headers["retry-after"]) <= 100
    assert http.get("/v1/session").status_code == 200


def test_a_bucket_allows_ten_seconds_at_once_and_then_its_rate():
    bucket = Bucket(rate=2, now=0)
    assert [bucket.take(0) for _ in range(21)] == [0] * 20 + [0.5]
    assert [bucket.take(1) for _ in range(3)] == [0, 0, 0.5]
    assert sum(bucket.take(1000) == 0 for _ in range(50)) == 20


def test_the_workbench_is_served_under_a_strict_policy_and_nothing_beside_it(stack):
    with client_with(stack, None) as stranger:
        policy = stranger.get("/").headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert stranger.get("/workbench/main.js").status_code == 200
        assert stranger.get("/workbench/%2e%2e/app.py").status_code == 404
