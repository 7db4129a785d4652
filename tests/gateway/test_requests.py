"""Jobs, refusals and paging, over plain HTTP."""

import hashlib
import json
import socket
from urllib.parse import urlsplit

import pytest

from groundline.demo.loading import PARCEL

STUDY = {"jurisdiction": "demo", "parcel_id": PARCEL}


def ended(http, response):
    assert response.status_code == 202, response.text
    return http.get(response.headers["location"], params={"wait": 60}).json()


def test_a_study_becomes_a_job_and_then_a_report_under_its_hash(demo, http):
    job = ended(http, http.post("/v1/studies", json=STUDY))
    assert (job["status"], job["error"]) == ("done", None)
    assert hashlib.sha256(http.get(f"/v1/reports/{job['sha256']}").content).hexdigest() == job["sha256"]


def test_bad_input_that_only_a_worker_can_see_fails_the_job(demo, http):
    job = ended(http, http.post("/v1/studies", json=STUDY | {"parcel_id": "nowhere"}))
    assert (job["status"], job["sha256"], job["error"]["code"]) == ("failed", None, "unknown_parcel")


def test_an_idempotency_key_is_unique_within_an_api_key(demo, keyed):
    def send(client, body):
        return client.post("/v1/studies", json=body, headers={"Idempotency-Key": "order-1"})

    one, other = keyed("write"), keyed("write")
    job_id = send(one, STUDY).json()["job_id"]
    assert send(one, dict(reversed(STUDY.items()))).json()["job_id"] == job_id
    assert send(other, STUDY).json()["job_id"] != job_id
    reused = send(one, STUDY | {"assumptions": {"land.price": 1}})
    assert (reused.status_code, reused.json()["code"]) == (409, "request_id_reused")


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        (b"{", 400, "malformed_json", "JSON"),
        (b"[]", 400, "malformed_json", "object"),
        (b'{"jurisdiction": "\xff"}', 400, "malformed_json", "JSON"),
        (b"", 422, "malformed_request", "jurisdiction"),
        (json.dumps(STUDY | {"parcel_id": 7}).encode(), 422, "malformed_request", "parcel_id"),
        (json.dumps(STUDY | {"asumptions": {}}).encode(), 422, "malformed_request", "asumptions"),
        (json.dumps(STUDY | {"assumptions": {"land.price": "\0"}}).encode(), 422, "malformed_request", "NUL"),
        (b'{"a":' * 40 + b"1" + b"}" * 40, 422, "too_deep", "32"),
        (b'{"a":' + b"[" * 200_000, 422, "too_deep", "32"),
        (b" " * 1_000_001, 413, "too_large", "1,000,000"),
        ([b" " * 600_000] * 2, 413, "too_large", "1,000,000"),
    ],
    ids=range(11),
)
def test_a_bad_body_gets_a_problem_that_names_the_cause(http, body, status, code, cause):
    response = http.post("/v1/studies", content=body if isinstance(body, bytes) else iter(body))
    problem = response.json()
    assert response.headers["content-type"] == "application/problem+json"
    assert (response.status_code, problem["status"], problem["code"]) == (status, status, code)
    assert cause in problem["detail"]


def test_a_body_declared_too_large_is_refused_before_it_is_sent(stack):
    address = urlsplit(stack.endpoints["http"])
    head = f"POST /v1/studies HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {stack.endpoints['token']}\r\n"
    with socket.create_connection((address.hostname, address.port), timeout=20) as connection:
        connection.sendall(f"{head}Content-Length: 9000000000\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/v1/jobs/nonesuch", 404),
        ("GET", "/v1/jobs/nonesuch/events", 404),
        ("GET", f"/v1/reports/{'0' * 64}", 404),
        ("GET", "/v1/reports/short", 422),
        ("GET", "/v1/reports?limt=1", 422),
        ("GET", "/v1/jurisdictions/nonesuch/gate", 404),
        ("GET", "/v1/nonesuch", 404),
        ("PUT", "/v1/studies", 405),
    ],
)
def test_what_is_not_there_gets_a_problem_too(http, method, path, status):
    response = http.request(method, path)
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")


def test_pages_hold_every_item_once(keyed, http):
    for _ in range(5):
        keyed("read")
    seen, after = [], {}
    while after is not None:
        page = http.get("/v1/keys", params={"limit": 2} | after).json()
        assert 1 <= len(page["items"]) <= 2
        seen += page["items"]
        after = {"after": page["next"]} if page["next"] else None
    assert seen == http.get("/v1/keys", params={"limit": 1000}).json()["items"]


def test_searches_locations_and_screens_page_by_offset(demo, http):
    def search(**paging):
        return http.get("/v1/jurisdictions/demo/parcels", params={"text": "K-", **paging}).json()["matches"]

    def locations(**paging):
        return http.post("/v1/markets/demo/locations", json=paging).json()

    def nearest(**paging):
        (first,) = locations(limit=1)
        return locations(filters={"near": {key: first[key] for key in ("longitude", "latitude")}}, **paging)

    def screens(**paging):
        return [each["job_id"] for each in http.get("/v1/screens", params={"jurisdiction": "demo", **paging}).json()]

    while len(screens(limit=2)) < 2:
        ended(http, http.post("/v1/screens", json={"jurisdiction": "demo"}))
    for listing, size in ((search, 3), (locations, 3), (nearest, 3), (screens, 1)):
        whole = listing(limit=2 * size)
        assert len(whole) == 2 * size
        assert listing(limit=size) + listing(limit=size, offset=size) == whole
        assert listing(offset=9999) == []


@pytest.mark.parametrize(
    ("paths", "code"),
    [(["../parcels.geojson"], "bad_path"), (["a", "a/b"], "bad_path"), (["parcels.geojson"], "bad_bundle")],
)
def test_a_folder_that_is_no_bundle_is_refused(http, paths, code):
    files = {path: {"name": "file", "text": "{}"} for path in paths}
    job = ended(http, http.post("/v1/ingests", json={"format": "folder", "name": "no-bundle", "files": files}))
    assert job["error"]["code"] == code


def test_a_question_starts_from_the_filters_sent_with_it(demo, http):
    def asked(text):
        question = {"text": text, "dataset": "demo", "filters": {"category": "bakery", "zip": "00101"}}
        return http.post("/v1/ask", json=question).json()["figures"][0]

    everything = http.post("/v1/markets/demo/locations", json={}).json()
    for text, category in (("How many are there?", "bakery"), ("How many bars are there?", "bar")):
        count = asked(text)
        assert count["filters"] == {"category": category, "zip": "00101"}
        assert count["value"] == sum(category in each["categories"] and each["zip"] == "00101" for each in everything)
