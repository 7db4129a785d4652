"""Invented sales, written as the offices of different states write them."""

from collections import Counter
from datetime import date, timedelta

import pytest

from groundline_contracts.errors import InputError
from groundline_ingest.sales.dataset import read_sales
from groundline_parcels.property_kinds import kind_named

ROWS = 12


def plain(n):
    return {
        "Parcel": f"R{7000 + 37 * n}",
        "Sale Date": date(2024, 1, 3) + timedelta(9 * n),
        "Sale Price": 300_000 + 7_000 * n,
    }


@pytest.fixture
def load(tmp_path):
    """Twelve sales, with further columns whose cells repeat in turn. A column of None is left out."""

    def load(columns, **options):
        rows = [
            plain(n) | {heading: cells and cells[n % len(cells)] for heading, cells in columns.items()}
            for n in range(ROWS)
        ]
        headings = [heading for heading, cell in rows[0].items() if cell is not None]
        lines = [headings, *([row[heading] for heading in headings] for row in rows)]
        (tmp_path / "sales.csv").write_text("\n".join(",".join(f'"{cell}"' for cell in line) for line in lines))
        return read_sales(tmp_path / "sales.csv", options)

    return load


def each(cell):
    return [cell(n) for n in range(ROWS)]


FLOORS = each(lambda n: 1400 + 50 * n)


@pytest.mark.parametrize(
    "heading",
    [
        "SqFt",
        "Bldg SF",
        "BLDG_SQFT",
        "TotLivArea",
        "LIV_AREA",
        "Heated Sq Ft",
        "FinSqFt",
        "Total Finished Area",
        "RES_AREA",
        "sqft_total_living",
        "SqFtTotLiving",
        "Living SF",
        "GrossLivingArea",
        "Area (sq ft)",
        "IMPR_SQFT",
        "Improvement Size",
        "Dwelling Area",
        "Main Area",
        "char_bldg_sf",
        "Above Grade Living Area",
        "AboveGradeFinishedArea",
        "Structure Sq Ft",
        "Apx SqFt",
        "Total SqFt",
        "SFLA",
        "MLA",
        "Net Living Area",
        "Under Air",
        "Conditioned Area",
        "Adjusted Sq Ft",
        "bldgsize",
        "Usable Area",
        "Liv. Sq. Ft.",
        "NRA",
    ],
)
def test_a_floor_area_is_found(load, heading):
    assert load({"Acres": [0.25], heading: FLOORS}).sales.numbers.get("building_area") == FLOORS


@pytest.mark.parametrize(
    "heading",
    [
        "Garage SF",
        "BsmtFinSF",
        "Deck Area",
        "Price per Sq Ft",
        "Land SF",
        "Pool Area",
        "Attic Sq Ft",
        "Shape_Area",
        "Carport Sqft",
        "Patio SF",
        "Shed Sqft",
        "Gar SqFt",
        "Outbuilding Sq Ft",
        "FinBsmt SqFt",
        "GIS_SQFT",
    ],
)
def test_another_area_is_no_floor_area(load, heading):
    assert "building_area" not in load({"Year Built": [1990], heading: FLOORS}).sales.numbers


def test_the_whole_floor_area_outranks_a_part(load):
    parts = {"Above Grade Living Area": [900], "Living Area First Floor": [700], "Total Sq Ft": FLOORS}
    assert load(parts).sales.numbers["building_area"] == FLOORS


