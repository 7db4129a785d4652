"""Questions about real businesses. Each count was taken from the file by other means."""

from functools import cache

import pytest
from msgspec.structs import replace

from groundline_analytics.market.analysis import Market, analyse
from groundline_analytics.market.facets import facets, mentions
from groundline_analytics.market.selection import select
from groundline_analytics.market.table import LocationTable
from groundline_analytics.requirements.bundle import shipped_bundle
from groundline_contracts.businesses import BusinessContent
from groundline_contracts.market import MarketFilters
from groundline_copilot.questions.buy_list import read_list_question
from groundline_copilot.questions.land import read_land_question
from groundline_copilot.questions.market import read_market_question
from groundline_copilot.questions.opening import is_about_opening, read_opening_question
from groundline_ingest.businesses.reading import read_businesses
from tests.copilot.answers import CORPUS

BREWERIES, CHAINS = "openbrewerydb_us.csv", "savannah_chain_stores.csv"


@cache
def table_of(path):
    read = read_businesses(path, {})
    return LocationTable(read.dataset, BusinessContent(table="", rating_scale=None), read.locations)


@pytest.mark.parametrize(
    ("file", "question", "counts"),
    [
        (BREWERIES, "How many breweries in Portland, Maine?", [18]),
        (BREWERIES, "how many breweries in portland", [77, 18, 2]),
        (BREWERIES, "How many breweries are in Colorado?", [401]),
        (BREWERIES, "number of breweries in CO", [401]),
        (BREWERIES, "How many breweries in Portland, Nevada?", [None]),
        (CHAINS, "How many gyms are in Savannah?", [None]),
        (CHAINS, "How many restaurants in Savannah that aren't McDonald's?", [58 - 13]),
        (CHAINS, "how many pizza places are in savannah", [6]),
        (CHAINS, "how many mcdonald's in Savannah, GA", [13]),
        (CHAINS, "How many restaurants in total, across all zips?", [85]),
        (CHAINS, "How many restaurants are there?", [14]),
        (CHAINS, "I need to know how many cafes are open in Pooler", [4]),
    ],
)
def test_counts_with_a_zip_chosen_on_the_page(data, file, question, counts):
    table = table_of(data / "businesses" / file)
    known = replace(facets(table), mentions=mentions(table, question, []))
    read = read_market_question(question, known, given=MarketFilters(zip="31406"))
    assert not read.unread
    assert [analyse(Market(table), group).values["market.count"].value for group in read.groups] == counts


def test_each_menu_is_counted_under_the_other_filters(data):
    found = facets(table_of(data / "businesses" / CHAINS), MarketFilters(category="cafe", city="Pooler"))
    assert (found.cities["Savannah"], found.cities["Pooler"], found.categories["restaurant"]) == (19, 4, 20)


def test_every_word_of_the_written_questions_is_accounted_for(data):
    tables = {"B": table_of(data / "businesses" / BREWERIES), "S": table_of(data / "businesses" / CHAINS)}
    places = {"savannah-ga": shipped_bundle("savannah-ga").places}
    lines = [line for line in (CORPUS / "questions.txt").read_text().splitlines() if not line.startswith("#")]
    for about, question in (line.split("|") for line in lines):
        if about == "L":
            read = read_land_question(question)
        elif about == "Y":
            read = read_list_question(question)
        elif is_about_opening(question, has_parcel=False):
            read = read_opening_question(question, places)
        else:
            table = tables.get(about[-1], tables["S"])
            read = read_market_question(question, replace(facets(table), mentions=mentions(table, question, [])))
        assert bool(read.unread) == about.startswith("!"), (question, read.unread)


def test_the_smallest_groups_are_the_smallest_of_all(data):
    """There are more states than groups are listed, so the end of the largest is not the smallest."""
    market = Market(table_of(data / "businesses" / BREWERIES))
    every_state = market.table.grouped(select(market.table, MarketFilters()).rows, "state")
    groups = analyse(market, MarketFilters(), group_by="state", smallest_groups=True).groups
    assert len(groups) < len(every_state) and min(groups.values()) == min(every_state.values())
