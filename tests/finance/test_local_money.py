"""Rents and sale prices of the parcel's place, and a screen that gives each lot its study's verdict."""

import pytest
from msgspec.structs import replace

from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import InputError
from groundline_contracts.figures import rough_dollars
from groundline_finance.local.rents import RentBook
from groundline_ingest.rents.dataset import read_rents
from groundline_ingest.sales.dataset import read_sales
from tests.finance.valuation.markets import CENTRE, book_of, sales_columns
from tests.support.deals import FLATS, HOUSE, Lot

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


def test_a_flat_smaller_than_the_typical_lets_for_less_and_a_larger_one_for_no_more(tmp_path):
    rents, lot = [rents_in(tmp_path / "hud.csv", BY_ZIP)], Lot(tmp_path, CENTRAL_SQUARE)
    for share, expected in ((0.8, [2200 * 0.8, 3300 * 0.8]), (1.2, [2200, 3300])):
        flats = replace(FLATS, net_area=FLATS.net_area * share)
        assert roll(lot.study({}, (flats,), rents=rents)) == pytest.approx(expected)


def test_comparables_come_first_and_a_table_fills_the_sizes_that_they_lack(tmp_path):
    near = [f'1BR/1BA,"${rent:,}",42.366,-71.104' for rent in (2500, 2700, 3400)]
    text = "\n".join(["Unit Type,Asking Rent,Lat,Lng", *near, "One bed,900,43.61,-116.2", "Studio,call,42.366,-71.104"])
    rents = [rents_in(tmp_path / "comps.csv", text), rents_in(tmp_path / "hud.csv", BY_ZIP)]
    assert roll(Lot(tmp_path, CENTRAL_SQUARE).study(rents=rents)) == pytest.approx([2700, 3300])
    assert any("no rent" in each and "line 6" in each for each in read_rents(tmp_path / "comps.csv", {}).warnings)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("name,price\nElm Court,1500\n", {}, "bedrooms"),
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


def test_sales_are_found_by_the_maps_id_and_measured_as_the_parcels_are(tmp_path):
    """The file has living areas and a new roll. The parcels have gross areas, half as large again, and an old roll."""
    path, sizes = tmp_path / "roll.csv", [1000 + 20 * n for n in range(30)]
    rows = [f"{9000 + n},7-{n},{500 * size},2024-01-{n + 1},{size},{480 * size}" for n, size in enumerate(sizes)]
    path.write_text("\n".join(["PID,GISID,SalePrice,SaleDate,LivingArea,AssessedValue", *rows]))
    parcels = [
        (f"7-{n}", -71.1, 42.3 + n / 1e4, {"building_area": 1.5 * size, "assessed_total": 200 * size})
        for n, size in enumerate(sizes)
    ]
    sales = read_sales(path, {}, parcels).sales
    assert sales.numbers["building_area"] == [1.5 * size for size in sizes]
    assert sales.numbers["assessed_total"] == [200 * size for size in sizes]
    new_house = Lot(tmp_path, (-71.1, 42.3)).study({"sale.new_premium": 0}, (HOUSE,), sales=book_of(sales))
    assert new_house["revenue.sale_price"] == 500


def test_scattered_sales_give_no_price(tmp_path):
    columns = sales_columns(land_share=0)
    wild = replace(columns, prices=[price * 10 ** (n % 3) for n, price in enumerate(columns.prices)])
    lot = Lot(tmp_path, CENTRE, building_area=1500)
    assert lot.study({}, (HOUSE,), sales=book_of(columns))["deal.price_basis"] == "as_is"
    assert lot.study({}, (HOUSE,), sales=book_of(wild))["deal.verdict"] == "unknown"


def test_flats_that_would_pay_more_if_sold_are_pointed_out(tmp_path):
    columns = sales_columns(land_share=0)
    areas, lot = columns.numbers["building_area"], Lot(tmp_path, CENTRE)
    dear, cheap = (
        book_of(replace(columns, kinds=["condo"] * len(areas), prices=[rate * area for area in areas]))
        for rate in (1200, 200)
    )
    sold = lot.study({"apartment.tenure": "for_sale"}, sales=dear)
    assert rough_dollars(sold["land.residual_value"]) in lot.study(sales=dear).flags["better_for_sale"]
    assert "better_for_sale" not in sold.flags | lot.study(sales=cheap).flags


def test_a_verdict_that_a_twentieth_of_the_price_would_reverse_is_a_close_call(tmp_path):
    lot = Lot(tmp_path, CENTRE)
    most = lot.study()["land.residual_value"]
    verdicts = [lot.study({"land.price": most * share}).finance.verdict for share in (0.9, 0.98, 1.02, 1.1)]
    assert ["close call" in verdict for verdict in verdicts] == [False, True, True, False]
