"""Invented files after the faults of real ones. Each expected value follows from how its file was made."""

import csv
import gzip
from collections import Counter
from pathlib import Path

import pytest

from groundline_ingest.sales.dataset import read_sales

CASES = Path(__file__).parent / "cases"


def case(name):
    return read_sales(CASES / name, {})


@pytest.fixture
def read(tmp_path):
    def read(*lines, **options):
        (tmp_path / "sales.csv").write_text("\n".join(lines))
        return read_sales(tmp_path / "sales.csv", options)

    return read


def test_a_house_built_after_the_sale_was_not_sold(read):
    found = case("built-after-sale/sales.csv")
    assert found.details["set_aside"] == {"built or rebuilt after the sale": 12}
    assert min(found.sales.prices) > 200_000
    same_year = read(
        "price,date,sqft,year built",
        *("400000,2023-01-05,2000,2010", "420000,2023-11-05,2000,2023", "70000,2023-02-05,2000,2023"),
    )
    assert same_year.sales.prices == [400_000, 420_000]


@pytest.mark.parametrize("name", ["portal", "lot_size"])
def test_the_unit_in_the_next_column_is_used(name):
    expected = case("unit-column/control.csv").sales.numbers["lot_area"]
    assert case(f"unit-column/{name}.csv").sales.numbers["lot_area"] == pytest.approx(expected, rel=1e-3)


def test_an_area_past_belief_is_unknown(read):
    found = read("price,date,lot sqft", "90000,2024-01-05,0.5", "95000,2024-01-06,6000")
    assert found.sales.numbers["lot_area"] == [None, 6000]
    assert "not a believable area" in found.warnings[0]


def test_any_column_may_state_validity(read):
    assert case("validity-column/county.csv").details["sales"] == 12
    assert case("validity-column/condition.csv").details["set_aside"] == {"not at arm's length": 3}
    found = read(
        "price,date,sqft,arms length,C7,heat,style",
        "300000,2024-01-05,1500,Y,,Forced Air,Single Family",
        "310000,2024-01-06,1500,,Sheriff's sale,Forced Air,Two Family",
        "320000,2024-01-07,1500,N,,Steam,Single Family",
        "330000,2024-01-08,1500,,,Forced Air,Single Family",
    )
    assert found.sales.prices == [300_000, 330_000]


def test_a_zero_among_codes_is_not_a_no(read):
    rows = [f"{300 + n}000,2024-01-0{n + 1},1500,{code}" for n, code in enumerate("00002")]
    assert "not at arm's length" not in read("price,date,sqft,validity", *rows).details["set_aside"]
    coded = read("price,date,sqft,validity", *rows, **{"map.qualified": "validity", "valid": "00"})
    assert coded.details["set_aside_lines"] == {"not at arm's length": [6]}


def test_every_word_of_a_kind_counts(read):
    assert case("kind-words/sales.csv").sales.kinds == [
        *("condo", "condo", "commercial", "house", "house", "building", "house", "commercial")
    ]
    found = read(
        "price,date,property type,living area,lot sqft,year built",
        *("300000,2024-01-05,Land,1500,6000,1960", "60000,2024-01-06,Land,1500,6000,2025"),
    )
    assert (found.sales.kinds, found.sales.numbers["building_area"]) == (["building", "land"], [1500, None])


def test_bulk_deeds_are_found_without_a_number():
    lots, flats = case("multi-lot-deed/sales.csv"), case("multi-lot-deed/flats.csv")
    assert (lots.details["sales"], max(lots.sales.prices) < 300_000) == (8, True)
    assert flats.sales.labels["parcel_id"] == ["300-1001", "301-1001", "302-1001", "303-1001"]
    assert "lot_area" not in flats.sales.numbers