@pytest.mark.parametrize(
    ("columns", "square_feet"),
    [
        ({"LAND_SIZE": [0.5, 9000], "LAND_UOM": ["AC", "SF"]}, [21_780, 9000]),
        ({"Units": ["Acres", "Square Feet"], "Lot Size": [0.5, 9000]}, [21_780, 9000]),
        ({"LotSizeArea": [2, 9000], "x": ["a"], "y": ["b"], "LotSizeUnits": ["Acres", "Square Feet"]}, [87_120, 9000]),
        ({"Land Units": [0.5, 9000], "Land Unit Type": ["AC", "SF"]}, [21_780, 9000]),
        ({"LEGAL_AREA": [0.5, 120], "LGL_AREA_U": ["Acres"]}, [21_780, 5_227_200]),
        ({"Land Area": [150, 9000], "Measure": ["A", "S"]}, [6_534_000, 9000]),
        ({"Lot Size": [500, 800], "Unit": ["sqm"]}, [5381.96, 8611.13]),
        ({"Lot Size": [0.5, 9000], "Lot Size Unit": ["Acre(s)", "Sq.Ft."]}, [21_780, 9000]),
        ({"Lot Size": [150, 9000], "Lot Size Unit": ["Acre(s)", "Sq. Feet"]}, [6_534_000, 9000]),
        ({"Lot": ["0.5 Acres", "9,000 sqft"]}, [21_780, 9000]),
        ({"Lot Size": ["0.5 acre lot", "9,000 sq ft lot"]}, [21_780, 9000]),
        ({"Lot Size": ["50 x 100", "25X120"]}, [5000, 3000]),
        ({"prc ttl lnd area acres": [0.5, 2]}, [21_780, 87_120]),
        ({"CALC_ACRES": [0.5, 2]}, [21_780, 87_120]),
        ({"DEEDACRES": [0.5, 2]}, [21_780, 87_120]),
        ({"Lot Size Acres": [0.5, ""], "Lot Size Sq Ft": ["", 9000]}, [21_780, 9000]),
        ({"Land SF": [0, 9000], "Acreage": [0.5, 0]}, [21_780, 9000]),
        ({"Lot Size (Acres)": [21_780, 9000]}, [21_780, 9000]),
        ({"Lot Sq Ft": [0.5, 0.25]}, [21_780, 10_890]),
        ({"Lot Size": [1000, 500], "Lot Units": ["sq yd"]}, [9000, 4500]),
    ],
)
def test_a_lot_is_in_the_unit_that_is_stated(load, columns, square_feet):
    assert load({"Living Area": FLOORS} | columns).sales.numbers.get("lot_area", [])[:2] == square_feet


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Sale Verification", ["1:MARKET SALE", "B:RELATED PARTIES", "9:FORECLOSURE"]),
        ("SALE_VAL", ["Valid", "Invalid", "Invalid"]),
        ("Qual", ["Q", "U", "U"]),
        ("Q/U", ["Q", "U", "U"]),
        ("Sale Qualification", ["Qualified", "Unqualified", "Disqualified"]),
        ("Flag", ["Arms-Length", "Non-Arms-Length", "Not Arm's Length"]),
        ("Terms of Sale", ["03-ARM'S LENGTH", "21-NOT USED/OTHER", "09-FAMILY/RELATED ENTITY"]),
        ("Sale Type", ["Standard", "REO", "Short Sale"]),
        ("SpecialListingConditions", ["Standard", "Real Estate Owned", "In Foreclosure"]),
        ("Deed", ["Warranty Deed", "Sheriff's Deed", "Trustee's Deed Upon Sale"]),
        ("Instrument", ["WD", "QC", "CT"]),
        ("Doc Type", ["GRANT DEED", "INTERSPOUSAL DEED", "AFFIDAVIT OF DEATH"]),
        ("Non Use Code", ["", "07 - Change in Property", "25 - Other"]),
        ("SR1A NU", ["", "26", "10"]),
        ("Good Sale", ["Yes", "No", "No"]),
        ("Usable", ["TRUE", "FALSE", "FALSE"]),
        ("Market Sale?", ["Y", "N", "N"]),
        ("Exclude", ["N", "Y", "Y"]),
        ("Reject Reason", ["", "Sale to neighbor", "Trade"]),
        ("Invalid Sale", ["0", "1", "1"]),
        ("Remarks", ["", "Sold to son", "Transfer between family members"]),
        ("Comment", ["", "Parent to child", "Foreclosure sale"]),
        ("Info", ["Open market", "Estate sale", "Forced sale"]),
        ("Conveyance", ["Market", "Gift", "Family"]),
        ("Sale Class", ["Valid sale", "Gift", "Sheriff sale"]),
        ("Buyer Seller Related", ["No", "Yes", "Yes"]),
        ("Validity Code", ["0 - Valid", "1 - Multiple parcels", "4 - Liquidation"]),
        ("Sale Warning", ["", "RELATED PARTY, FRIEND, OR NEIGHBOR", "GOV'T TO GOV'T"]),
    ],
)
def test_any_column_may_state_validity(load, heading, cells):
    assert load({heading: cells}).sales.prices == [300_000 + 21_000 * n for n in range(4)]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Land Use", ["Single Family", "Two Family", "Family"]),
        ("Quality", ["Good", "Average", "Fair"]),
        ("Qual", ["Good", "Average", "Fair"]),
        ("Deed Type", ["Quitclaim"]),
        ("Deed Type", ["Warranty", "Trustee's Deed", "Special Warranty"]),
        ("Sale Type", ["Land and Building", "Land Only", "Building Only"]),
        ("Remarks", ["Lovely family home", "Not a short sale"]),
        ("Foreclosure", ["N", "N/A", "No"]),
        ("Sale Type", ["Arms Length", "New Construction", "Resale"]),
        ("Sale Validity", ["Valid", "Not yet verified", "Valid"]),
        ("Financing", ["Conventional", "FHA", "Cash"]),
        (
            "Remarks",
            each(
                lambda n: f"A bright house of {n} rooms, on a usable lot" if n % 3 else f"Walk {n} minutes to the train"
            ),
        ),
    ],
)
def test_innocent_words_set_no_sale_aside(load, heading, cells):
    assert load({heading: cells}).details["sales"] == ROWS


