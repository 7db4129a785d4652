"""The parser reads what it can, and reports the rest."""

import re
import tomllib
from importlib.resources import files

import pytest

from groundline_contracts.assumptions import CATALOGUE
from groundline_contracts.datasets import Dataset
from groundline_contracts.market import Exclusion, MarketFacets, MarketFilters
from groundline_copilot.questions.buy_list import read_list_question
from groundline_copilot.questions.land import read_land_question
from groundline_copilot.questions.lexicon import data
from groundline_copilot.questions.market import read_market_question
from groundline_copilot.questions.topics import topics

FACETS = MarketFacets(
    dataset=Dataset(kind="businesses", sha256="0" * 64, source="invented"),
    categories={},
    unmapped_categories={"Alpaca ranch": 1},
    cities={"Savannah": 5, "Garden City": 2, "Bend": 1, "South Bend": 1, "St. Louis": 1},
    zips={},
    rating_scale=5,
)
RENT = CATALOGUE["apartment.rent"].default
RESTAURANT = {"category": "restaurant"}


@pytest.mark.parametrize(
    ("question", "filters"),
    [
        ("How many restaurants are there in Savannah?", RESTAURANT | {"city": "Savannah"}),
        ("restaurants in savannah, GA", RESTAURANT | {"city": "Savannah"}),
        ("restaurants in savannah ga", RESTAURANT | {"city": "Savannah"}),
        ("Which ZIP has the most restaurants?", RESTAURANT),
        ("What's the most common type of business?", {}),
        ("Savannah restaurants", RESTAURANT | {"city": "Savannah"}),
        ("How many businesses are in Garden City?", {"city": "Garden City"}),
        ("count the breweries in South Bend, Indiana", {"category": "brewery", "city": "South Bend"}),
        ("breweries in St. Louis", {"category": "brewery", "city": "St. Louis"}),
        ("restaurants in San Diego", RESTAURANT | {"city": "San Diego"}),
        ("restaurants in ZIP code 02139-4307", RESTAURANT | {"zip": "02139"}),
        ("Which restaurants in 31401 don’t have a website?", RESTAURANT | {"zip": "31401", "website": "no"}),
        ("restaurants with no web site", RESTAURANT | {"website": "no"}),
        ("How many restaurants have a website?", RESTAURANT | {"website": "yes"}),
        ("restaurants whose website status is unknown", RESTAURANT | {"website": "unknown"}),
        ("What percentage of restaurants have a website?", RESTAURANT),
        ("restaurants rated 4.5 or higher", RESTAURANT | {"min_rating": 4.5}),
        ("restaurants with at least four stars", RESTAURANT | {"min_rating": 4}),
        ("4+ star restaurants with 1,000+ reviews", RESTAURANT | {"min_rating": 4, "min_reviews": 1000}),
        (
            "restaurants with a rating of at least 4 and over 50 reviews",
            RESTAURANT | {"min_rating": 4, "min_reviews": 51},
        ),
        ("restaurants with no fewer than 20 reviews", RESTAURANT | {"min_reviews": 20}),
        ("restaurants with a minimum rating of 4.2", RESTAURANT | {"min_rating": 4.2}),
        ("restaurants with 10000 reviews or more", RESTAURANT | {"min_reviews": 10_000}),
        ("What's the average rating of coffee shops?", {"category": "cafe"}),
        ("What is the median number of reviews for restaurants?", RESTAURANT),
        ("how many alpaca ranches", {"category": "Alpaca ranch"}),
        ("How many businesses are there?", {}),
        ("restaurants not in Savannah", RESTAURANT | {"excluding": Exclusion(city="Savannah")}),
        ("Who would I compete with if I opened a restaurant?", RESTAURANT),
        ("How many restaurants per 10,000 people are there?", RESTAURANT),
        ("Show me the five most reviewed restaurants", RESTAURANT),
        ("restaurants with 3 stars or less", RESTAURANT | {"max_rating": 3}),
        ("restaurants with fewer than 10 reviews", RESTAURANT | {"max_reviews": 9}),
        ("restaurants with 4 stars and more than 100 reviews", RESTAURANT | {"min_rating": 4, "min_reviews": 101}),
        ("How many Mexican restaurants are in Georgia?", RESTAURANT | {"name": "mexican", "state": "Georgia"}),
        ('how many resturants have "oak" in the name', RESTAURANT | {"name": "oak"}),
    ],
)
def test_market_filters(question, filters):
    read = read_market_question(question, FACETS)
    assert (read.groups, read.unread) == ((MarketFilters(**filters),), ())


@pytest.mark.parametrize(
    ("question", "unread"),
    [
        ("restaurants open on Sundays", "open on Sundays"),
        ("cheap restaurants", "cheap"),
        ("How many restaurants are highly rated?", "highly rated"),
        ("restaurants that are not cheap", "not cheap"),
        ("restaurants by the river", "by the river"),
        ("restaurants without parking", "without parking"),
    ],
)
def test_a_condition_that_cannot_be_applied_is_reported_and_not_half_applied(question, unread):
    read = read_market_question(question, FACETS)
    assert (read.groups, read.unread) == ((MarketFilters(**RESTAURANT),), (unread,))


