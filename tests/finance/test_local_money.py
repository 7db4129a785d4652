"""Rents and sale prices of the parcel's place, and a screen that gives each lot its study's verdict."""

import pytest
from msgspec.structs import replace

from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import InputError
from groundline_finance.local.rents import RentBook
from groundline_ingest.rents.dataset import read_rents
from groundline_ingest.sales.dataset import read_sales
from tests.finance.valuation.markets import CENTRE, book_of, sales_columns
from tests.support.deals import HOUSE, Lot

FORSYTH_PARK, CENTRAL_SQUARE, BOISE = (-81.096, 32.068), (-71.1036, 42.3654), (-116.2, 43.61)
BY_ZIP = "ZIP Code,SAFMR 1BR - 90% Payment Standard,SAFMR 1BR,SAFMR 2BR\n2139,1800,2000,3000\n02142,1980,2200,3300\n"


def rents_in(path, text=None, **options):
    if text:
        path.write_text(text)
    return RentBook(Dataset(kind="rents", sha256="2" * 64, source=path.name), read_rents(path, options).rents)


def roll(study):
    return [study[row.rent] for row in study.finance.rent_roll]


def test_huds_county_table_gives_savannah_its_published_rents_and_cambridge_its_towns(tmp_path, data):
    book = rents_in(data / "rents/FY26_FMRs.xlsx")
    savannah = Lot(tmp_path, FORSYTH_PARK).study(rents=[book])
    local = [savannah[f"rent.local.{kind}"] for kind in ("studio", "one_bed", "two_bed", "three_bed", "four_bed")]
    assert local == [1455, 1533, 1680, 2235, 2547] and roll(savannah) == pytest.approx([1533 * 1.1, 1680 * 1.1])
    assert "rent.new_premium" in savannah.behind("deal.surplus") and "placeholder" not in savannah.finance.verdict
    assert "Boston" in Lot(tmp_path, CENTRAL_SQUARE).study(rents=[book]).values["rent.local.studio"].note


def test_a_lot_takes_its_zips_rents_and_never_those_of_a_distant_zip(tmp_path):
    rents, lot = [rents_in(tmp_path / "fy2018_safmrs.csv", BY_ZIP)], Lot(tmp_path, CENTRAL_SQUARE)
    nearest, stated = lot.study(rents=rents), lot.study({"site.zip": "02142", "rent.new_premium": 0}, rents=rents)
    assert roll(nearest) == pytest.approx([2200, 3300]) and "02139" in nearest.flags["assumed_zip"]
    assert roll(stated) == [2200, 3300] and "assumed_zip" not in stated.flags
    assert "on rents of 2018" in nearest.finance.verdict
    assert Lot(tmp_path, BOISE).study(rents=rents)["deal.revenue_basis"] == "placeholder"
    own = lot.study({"mix.one_bed.rent": 1650, "mix.two_bed.rent": 1.2}, rents=rents)
    assert roll(own) == pytest.approx([1650, 3300 * 1.2])
    assert lot.study({"apartment.rent": 3}, rents=rents)["deal.revenue_basis"] == "given"


def test_comparables_come_first_and_a_table_fills_the_sizes_that_they_lack(tmp_path):
    near = [f'1BR/1BA,"${rent:,}",42.366,-71.104' for rent in (2500, 2700, 3400)]
    text = "\n".join(["Unit Type,Asking Rent,Lat,Lng", *near, "One bed,900,43.61,-116.2", "Studio,call,42.366,-71.104"])
    rents = [rents_in(tmp_path / "comps.csv", text), rents_in(tmp_path / "hud.csv", BY_ZIP)]
    assert roll(Lot(tmp_path, CENTRAL_SQUARE).study(rents=rents)) == pytest.approx([2700, 3300])
    assert any("no rent" in each and "line 6" in each for each in read_rents(tmp_path / "comps.csv", {}).warnings)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("name,price\nElm Court,1500\n", {}, "rents by bedrooms"),
        ("county,fmr_1\nWise County,918\n", {}, "needs its state"),
        (BY_ZIP, {"year": "last"}, "year cannot be"),
    ],
)
def test_a_table_that_gives_no_rents_is_refused_with_the_cause(tmp_path, text, options, cause):
    with pytest.raises(InputError, match=cause):
        rents_in(tmp_path / "rents.csv", text, **options)


def test_a_new_house_sells_for_what_new_houses_nearby_sold_for(tmp_path):
    columns = sales_columns(land_share=0)
    built = [2024 if n % 2 else 1950 for n in range(len(columns.days))]
    prices = [
        area * (500 if year > 2000 else 200) for area, year in zip(columns.numbers["building_area"], built, strict=True)
    ]
    lot, dated = Lot(tmp_path, CENTRE), replace(columns, prices=prices, numbers=columns.numbers | {"year_built": built})
    assert lot.study({}, (HOUSE,), sales=book_of(dated))["revenue.market"] == 2400 * 500
    old = replace(
        columns, days=[day - 3653 for day in columns.days], prices=[300 * a for a in columns.numbers["building_area"]]
    )
    found = Lot(tmp_path, CENTRE, building_area=1500).study({}, (HOUSE,), sales=book_of(old))
    assert found["revenue.market"] == pytest.approx(2400 * 300 * 1.1)
    assert all(words in found.finance.verdict for words in ("as-is value in 2016", "sale prices of 2016"))


def test_transfers_take_their_sizes_from_their_parcels(tmp_path):
    path = tmp_path / "transfers.csv"
    path.write_text(
        "parcel,price,date\nA,400000,2024-01-05\nB,90000,2024-02-05\nC,300000,2024-03-05\nD,80000,2024-04-05\n"
    )
    house = {"lot_area": 6000, "building_area": 1800, "year_built": 1950, "land_use": "Single Family"}
    facts = {
        "A": house,
        "B": {"lot_area": 7000, "land_use": "Vacant"},
        "C": house | {"owners": 6},
        "D": house | {"year_built": 2025},
    }
    sales = read_sales(path, {}, [(id, -71.1, 42.3 + n / 100, own) for n, (id, own) in enumerate(facts.items())]).sales
    assert (sales.numbers["building_area"], sales.numbers["lot_area"]) == (
        [1800, None, None, None],
        [6000, 7000, None, 6000],
    )
    assert sales.kinds[:2] == ["house", "land"]


def test_rents_are_loaded_and_used_from_the_command_line(stack, tmp_path):
    """Comparables with no place serve only where they are named, so no other test's figures move."""
    path = tmp_path / "comps.csv"
    path.write_text("bedrooms,rent\n" + "".join(f"{beds},{2000 + 500 * beds}\n" for beds in range(4)))
    assert "Rent comparables, for 2026" in stack.run("ingest", "rents", "my-comps", path, "--year", "2026").stdout
    found = stack.json("study", "demo", "K-101", "--rents", "my-comps")
    assert found["values"]["rent.comparable.two_bed"]["value"] == 3000 and "rents/my-comps" in found["datasets"]
    assert stack.json("report", "verify", found["report"]["sha256"])["recomputed"]
    assert "rents/my-comps" not in stack.json("study", "demo", "K-101")["datasets"]
    assert "No rents dataset is named" in stack.run("study", "demo", "K-101", "--rents", "none", status=2).stderr
