import json
from collections import Counter
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from groundline_analytics.market.analysis import Market, analyse
from groundline_analytics.market.table import LocationTable
from groundline_contracts.businesses import BusinessContent
from groundline_contracts.errors import InputError
from groundline_contracts.market import MarketFilters
from groundline_ingest.businesses.reading import read_businesses
from groundline_ingest.formats.census import _figures
from groundline_ingest.tables import TableOptions

CASES = Path(__file__).parent / "cases"


@pytest.fixture
def file(tmp_path):
    def write(*lines):
        (tmp_path / "file").write_text("\n".join(lines))
        return tmp_path / "file"

    return write


def count(path, **filters):
    read = read_businesses(path, {})
    content = BusinessContent(table="", rating_scale=None, unread_statuses=read.unread_statuses)
    market = Market(LocationTable(read.dataset, content, read.locations))
    return analyse(market, MarketFilters(**filters)).values["market.count"]


@pytest.mark.parametrize(
    ("name", "category", "expected"),
    [
        ("licence-expired/licences.csv", None, 3),
        ("category-column/broad.csv", "restaurant", 5),
        ("category-column/sparse.csv", "bar", 4),
        ("category-column/sparse.csv", "salon", 2),
        *(("category-words/licences.csv", category, 1) for category in ("bar", "grocery", "medical", "food_truck")),
    ],
)
def test_counts(name, category, expected):
    assert count(CASES / name, category=category).value == expected


def test_a_count_is_as_sure_as_what_was_understood(file):
    def bars(*labels, status="Open"):
        found = count(file("name,type,status", *(f"N{n},{x},{status}" for n, x in enumerate(labels))), category="bar")
        return found.value, found.confidence.value, found.note

    assert bars("Tavern", "Bakery", "Beer wholesaler") == (1, "verified", None)
    assert bars("Tavern", "Bakery", "LX-9") == (
        1,
        "estimated",
        "The category of 1 of the 3 open locations was not understood.",
    )
    assert bars("Tavern", "LX-8", "LX-9")[:2] == (1, "provisional")
    # A file with no bar at all may not cover bars.
    assert bars("Bakery", "Bakery", "LX-9")[:2] == (None, "provisional")
    assert bars("Tavern", status="Q7")[:2] == (1, "provisional")


def test_a_column_of_trades_is_known_by_its_cells_and_a_website_by_its_looks(file):
    path = file("name,C3,Site", *(f"Shop {n},Barber shop,North campus" for n in range(4)))
    assert read_businesses(path, {}).details["columns"] == {"name": "name", "category": "C3"}


@pytest.mark.parametrize("as_parquet", [False, True])
def test_overture_falls_back_through_its_hierarchy(file, as_parquet):
    paths = [
        ["health_care", "outpatient_care_facility", "endocrinology"],
        ["health_care", "outpatient_care_facility", "dental_clinic", "cosmetic_dentistry"],
        ["health_care", "hospital"],
    ]
    places = [
        {"names": {"primary": f"N{n}"}, "basic_category": "x", "taxonomy": {"primary": path[-1], "hierarchy": path}}
        for n, path in enumerate(paths)
    ]
    path = file(*map(json.dumps, places))
    if as_parquet:
        pq.write_table(pa.Table.from_pylist(places), path)
    locations = read_businesses(path, {}).locations
    assert locations["categories"].to_pylist() == ["medical", "medical", None]
    assert locations["source_category"][0].as_py() == "endocrinology"


def test_foursquares_flags_close_a_place(file):
    flags = [["closed"], ["duplicate", "doesnt_exist"], ["inappropriate"], None]
    places = [{"fsq_place_id": f"a{n}", "name": f"N{n}", "unresolved_flags": each} for n, each in enumerate(flags)]
    statuses = read_businesses(file(*map(json.dumps, places)), {}).locations["status"].to_pylist()
    assert Counter(statuses) == {"closed": 2, "unknown": 2}


def test_a_zoning_map_and_a_list_of_sales_are_not_businesses(file):
    area = {"type": "Polygon", "coordinates": [[[0, 1], [1, 1], [1, 2], [0, 1]]]}
    district = {"type": "Feature", "properties": {"dist_name": "Rural", "dist_abbr": "R"}, "geometry": area}
    for content in (json.dumps({"features": [district]}), (CASES / "unit-column/control.csv").read_text()):
        with pytest.raises(InputError, match="not of businesses"):
            read_businesses(file(content), {})


@pytest.mark.parametrize(
    "lines",
    [
        [
            '[["NAME","B01003_001E","B19013_001E","zip code tabulation area"],',
            '["ZCTA5 02139","900","250001","02139"]]',
        ],
        ["GEO_ID|B01003_E001|B01003_M001|B19013_E001", "0400000US25|7000000|5|90000", "860Z200US02139|900|12|250001"],
        [
            "GEO_ID,B01003_001E,B19013_001E",
            "Geography,Estimate!!Total,Estimate!!Median",
            '860Z200US02139,900,"250,000+"',
        ],
    ],
    ids=["the API's arrays", "the summary file", "a download"],
)
def test_the_census_bureaus_own_layouts(file, lines):
    figures = dict(_figures(file(*lines), TableOptions(), []))
    assert figures == {"population": {"02139": 900}, "median_income": {"02139": 250_001}}


def test_a_close_date_ends_a_business_and_a_city_may_hold_its_zip(file):
    rows = ('A,1 Oak St,"San Luis Obispo, CA 93401-3513",5/13/2019', 'B,2 Oak St,"San Luis Obispo, CA 93401",')
    locations = read_businesses(file('DBA,Bus address,"Bus City, State",Close date', *rows), {}).locations
    assert locations.select(["city", "zip", "status"]).to_pylist() == [
        {"city": "San Luis Obispo", "zip": "93401", "status": status} for status in ("closed", "unknown")
    ]