def test_a_deed_is_one_sale_whatever_days_it_was_recorded_on(read):
    found = read(
        "parcel,book,page,date,price,sqft",
        *("A,10,1,2024-01-05,900000,1500", "B,10,1,2024-03-09,900000,1600"),
        *("C,10,2,2024-01-05,300000,1500", "C,10,2,2024-06-12,300000,1500"),
        *("D,10,3,2024-01-08,700000,1500", "E,10,3,2024-01-08,0,1600"),
        *("F,0,0,2024-01-09,310000,1500", "G,0,0,2024-01-10,320000,1500"),
    )
    assert found.sales.labels["parcel_id"] == ["C", "F", "G"]
    assert found.details["set_aside"] == {"nominal transfer": 1, "duplicate": 1, "multi-parcel deed": 3}


def test_strangers_may_sell_on_one_day_at_one_round_price(read):
    rows = ("1 Oak St,2024-01-05,300000", "900 Elm Ave,2024-01-05,300000", "5 Ash Rd,2024-01-06,280000")
    assert read("address,date,price", *rows).details["sales"] == 3


@pytest.mark.parametrize(
    "headings",
    [
        "SALEDATE,SALEPRICE,SALEDESC,PREVSALEDATE,PREVSALEPRICE,PREVSALEDESC",
        "Sale 1 Date,Sale 1 Price,Sale 1 Validity,Sale 2 Date,Sale 2 Price,Sale 2 Validity",
        "saledt1,saleprc1,saledesc1,saledt2,saleprc2,saledesc2",
    ],
)
def test_a_row_may_hold_several_sales(read, headings):
    found = read(
        f"parcel,sqft,{headings}",
        "A,1500,2024-01-05,300000,Valid,2019-03-01,200000,Valid",
        "B,1600,2024-01-06,310000,Valid,2020-03-01,50000,Gift",
        "C,1700,2024-01-07,320000,Valid,,0,",
    )
    assert list(zip(found.sales.labels["parcel_id"], found.sales.prices, strict=True)) == [
        *(("A", 200_000), ("A", 300_000), ("B", 310_000), ("C", 320_000))
    ]
    assert found.details["first_sale"] == "2019-03-01"


def test_a_floor_area_is_found_or_missed_aloud(read):
    for name in ("square_ft", "area_living"):
        assert case(f"floor-area-heading/{name}.csv").sales.numbers["building_area"][:2] == [2060, 1040]
    assert "floor area" in " ".join(read("price,date,year built", "300000,2024-01-05,1960").warnings)


def test_brooklyns_rolling_sales(data):
    path = data / "sales/sales_brooklyn_2023_03_to_2024_02.csv.gz"
    with gzip.open(path, "rt") as file:
        rows = list(csv.DictReader(file))
    sales = read_sales(path, {}).sales
    kinds = dict(zip(sales.labels["parcel_id"], sales.kinds, strict=True))
    coops = {f"3-{row['BLOCK']}-{row['LOT']}" for row in rows if "COOPS" in row["BUILDING CLASS CATEGORY"]}
    assert Counter(kinds[id] for id in coops & kinds.keys()).most_common(1)[0] == ("condo", len(coops & kinds.keys()))
    blocks = (id.rpartition("-")[0] for id in sales.labels["parcel_id"])
    assert max(Counter(zip(blocks, sales.days, sales.prices, strict=True)).values()) == 1
    assert len(sales.days) > 10_000


def test_a_second_column_refines_the_kind_and_a_lot_sold_vacant_is_land(read):
    found = read(
        "price,date,Property Type,Residential Type,SoldAsVacant,sqft",
        *("300000,2024-01-05,Residential,Condo,No,900", "500000,2024-01-06,Commercial,,No,4000"),
        *("310000,2024-01-07,Residential,,No,1500", "60000,2024-01-08,Residential,Single Family,Yes,2000"),
    )
    assert found.sales.kinds == ["condo", "commercial", "house", "land"]
    assert found.sales.numbers["building_area"] == [900, 4000, 1500, None]
