"""The whole path, through the real workers and servers."""

import asyncio
import hashlib
import json
from io import BytesIO

import nats
import pytest

from groundline_contracts.study import HEADLINE
from tests.support.feeds import at_most, district, write_feed

LOT = "Wise_County_combined_parcel_10451"
LEVELS = ["verified", "estimated", "provisional"]


def test_a_study_stores_a_report_under_its_own_hash(paradise, tmp_path):
    study = paradise.json("study", "paradise", LOT, "--out", tmp_path)
    values = study["values"]
    assert hashlib.sha256((tmp_path / "report.json").read_bytes()).hexdigest() == study["report"]["sha256"]
    assert values["envelope.area"]["value"] == pytest.approx(4200.44, abs=1)
    assert values["returns.irr"]["value"] is None and values["returns.irr"]["hints"][0]["name"] == "land.price"
    page = (tmp_path / "report.html").read_text()
    for wanted in (
        "<svg",
        "Class 5",
        "approves nothing",
        "Soils",
        study["datasets"]["jurisdiction/paradise"]["sha256"],
    ):
        assert wanted in page
    assert all(f'id="{id}"' in page for id in values)
    assert study["job_id"] not in page + (tmp_path / "report.json").read_text()


def test_every_default_is_an_assumption_that_set_overrides(paradise):
    values = paradise.json("study", "paradise", LOT)["values"]
    defaults = {id: v["value"] for id, v in values.items() if v["kind"] == "assumption" and v["value"] is not None}
    # A building type is a table of its own, which --types replaces.
    defaults = {id: value for id, value in defaults.items() if not id.startswith("building_type.")}
    assert len(defaults) > 20
    again = paradise.json("study", "paradise", LOT, *(f"--set={id}={value}" for id, value in defaults.items()))[
        "values"
    ]
    assert {again[id]["chosen_by"] for id in defaults} == {"user"}
    assert again["land.residual_value"]["value"] == values["land.residual_value"]["value"]


def test_all_of_paradise_is_studied_and_no_figure_is_surer_than_its_inputs(paradise, data):
    features = json.loads((data / "paradise_tx/Paradise.parcel").read_text())["features"]
    parcels = {feature["properties"]["parcel_id"] for feature in features}

    async def study_all():
        async with await nats.connect(paradise.endpoints["nats"]) as client:
            events = asyncio.Queue()
            for subject in ("report.published", "job.failed"):
                await client.subscribe(f"groundline.v1.evt.{subject}", cb=events.put)
            for parcel in parcels:
                request = {"request_id": parcel, "jurisdiction": "paradise", "parcel_id": parcel}
                await client.publish("groundline.v1.cmd.study", json.dumps(request).encode())
            outcomes = {}
            while not outcomes.keys() >= parcels:
                event = json.loads((await asyncio.wait_for(events.get(), 300)).data)
                outcomes[event["request_id"]] = event
            return [outcomes[parcel] for parcel in parcels]

    outcomes = asyncio.run(study_all())
    assert len(outcomes) == 421 and [outcome for outcome in outcomes if "error" in outcome] == []
    with paradise.client() as client:
        for outcome in outcomes:
            values = json.loads(client.stores.objects.get(outcome["sha256"]))["values"]
            assert outcome["headline"] == {id: values[id]["value"] for id in HEADLINE}
            assert values["envelope.area"]["value"] is not None
            doubt = {id: LEVELS.index(value["confidence"]) for id, value in values.items()}
            assert all(doubt[id] >= doubt[source] for id, value in values.items() for source in value["inputs"])
            assert outcome["confidence"] == LEVELS[max(doubt.values())]


def test_another_home_makes_the_same_bytes(paradise, cli, data, tmp_path):
    cli.run("ingest", "ozfs", "paradise", data / "paradise_tx/Paradise.zoning", data / "paradise_tx/Paradise.parcel")
    for home, folder in ((paradise, tmp_path / "a"), (cli, tmp_path / "b")):
        home.run("study", "paradise", LOT, "--set", "land.price=40000", "--out", folder)
    first, second = ({path.name: path.read_bytes() for path in (tmp_path / name).iterdir()} for name in "ab")
    assert first == second and "report.html" in first


@pytest.mark.parametrize("extension", ["json", "html"])
def test_verify_recomputes_from_the_pinned_dataset_and_catches_a_changed_byte(stack, tmp_path, extension):
    name = f"verified-{extension}"
    stack.run("ingest", "ozfs", name, *write_feed(tmp_path, [district({"height": at_most(30)})]))
    study = stack.json("study", name, "1", "--out", tmp_path)
    stack.run("ingest", "ozfs", name, *write_feed(tmp_path, [district({"height": at_most(50)})]))
    assert stack.json("report", "verify", study["report"]["sha256"])["status"] == "intact, recomputed"
    stored = (tmp_path / f"report.{extension}").read_bytes()
    with stack.client() as client:
        objects, changed = client.stores.objects, stored.replace(b"Testville", b"Testvilla", 1)
        key = objects.key(hashlib.sha256(stored).hexdigest())
        objects.client.put_object(objects.bucket, key, BytesIO(changed), len(changed))
    assert stack.json("report", "verify", study["report"]["sha256"], status=1)["status"] == "not intact"


def test_a_datasets_text_stays_text_in_the_page(stack, tmp_path):
    markup = "<script>'\"; DROP TABLE parcels --"
    stack.run(
        "ingest", "ozfs", "marked", *write_feed(tmp_path, [district({}, markup)], parcel_id=markup, muni_name=markup)
    )
    stack.run("study", "marked", markup, "--out", tmp_path)
    page = (tmp_path / "report.html").read_text()
    assert "<script" not in page and "&lt;script&gt;" in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("study", "paradies", LOT), "Did you mean 'paradise'"),
        (("study", "paradise", "no-such-lot"), "no-such-lot"),
        (("study", "paradise", LOT, "--set", "land.price"), "name=value"),
        (("study", "paradise", LOT, "--set", "loan.rate=lots"), "loan.rate cannot be"),
        (("report", "verify", "abc"), "give its SHA-256"),
        (("report", "verify", "0" * 64), "No report"),
    ],
)
def test_bad_input_exits_2_and_names_its_cause(paradise, arguments, message):
    assert message in paradise.run(*arguments, status=2).stderr
