"""The bus as an upstream publisher and a downstream subscriber meet it, with the URL in endpoints.json."""

import asyncio
import json
import uuid

import httpx
import nats
import pytest

from benchmarks.faults.traffic import town
from groundline.stack.launcher.processes import free_port
from groundline_contracts.jobs import HTTP_CLIENT, ReportPublished
from groundline_contracts.study import StudyRequest
from groundline_runtime.ledger import records
from groundline_runtime.ledger.jobs import Key
from groundline_runtime.outages import Unavailable, naming_outages
from groundline_runtime.settings import Settings
from groundline_runtime.storage.objects import ObjectStore
from groundline_runtime.verification import verify
from tests.support.stack import wait_for
from tests.support.wire import PREFIX, Wire

STUDY = {"jurisdiction": "outside", "parcel_id": "lot-3"}


@pytest.fixture(scope="module")
def url(launched):
    with Wire(launched.endpoints["nats"]) as client:
        client.subscribe(PREFIX + "evt.>")
        client.publish(PREFIX + "cmd.ingest", {"request_id": "outside-town"} | town("outside"))
        client.expect("evt.dataset.published", "outside-town")
    return launched.endpoints["nats"]


@pytest.fixture
def client(url):
    with Wire(url) as client:
        client.subscribe(PREFIX + "evt.>")
        yield client


def request(client, /, **fields):
    body = {"request_id": uuid.uuid4().hex} | STUDY | fields
    client.publish(PREFIX + "cmd.study", body)
    return body["request_id"]


def jobs_for(launched, request_id):
    with launched.client() as operator, operator.stores.pool.connection() as connection:
        return connection.execute("SELECT FROM jobs WHERE request_id = %s", [request_id]).rowcount


def test_a_request_is_accepted_then_ends_in_a_report_that_http_serves(launched, client):
    id = request(client)
    accepted, outcome = client.expect("evt.job.accepted", id), client.expect("evt.report.published", id)
    assert accepted["job_id"] == outcome["job_id"]
    with launched.http() as http:
        report = http.get(f"/v1/reports/{outcome['sha256']}").json()
    assert report["values"]["site.lot_area"]["value"] == outcome["headline"]["site.lot_area"] > 0


def test_verifying_tells_subscribers_who_asked_and_does_not_take_an_outage_for_damage(launched, client):
    sha256 = client.expect("evt.report.published", request(client))["sha256"]
    with launched.client() as operator:
        asked = []
        assert verify(operator.stores, sha256, lambda c: asked.append(c) or operator.run(c, ReportPublished)).recomputed
        assert client.expect("evt.report.published", asked[0].request_id)["client"] == "groundline:verify"
        operator.stores.objects = ObjectStore(Settings(s3_url=f"http://a:b@127.0.0.1:{free_port()}/away"))
        with pytest.raises(Unavailable, match="the object store"), naming_outages():
            verify(operator.stores, sha256, asked.append)


def test_a_repeat_gets_the_same_outcome_however_it_is_spelt(launched, client):
    id = request(client)
    first = client.expect("evt.report.published", id)
    reordered = {"assumptions": {}, **dict(reversed(STUDY.items())), "request_id": id}
    client.publish(PREFIX + "cmd.study", json.dumps(reordered, indent=2).encode())
    assert client.expect("evt.report.published", id) == first
    unset = {"request_id": id, "client": None, "assumptions": None, **STUDY}
    client.publish(PREFIX + "cmd.study", json.dumps(unset).encode("utf-8-sig"))
    assert client.expect("evt.report.published", id) == first
    assert jobs_for(launched, id) == 1


def test_a_number_for_an_id_is_echoed_in_its_rejection(client):
    request(client, request_id=1017)
    assert "$.request_id" in client.expect("evt.request.rejected", "1017")["error"]["message"]


def test_pins_that_leave_a_dataset_out_are_named_as_the_cause(client):
    assert "`pins` leave it out" in client.expect("evt.job.failed", request(client, pins={}))["error"]["message"]


def test_a_failure_is_typed_and_a_repeat_gets_it_again(client):
    id = request(client, parcel_id="nowhere")
    failure = client.expect("evt.job.failed", id)
    assert failure["error"]["code"] == "unknown_parcel"
    request(client, request_id=id, parcel_id="nowhere")
    assert client.expect("evt.job.failed", id) == failure


def test_an_id_is_unique_within_its_client(client):
    id = request(client, client="north")
    north = client.expect("evt.report.published", id)
    request(client, request_id=id, client="north", parcel_id="lot-4")
    assert client.expect("evt.request.rejected", id)["error"]["code"] == "request_id_reused"
    request(client, request_id=id, client="south", parcel_id="lot-4")
    south = client.expect("evt.report.published", id)
    assert (south["client"], south["job_id"] == north["job_id"]) == ("south", False)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"parcel_id": 3}, "malformed_request"),
        ({"parcel_id": "a\0b"}, "malformed_request"),
        ({"parcel_id": None}, "malformed_request"),
        ({"assumption": {}}, "malformed_request"),
        ({"assumptions": {"land.price": [1]}}, "malformed_request"),
        ({"assumptions": {"note": "x" * 1_020_000}}, "too_large"),
        ({"client": HTTP_CLIENT + "local"}, "reserved_client"),
    ],
    ids=["number", "nul", "null", "misspelt", "list", "oversized", "the gateway's name"],
)
def test_a_bad_request_is_rejected_and_makes_no_job(launched, client, fields, code):
    id = request(client, **fields)
    assert client.expect("evt.request.rejected", id)["error"]["code"] == code
    assert jobs_for(launched, id) == 0