def test_each_category_and_city_is_counted_apart():
    read = read_market_question("Compare bakeries and restaurants in Savannah and Bend", FACETS)
    assert {(group.category, group.city) for group in read.groups} == {
        (category, city) for category in ("bakery", "restaurant") for city in ("Savannah", "Bend")
    }


def test_an_unknown_kind_of_business_is_not_answered_with_the_count_of_all():
    assert read_market_question("How many unicorn stables are there?", FACETS).groups == ()


@pytest.mark.parametrize(
    ("question", "topics"),
    [
        ("What can I build here?", {"build"}),
        ("How many units can be built on this parcel?", {"build"}),
        ("What's the maximum number of units allowed?", {"build"}),
        ("Why is that the limit?", {"build", "limit"}),
        ("Why only 9 units?", {"build", "limit"}),
        ("Can I fit twelve apartments?", {"build", "limit"}),
        ("What limits the number of units?", {"build", "limit"}),
        ("How much would it cost to build?", {"cost"}),
        ("What is the land worth?", {"value"}),
        ("What is the residual land value?", {"value"}),
        ("What's the most I should pay?", {"value"}),
        ("Does it pencil?", {"returns"}),
        ("What is the buildable area?", {"lot"}),
        ("What are the zoning rules?", {"rules"}),
        ("How tall can I go?", {"the height limit"}),
        ("How far from the street do I have to build?", {"the setbacks"}),
        ("How big a loan can I get?", {"the financing"}),
        ("What does the assessor say it's worth?", {"the assessment"}),
        ("What would it be worth once it's built?", {"the finished value"}),
        ("Is it in a flood zone, and what can I build?", {"flooding", "build"}),
        ("How much money would I make?", {"returns"}),
        ("How many square feet is the lot?", {"lot"}),
        ("How many square feet can I build on this lot?", {"the floor area"}),
        ("Can I build a 5 story building?", {"the height limit"}),
        ("What does it cost per unit?", {"the cost of each dwelling"}),
        ("How much does the land cost?", {"the land's price"}),
        ("I want to build here. How wide is the lot?", {"the lot's dimensions"}),
        ("Is this a certified appraisal?", {"standing"}),
        ("Can I tear down the house and build two?", {"build", "limit", "the demolition"}),
        ("How far can rents fall before it stops penciling?", {"where it breaks even"}),
        ("What are the taxes once it's leased up?", {"the property tax"}),
        ("How long until it's built and leased up?", {"the schedule"}),
        ("What size apartments are these?", {"the dwellings' sizes"}),
        ("What does R-63 mean?", {"rules"}),
        ("What's my house worth?", {"the as-is value"}),
        ("When can I start construction?", {"the schedule"}),
    ],
)
def test_land_topics(question, topics):
    read = read_land_question(question)
    assert (set(read.topics), read.unread, read.changes) == (topics, (), ())


@pytest.mark.parametrize(
    ("question", "settled"),
    [
        ("What if the land price is $200,000?", {"land.price": 200_000}),
        ("what if land costs 1.2m", {"land.price": 1_200_000}),
        ("What is the IRR if I pay half a million for the lot?", {"land.price": 500_000}),
        ("What's the return at a purchase price of 90000?", {"land.price": 90_000}),
        ("The seller wants $900k. Is that a good deal?", {"land.price": 900_000}),
        ("Would it still work at $1.5 million?", {"land.price": 1_500_000}),
        ("Is $700,000 a fair price?", {"land.price": 700_000}),
        ("What if I can only get a 50% loan?", {"loan.to_cost": 0.5}),
        ("What if I put 40% down?", {"loan.to_cost": 0.6}),
        ("What if we only borrow half?", {"loan.to_cost": 0.5}),
        ("My contractor quoted $210 per square foot. Does it work?", {"apartment.hard_cost": 210}),
        ("What if it takes a year to get permits?", {"schedule.design_months": 12}),
        ("What if I pay cash?", {"loan.all_cash": True}),
        ("What if rates drop below 6%?", {"loan.rate": 0.06}),
        ("What if I get a loan at 7%?", {"loan.rate": 0.07}),
        ("what if rents are 10% lower than expected", {"apartment.rent": RENT * 0.9}),
        ("If the land costs $750,000 do I still make money?", {"land.price": 750_000}),
        ("What if rents fall 10%?", {"apartment.rent": RENT * 0.9}),
        ("What if rent is 10% higher?", {"apartment.rent": RENT * 1.1}),
        ("What if rents double?", {"apartment.rent": RENT * 2}),
        ("Suppose rent is $36 per square foot per year", {"apartment.rent": 3}),
        ("What if construction costs go up by 15%?", {"cost.location_factor": 1.15}),
        ("What if hard costs are $200/sf?", {"apartment.hard_cost": 200}),
        ("What if houses sell for $400 a square foot?", {"house.sale_price": 400}),
        ("What if the cap rate rises to 6.5% and vacancy is 8%?", {"rental.exit_cap": 0.065, "rental.vacancy": 0.08}),
        ("What if interest rates go from 8% to 9%?", {"loan.rate": 0.09}),
        ("What if rates rise by 150 basis points?", {"loan.rate": 0.095}),
        ("What if I want a 20% return?", {"returns.target": 0.2}),
        ("What if construction takes two years?", {"schedule.construction_months": 24}),
        ("What if units are 700 sq ft?", {"apartment.unit_size": 700}),
        ("What if the preferred return is 10%?", {"partners.preferred_return": 0.1}),
        ("set land.price=150000 and loan.rate to 7%", {"land.price": 150_000, "loan.rate": 0.07}),
    ],
)
def test_what_ifs(question, settled):
    """Relative changes start from the defaults: `RENT`, and a loan rate of 8%."""
    read = read_land_question(question)
    assert dict(change.settle("apartment", {}) for change in read.changes) == pytest.approx(settled)
    assert read.unread == ()


