"""The buy list of a copy of the demo town, with one lot exempt, one a park, one of condominiums and one assessed at $100."""

import csv
import json
from io import BytesIO

import openpyxl
import pypdf
import pytest
import shapely

from groundline_contracts.buy_list import BuyList, RankLots
from groundline_contracts.errors import InputError
from groundline_report.buy_list.assemblages import adjoining, triples
from tests.support.bundles import copy_bundles, edit
from tests.support.gateway import client_with
from tests.support.maps import on_earth

EXEMPT, PARK, CONDOMINIUMS, MARKED_UP, TOKEN = "K-104", "K-105", "K-106", "K-107", "K-103"
FORMULA = '=HYPERLINK("x") <b>'


@pytest.fixture(scope="module")
def town(stack, tmp_path_factory):
    """The screen's rows and the lots' shapes, each by parcel."""
    folder = tmp_path_factory.mktemp("buy-list")
    bundle = copy_bundles(folder, "demo")[0].rename(folder / "buyers")
    edit(bundle / "jurisdiction.yaml", "id: demo", "id: buyers")
    fields = "    existing_use: {open_space: {use: [PARK]}}\n    fields:\n      exempt: exempt\n      land_use: use\n"
    edit(bundle / "jurisdiction.yaml", "    fields:\n", fields)
    layer = json.loads((bundle / "parcels.geojson").read_text())
    lots = {feature["properties"]["parcel_id"]: feature for feature in layer["features"]}
    for id, lot in lots.items():
        use = {PARK: "PARK", MARKED_UP: FORMULA}.get(id, "")
        lot["properties"] |= {"exempt": "Y" if id == EXEMPT else "N", "use": use}
    lots[TOKEN]["properties"] |= {"use": "VACANT", "land_value": 100, "building_value": 0, "total_value": 100}
    lots[TOKEN]["properties"] |= {"building_sqft": 0, "year_built": None}
    stacked = lots[CONDOMINIUMS]
    layer["features"] += [stacked | {"properties": stacked["properties"] | {"parcel_id": f"K-106{n}"}} for n in "ab"]
    (bundle / "parcels.geojson").write_text(json.dumps(layer))
    stack.run("ingest", "bundle", bundle)
    # There is no screen yet, so this one command makes it.
    stack.run("screens", "query", "buyers", "--sort", "surplus", "--include", "all", "--out", folder / "all.csv")
    with (folder / "all.csv").open(encoding="utf-8", newline="") as file:
        rows = {row["parcel_id"]: row for row in csv.DictReader(file)}
    return rows, {id: shapely.geometry.shape(lot["geometry"]) for id, lot in lots.items()}


@pytest.fixture
def ranked(stack, town):
    with stack.client() as client:
        yield lambda limit=500, **fields: client.ask(RankLots(screen="buyers", limit=limit, **fields), BuyList)


def ids(found):
    return [row["parcel_id"] for row in found.rows]


def test_a_formula_ranks_the_lots_that_could_be_bought(town, ranked):
    rows = [row for id, row in town[0].items() if row["surplus"] and id not in (EXEMPT, PARK, CONDOMINIUMS, TOKEN)]
    expected = sorted(rows, key=lambda row: (-float(row["surplus"]) / float(row["price"]), row["parcel_id"]))
    found = ranked(sort="surplus / price")
    assert len(expected) > 50 and ids(found)[: len(expected)] == [row["parcel_id"] for row in expected]
    assert found.left_out == {"exempt": 1, "public": 1, "many_owners": 1, "token_price": 1}
    assert found.matched == len(town[0]) - 4
    assert found.pencilling == sum(row["deal_verdict"] == "pencils" for row in rows)
    assert ids(ranked(sort="surplus / price", limit=5, offset=10)) == ids(found)[10:15]


def test_what_is_left_out_comes_back_when_it_is_asked_for(ranked):
    assert ids(ranked(where="exempt")) == [EXEMPT]
    assert ids(ranked(where="owners >= 3")) == [CONDOMINIUMS]
    assert {PARK, EXEMPT} & set(ids(ranked(include=("public",)))) == {PARK}
    assert PARK not in ids(ranked(where="not exempt"))
    assert ids(ranked(sort="surplus / price", include=("token_price",)))[0] == TOKEN


