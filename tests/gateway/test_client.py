"""The typed client against the real stack, and the examples as a user runs them."""

import json
import subprocess
import sys
import uuid

import httpx
import pytest

from groundline.client import Client
from groundline.demo.loading import PARCEL
from groundline_contracts.errors import GroundlineError, InputError
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.market import MarketFilters
from groundline_contracts.reports import Report
from groundline_contracts.research import MarketRequest, Tick
from groundline_contracts.screen import ScreenRequest
from groundline_contracts.study import StudyRequest
from tests import ROOT

EXAMPLES = ROOT / "examples"


def test_a_study_over_http_is_the_command_lines_and_its_files_can_be_had(demo, api):
    sha256, study = api.study("demo", PARCEL, {"land.price": "123456"})
    assert sha256 == demo.json("study", "demo", PARCEL, "--set", "land.price=123456")["report"]["sha256"]
    assert api.file(sha256, "pdf").startswith(b"%PDF")
    assert sha256 in {entry.sha256 for entry in api.reports("study")}
    assert api.http.post(f"/v1/reports/{sha256}/verification").json()["status"] == "intact, recomputed"
    assert study.engines.items() <= api.engines().engines.items()
    assert api.check_answer("The land price is $123,456.", sha256).ok
    assert api.check_answer("The land price is $654,321.", sha256).ungrounded == ("$654,321",)
    with pytest.raises(InputError, match="nowhere"):
        api.study("demo", "nowhere")


def test_events_follow_a_screen_to_its_end(api):
    job_id = api.submit(ScreenRequest(request_id=uuid.uuid4().hex, jurisdiction="demo", chunk_size=50))
    *before, last = api.follow(job_id)
    assert last.status == "done"
    assert all(state.status in ("queued", "running") for state in before)
    assert api.screen_rows(last.sha256, limit=0).matched == next(
        d.rows for d in api.datasets("jurisdiction") if d.name == "demo"
    )


def test_a_question_is_answered_with_its_evidence(api):
    answer = api.ask("How big is the lot?", jurisdiction="demo", parcel_id=PARCEL)
    assert "site.lot_area" in {figure.evidence_id for figure in answer.figures}


def test_a_file_goes_from_upload_to_checklist(api, tmp_path):
    (file := tmp_path / "shops & co.csv").write_text(
        "name,category,zip,rating\nA,cafe,31401,4\nB,cafe,31401,5\nC,bar,31405,1\n"
    )
    assert api.ingest("businesses", "client-shops", {"businesses": file}).rows == 3
    metrics = api.market("client-shops", MarketFilters(zip="31401")).metrics
    assert (metrics.count, metrics.rating.mean) == (2, 4.5)
    answers = {"category": "restaurant"}
    request = MarketRequest(
        request_id=uuid.uuid4().hex, dataset="client-shops", requirements="savannah-ga", answers=answers
    )
    report, first = api.run(request, ReportPublished).sha256, api.requirements("savannah-ga", answers).items[0].id
    api.checklist(report, Tick(item=first))
    assert [item.requirement.id for item in api.checklist(report).items if item.done] == [first]


def scripted(*responses):
    client, requests, replies = Client("http://127.0.0.1", "token"), [], iter(responses)

    def respond(request):
        requests.append(request.read())
        if isinstance(reply := next(replies), Exception):
            raise reply
        return reply

    client.http = httpx.Client(base_url="http://127.0.0.1", transport=httpx.MockTransport(respond))
    return client, requests


def test_a_refused_or_lost_request_is_sent_again_unchanged(monkeypatch):
    pauses = []
    monkeypatch.setattr("groundline.client.time.sleep", pauses.append)
    busy, accepted = httpx.Response(429, headers={"Retry-After": "7"}), httpx.Response(202, json={"job_id": "j"})
    client, requests = scripted(busy, httpx.ReadError("lost"), accepted)
    assert client.submit(StudyRequest(request_id="once", jurisdiction="a", parcel_id="b")) == "j"
    assert (pauses, [json.loads(body)["request_id"] for body in requests]) == ([7, 0.5], ["once"] * 3)


def test_a_report_that_does_not_match_its_hash_is_refused():
    client, _ = scripted(httpx.Response(200, content=b"{}"))
    with pytest.raises(GroundlineError, match="another hash"):
        client.report("0" * 64, Report)


def example(stack, name, *arguments):
    command = [sys.executable, EXAMPLES / f"{name}.py", *arguments]
    result = subprocess.run(command, env=stack.environment, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def test_the_subscriber_catches_up_with_the_publisher_and_acts_once(demo, api, tmp_path):
    def publish():
        (line,) = example(demo, "upstream_publisher", demo.endpoints["nats"], "demo", PARCEL, "--batch", "march")
        return api.job(json.loads(line)["job_id"], wait=60)

    def subscribe():
        options = ("--name", "example", "--ledger", tmp_path / "seen.db", "--until-idle", "1")
        events = map(json.loads, example(demo, "downstream_subscriber", demo.endpoints["nats"], *options))
        return [event["sha256"] for event in events if event["request_id"] == f"march:{PARCEL}"]

    job = publish()
    assert subscribe() == [job.sha256]
    assert publish().job_id == job.job_id
    assert subscribe() == []


def test_the_http_example_shows_the_return_falling_as_the_price_rises(demo):
    returns = [float(line.split()[3].rstrip("%")) for line in example(demo, "http_client", "demo", PARCEL)[:3]]
    assert returns[0] > returns[1] > returns[2]
