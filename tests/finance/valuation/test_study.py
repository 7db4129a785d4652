import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundline_contracts.assumptions import Choices
from groundline_contracts.datasets import Dataset
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.study.analysis import analyse_finance
from groundline_geometry.store.jurisdictions import Jurisdiction
from groundline_geometry.study.analysis import analyse_site
from groundline_geometry.zoning.zoning_map import ZoningMap
from groundline_ingest.ozfs import read_feed
from groundline_jurisdictions.demo_data.sales import demo_sales
from tests.finance.valuation.markets import CENTRE, book_of, sales_columns
from tests.support.feeds import at_most, district, write_feed

BOOK = book_of(sales_columns())
LET_HOUSE = {
    "existing.building_area": 2000,
    "existing.year_built": 2000,
    "existing.rent": 2800,
    "existing.assessed_total": 120_000,
}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    rules = {"height": at_most(35), "lot_cov_bldg": at_most(50), "total_units": at_most(20)}
    feed, _ = read_feed(*write_feed(tmp_path_factory.mktemp("feed"), [district(rules)], depth=120), [])
    dataset = Dataset(kind="jurisdiction", sha256="0" * 64, source=feed.source)
    jurisdiction = Jurisdiction(dataset, feed.rules, ZoningMap(feed.zones))

    def run(assumptions, book=BOOK):
        choices = Choices(catalogue_with(), assumptions)
        site, values = analyse_site(feed.parcels[0], jurisdiction, choices)
        return analyse_finance(msgspec.structs.replace(site, centroid=CENTRE), values, choices, book), values

    return run


def test_the_land_price_is_the_users_else_the_as_is_value_else_unknown(study):
    _, values = study({})
    assert values["land.price"].value == values["value.as_is"].value == pytest.approx(120_000, rel=0.05)
    assert values["returns.irr"].value is not None
    assert study({"land.price": 5})[1]["land.price"].value == 5
    _, values = study({}, None)
    assert values["land.price"].value is values["returns.irr"].value is values["value.as_is"].value is None


SCHEMES = {
    "apartment.rent": st.floats(0.5, 8),
    "house.hard_cost": st.floats(50, 500),
    "apartment.hard_cost": st.floats(50, 500),
    "cost.location_factor": st.floats(0.5, 2),
    "rental.exit_cap": st.floats(0.03, 0.1),
    "rental.vacancy": st.floats(0, 0.3),
    "returns.target": st.floats(0, 0.4),
    "land.price": st.floats(0, 1e7),
}


@settings(max_examples=25)
@given(st.fixed_dictionaries(SCHEMES))
def test_no_change_to_the_residual_land_value_moves_the_as_is_value(study, scheme):
    (usual, before), (changed, after) = study(LET_HOUSE), study(LET_HOUSE | scheme)
    assert all(approach.weight for approach in usual.valuation.approaches)
    assert after["land.residual_value"].value != before["land.residual_value"].value
    assert (after["value.as_is"], changed.valuation.approaches) == (before["value.as_is"], usual.valuation.approaches)


@pytest.mark.parametrize(
    ("assumptions", "meaning"),
    [
        ({"apartment.rent": 6}, "more than the as-is value"),
        ({"existing.land_value": 1e8, "existing.rent": 1e6, "existing.building_area": 2000}, "worth more as it stands"),
        ({"cost.location_factor": 5}, "cannot pay for land at all"),
    ],
)
def test_a_sentence_says_what_the_difference_means(study, assumptions, meaning):
    finance, values = study(assumptions)
    assert meaning in finance.valuation.comparison
    assert values["value.surplus"].value == pytest.approx(
        values["land.residual_value"].value - values["value.as_is"].value
    )


def test_the_demo_shows_its_valuation_from_sales_labelled_invented(stack, tmp_path):
    found = stack.json("demo", "--out", tmp_path)
    values, page = found["values"], (tmp_path / "report.html").read_text()
    assert values["land.price"]["value"] == values["value.as_is"]["value"] == pytest.approx(14 * 15_200, rel=0.15)
    assert "Invented" in values["comp.1.price"]["source"]
    for shown in (
        "The sales are invented",
        "Comparable land sales",
        "80% interval",
        "supporting indicator",
        "abstains",
    ):
        assert shown in page
    assert stack.json("report", "verify", found["report"]["sha256"])
    assert (
        "No sales dataset is named 'nothing'"
        in stack.run("study", "demo", "K-101", "--sales", "nothing", status=2).stderr
    )


def test_sales_are_ingested_backtested_and_valued_from_the_command_line(stack, tmp_path):
    (tmp_path / "a.csv").write_text(demo_sales())
    (tmp_path / "b.txt").write_text(demo_sales().replace(",", "\t").replace("Sale Price", "Paid"), encoding="utf-16")
    first = stack.json("ingest", "sales", "valuation-a", tmp_path / "a.csv")
    assert first["details"]["columns"]["price"] == "Sale Price"
    assert (
        stack.json("ingest", "sales", "valuation-b", tmp_path / "b.txt", "--map", "price=paid")["sha256"]
        == first["sha256"]
    )
    found = stack.json("backtest", "valuation-b")
    assert found["n"] == 36 and found["median_ape"] < 0.1 and {"median_ratio", "cod", "prd", "prb"} <= found.keys()
    lot = ("value", "valuation-a", "--lat", 30.002, "--set", "existing.lot_area=10000")
    assert stack.json(*lot, "--lon", -39.996)["values"]["value.as_is"]["value"] == pytest.approx(140_000, rel=0.1)
    printed = stack.run(*lot, "--lon", -39.996).stdout
    by_comparison = re.search(r"Sales comparison +(\S+)", printed)[1]
    assert re.search(r"sales: (\S+) \((?:estimated|provisional); 80% interval", printed)[1] == by_comparison
    assert "Too few comparables" in stack.run(*lot, "--lon", 10, status=1).stdout