def test_a_condition_may_be_written_as_a_buyer_writes_it(town, ranked):
    prices = {id: float(row["price"]) for id, row in town[0].items() if row["price"]}
    cheap = {id for id, price in prices.items() if price < 250_000} - {EXEMPT, PARK, CONDOMINIUMS, TOKEN}
    for where in ("price < 250k", "price<$250,000", "price < 0.25M and lot_sqft not in (1,200)"):
        assert cheap and set(ids(ranked(where=where))) == cheap
    assert ids(ranked(where=f"land_use = '{FORMULA}'")) == [MARKED_UP]


def test_a_district_or_a_drawn_area_narrows_it(town, ranked):
    rows, shapes = town
    everything = ("exempt", "public", "many_owners", "token_price")
    assert set(ids(ranked(districts=("r63",), include=everything))) == {
        id for id in rows if rows[id]["district"] == "R-63"
    }
    area = shapes["K-101"].union(shapes["K-102"]).convex_hull
    for text in (area.wkt, json.dumps({"type": "Feature", "properties": {}, "geometry": area.__geo_interface__})):
        assert sorted(ids(ranked(within=text))) == ["K-101", "K-102"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"sort": "surplas / price"}, "Did you mean 'surplus'"),
        ({"sort": "address / price"}, "a number is needed"),
        ({"sort": "1"}, "names no column"),
        ({"sort": "price; DROP TABLE screens"}, "not an expression"),
        ({"districts": ("R-36'",)}, "no lot in a district"),
        ({"within": "POINT (0 0)"}, "not a polygon"),
    ],
)
def test_a_mistake_is_named(ranked, fields, message):
    with pytest.raises(InputError, match=message):
        ranked(**fields)


def test_the_files_hold_the_list_and_keep_a_records_text_as_text(stack, town, ranked):
    with client_with(stack, stack.endpoints["token"]) as http:
        book, page, paper = (
            http.post(f"/v1/screens/buyers/buy-list/{kind}", json={}) for kind in ("xlsx", "html", "pdf")
        )
        marked = http.post("/v1/screens/buyers/buy-list/html", json={"where": f"parcel_id == '{MARKED_UP}'"}).text
    found = ranked()
    headings, *lines = openpyxl.load_workbook(BytesIO(book.content))["Lots"].rows
    columns = dict(zip((cell.value for cell in headings), zip(*lines, strict=True), strict=True))
    assert [cell.value for cell in columns["parcel_id"]] == ids(found)
    assert columns["surplus"][0].value == pytest.approx(found.rows[0]["surplus"])
    assert [cell.data_type for cell in columns["land_use"] if cell.value == FORMULA] == ["s"]
    assert town[0][MARKED_UP]["land_use"] == f"'{FORMULA}" and "&lt;b&gt;" in marked
    assert "buy-list.xlsx" in book.headers["content-disposition"] and found.rows[19]["address"] in page.text
    (only_page,) = pypdf.PdfReader(BytesIO(paper.content)).pages
    assert found.rows[19]["parcel_id"] in only_page.extract_text()


def test_lots_that_are_joined_gain_what_a_study_of_them_gains(stack, town):
    rows, shapes = town
    sites = stack.json("screens", "query", "buyers", "--together", "--tries", "60")["rows"]
    assert {site["lots"] for site in sites} == {2, 3}
    for site in sites:
        parts = site["parcel_id"].split(" + ")
        assert not {EXEMPT, PARK, CONDOMINIUMS} & set(parts)
        assert shapely.union_all([shapes[id].buffer(1e-6) for id in parts]).geom_type == "Polygon"
        apart = sum(max(float(rows[id]["best_land_value"] or 0), float(rows[id]["price"])) for id in parts)
        assert site["gain"] == pytest.approx(site["best_land_value"] - apart, abs=0.1) and site["gain"] >= apart / 10
        assert site["price"] == pytest.approx(sum(float(rows[id]["price"]) for id in parts), abs=0.1)
    studied = stack.json("assemble", "buyers", *sites[0]["parcel_id"].split(" + "))["assembled"]
    assert sites[0]["best_land_value"] == pytest.approx(studied["land.residual_value"], abs=1)
    # The jurisdiction's name still means its screen of single lots.
    assert stack.json("screens", "query", "buyers")["matched"] == len(rows)


def test_lots_adjoin_along_a_line_and_not_at_a_corner_or_across_an_alley():
    boxes = [(0, 0, 40, 100), (40.2, 0, 80, 100), (80, 0, 120, 100), (120, 100, 160, 200), (0, 112, 40, 200)]
    pairs = adjoining([on_earth(shapely.box(*box)).wkb for box in boxes])
    assert sorted(pairs) == [(0, 1), (1, 2)] and list(triples(pairs)) == [(0, 1, 2)]
