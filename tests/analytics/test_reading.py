import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from groundline_contracts.errors import InputError
from groundline_ingest.businesses import words
from groundline_ingest.businesses.reading import read_businesses
from groundline_parcels.places import normal_zip

CLEAN = """name,category,address,city,zip,rating,reviews,website,status
Olé,Restaurant,1 Oak St,Boston,02134,4.5,1200,https://ole.example,open
Bean,Coffee shop,2 Elm St,Boston,02135,,0,no,open
Gone,Bakery,3 Ash St,Quincy,,3,7,,closed
"""


def located(path, *fields, **options):
    return [tuple(row[field] for field in fields) for row in read_businesses(path, options).locations.to_pylist()]


def json_lines(*records):
    return "\n".join(map(json.dumps, records))


def test_an_untidy_file_is_the_same_dataset_as_a_clean_one(write, tmp_path):
    untidy = """Competitors, spring survey

Business Name;Type;Street Address;Town;Postal Code;Stars;# Reviews;Web Site;Status
Gone;BAKERY;3 Ash St;QUINCY;N/A;3,0;7;?;Out of Business
 Bean ;coffee  shop;2 Elm St;boston ;2135;n/a;0;No website;Active

Olé;restaurant;1  Oak St;BOSTON;02134-1001;4,5;1.200;https://ole.example;OPEN
"""
    (windows := tmp_path / "windows.csv").write_bytes(untidy.replace("\n", "\r\n").encode("cp1252"))
    book = openpyxl.Workbook()
    for line in CLEAN.splitlines():
        book.active.append(
            [float(cell) if cell[:1].isdigit() and " " not in cell else cell for cell in line.split(",")]
        )
    book.save(workbook := tmp_path / "book.xlsx")
    clean = read_businesses(write(CLEAN), {})
    assert read_businesses(windows, {}).dataset == read_businesses(workbook, {}).dataset == clean.dataset
    assert read_businesses(write(CLEAN.replace("4.5", "4.6")), {}).dataset.sha256 != clean.dataset.sha256


FIELDS = ("name", "categories", "address", "city", "zip", "rating", "reviews", "website", "status", "longitude")
LAYOUTS = {
    "Yelp": (
        {
            "business_id": "a",
            "name": "Olé",
            "address": "1 Oak St",
            "city": "Tampa",
            "state": "FL",
            "postal_code": "33602",
        }
        | {"latitude": 27.9, "longitude": -82.4, "stars": 4.5, "review_count": 12, "is_open": 0}
        | {"attributes": {"OutdoorSeating": "True"}, "categories": "Nightlife, Bars, Mexican, Restaurants"},
        ("Olé", "bar|restaurant", "1 Oak St", "Tampa", "33602", 4.5, 12, "unknown", "closed", -82.4),
    ),
    "Outscraper": (
        {"name": "Olé", "site": "https://ole.example", "type": "Mexican restaurant", "category": "restaurants"}
        | {"subtypes": "Mexican restaurant, Bar", "full_address": "1 Oak St, Tampa, FL 33602", "street": "1 Oak St"}
        | {"city": "Tampa", "postal_code": 33602, "latitude": 27.9, "longitude": -82.4, "rating": 4.5, "reviews": None}
        | {"reviews_per_score_5": 9, "reviews_link": "https://x.example", "business_status": "CLOSED_TEMPORARILY"},
        ("Olé", "restaurant", "1 Oak St", "Tampa", "33602", 4.5, None, "yes", "temporarily_closed", -82.4),
    ),
    "Apify": (
        {"title": "Olé", "categoryName": "Barber shop", "address": "1 Oak St, Tampa, FL 33602, United States"}
        | {"location": {"lat": 27.9, "lng": -82.4}, "totalScore": 4.5, "reviewsCount": 12, "placeId": "a"}
        | {"permanentlyClosed": False, "temporarilyClosed": False, "url": "https://maps.example/?cid=1"},
        ("Olé", "salon", "1 Oak St", "Tampa", "33602", 4.5, 12, "unknown", "open", -82.4),
    ),
    "Foursquare": (
        {"fsq_place_id": "a", "name": "Olé", "latitude": 27.9, "longitude": -82.4, "address": "1 Oak St"}
        | {"locality": "Tampa", "region": "FL", "postcode": "33602-1234", "website": "ole.example"}
        | {"date_created": "2012-01-01", "date_refreshed": "2024-05-01", "date_closed": "2023-02-01"}
        | {"fsq_category_ids": ["x"], "fsq_category_labels": ["Dining and Drinking > Cafe, Coffee, and Tea House"]},
        ("Olé", "cafe", "1 Oak St", "Tampa", "33602", None, None, "yes", "closed", -82.4),
    ),
    "Overture": (
        {"id": "a", "names": {"primary": "Olé"}, "taxonomy": {"primary": "haitian_restaurant"}, "websites": []}
        | {"addresses": [{"freeform": "1 Oak St", "locality": "Tampa", "postcode": "33602", "region": "US-FL"}]}
        | {"geometry": "POINT (-82.4 27.9)", "operating_status": "permanently_closed"},
        ("Olé", "restaurant", "1 Oak St", "Tampa", "33602", None, None, "unknown", "closed", -82.4),
    ),
    "OpenStreetMap": (
        {"@id": "node/1", "name": "Olé", "shop": "hairdresser", "addr:housenumber": "1", "addr:street": "Oak St"}
        | {"addr:city": "Tampa", "contact:website": "https://ole.example", "@lat": 27.9, "@lon": -82.4, "stars": "4"},
        ("Olé", "salon", "1 Oak St", "Tampa", None, None, None, "yes", "unknown", -82.4),
    ),
}


