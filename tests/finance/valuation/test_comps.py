import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Unknown
from groundline_contracts.valuation import Element
from groundline_finance.comps.backtest import backtest, value_held_out
from groundline_finance.comps.book import SalesBook
from groundline_finance.comps.grid import Subject, comps_grid
from groundline_finance.comps.ratio_study import cod, prb, prd, within_fences
from groundline_finance.comps.sales import day_text
from groundline_finance.comps.selection import Limits
from groundline_ingest.sales.dataset import read_sales
from tests.finance.valuation.markets import CENTRE, GROWTH, LAST_DAY, SIZE_POWER, book_of, sales_columns, true_price

BOOK = book_of(sales_columns())
HOUSE = Subject("house", LAST_DAY, CENTRE, {"building_area": 2000, "lot_area": 9000})

# Estimate/price, from Tables D-2 and 1-4 of the IAAO's Standard on Ratio Studies (2013).
TABLE_D2 = (
    "45/50 100/100 165/150 180/200 250/250 330/300 315/350 400/400 495/450 450/500 550/550 660/600 585/650 700/700 "
    "825/750 1875/2500"
)
TABLE_1_4 = (
    "87.2/138.72 38.24/59.7 96.32/146.4 68.61/99 32.96/47.4 50.56/70.5 61.36/78 47.36/60 56.58/69 47.04/55.5 136/154.5 "
    "98/109.5 56/60 159.1/168 128/124.5 132/127.5 160/150"
)


@pytest.mark.parametrize(
    ("table", "expected"), [(TABLE_D2, (7.8125, 1.055797, -0.010850)), (TABLE_1_4, (14.523802, 0.976587, 0.135490))]
)
def test_the_iaao_tables(table, expected):
    estimates, prices = np.array([pair.split("/") for pair in table.split()], dtype=float).T
    assert (cod(estimates / prices), prd(estimates, prices), prb(estimates, prices)) == pytest.approx(
        expected, abs=1e-6
    )


def test_only_ratios_beyond_three_interquartile_ranges_are_trimmed():
    assert within_fences(np.array([0.29, 0.9, 0.9, 1, 1, 1, 1.1, 1.1, 1.69])).tolist() == [False, *[True] * 8]


def test_adjustments_recover_the_markets_own_rates():
    grid = comps_grid(book_of(sales_columns(noise=0.005)), HOUSE, Limits())
    assert grid.value == pytest.approx(300_000, rel=0.01)
    for sale in grid.comparables:
        years = (LAST_DAY - np.datetime64(sale.date).astype(int)) / 365.25
        assert sale.adjustments[Element.TIME] / sale.price == pytest.approx((1 + GROWTH) ** years - 1, abs=0.01)
        size = sale.adjustments[Element.SIZE] / (sale.adjusted_price - sale.adjustments[Element.SIZE])
        assert size == pytest.approx((2000 / sale.facts["building_area"]) ** SIZE_POWER - 1, abs=0.01)


@given(st.floats(-0.02, 0.02), st.floats(900, 4000), st.integers(3, 30), st.sampled_from(["house", "land"]))
def test_the_value_is_the_weighted_sum_of_the_grid(east, size, count, kind):
    facts = {"building_area": size} if kind == "house" else {"lot_area": 4 * size}
    grid = comps_grid(BOOK, Subject(kind, LAST_DAY, (CENTRE[0] + east, CENTRE[1]), facts), Limits(comparables=count))
    assert len(grid.comparables) == count
    assert sum(sale.weight for sale in grid.comparables) == pytest.approx(1, abs=1e-12)
    assert grid.value == pytest.approx(sum(sale.weight * sale.adjusted_price for sale in grid.comparables), abs=0.5001)
    for sale in grid.comparables:
        assert sale.adjusted_price == sale.price + sum(sale.adjustments.values())
        assert sale.gross_adjustment >= abs(sale.net_adjustment)
    assert grid.low < grid.value < grid.high
    truth = true_price(LAST_DAY, CENTRE[0] + east, facts.get("building_area", 0), 4 * size)
    assert grid.value == pytest.approx(truth, rel=0.2)


def test_boosted_trees_keep_the_grid_equal_to_the_backtests_estimate():
    book = book_of(sales_columns(1600, land_share=0))
    market = book.market("house", LAST_DAY, frozenset(HOUSE.facts))
    estimate = market.estimate(market.sales.subject(LAST_DAY, CENTRE, HOUSE.facts)[None], Limits())
    assert comps_grid(book, HOUSE, Limits()).value == pytest.approx(estimate.values[0], rel=1e-4)
    assert comps_grid(book, HOUSE, Limits()) == comps_grid(book_of(sales_columns(1600, land_share=0)), HOUSE, Limits())


