"""Market research through a running stack."""

import asyncio
import csv
import json

import nats
import pytest
import shapely

from groundline.cli.datasets.ingesting import ingest
from groundline.cli.market.researching import run_research
from groundline.client import Client
from groundline.demo import loading
from groundline.demo.market import run_demo_research
from groundline.stack.client import new_request_id
from groundline_contracts.errors import InputError
from groundline_contracts.hints import to_give
from groundline_contracts.market import Circle, FacetsQuery, MarketAnalysis, MarketFacets, MarketFilters, MarketQuery
from groundline_contracts.requirements import Requirements, RequirementsQuery
from groundline_contracts.research import Checklist, ChecklistQuery, MarketRequest, Tick

SHOPS = """name,category,address,zip,rating,reviews,website
<script>alert(1)</script>,Cafe,1 Oak St,31401,4,10,a.example
Bean,Cafe,2 Oak St,,5,30,no
"""


def test_a_warning_carries_its_hints_as_data_and_the_command_line_words_them(stack, client, write):
    published = ingest(client, "businesses", "hinted", {"businesses": write(SHOPS)})
    (warning,) = (each for each in published.warnings if "have closed" in each)
    assert "--" not in warning and published.hints[warning][0] == to_give("map.status")
    assert "--map status=COLUMN" in stack.run("ingest", "businesses", "hinted", write(SHOPS)).stderr


def request(dataset, **fields):
    return MarketRequest(request_id=new_request_id(), dataset=dataset, **fields)


@pytest.fixture(scope="module")
def client(stack):
    with stack.client() as client:
        yield client


@pytest.fixture(scope="module")
def savannah(client, data):
    ingest(client, "businesses", "chains", {"businesses": data / "businesses/savannah_chain_stores.csv"})
    ingest(client, "boundaries", "chains", {"boundaries": data / "savannah_ga/savannah_neighborhoods.geojson"})
    ingest(client, "boundaries", "chatham", {"boundaries": data / "savannah_ga/chatham_city_limits_2019.geojson"})
    tables = {"a": data / "census/2023_Gaz_zcta_national.zip", "b": data / "census/zcta_population_acs2020_2024.csv"}
    ingest(client, "census", "acs", tables)


def test_the_command_line(stack, write):
    published = stack.json("ingest", "businesses", "shops", write(SHOPS))
    assert published["details"]["columns"]["reviews"] == "reviews"
    found = stack.json("market", "shops", "--category", "coffee shops", "--min-reviews", "10")
    assert {key: found[key] for key in ("count", "reviews", "website", "by_zip", "dataset_sha256")} == {
        "count": 2,
        "reviews": {"median": 20, "n": 2},
        "website": {"with": 1, "without": 1, "unknown": 0, "percent": 50},
        "by_zip": {"31401": 1, "unknown": 1},
        "dataset_sha256": published["sha256"],
    }
    assert "Did you mean 'shops'" in stack.run("market", "shop", status=2).stderr


def test_a_report_is_frozen_and_a_rerun_says_what_changed(stack, client, write):
    ingest(client, "businesses", "frozen", {"businesses": write(SHOPS)})
    asked = {
        "filters": MarketFilters(category="cafe"),
        "requirements": "savannah-ga",
        "answers": {"inside_city_limits": "yes"},
    }
    sha256 = run_research(client, request("frozen", **asked)).published.sha256

    ticked = client.ask(ChecklistQuery(report=sha256, ticks=(Tick(item="c01", note="filed"),)), Checklist)
    items = {item.requirement.id: item for item in ticked.items}
    assert (items["C01"].done, items["C01"].note, items["C02"].waiting_on) == (True, "filed", ("G08", "G09"))
    with pytest.raises(InputError, match="no item"):
        client.ask(ChecklistQuery(report=sha256, ticks=(Tick(item="C01", done=False), Tick(item="Z9"))), Checklist)
    assert "[x]  C01" in stack.run("checklist", sha256).stdout
    assert run_research(client, request("frozen", **asked)).published.sha256 == sha256

    ingest(client, "businesses", "frozen", {"businesses": write(SHOPS + "New,Cafe,3 Oak St,31401,3,20,\n")})
    diff = stack.json("report", "rerun", sha256)
    changed = {c["id"]: (c["before"]["value"], c["after"]["value"]) for c in diff["values"] if c["before"]}
    assert (changed["market.count"], changed["market.rating.mean"]) == ((2, 3), (4.5, 4))
    assert "market.reviews.median" not in changed
    assert ([change["name"] for change in diff["datasets"]], diff["request"]) == (["businesses/frozen"], [])
    assert stack.json("report", "verify", sha256)["status"] == "intact, recomputed"


def test_a_name_stays_text_on_the_page(client, write):
    ingest(client, "businesses", "marked-up", {"businesses": write("name,lat,lon\n<script>alert(1)</script>,32,-81\n")})
    research = run_research(
        client, request("marked-up", filters=MarketFilters(near=Circle(longitude=-81, latitude=32)))
    )
    page = research.files["html"].read_text()
    assert "&lt;script&gt;alert" in page
    assert "<script" not in page


def test_an_outside_client_on_nats(stack, savannah):
    async def submit():
        async with await nats.connect(stack.endpoints["nats"]) as bus:
            outcomes = await bus.subscribe("groundline.v1.evt.report.published")
            body = {"request_id": "market-outside", "dataset": "chains", "filters": {"category": "pharmacy"}}
            await bus.publish("groundline.v1.cmd.market", json.dumps(body).encode())
            while (outcome := json.loads((await outcomes.next_msg(120)).data))["request_id"] != body["request_id"]:
                pass
            return outcome

    assert asyncio.run(submit())["headline"]["market.count"] == 25