@pytest.mark.parametrize("source", LAYOUTS)
def test_known_layouts(source, write):
    record, expected = LAYOUTS[source]
    path = write(json_lines(record, record), "places.jsonl")
    assert source in read_businesses(path, {}).details["layout"]
    assert located(path, *FIELDS) == [expected]


def test_a_known_layout_with_its_headings_tidied(write):
    path = write("Name,Brewery Type,City\nHop Yard,closed,Bend\n")
    assert located(path, "categories", "status") == [("brewery", "closed")]


def test_geojson_with_its_type_in_capitals_and_its_coordinates_as_text(write):
    place = {"type": "FEATURE", "properties": {"name": "Pho"}, "geometry": {"coordinates": ["-117.9", "33.7"]}}
    path = write(json.dumps({"features": [place]}), "places.geojson")
    assert located(path, "name", "longitude", "latitude") == [("Pho", -117.9, 33.7)]


def test_yearly_licences_collapse_to_the_latest_and_branches_stay_apart(write):
    register = """DBA,Owner Name,Address,City,Zip,License Year,Status,License Type
Taco Co,A,1 Oak Street,Savannah,31401,2023,Active,Restaurant
TACO CO.,B,1 OAK ST,Savannnah,31401,2024,Revoked,Restaurant
Taco Co,A,9 Elm St,Savannah,31405,2022,Expired,Bar
Taco Co,A,9 Elm St,Savannah,,2024,Active,Restaurant
Taco Co,A,9 Elm St,Savannah,,2024,Active,Caterer
Taco Co,A,1 Oak St,Pooler,31322,2024,Active,Restaurant
"""
    assert sorted(located(write(register), "zip", "status", "categories")) == [
        ("31322", "open", "restaurant"),
        ("31401", "inactive", "restaurant"),
        ("31405", "open", "catering|restaurant"),
    ]


def test_a_chain_without_addresses_is_never_merged(write):
    assert len(located(write("name,city\nBean,Savannah\nBean,Savannah\n"), "name")) == 2


def test_two_shops_at_one_address_are_told_apart_by_their_coordinates(write):
    rows = [("name", "address", "lat", "lon"), *(("Bean", "1 Airport Rd", 32, x) for x in (-81.2, -81.2001, -81.205))]
    assert len(located(write(rows), "name")) == 2


@hypothesis_settings(max_examples=25)
@given(st.data())
def test_any_order_of_conflicting_rows_gives_one_hash(tmp_path_factory, data):
    cells = (("A", "a", "B"), ("1 Oak St", ""), ("X", "Y", ""), ("31401", "31405", ""), ("2023", "2024", ""))
    cells += (("open", "closed", ""), ("bar", "hotel", ""), ("32", "32.1", ""), ("-81",))
    rows = data.draw(st.lists(st.tuples(*map(st.sampled_from, cells)).map(",".join), min_size=2, max_size=12))
    path, hashes = tmp_path_factory.mktemp("order") / "rows.csv", set()
    for order in (rows, data.draw(st.permutations(rows))):
        path.write_text("\n".join(["name,address,city,zip,year,status,category,lat,lon", *order]))
        hashes.add(read_businesses(path, {}).dataset.sha256)
    assert len(hashes) == 1


def test_unmapped_categories_are_listed_and_kept(write):
    read = read_businesses(write("name,category,naics\nA,Falconry,\nB,falconry,\nC,Misc,722511\n"), {})
    assert read.details["unmapped_categories"] == {"falconry": 2}
    assert read.locations["categories"].to_pylist() == [None, None, "restaurant"]


def test_each_record_keeps_its_source_and_date(write):
    path = write("name,source,collected\nA,Walk,2024-03-01\nB,,\n")
    found = located(path, "source", "collected", source="Chamber list", collected="2025-01-02")
    assert found == [("Walk", "2024-03-01"), ("Chamber list", "2025-01-02")]
    assert located(path, "collected")[1] == (None,)