def test_codes_of_validity_that_are_not_understood_are_named(load):
    found = load({"QUAL_CD": ["01", "11", "30"]})
    [warning] = [warning for warning in found.warnings if "'01' (4), '11' (4), '30' (4)" in warning]
    assert [hint.name for hint in warning.hints] == ["valid"]
    assert load({"QUAL_CD": ["01", "11", "30"]}, valid="1,2").details["sales"] == 4
    assert load({"Sale Code": ["0", "3", "H"]}, valid="0").details["sales"] == 4


@pytest.mark.parametrize(
    ("kind", "descriptions"),
    {
        "house": "Res 1 Family|SINGLE FAM RES|Mobile Home on Own Land|"
        "Manufactured Home|Res Improved|R - Residential|Single Family with Accessory Apartment|"
        "Rural Res w/ Land|SFR|One Family Year-Round Residence|Single Family Land & Building|Cabin|Patio Home",
        "condo": "Condominium Unit|Condo Apartment|CO-OP|Residential Condo|Garden Condo|Condo/Co-op|Cooperative Apt",
        "townhouse": "Townhome|Row House|Single Family Attached|TOWNHOUSE END UNIT",
        "multifamily": "Duplex|2-4 Family|Apartments 5+ Units|Multi-Family (2-4 Unit)|THREE FAMILY|Two Family Dwelling|"
        "Multiple Dwelling|Res 2 Fam|Two Flat",
        "commercial": "Office Condo|Parking Garage|Gas Station|Car Wash|Medical Office Bldg|Self Storage|Auto Repair Shop|"
        "Mobile Home Park|Supermarket|Day Care Center|Country Club|Boarding School|Com Improved|Club House",
        "land": "Vacant Residential|Res Vac Land|Commercial Vacant Land|Single Family Lot|Lots/Land|Unimproved Acreage|"
        "Residential - Vacant|Timberland|Farmland|Building Lot|Pasture|Condo Land|Land Only|Vacant Apartment Land",
    }.items(),
)
def test_a_description_names_a_kind(kind, descriptions):
    named = {description: str(kind_named(description)) for description in descriptions.split("|")}
    assert {description: got for description, got in named.items() if got != kind} == {}


def test_codes_of_kind_that_are_not_understood_are_named(load):
    columns = {"Class": [1, 2], "Use Code": [101, 102, 130]}
    [warning] = [warning for warning in load(columns).warnings if "'101' (4), '102' (4), '130' (4)" in warning]
    assert [hint.name for hint in warning.hints] == ["kinds"]
    assert load(columns, kinds="101=house, 102=condo,0130=land").details["kinds"] == {"condo": 4, "house": 4, "land": 4}
    with pytest.raises(InputError, match="101=house"):
        load(columns, kinds="house")


@pytest.mark.parametrize(
    "heading", ["YR_BLT", "Year Constructed", "ACT_YR_BLT", "yearbuilt", "Const Yr", "YOC", "Date Built", "Orig Year"]
)
def test_a_lot_that_was_built_on_later_is_no_house(load, heading):
    prices = each(lambda n: 60_000 + 500 * n if n % 2 else 380_000 + 3000 * n)
    found = load({"Sale Price": prices, heading: [1995, 2026], "SqFt": FLOORS})
    assert found.sales.prices == prices[::2]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("V/I", ["I", "V"]),
        ("VI_CD", ["I", "V"]),
        ("Vacant or Improved", ["Improved", "Vacant"]),
        ("Improved at Sale", ["Y", "N"]),
        ("Sale Type", ["Land and Building", "Land Only"]),
        ("Sale Description", ["Valid improved sale", "Valid vacant land sale"]),
        ("SoldAsVacant", ["No", "Yes"]),
    ],
)
def test_what_was_sold_outranks_what_stands_today(load, heading, cells):
    found = load({heading: cells, "Land Use": ["Single Family"], "SqFt": FLOORS})
    assert list(map(str, found.sales.kinds)) == ["house", "land"] * 6


