import json
import math
import statistics

import msgspec
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from groundline_analytics.market.analysis import analyse, facets, list_locations
from groundline_analytics.market.geography import Census
from groundline_analytics.market.places import BoundaryMap, Neighbourhoods
from groundline_contracts.businesses import Boundary, Zcta
from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import InputError
from groundline_contracts.hints import to_load
from groundline_contracts.market import Circle, MarketFilters

TOWN = """name,category,city,zip,rating,reviews,website,status,latitude,longitude
A,Pizza,Savannah,31401,5,1000,a.example,open,32.00,-81
B,Thai restaurant,SAVANNAH,31401,3,0,no,,32.01,-81
C,Diner,Savannah,31401,,10,,open,32.02,-81
D,Diner,Pooler,31322,4,,d.example,open,,
E,Diner,Savannah,,,20,,open,32.00,-81.01
F,Diner,Savannah,31401,1,5,no,closed,32.00,-81
G,Bakery,Savannah,31405,2,3,,open,32.00,-81
H,Falconry,Savannah,31409,,,,open,32.00,-81
"""
SOURCE = Dataset(kind="test", sha256="0" * 64, source="a test")
CENSUS = Census(
    SOURCE, {"31401": Zcta(2, 10_000), "31322": Zcta(0, 20_000), "31405": Zcta(5, 10_000), "31409": Zcta(4, 0)}
)
DINING = MarketFilters(category="restaurants")


@pytest.fixture
def town(write, market_of):
    return market_of(write(TOWN))


def names(market, **filters):
    return "".join(place.name for place in list_locations(market, MarketFilters(**filters), 100))


def test_the_definitions(town):
    analysis = analyse(town, DINING)
    metrics = msgspec.to_builtins(analysis.metrics)
    assert (metrics["count"], metrics["status_unknown"], metrics["excluded"]) == (5, 1, {"closed": 1})
    assert metrics["rating"] == {"mean": 4, "n": 3, "scale": 5}
    assert metrics["reviews"] == {"median": 15, "n": 4}
    assert metrics["website"] == {"with": 2, "without": 1, "unknown": 2, "percent": pytest.approx(200 / 3)}
    assert metrics["by_zip"] == {"31322": 1, "31401": 3, "unknown": 1}
    assert any("says nothing of one cuisine" in warning for warning in metrics["warnings"])
    assert not any("by construction" in warning for warning in metrics["warnings"])
    mean = analysis.values["market.rating.mean"]
    assert (mean.value, mean.inputs, mean.confidence) == (4, ("market.rating.n",), "estimated")
    assert analysis.values["market.records"].dataset_sha256 == metrics["dataset_sha256"]


def test_filters(town):
    assert names(town, city=" savannah ", category="722511") == "ABCE"
    assert names(town, city="Savanna") == ""
    assert names(town, zip="31401-1234") == "ABC"
    assert names(town, zip="unknown") == "E"
    assert names(town, website="no") == "B"
    assert names(town, min_rating=0) == "ABDG"
    assert names(town, min_rating=4) == "AD"
    assert names(town, min_reviews=0) == "ABCEG"
    assert names(town, category="FALCONRY") == "H"
    assert facets(town.table).unmapped_categories == {"falconry": 1}


@pytest.mark.parametrize(
    ("filters", "said"),
    [
        ({"category": "resturant"}, "Did you mean 'restaurant'"),
        ({"category": "falconri"}, "Did you mean 'falconry'"),
        ({"zip": "downtown"}, "not a ZIP"),
        ({"neighbourhood": "Ardsley"}, "ingest boundaries"),
    ],
)
def test_a_mistyped_filter_is_not_an_empty_market(town, filters, said):
    with pytest.raises(InputError, match=said):
        analyse(town, MarketFilters(**filters))


def test_an_empty_sample_has_no_figures(town):
    analysis = analyse(town._replace(census=CENSUS), MarketFilters(category="florist"), with_geography=True)
    metrics = analysis.metrics
    assert (metrics.count, metrics.rating.mean, metrics.reviews.median, metrics.website.percent) == (
        0,
        None,
        None,
        None,
    )
    assert analysis.values["market.rating.mean"].reason
    assert {area.opportunity for area in analysis.geography.zips} == {None}


def test_a_source_that_cannot_say_no_is_flagged(write, market_of):
    analysis = analyse(market_of(write("name,website\nA,a.example\nB,\n")), MarketFilters())
    assert analysis.metrics.website.percent == 100
    assert any("by construction" in warning for warning in analysis.metrics.warnings)
    assert analysis.values["market.website.percent"].confidence == "provisional"