def test_the_users_mapping_wins(write):
    path = write("title,who,n,rating,flag\nx,Bean,7,4,1\n")
    options = {"map.name": "who", "map.review_count": "n", "map.rating": "", "map.closed": "flag"}
    assert located(path, "name", "reviews", "rating", "status", **options) == [("Bean", 7, None, "closed")]


@pytest.mark.parametrize(
    ("ratings", "options", "scale", "kept"),
    [
        ("4.5 3 1", {}, 5, [4.5, 3, 1]),
        ("4.5 3 4 45", {}, 5, [4.5, 3, 4, None]),
        ("8.5 4 9", {}, 10, [8.5, 4, 9]),
        ("88 71 4", {}, 100, [88, 71, 4]),
        ("0 1.5 2", {}, 2, [0, 1.5, 2]),
        ("4/10 3/10", {}, 10, [4, 3]),
        ("0 4 7", {"rating_scale": "1-5"}, 5, [None, 4, None]),
    ],
)
def test_rating_scales(ratings, options, scale, kept, write):
    read = read_businesses(write([("name", "rating"), *zip("ABCD", ratings.split(), strict=False)]), options)
    assert (read.rating_scale, read.locations["rating"].to_pylist()) == (scale, kept)
    assert any("Off the scale" in warning for warning in read.warnings) == (None in kept)


@pytest.mark.parametrize(
    ("content", "options", "said"),
    [
        ("price,beds\n1,2\n", {}, "--map name=COLUMN"),
        ("name,rating\nA,4/5\nB,8/10\n", {}, "cannot be averaged"),
        ("name\nA\n", {"rating_scale": "five"}, "rating scale"),
        ("name\nA\n", {"collected": "last week"}, "YYYY-MM-DD"),
        ("name\nA\n", {"category": "bakry"}, "Did you mean 'bakery'"),
        ("name,city\nA,B\n", {"map.name": "nme"}, "Did you mean 'name'"),
        ("name,city\nN/A,-\n", {}, "describes a business"),
    ],
)
def test_bad_input_names_the_mend(content, options, said, write):
    with pytest.raises(InputError, match=said):
        read_businesses(write(content), options)


def test_zips():
    spellings = [
        "02134",
        "2134",
        "02134-1001",
        "021341001",
        "21341001",
        "2134.0",
        "'02134",
        "MA 02134",
        "02134-",
        "2,134",
    ]
    assert {normal_zip(text) for text in spellings} == {"02134"}
    assert [normal_zip(text) for text in ("00000", "12", "123456", "Boston", "t5j3n4")] == [None] * 4 + ["T5J 3N4"]


def test_status_words():
    cases = {
        "open": ["OPERATIONAL", "Active and Licensed", "Renewed", "AAI", "not closed"],
        "closed": ["CLOSED_PERMANENTLY", "Out of Business", "Closed"],
        "inactive": ["Incative and no longer licensed", "INACTIVE", "Not active", "Voided", "REV", "Expired"],
        "temporarily_closed": ["TEMPORARY_CLOSE", "temporarily_closed", "Closed temporarily"],
        None: ["In Review", "0", "N"],
    }
    assert {
        status: [text for text in texts if words.status_of(text) == status] for status, texts in cases.items()
    } == cases
    assert [words.status_of("N", heading) for heading in ("temp_closed", "is_open")] == ["open", "closed"]


def test_only_an_explicit_negative_is_no_website(write):
    cells = ["", "N/A", "none", "ask them", "http://a@b.example", "no", "FALSE", "No Website", "yes", "a.example"]
    found = located(write([("name", "website"), *zip("ABCDEFGHIJ", cells, strict=True)]), "website")
    assert [status for (status,) in found] == ["unknown"] * 5 + ["no"] * 3 + ["yes"] * 2


def test_review_counts():
    cells = ("1,234", "1.234", "(56)", "1.2K", "12 reviews", "7.0", "No reviews", "-1", "2.5", "many")
    assert [words.reviews_of(cell) for cell in cells] == [1234, 1234, 56, 1200, 12, 7, 0, None, None, None]


def test_headings_that_only_resemble_a_field(write):
    content = """Legal Name,DBA,No Website,Closed Days,Mailing City,Type
Bean LLC,Bean,yes,Closed Mondays,Atlanta,Restaurant & Bar
Olé Inc,,no,Closed Sundays,Atlanta,Flowers and gifts shop
"""
    assert located(write(content), "name", "website", "status", "city", "categories") == [
        ("Bean", "no", "unknown", None, "bar|restaurant"),
        ("Olé Inc", "yes", "unknown", None, "florist"),
    ]


def test_caveats_travel_with_the_dataset(write):
    content = "name,rating,reviews,website,year\nA,0,0,facebook.com/a,2023\nB,4,2,fedex.com,2024\n"
    stale, social, unrated = read_businesses(write(content), {}).caveats
    assert "1 have no record for 2024" in stale
    assert "1 give a social or review page" in social
    assert "the scale begins at 1" in unrated