def last_four(first, last):
    return each(lambda n: first(n) if n < 8 else last(n))


BULK = {
    "Sale Price": last_four(lambda n: 300_000 + 7000 * n, lambda n: 900_000),
    "Sale Date": last_four(lambda n: plain(n)["Sale Date"], lambda n: "2024-06-03"),
}
DAYS_APART = BULK | {"Sale Date": last_four(lambda n: plain(n)["Sale Date"], lambda n: f"2024-06-{n:02}")}
NEXT_DOOR = {"Address": last_four(lambda n: f"{n + 1} Road {n}", lambda n: f"{100 + 2 * n} Elm St")}
DEEDS = last_four(lambda n: 5100 + n, lambda n: 5200)


@pytest.mark.parametrize(
    "columns",
    [
        BULK,
        BULK | NEXT_DOOR,
        DAYS_APART | NEXT_DOOR,
        DAYS_APART | {"Grantee": last_four(lambda n: f"Buyer {n}", lambda n: "ACME HOMES LLC")},
        BULK
        | {"Buyer": last_four(lambda n: f"Buyer {n}", lambda n: "ACME LLC")}
        | {"Lat": each(lambda n: 40.5 + n / 100), "Lon": [-80.1]},
        *(
            DAYS_APART | {heading: DEEDS}
            for heading in [
                "Doc #",
                "Instr No",
                "Recording Nbr",
                "Deed Ref",
                "Conveyance Number",
                "AFN",
                "Excise No",
                "Affidavit No",
                "CRFN",
                "Transfer ID",
                "Sale Key",
                "book pg",
                "Liber/Page",
                "Bk/Pg",
                "Reception",
                "Entry Number",
                "Document",
            ]
        ),
        DAYS_APART | {"OR_BOOK": [88], "OR_PAGE": DEEDS},
        DAYS_APART | {"Bk": [88], "Pg": DEEDS},
        {"Sale Price": last_four(lambda n: 300_000 + 7000 * n, lambda n: 333_333.33), "Sale Date": BULK["Sale Date"]},
        *({heading: last_four(lambda n: 1, lambda n: 3)} for heading in ("# of Parcels", "NOPAR", "Number of Lots")),
        *(
            {heading: last_four(lambda n: "N", lambda n: "Y")}
            for heading in ("Multiple Parcels Involved in Sale", "Multi-Parcel", "MULTI_PAR_SAL", "Bulk Sale")
        ),
        {"Other Parcels in Sale": last_four(lambda n: "", lambda n: f"R{n}01, R{n}02")},
    ],
)
def test_a_price_for_several_lots_is_the_price_of_none(load, columns):
    assert load(columns).sales.prices == [300_000 + 7000 * n for n in range(8)]


@pytest.mark.parametrize(
    "columns",
    [
        BULK | {"Buyer": each(lambda n: f"Buyer {n}"), "Seller": ["ACME HOMES"]} | NEXT_DOOR,
        BULK | {"Doc No": each(lambda n: 5100 + n)} | NEXT_DOOR,
        {"Sale Price": [300_000], "Address": each(lambda n: f"{100 + 2 * n} Elm St")},
        {"Deed Book": [88], "Plat Page": [4]},
    ],
)
def test_neighbours_may_pay_one_price(load, columns):
    assert load(columns).details["sales"] == ROWS