@pytest.mark.parametrize("filters", [{"website": "no"}, {"min_rating": 4}, {"min_reviews": 1}])
def test_a_filter_on_what_the_source_never_records_gives_no_sure_zero(write, market_of, filters):
    market = market_of(write("name,website,status\nA,a.example,open\nB,,open\n"))
    analysis = analyse(market, MarketFilters(**filters))
    assert (analysis.metrics.count, analysis.values["market.count"].confidence) == (0, "provisional")
    assert any("nothing passes" in warning for warning in analysis.metrics.warnings)


@settings(max_examples=25)
@given(st.lists(st.none() | st.integers(0, 10**6), min_size=1, max_size=30), st.integers(0, 50))
def test_the_median_is_the_textbook_one(tmp_path_factory, market_of, counts, least):
    path = tmp_path_factory.mktemp("median") / "rows.jsonl"
    path.write_text(json.dumps([{"name": f"Shop {n}", "reviews": count} for n, count in enumerate(counts)]))
    kept = [count for count in counts if count is not None and count >= least]
    reviews = analyse(market_of(path), MarketFilters(min_reviews=least)).metrics.reviews
    assert (reviews.median, reviews.n) == (statistics.median(kept) if kept else None, len(kept))


def test_without_its_inputs_there_is_no_density(town):
    geography = analyse(town, DINING, with_geography=True).geography
    assert geography.zips == ()
    assert geography.hints[geography.missing["per_sq_mile"]] == (to_load("census"),)
    assert set(geography.missing) == {"per_sq_mile", "per_10k_residents", "opportunity", "neighbourhoods"}


def test_rates_and_the_opportunity_score(town):
    analysis = analyse(town._replace(census=CENSUS), DINING, with_geography=True)
    found = {a.name: (a.per_sq_mile, a.per_10k_residents, a.expected, a.opportunity) for a in analysis.geography.zips}
    # Four restaurants serve 40,000 residents, so one is expected for each 10,000.
    assert found == {
        "31401": (1.5, 3, 1, 25),
        "31322": (None, 0.5, 2, pytest.approx(200 / 3)),
        "31405": (0, 0, 1, 100),
        "31409": (0, None, None, None),
    }
    score = analysis.values["market.zip.31401.opportunity"]
    assert (score.value, score.inputs) == (25, ("market.zip.31401.expected", "market.zip.31401.whole"))


def test_a_foreign_postcode_borrows_no_american_population(write, market_of):
    market = market_of(write("name,zip,country\nA,31401,Mexico\nB,31405,USA\n"))._replace(census=CENSUS)
    zips = analyse(market, MarketFilters(), with_geography=True).geography.zips
    assert {area.name: area.population for area in zips} == {"31401": None, "31405": 10_000}


def test_radius_search_and_the_heat_map(town):
    # The usual series for a degree on the WGS84 ellipsoid, at the middle of the arc.
    middle = math.radians(32.005)
    north = 0.01 * (111_132.954 - 559.822 * math.cos(2 * middle) + 1.175 * math.cos(4 * middle)) / 0.3048

    def near(radius):
        return msgspec.structs.replace(DINING, near=Circle(longitude=-81, latitude=32, radius=radius))

    assert analyse(town, near(north - 1)).metrics.count == 2
    analysis = analyse(town, near(north + 1), with_geography=True)
    assert [(place.name, place.distance) for place in analysis.geography.nearest][::2] == [
        ("A", 0),
        ("B", round(north)),
    ]
    assert analysis.metrics.without_coordinates == 1
    assert [count for _, _, count in analysis.geography.heat_map.cells] == [1, 1, 1]


def test_a_location_on_a_shared_edge_is_in_one_neighbourhood(town):
    boxes = {"North": (-81.005, 32.01, -80.9, 32.1), "South": (-81.005, 31.9, -80.9, 32.01)}
    areas = BoundaryMap(
        SOURCE, [Boundary(name=name, wkb=shapely.box(*box).wkb, sq_miles=4) for name, box in boxes.items()]
    )
    market = town._replace(neighbourhoods=Neighbourhoods(town.table, areas))
    geography = analyse(market, DINING, with_geography=True).geography
    assert [(a.name, a.count, a.per_sq_mile) for a in geography.neighbourhoods] == [
        ("North", 2, 0.5),
        ("South", 1, 0.25),
    ]
    assert geography.outside_neighbourhoods == 1
    assert names(market, neighbourhood="north") == "BC"


@pytest.mark.parametrize(
    ("filters", "gap"),
    [
        ({"category": "florist"}, True),
        ({"zip": "99999"}, True),
        ({"near": Circle(longitude=-70, latitude=40)}, True),
        ({"category": "bakery", "zip": "31401"}, False),
    ],
)
def test_a_gap_in_the_records_is_not_passed_off_as_no_competition(town, filters, gap):
    metrics = analyse(town, MarketFilters(**filters)).metrics
    assert (metrics.count, any("may not cover" in warning for warning in metrics.warnings)) == (0, gap)
