"""The city's real layers, through the stack."""

import csv
import gzip
import json
import shutil
import statistics

import pytest
import shapely

from groundline_contracts.errors import InputError
from groundline_contracts.parcels import LotLines, LotLinesQuery, ParcelMatches, ParcelSearch
from groundline_jurisdictions.shipped import bundle_folder
from groundline_parcels.addresses import bare_street, parse_address
from tests.support.maps import feature

CITY = "cambridge-ma"


@pytest.fixture(scope="module")
def loaded(stack, data):
    return stack.json("ingest", "bundle", CITY, "--data", data / "cambridge_ma")


@pytest.fixture(scope="module")
def client(stack, loaded):
    with stack.client() as connected:
        yield connected


@pytest.fixture(scope="module")
def lots(client):
    with client.stores.pool.connection() as connection:
        query = "SELECT parcel_id, address, facts, ST_AsBinary(shape) FROM parcels WHERE dataset_id = %s"
        rows = connection.execute(query, [client.stores.datasets.newest(f"jurisdiction/{CITY}").id])
        return {id: rest for id, *rest in rows}


def lot_lines(client, text, **more):
    return client.ask(LotLinesQuery(jurisdiction=CITY, parcel_id=text, **more), LotLines, timeout=120)


def test_every_feature_is_accounted_for_and_nine_lots_in_ten_are_labelled(loaded):
    report = loaded["details"]
    assert report["features"] == report["parcels"] + report["merged"] + report["set_aside"] == 13_116
    assert report["repaired"] == 37
    assert report["labelled"] - report["labelled_with_doubt"] >= 0.9 * report["parcels"]
    assert all(layer["rows"] == layer["kept"] + layer["merged"] + layer["set_aside"] for layer in report["layers"])
    assert [layer["rows"] for layer in report["layers"] if layer["role"] == "assessor"] == [27_528]


def test_an_interior_lot_fronts_on_the_street_of_its_address(lots):
    """Where a centreline runs along a lot with one frontage, its address plays no part in the labelling."""
    agree = [
        bare_street(parse_address(address).street) == bare_street(facts["front_street"])
        for address, facts, _ in lots.values()
        if address
        and facts.get("lot_type") == "interior"
        and "front_street" in facts
        and "lot_lines_doubt" not in facts
    ]
    assert len(agree) > 8000
    assert statistics.mean(agree) > 0.96


def test_frontage_times_depth_is_the_assessors_land_area(lots, data):
    with gzip.open(data / "cambridge_ma/assessments_fy2014.csv.gz", "rt") as file:
        areas = {row["ML"]: float(row["LandArea"]) for row in csv.DictReader(file) if float(row["LandArea"] or 0)}
    measured = {
        id: facts["lot_frontage"] * facts["lot_depth"] for id, (_, facts, _) in lots.items() if "lot_depth" in facts
    }
    assert statistics.median(abs(measured[id] / areas[id] - 1) for id in areas.keys() & measured.keys()) < 0.06


def test_a_study_by_street_address_is_a_provisional_draft(stack, loaded, lots):
    study = stack.json("study", CITY, "100 Gore Street, Cambridge MA")
    assert study["confidence"] == "provisional"
    # The assessor has 4,000 sq ft, and three condominiums at $455,700, $345,900 and $346,600.
    assert study["values"]["site.lot_area"]["value"] == pytest.approx(4000, rel=0.02)
    assert study["values"]["yield.units"]["value"] >= 3
    assert lots["23-28"][1]["assessed_total"] == 1_148_200


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("189 Monsignor O'Brien Highway", "7-31"),
        ("100 gore st #B", "23-28"),
        ("12 Norris St Cambridge MA 02140", "192-168"),
        ("12 Norris", "192-168"),
        ("42.395544, -71.128904", "192-168"),
        ("-71.128904,42.395544", "192-168"),
        ("242a-75", "242A-75"),
    ],
)
def test_a_parcel_is_found_by_address_point_or_id(client, text, id):
    assert lot_lines(client, text).parcel_id == id


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("12 Noris St", "nearest are '192-168'"),
        ("192168", "nearest is '192-168'"),
        ("192.168", "nearest is '192-168'"),
        ("100 Gore St Place", "There is no parcel"),
        ("145 Gore St", "names 2 parcels"),
        ("40.5,-70.5", "No parcel lies at"),
        ("%'; --", "Ids here include"),
    ],
)
def test_a_near_match_is_offered_and_never_taken(client, text, message):
    with pytest.raises(InputError, match=message):
        lot_lines(client, text)


def test_search_completes_an_address(client):
    found = client.ask(ParcelSearch(jurisdiction=CITY, text="1642 massach", limit=2), ParcelMatches).matches
    assert [(match.address, match.matched) for match in found] == [
        ("1642 MASSACHUSETTS AVE", "similar"),
        ("1640 MASSACHUSETTS AVE", "similar"),
    ]


def test_a_users_polygon_is_labelled_from_the_map_and_can_be_corrected(stack, client, lots, tmp_path):
    (tmp_path / "mine.json").write_text(json.dumps(feature(shapely.from_wkb(lots["247-179"][2]))))
    drawn = stack.json("parcel", "show", CITY, "mine", "--polygon", tmp_path / "mine.json")
    assert [line["side"] for line in drawn["lines"]] == [line.side for line in lot_lines(client, "247-179").lines]
    assert drawn["facts"]["front_street"] == "Grozier Rd"
    as_drawn = stack.json("study", CITY, "mine", "--polygon", tmp_path / "mine.json")["values"]
    front = next(line for line in drawn["lines"] if line["side"] == "front")
    relabelled = stack.json("study", CITY, "247-179", "--sides", f"{front['number']}=side")["values"]
    assert as_drawn["site.boundary"]["kind"] == relabelled["site.lot_lines"]["kind"] == "assumption"
    # The 10 ft front yard becomes a 5 ft one, between side yards of 5 ft.
    gained = relabelled["envelope.area"]["value"] - as_drawn["envelope.area"]["value"]
    assert gained == pytest.approx(5 * (front["feet"] - 10), rel=0.05)


@pytest.mark.parametrize(
    "boundary", ["POINT (1 2)", "POLYGON ((0 0, 50 0, 50 80, 0 0))", "[" * 9999, '{"a":' * 9999, "x"]
)
def test_a_bad_boundary_is_refused(client, boundary):
    with pytest.raises(InputError, match="The boundary"):
        lot_lines(client, "mine", boundary=boundary)


def test_a_failed_ingest_changes_nothing(stack, client, tmp_path):
    folder = shutil.copytree(bundle_folder("demo"), tmp_path / "broken")
    manifest = folder / "jurisdiction.yaml"
    manifest.write_text(manifest.read_text().replace("id: demo", f"id: {CITY}"))
    (folder / "parcels.geojson").write_text((folder / "parcels.geojson").read_text()[:-500])
    before = client.stores.datasets.newest(f"jurisdiction/{CITY}")
    assert "cut short" in stack.run("ingest", "bundle", folder, status=2).stderr
    assert client.stores.datasets.newest(f"jurisdiction/{CITY}") == before
