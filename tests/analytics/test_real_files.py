"""Each real file's metrics against a plain calculation that shares no code with the product."""

import csv
import json
import random
import re
import statistics
from collections import Counter, defaultdict

import pyarrow.parquet as pq
import pytest

from groundline_analytics.market.analysis import analyse
from groundline_contracts.market import MarketFilters
from groundline_ingest.businesses.reading import read_businesses


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def place(city, code, website, rating=None, reviews=None):
    match = re.fullmatch(r"(\d{4,5})(-.*)?|(\d{5})\d{4}", (code or "").strip())
    code = (match[1] or match[3]).zfill(5) if match else "unknown"
    return {"city": (city or "").strip().lower(), "zip": code, "website": website, "rating": rating, "reviews": reviews}


def listed(url):
    return "yes" if url and "redacted@" not in url and url != "http://tbd" else "unknown"


def breweries(path):
    rows = [row for row in rows_of(path) if row["brewery_type"] not in ("closed", "planning")]
    # One brewery is listed twice with its address spelt two ways.
    rows = [row for row in rows if row["address_1"] != "10144 W. Lake Pleasant Parkway Suite 1130"]
    distinct = {(row["name"], row["address_1"] or row["id"], row["city"]): row for row in rows}
    return [place(row["city"], row["postal_code"], listed(row["website_url"])) for row in distinct.values()]


def openstreetmap(path):
    tagged = [feature["properties"] for feature in json.loads(path.read_text())["features"]]
    return [
        place(
            t.get("addr:city"),
            t.get("addr:postcode"),
            listed(t.get("website") or t.get("contact:website") or t.get("url")),
        )
        for t in tagged
    ]


def overture(path):
    rows = [row for row in pq.read_table(path).to_pylist() if row["open"]]
    return [
        place(r["addresses"][0]["locality"], r["addresses"][0]["postcode"], listed((r["websites"] or [""])[0]))
        for r in rows
    ]


def chains(path):
    return [
        place(r["city"], r["zip"], listed(r["url"])) for r in rows_of(path) if r["status_value"] != "TEMPORARY_CLOSE"
    ]


def licences(path):
    histories = defaultdict(list)
    for row in rows_of(path):
        histories[re.sub(r"[.,'#]", "", f"{row['Business_Name']}|{row['Street_Address']}").replace("&", "AND")].append(
            row
        )
    found = []
    for history in histories.values():
        history.sort(key=lambda row: (row["License_Fiscal_Year"], row["Issue_Date"]), reverse=True)
        # The newest licence was issued on 2016-04-28, and half a year's grace runs back from there.
        expired = "1970" < history[0]["License_Expir_Date"].replace("/", "-")[:10] < "2015-10-28"
        if history[0]["License_Status"] not in ("IN", "OB", "VO") and not expired:
            found.append(place(history[0]["City"], next((row["Zip"] for row in history if row["Zip"]), ""), "unknown"))
    return found


def rated(path):
    websites = {"?": "unknown", "no": "no"}
    return [
        place(
            row["city"],
            row["zip"],
            websites.get(row["url"], "yes"),
            float(row["rating_mean"]),
            int(row["rating_count"]),
        )
        for row in rows_of(path)
    ]


FILES = {
    "openbrewerydb_us.csv": (breweries, 8224, "portland"),
    "osm_orange_county_ca_restaurants.geojson": (openstreetmap, 737, "irvine"),
    "overture_us_sample.parquet": (overture, 3193, "houston"),
    "savannah_chain_stores.csv": (chains, 216, "savannah"),
    "south_bend_in_licences.csv": (licences, 6660, "south bend"),
    "uci_mexico_restaurants_rated.csv": (rated, 130, "victoria"),
}


def assert_equal(metrics, places):
    ratings = [p["rating"] for p in places if p["rating"] is not None]
    reviews = [p["reviews"] for p in places if p["reviews"] is not None]
    sites, web = Counter(p["website"] for p in places), metrics.website
    assert metrics.count == len(places) > 0
    assert metrics.by_zip == {"unknown": 0} | Counter(p["zip"] for p in places)
    assert (web.with_, web.without, web.unknown) == (sites["yes"], sites["no"], sites["unknown"])
    assert web.percent == (pytest.approx(100 * sites["yes"] / known) if (known := sites["yes"] + sites["no"]) else None)
    assert (metrics.rating.n, metrics.reviews.n) == (len(ratings), len(reviews))
    assert metrics.rating.mean == (pytest.approx(statistics.mean(ratings)) if ratings else None)
    assert metrics.reviews.median == (statistics.median(reviews) if reviews else None)


def test_every_file_is_covered(data):
    assert {path.name for path in (data / "businesses").iterdir()} == set(FILES)


@pytest.mark.parametrize("name", FILES)
def test_metrics_equal_a_plain_calculation(name, data, market_of):
    path, (calculate, _, city) = data / "businesses" / name, FILES[name]
    market, places = market_of(path), calculate(path)
    assert_equal(analyse(market, MarketFilters()).metrics, places)
    assert_equal(
        analyse(market, MarketFilters(city=f" {city.upper()} ")).metrics, [p for p in places if p["city"] == city]
    )
    assert_equal(
        analyse(market, MarketFilters(website="unknown")).metrics, [p for p in places if p["website"] == "unknown"]
    )


@pytest.mark.parametrize("name", FILES)
def test_every_row_is_accounted_for(name, data):
    details = read_businesses(data / "businesses" / name, {}).details
    assert details["rows_read"] == FILES[name][1] == details["locations"] + details["merged"] + details["set_aside"]


def test_a_scale_of_two_is_detected(data, market_of):
    path = data / "businesses/uci_mexico_restaurants_rated.csv"
    metrics = analyse(market_of(path), MarketFilters(min_rating=1.25, min_reviews=8)).metrics
    assert metrics.rating.scale == 2
    assert_equal(metrics, [p for p in rated(path) if p["rating"] >= 1.25 and p["reviews"] >= 8])


def test_the_chains_categories_all_map(data, market_of):
    path = data / "businesses/savannah_chain_stores.csv"
    written = Counter(row["category"] for row in rows_of(path) if row["status_value"] != "TEMPORARY_CLOSE")
    market = market_of(path)
    assert {label: analyse(market, MarketFilters(category=label)).metrics.count for label in written} == written


@pytest.mark.parametrize("name", ["south_bend_in_licences.csv", "openbrewerydb_us.csv"])
def test_row_order_and_file_name_do_not_change_the_hash(name, data, write):
    rows = rows_of(path := data / "businesses" / name)
    random.Random(1).shuffle(rows)
    shuffled = write([list(rows[0]), *(row.values() for row in rows)])
    assert read_businesses(shuffled, {}).dataset == read_businesses(path, {}).dataset