def test_queries(client, savannah):
    assert client.ask(FacetsQuery(dataset="chains"), MarketFacets).cities["Pooler"] == 40
    found = client.ask(RequirementsQuery(answers={"category": "bar", "employees": 2}), Requirements)
    assert found.questions[0].id == "inside_city_limits"


def test_real_denominators_and_neighbourhoods(client, savannah, data):
    query = MarketQuery(dataset="chains", filters=MarketFilters(category="pharmacy"), geography=True, census="acs")
    geography = client.ask(query, MarketAnalysis).geography
    with (data / "businesses/savannah_chain_stores.csv").open() as file:
        stores = [row for row in csv.DictReader(file) if row["category"] == "pharmacy"]
    count, area = sum(row["zip"].startswith("31419") for row in stores), {a.name: a for a in geography.zips}["31419"]
    assert (area.per_sq_mile, area.per_10k_residents) == pytest.approx((count / 72.91, count / 5.7077), rel=1e-4)
    features = json.loads((data / "savannah_ga/savannah_neighborhoods.geojson").read_text())["features"]
    shapes = [(feature["properties"]["name"], shapely.geometry.shape(feature["geometry"])) for feature in features]
    points = [shapely.Point(float(row["longitude"]), float(row["latitude"])) for row in stores]
    expected = sorted(name for name, shape in shapes for point in points if shape.contains(point))
    assert sorted(a.name for a in geography.neighbourhoods for _ in range(a.count)) == expected != []


def test_a_national_report_is_too_large_for_the_bus_and_still_arrives(client, savannah, write):
    rows = [("name", "zip"), *((f"Shop {code}", code) for code in range(10_000, 20_000))]
    ingest(client, "businesses", "national", {"businesses": write(rows)})
    research = run_research(client, request("national", census="acs"))
    assert research.files["json"].stat().st_size > 2**20
    assert len(research.report.geography.zips) == research.report.metrics.count == 10_000


def test_a_boundary_is_only_a_hint(client, savannah):
    city_hall = MarketFilters(category="cafe", near=Circle(longitude=-81.0912, latitude=32.0809))
    asked = request("chains", filters=city_hall, requirements="savannah-ga", city_limits="chatham")
    found = run_research(client, asked).report.requirements
    assert "inside Savannah. That is only a hint" in found.notices[0]
    assert "city" not in {item.level for item in found.items}


def test_a_census_cell_that_is_no_number_is_reported(client, write):
    table = write("zcta,population\n31401,about 900\n31405,4200\n31406,\n")
    (warning,) = ingest(client, "census", "untidy", {"a": table}).warnings
    assert "line 2 ('about 900')" in warning


def test_the_two_halves_together(client):
    loading.load(client)
    research = run_demo_research(client, loading.ID, loading.PARCEL, (-39.996, 30.002))
    report = research.report
    assert "invented data" in research.files["html"].read_text()
    assert report.parcel.district
    assert 0 < report.metrics.count == len(report.geography.nearest)
    assert max(place.distance for place in report.geography.nearest) <= 5280
    assert report.values["requirement.K04"].value == "required"

    def zoning(category, parcel=loading.PARCEL, **more):
        fields = {"filters": MarketFilters(category=category), "jurisdiction": loading.ID, "parcel_id": parcel}
        return run_research(client, request(loading.ID, **fields, **more)).report

    assert "but the parcel is in Demo" in report.requirements.cautions[0]
    assert report.parcel.status == "conditional"
    alone = zoning("cafe", assumptions={"fact.beneath_other_use": "no"})
    assert alone.parcel.status == "prohibited"
    assert "fact.beneath_other_use" in alone.values["zoning.use_status"].inputs
    unnamed = zoning("funeral home")
    assert (unnamed.parcel.status, unnamed.values["zoning.use_status"].value) == ("not_encoded", None)
    with pytest.raises(InputError, match="nowhere"):
        zoning("cafe", "nowhere")


def test_a_checklist_is_its_owners_and_keeps_its_ticks_when_an_answer_changes(stack, client, write):
    ingest(client, "businesses", "owned", {"businesses": write(SHOPS)})

    def research(**answers):
        asked = {"filters": MarketFilters(category="bakery"), "requirements": "savannah-ga", "answers": answers}
        return run_research(client, request("owned", **asked)).published.sha256

    def ticked(checklist):
        return {item.requirement.id: item.note for item in checklist.items if item.done}

    signed, unsigned = (research(inside_city_limits="yes", has_sign=answer) for answer in ("yes", "no"))
    tokens = [stack.json("key", "create", name, "--scope", "write")["token"] for name in ("ann", "bob")]
    with Client(stack.endpoints["http"], tokens[0]) as ann, Client(stack.endpoints["http"], tokens[1]) as bob:
        ann.checklist(signed, Tick(item="C01", note="filed"), Tick(item="C14"))
        assert ticked(bob.checklist(signed, Tick(item="C01", done=False, note="not yet"))) == {}
        carried = ann.checklist(unsigned)
        assert (ticked(carried), [tick.item for tick in carried.set_aside]) == ({"C01": "filed"}, ["C14"])
        assert ticked(ann.checklist(signed, Tick(item="C02"), name="Second shop")) == {"C02": None}
        assert ticked(ann.checklist(unsigned, name="Second shop")) == {"C02": None}
        assert [entry.done for entry in ann.checklists()] == [1, 2]