def test_no_later_sale_touches_a_value():
    columns, day = sales_columns(), LAST_DAY - 400
    boom = replace(
        columns, prices=[p * (9 if d > day else 1) for d, p in zip(columns.days, columns.prices, strict=True)]
    )
    grid = comps_grid(BOOK, HOUSE._replace(day=day), Limits())
    assert comps_grid(book_of(boom), HOUSE._replace(day=day), Limits()) == grid
    assert max(sale.date for sale in grid.comparables) <= day_text(day)


def test_a_freak_price_hardly_moves_a_value():
    columns, before = sales_columns(), comps_grid(BOOK, HOUSE, Limits())
    freak = replace(columns, prices=[p * (10 if p == before.comparables[0].price else 1) for p in columns.prices])
    assert comps_grid(book_of(freak), HOUSE, Limits()).value == pytest.approx(before.value, rel=0.03)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"point": (-41.0, 30.0)}, "Too few comparables: 0"),
        ({"day": LAST_DAY + 2000}, "Too few comparables: 0"),
        ({"facts": {"building_area": 50_000}}, "Too few comparables: 0"),
        ({"day": 19_725}, "Fewer than 6 house sales"),
        ({"kind": "commercial"}, "Fewer than 6 commercial sales"),
        ({"facts": {"lot_area": 9000}}, "building area of this property is not known"),
    ],
)
def test_without_comparables_there_is_a_reason_and_no_value(changes, reason):
    found = comps_grid(BOOK, HOUSE._replace(**changes), Limits())
    assert isinstance(found, Unknown) and reason in found.reason


def test_intervals_from_a_few_hundred_sales_cover_four_in_five():
    inside = []
    for seed in range(6):
        sales = book_of(sales_columns(400, noise=0.1, seed=seed, land_share=0)).sales
        found, prices = value_held_out(sales.where(slice(300)), sales.where(slice(300, None))), sales.prices[300:]
        inside += ((found.low <= prices) & (prices <= found.high)).tolist()
    assert 0.75 <= np.mean(inside) <= 0.85


def test_the_backtest_learns_nothing_from_the_prices_it_holds_out():
    columns = sales_columns()
    doubled = replace(columns, prices=[*columns.prices[:270], *(2 * price for price in columns.prices[270:])])
    honest = backtest(BOOK)
    assert honest.n == 30
    assert backtest(book_of(doubled)).median_ratio == pytest.approx(honest.median_ratio / 2, abs=1e-6)


@settings(max_examples=40)
@given(
    st.integers(1, 25),
    st.sets(st.sampled_from(["days", "prices", "longitude", "latitude", "building_area"])),
    st.booleans(),
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_few_or_identical_sales_give_a_value_or_a_reason(count, same, gaps):
    columns = sales_columns(count, land_share=0)
    numbers = {name: values[:1] * count if name in same else values for name, values in columns.numbers.items()}
    if gaps:
        numbers = {
            name: [*values[:1], *[None] * (count // 2), *values[1 + count // 2 :]][:count]
            for name, values in numbers.items()
        }
    flat = {name: getattr(columns, name)[-1:] * count for name in same & {"days", "prices"}}
    book = book_of(replace(columns, numbers=numbers, **flat))
    grid = comps_grid(book, HOUSE, Limits())
    assert grid.reason if isinstance(grid, Unknown) else 0 < grid.low <= grid.value <= grid.high < 1e8
    try:
        assert 0 <= backtest(book).median_ape < 10
    except InputError as error:
        assert error.code == "too_few_sales"


@pytest.mark.parametrize(
    ("file", "most_error"), [("king_county_2014_2015.csv.gz", 0.084), ("lucas_county_oh_1993_1998.csv.gz", 0.139)]
)
def test_real_sales_are_valued_as_well_as_lightgbm_values_them(data, file, most_error):
    read = read_sales(data / "sales" / file, {})
    found = backtest(SalesBook(BOOK.dataset, read.sales))
    assert found.n == pytest.approx(read.details["sales"] / 10, abs=2)
    assert found.median_ape <= most_error
    assert 0.75 <= found.coverage <= 0.85