@pytest.mark.parametrize(
    ("columns", "first"),
    [
        ({"Major": each(lambda n: 1000 + n // 3), "Minor": ["0010", "0020", "0030"]}, "1000-0010"),
        ({"Boro": [3], "Blk": each(lambda n: 40 + n), "Lot": [7]}, "3-40-7"),
        ({"Ward": [2], "Square": each(lambda n: 40 + n), "Lot": [7]}, "40-7"),
        ({"Map": each(lambda n: 40 + n), "Parcel": [7, 8]}, "40-7"),
        ({"Plat": each(lambda n: 40 + n), "Lot": [7]}, "40-7"),
        ({"PIN": ["1.23457E+13"], "Account": each(lambda n: f"A{n}")}, "A0"),
        ({"BBL": each(lambda n: f"{3004810000 + 1000 * n}.9999995")}, "3004810001"),
        *(
            ({"Row": each(lambda n: n + 1), heading: each(lambda n: f"12-{340 + n}")}, "12-340")
            for heading in [
                "TMS",
                "TMK",
                "Schedule Number",
                "STRAP",
                "SBL",
                "Print Key",
                "PPN",
                "AIN",
                "Tax Lot",
                "Geo ID",
                "UPI",
                "PRCL_ID",
                "Sidwell",
            ]
        ),
    ],
)
def test_a_parcel_s_id_is_found(load, columns, first):
    assert load({"Parcel": None} | columns).sales.labels.get("parcel_id", [None])[0] == first


OWNERS = {"Owner": each(lambda n: f"Owner {n}"), "Address1": each(lambda n: f"{n + 1} Far Rd"), "City": ["Elsewhere"]}


@pytest.mark.parametrize(
    ("columns", "first"),
    [
        ({"prcl locn": each(lambda n: f"{n + 10} Elm St")} | OWNERS, "10 Elm St"),
        (OWNERS | {"Location": each(lambda n: f"{n + 10} Elm St")}, "10 Elm St"),
        (OWNERS | {"PHY_ADDR1": each(lambda n: f"{n + 10} Elm St")}, "10 Elm St"),
        ({"STNO": each(lambda n: n + 10), "STDIR": ["N"], "STNAME": ["Elm"], "STTYPE": ["St"]}, "10 N Elm St"),
        ({"PROPERTYHOUSENUM": each(lambda n: n + 10), "PROPERTYADDRESSSTREET": ["Elm St"]}, "10 Elm St"),
        ({"LOCNO": each(lambda n: n + 10.0), "STREET": ["Elm St"]}, "10 Elm St"),
        ({"Hse Nbr": each(lambda n: n + 10), "Street": ["Elm"], "Sfx": ["St"], "Post Dir": ["NW"]}, "10 Elm St NW"),
    ],
)
def test_the_property_s_address_is_found(load, columns, first):
    assert load(columns).sales.labels.get("address", [None])[0] == first


@pytest.mark.parametrize(
    "columns",
    [
        {"Sale Price": None, "Assessed Value": [1e5], "Amount Paid": each(lambda n: 300_000 + 7000 * n)},
        {"Sale Price": None, "List Price": [999_000], "SP": each(lambda n: 300_000 + 7000 * n)},
        {"Sale Price": None, "LS_PRICE": each(lambda n: 300_000 + 7000 * n), "Land Price": [50_000]},
        {"Sale Price": None, "Price Range": [3, 4], "Declared Value": each(lambda n: 300_000 + 7000 * n)},
        {"Adjusted Sale Price": each(lambda n: 310_000 + 7000 * n)},
    ],
)
def test_the_price_is_found(load, columns):
    assert load(columns).sales.prices == each(lambda n: 300_000 + 7000 * n)


def test_a_listing_that_has_not_sold_is_no_sale(load):
    found = load({"Status": ["Closed", "Active", "Pending"], "SqFt": FLOORS})
    assert Counter(found.details["set_aside"]).total() == 8


@pytest.mark.parametrize(
    "columns",
    [
        *({heading: FLOORS} for heading in ("Effective Area", "Floor Space", "Built Area", "Size (ft²)", "Liv_Ar")),
        {"Living Area": [0], "Bldg SF": FLOORS},
        {"Living Area": FLOORS, "Land Amount": [0.5, 9000], "Land Units": ["AC", "SF"]},
    ],
)
def test_cells_bear_out_a_floor_area(load, columns):
    numbers = load(columns).sales.numbers
    assert numbers["building_area"] == FLOORS
    assert "year_built" not in numbers


@pytest.mark.parametrize("columns", [{"School Area": [501, 620]}, {"Net Area": each(lambda n: n + 20)}])
def test_codes_and_small_figures_are_no_floor_area(load, columns):
    assert "building_area" not in load(columns).sales.numbers


@pytest.mark.parametrize(
    "columns",
    [
        {"Grounds": [0.5, 7000], "Measured In": ["acres", "sf"]},
        {"Area": [0.5, 7000], "Area Unit": ["acres", "sqft"]},
        {"Lot Size": ["1/2 acre", "70 x 100"]},
        {"Tract Size": [".5 AC +/-", "7000 SF m/l"]},
    ],
)
def test_acres_measure_the_lot(load, columns):
    numbers = load(columns).sales.numbers
    assert numbers["lot_area"][:2] == [21_780, 7000]
    assert "building_area" not in numbers


def test_lots_numbered_in_sequence_are_no_areas(load):
    assert "lot_area" not in load({"Lot": each(lambda n: 1001 + n)}).sales.numbers


def test_of_two_like_headings_the_cells_choose(load):
    columns = {"ZIP1": ["10001", "90210", "33101"], "ZIP2": ["15213", "15217"]}
    assert load(columns).details["columns"]["zip"] == "ZIP2"


def test_a_part_bathroom_is_not_the_count_of_bathrooms(load):
    assert load({"bath_3qtr_count": [0, 1], "bath_full_count": [2, 3]}).sales.numbers["bathrooms"][:2] == [2, 3]


@pytest.mark.parametrize(
    ("heading", "cells", "kept"),
    [
        ("Ratio Study", ["Include", "Exclude"], 6),
        ("Deed", ["Bargain and Sale", "Referee's Deed"], 6),
        ("Sale Desc", ["Regular sale", "1/2 interest", "Sold to nephew"], 4),
        ("Address Valid", ["Y", "N"], ROWS),
        ("Geocode Status", ["Valid", "Invalid"], ROWS),
        ("Easement", ["Y", "N"], ROWS),
        ("Lot Type", ["Standard", "Estate"], ROWS),
        ("Remarks", ["Kitchen opens to family room", "Sunny conservatory"], ROWS),
    ],
)
def test_only_what_is_said_of_the_sale_sets_it_aside(load, heading, cells, kept):
    assert load({heading: cells}).details["sales"] == kept


SCATTERED = {"Latitude": each(lambda n: 40.1234 + n / 100), "Longitude": each(lambda n: -80.1234 - n / 100)}


@pytest.mark.parametrize(
    "columns",
    [
        BULK | SCATTERED,
        DAYS_APART,
        {
            "Sale Date": BULK["Sale Date"],
            "Grantor": last_four(lambda n: f"Seller {n}", lambda n: "Acme Land"),
            "Grantee": last_four(lambda n: f"Buyer {n}", lambda n: "Acme Homes"),
        },
        {"Parcel": last_four(lambda n: f"12-{n}-1", lambda n: f"12-{n}-1, 12-{n}-2")},
    ],
)
def test_one_bargain_is_found_without_a_deed_or_neighbours(load, columns):
    assert load(columns).sales.prices == [300_000 + 7000 * n for n in range(8)]


def test_withheld_names_tie_no_sales_together(load):
    parties = {
        "Seller": last_four(lambda n: f"Seller {n}", lambda n: "NOT ON FILE"),
        "Buyer": last_four(lambda n: f"Buyer {n}", lambda n: "CURRENT OWNER"),
    }
    assert load(parties | {"Sale Date": BULK["Sale Date"]}).details["sales"] == ROWS


def test_a_deed_recorded_again_under_a_new_number_is_one_sale(load):
    twice = {"Parcel": each(lambda n: f"R{700 + n // 2}"), "Sale Price": each(lambda n: 300_000 + 7000 * (n // 2))}
    assert load(twice | {"Deed No": each(lambda n: 5000 + n)}).details["sales"] == 6


@pytest.mark.parametrize(
    "columns",
    [
        {"Date Built": ["1990-05-01", "2026-02-01"]},
        {"Year Built": [2024]},
        {"Class": ["Single Family"], "Class at Time of Sale": ["Single Family", "Vacant Land"]},
    ],
)
def test_the_sale_of_a_lot_is_told_from_that_of_its_later_house(load, columns):
    prices = each(lambda n: 60_000 + 500 * n if n % 2 else 380_000 + 3000 * n)
    sales = load({"Sale Price": prices, "SqFt": FLOORS} | columns).sales
    assert [price for price, kind in zip(sales.prices, sales.kinds, strict=True) if kind != "land"] == prices[::2]