@pytest.mark.parametrize(
    ("question", "unread"),
    [
        ("What if the height limit were 50 ft?", "the height limit were 50 ft"),
        ("What if rents fall?", "rents fall"),
        ("What if costs go down?", "costs go down"),
        ("What do the setbacks cost?", "setbacks cost"),
        ("What can I build, and is the view nice from the roof?", "view"),
        ("Can I build 12 luxury units?", "luxury"),
        ("When is the loan due?", "When is"),
        ("What does the broker charge?", "broker"),
        ("I have $500k. What can I build?", "$500k"),
        ("What will it be worth in 5 years?", "5 years"),
        ("What if the rent is between $2 and $3?", "$2"),
    ],
)
def test_what_a_land_question_leaves_unread(question, unread):
    read = read_land_question(question)
    assert not read.changes and any(unread in part for part in read.unread)


@pytest.mark.parametrize("question", ["How many lots can I make?", "Can I split this into two lots?"])
def test_lots_that_a_split_makes_are_not_money_or_the_buy_list(question):
    read = read_land_question(question)
    assert (read.topics, read.unread) == (("the minimum lot", "the options"), ())


@pytest.mark.parametrize(
    ("question", "where", "order"),
    [
        ("Which are the best lots to buy?", "", "surplus"),
        ("what are the cheapest lots that pencil", "pencils", "price"),
        ("lots that don't pencil", "not pencils", "surplus"),
        ("any vacant lots that fit at least 10 units?", "existing_use == 'vacant' and scheme_units >= 10", "surplus"),
        ("biggest sites under 1.2m zoned for 20+ units", "price < 1200000 and max_units >= 20", "lot_sqft"),
        ("lots over half an acre", "lot_sqft > 21780", "surplus"),
        ("lots between 5000 and 8000 sq ft", "lot_sqft >= 5000 and lot_sqft <= 8000", "surplus"),
        ("which lots allow the most units", "", "max_units"),
    ],
)
def test_questions_about_many_lots(question, where, order):
    read = read_list_question(question)
    assert (read.where, read.order.column, read.unread, read.is_about_many) == (where, order, (), True)


@pytest.mark.parametrize(
    ("question", "unread"),
    [
        ("which lots allow apartments", "apartments"),
        ("lots with a surplus over 500k", "over 500k"),
        ("lots that are not vacant", "not"),
        ("lots that are vacant or pencil", "or"),
        ("which lots would pencil if rents rose 10%", "if rents rose 10%"),
    ],
)
def test_what_a_question_about_many_lots_leaves_unread(question, unread):
    assert read_list_question(question).unread == (unread,)


@pytest.mark.parametrize("code", ["R-63", "R 8", "R-2-5", "CDD #10", "RB"])
def test_the_digits_of_a_districts_code_are_no_number_of_lots(code):
    read = read_list_question(f"top 3 lots in {code}")
    assert (read.districts, read.lots, read.unread) == ((code,), 3, ())


def test_lots_are_chosen_only_by_building_types_that_exist():
    known = tomllib.loads(files("groundline_geometry").joinpath("layout/building_types.toml").read_text())
    tests = [test["where"] for test in data("buy_list")["tests"].values() if "scheme_type" in test["where"]]
    assert set(re.findall(r"'(\w+)'", " ".join(tests))) <= known.keys()


def test_every_example_that_is_offered_is_read_as_its_own_topic():
    for topic in topics().values():
        read = read_land_question(topic.example) if topic.example else None
        assert read is None or (topic.id in read.topics and not read.unread), topic.example


def test_the_grammar_uses_only_concepts_that_the_lexicon_gives():
    given = {
        concept.partition("=")[0]
        for name in ("common", "land")
        for key in data(name)["concepts"]
        for concept in key.split()
    }
    rules = [f"{topic.asked_by} {topic.absorbs}" for topic in topics().values()]
    rules += [entry["named_by"] for kind in data("changes").values() for entry in kind]
    assert set(" ".join(rules).replace(",", " ").split()) <= given | {"trade"}
