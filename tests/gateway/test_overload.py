"""A gateway with no service behind it, and small limits."""

import uuid
from contextlib import ExitStack

import pytest

from groundline.client import Client
from groundline_contracts.errors import GroundlineError
from groundline_contracts.study import StudyRequest
from tests.support.stack import stack_up, wait_for

STUDY = {"jurisdiction": "anywhere", "parcel_id": "1"}
NONE = "ingest=0,geometry=0,finance=0,analytics=0,copilot=0,report=0"


@pytest.fixture(scope="module")
def lone(tmp_path_factory):
    limits = {"GROUNDLINE_MAX_BACKLOG": "2", "GROUNDLINE_MAX_IN_FLIGHT": "3", "GROUNDLINE_MAX_UPLOAD_BYTES": "10"}
    with stack_up(tmp_path_factory.mktemp("lone"), "--workers", NONE, **limits) as stack, stack.http() as http:
        yield stack, http


def test_a_full_queue_refuses_new_jobs_but_not_repeats_and_loses_none(lone):
    stack, http = lone

    def send(key):
        return http.post("/v1/studies", json=STUDY, headers={"Idempotency-Key": key})

    jobs = [send(key).json()["job_id"] for key in "ab"]
    refused = send("c")
    assert (refused.status_code, refused.json()["code"], refused.headers["retry-after"]) == (429, "overloaded", "5")
    with Client(stack.endpoints["http"], stack.endpoints["token"], retries=0) as client:
        with pytest.raises(GroundlineError, match="queue is full"):
            client.submit(StudyRequest(request_id=uuid.uuid4().hex, **STUDY))
        assert send("a").json()["job_id"] == jobs[0]
        assert [client.job(job_id).status for job_id in jobs] == ["queued", "queued"]
        assert [client.cancel(job_id).error.code for job_id in jobs] == ["cancelled", "cancelled"]
        assert client.cancel(send("c").json()["job_id"]).status == "failed"


def test_too_many_open_requests_are_refused_until_they_close(lone):
    _, http = lone
    job_id = http.post("/v1/studies", json=STUDY).json()["job_id"]
    with ExitStack() as streams:
        for _ in range(3):
            streams.enter_context(http.stream("GET", f"/v1/jobs/{job_id}/events"))
        refused = http.get("/v1/session")
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
        assert http.get("/health").status_code == 200
    wait_for(lambda: http.delete(f"/v1/jobs/{job_id}").status_code == 200)


def test_an_upload_stops_at_its_limit(lone):
    _, http = lone
    statuses = [http.post("/v1/uploads?name=a.csv", content=iter([b"x" * size])).status_code for size in (10, 11)]
    assert statuses == [201, 413]


def test_what_is_missing_is_named(lone):
    _, http = lone
    answer = http.post("/v1/ask", json={"text": "What can be built?", "seconds": 1} | STUDY).json()
    assert [part["service"] for part in answer["missing"]] == ["copilot"]
    assert set(http.get("/v1/engines").json()["missing"]) == {"geometry", "finance", "analytics", "copilot", "report"}
    away = http.get("/v1/plans")
    assert (away.status_code, away.headers["retry-after"]) == (503, "2")