@pytest.mark.parametrize("payload", [b"", b"\xff\xfe", b"[]", b'{"request_id": "\\ud800"}', b'{"x":' * 50_000], ids=len)
def test_what_is_not_a_request_is_rejected_with_no_id(client, payload):
    client.publish(PREFIX + "cmd.study", payload)
    assert client.expect("evt.request.rejected", None)["error"]["code"] == "malformed_request"


def test_a_subscriber_that_was_away_catches_up_through_jetstream(url, client):
    subject, id = PREFIX + "evt.report.published", uuid.uuid4().hex

    async def leave_a_request():
        async with await nats.connect(url) as connection:
            jetstream = connection.jetstream()
            new = nats.js.api.ConsumerConfig(deliver_policy=nats.js.api.DeliverPolicy.NEW)
            await jetstream.pull_subscribe(subject, "was-away", config=new)
            return await jetstream.publish(PREFIX + "cmd.study", json.dumps({"request_id": id} | STUDY).encode())

    async def come_back():
        async with await nats.connect(url) as connection:
            jetstream = connection.jetstream()
            pulled = await (await jetstream.pull_subscribe(subject, "was-away")).fetch(1, timeout=60)
            await pulled[0].ack_sync()
            history = await jetstream.subscribe(PREFIX + "evt.>", ordered_consumer=True)
            while (pushed := await history.next_msg(60)).data != pulled[0].data:
                pass
            return pulled[0], pushed

    assert asyncio.run(leave_a_request()).stream == "GROUNDLINE_COMMANDS"
    live = client.expect("evt.report.published", id)
    pulled, pushed = asyncio.run(come_back())
    assert json.loads(pulled.data) == live
    assert pushed.headers["Groundline-Event-Id"] == f"{live['job_id']}:evt.report.published:0"


def test_a_client_hears_no_internal_traffic(client):
    for subject in (
        "_INBOX.>",
        ">",
        "_GROUNDLINE.>",
        PREFIX + "cmd.*",
        PREFIX + "query.>",
        PREFIX + "evt.site.analysed",
    ):
        client.subscribe(subject)
    assert len(client.errors) == 5
    client.expect("evt.report.published", request(client))
    client.flush()
    assert {subject for subject, _ in client.heard} == {PREFIX + "evt.job.accepted"}


@pytest.mark.parametrize(
    "subject",
    [
        PREFIX + "evt.report.published",
        PREFIX + "evt.site.analysed",
        PREFIX + "query.geometry.versions",
        "groundline.v2.cmd.study",
        "$JS.API.CONSUMER.MSG.NEXT.GROUNDLINE_STEPS.evt-site-analysed",
        "$JS.API.STREAM.MSG.GET.GROUNDLINE_COMMANDS",
        "$JS.API.STREAM.PURGE.GROUNDLINE_OUTCOMES",
    ],
)
def test_a_client_may_publish_only_commands(client, subject):
    client.publish(subject, {"request_id": "refused"})
    client.flush()
    assert client.errors == [f"'Permissions Violation for Publish to \"{subject}\"'"]


def test_replaying_a_dead_letter_makes_one_new_job_and_leaves_the_old_outcome(launched, client):
    id = uuid.uuid4().hex
    with launched.client() as operator:
        job = operator.stores.ledger.accept(StudyRequest(request_id=id, **STUDY))
        operator.stores.ledger.give_up(Key(job.job_id, StudyRequest.subject, 0), job, "a fault since mended", 10)
    letter = next(d for d in launched.json("dead-letters", "list")["dead_letters"] if d["job_id"] == job.job_id)
    first, second = launched.json("dead-letters", "replay", letter["id"], job.job_id)["replayed"]
    assert client.expect("evt.report.published", f"{id}#replay-{letter['id']}")["job_id"] == first["job_id"]
    assert second["job_id"] == first["job_id"]
    with launched.client() as operator:
        assert job.job_id not in [letter.job_id for letter in records.dead_letters(operator.stores.pool)]
        assert json.loads(operator.stores.ledger.state(job.job_id).outcome.payload)["error"]["code"] == "dead_letter"


def test_every_worker_serves_health_and_metrics_and_logs_json_without_secrets(launched, client):
    id = request(client)
    client.expect("evt.report.published", id)
    workers, key = launched.endpoints["workers"], {"Authorization": f"Bearer {launched.endpoints['metrics_token']}"}
    with httpx.Client(trust_env=False, timeout=60) as http:
        for service, (address, *_) in workers.items():
            assert http.get(f"{address}/health").status_code == 200
            if service != "gateway":
                assert http.get(f"{address}/metrics").status_code == 401
                assert "groundline_stage_seconds" in http.get(f"{address}/metrics", headers=key).text
    for service in ("geometry", "finance", "report"):
        log = launched.home / f"logs/{service}.log"
        wait_for(lambda log=log: id in log.read_text())
        assert {json.loads(line)["service"] for line in log.read_text().splitlines()} == {service}
    logs = "".join(path.read_text() for path in (launched.home / "logs").iterdir())
    assert not [
        name for name, secret in json.loads((launched.home / "credentials.json").read_text()).items() if secret in logs
    ]
