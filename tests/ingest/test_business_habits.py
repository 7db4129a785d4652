"""Invented registers of businesses, written as different cities write them."""

from collections import Counter

import pytest

from groundline_ingest.businesses.reading import read_businesses

ROWS = 12


@pytest.fixture
def load(tmp_path):
    """Twelve businesses, with further columns whose cells repeat in turn. A column of None is left out."""

    def load(columns, **options):
        rows = [
            {"Business Name": f"Example {n}", "Address": f"{100 + 2 * n} Sample Ave"}
            | {heading: cells and cells[n % len(cells)] for heading, cells in columns.items()}
            for n in range(ROWS)
        ]
        headings = [heading for heading, cell in rows[0].items() if cell is not None]
        lines = [headings, *([row[heading] for heading in headings] for row in rows)]
        (tmp_path / "list.csv").write_text("\n".join(",".join(f'"{cell}"' for cell in line) for line in lines))
        return read_businesses(tmp_path / "list.csv", options)

    return load


def categories(found):
    return Counter(id for ids in found.locations["categories"].to_pylist() for id in (ids or "none").split("|"))


ENDS = ["12/31/2025", "12/31/2004", "06/30/2011"]
STARTS = ["01/15/2025", "01/15/2004", "07/15/2010"]


@pytest.mark.parametrize(
    "columns",
    [
        *(
            {heading: ENDS, "Issued": STARTS}
            for heading in [
                "EXP_DT",
                "Expires On",
                "LIC_EXPIR_DD",
                "Expiry",
                "ExpiredDate",
                "Permit Expiration",
                "Term End",
                "Paid Through",
                "Renewal Due",
                "Valid_To",
                "Lic Exp",
                "Date of Expiry",
                "Effective To",
                "Renew By",
                "EXPDATE",
                "Thru Date",
            ]
        ),
        {"Expiration Date": ENDS},
        {"Expiration Date": ["20251231", "20041231", "20110630"], "Status": ["Active"]},
        {"Expiration Date": ["1767139200000", "1104451200000", "1309392000000"]},
        {"Expiration Year": [2025, 2004, 2011]},
        {"Expiration Date": ["12/2025", "12/2004", "06/2011"]},
        {"Expiration Date": ["12/31/2025", "12/31/2023", "12/31/2022"], "Start Date": ["01/15/2025", "01/15/2022"]},
        {"Expiration Date": ["12/31/9999", "12/31/2004", "06/30/2011"], "Issue Date": STARTS},
        {"Expiration Date": ["", "12/31/2004", "06/30/2011"], "Date Opened": STARTS},
        {"Location End Date": ["", "12/31/2004", "06/30/2011"]},
        {"Close Date": ["12/31/9999", "12/31/2004", "06/30/2011"]},
        {"Closed Date": ["1900-01-01", "2004-12-31", "2011-06-30"]},
        {"Business End Date": ["2090-01-01", "2004-12-31", "2011-06-30"], "Issue Date": STARTS},
        {"Inactive Date": ["", "12/31/2004", "06/30/2011"]},
        {"Date Revoked": ["", "12/31/2004", "06/30/2011"]},
        {"LICSTAT": ["Active", "Expired", "Revoked"]},
        {"Standing": ["Good Standing", "Forfeited", "Dissolved"]},
        {"Status": ["1", "2", "3"], "Status Text": ["Issued", "Gone Out of Business", "Cancelled"]},
        {"license_status": ["AC", "TR", "NR"], "code_descr": ["ACTIVE", "TRANSFERRED", "NOT RENEWED"]},
        {"State": ["Active", "Closed", "Inactive"]},
        {"Status": ["Approved", "Rejected", "Abandoned"]},
        {"Status": ["Active - Renewal Pending", "Closed - Sold", "Null and Void"]},
        {"Status": ["Current", "Active license surrendered", "Not Current"]},
        {"Status": ["Valid", "Invalid", "Not valid"]},
    ],
)
def test_a_third_are_still_open(load, columns):
    assert load({"Type": ["Restaurant"]} | columns).details["counted"] == 4


@pytest.mark.parametrize(
    "columns",
    [
        {"Expiration Date": ["12/31/2025", "06/30/2026", "12/31/2027"]},
        {"Expiration Date": ["12/31/2085", "06/30/2086", "12/31/2094"], "Status": ["Active"]},
        {"Insurance Expiration": ENDS, "Issued": STARTS},
        {"License Start Year": [1998, 2010, 2025]},
        {"Closed": ["Sundays", "Mondays", ""]},
        {"Status": ["Open", "Opens soon at 5 pm", "Closes 9 pm"]},
    ],
)
def test_all_are_still_open(load, columns):
    found = load({"Type": ["Restaurant"]} | columns)
    assert found.details["counted"] == ROWS
    assert not any("latest year" in caveat for caveat in found.caveats)


TRADES = ["Restaurant", "Tavern", "Barber Shop"]


@pytest.mark.parametrize(
    "columns",
    [
        {"Category": ["Food", "Food", "Services"], "Subcategory": TRADES},
        {"Type": ["LLC", "Corporation", "Sole Proprietor"], "Nature of Business": TRADES},
        {"License Type": ["General Business"], "Descr": TRADES},
        {"Category": ["Restaurant", "", ""], "Permit": ["", "Tavern", "Barber Shop"]},
        {"Industry": ["Accommodation and Food Services"] * 2 + ["Other Services"], "Line": TRADES},
        {"Sector": ["Retail"], "Use": TRADES},
        {"Department": ["Liquor License"], "Class": TRADES},
        {"NAICS": [722511, 722410, 812111]},
        {"NAICS Code": [722110, 722410, 812111]},
        {"NAICS": ["722211.0", "722410.0", "812112.0"]},
        {"NAICS": [7225, 7224, 81211]},
        {"Industry Code": [722511, 722410, 812111]},
        {"SIC": [5812, 5813, 7241]},
        {"SIC Code": [581208, 581301, 724101]},
        {"NAICS": [999999, "", 0], "Business Type": TRADES},
        {"NAICS": ["722511-Full-Service Restaurants", "722410-Drinking Places", "812111-Barber Shops"]},
        {"Business Type": ["REST", "TAV", "BARB"], "Business Type Name": TRADES},
        {"Category": ["Food Service", "Food Service", "Personal Services"], "Detail": TRADES},
    ],
)
def test_any_column_may_state_the_category(load, columns):
    assert categories(load(columns)) == {"restaurant": 4, "bar": 4, "salon": 4}


@pytest.mark.parametrize(
    ("category", "labels"),
    {
        "none": "Beer & Wine Wholesaler|Restaurant Equipment Dealer|Bakery Products Mfg|Coffee Roasting Plant|Bar Association|"
        "Pharmaceutical Distributor|Dental Laboratory|Beauty School|Hotel Supplies|Auto Parts Manufacturing|"
        "Grocery Warehouse|Food and Beverage|Medical Marijuana Cultivation|"
        "Liquor License|LIQ - BEER AND WINE LICENSE|Tobacco Farm|Steel Bar Fabrication|"
        "Accommodation and Food Services|Wholesale - Groceries|Groceries, Wholesale|Meat Packing|Medical Transportation|"
        "Seed Bank|Liquor - On Premises|Fuel Oil Delivery|Bar Code Systems",
        "restaurant": "RESTAURANTS-FULL SERVICE|Restaurant (Seating 0-30)|Restaurant with Liquor|Eating Place|"
        "Food Establishment - Restaurant|LIQ - RESTAURANT BEER AND WINE|Restaurant, Limited Service|"
        "Restaurant - No Alcohol|Hotel Restaurant|Restaurant Liquor License|Non-Alcoholic Restaurant",
        "bar": "Tavern Liquor License|Drinking Places (Alcoholic Beverages)|Sports Bar|Wine Bar|Bar - No Food",
        "food_truck": "Mobile Food Vendor|Mobile Food Dispenser|Food Vendor - Mobile|Lunch Wagon|Mobile Caterer",
        "grocery": "Grocery-Retail|Supermarkets and Other Grocery (except Convenience) Stores|Meat Market|Retail Grocer",
        "medical": "Offices of Physicians (except Mental Health Specialists)|Doctors Office|Dental Practice",
        "pet_services": "Veterinary Medical Clinic|Pet Salon|Dog Spa|Animal Clinic|Pet Hotel|Pet Day Care",
        "salon": "Barber/Beauty Shop|Nail Salons|Hair Salon Booth Rental",
        "liquor_store": "Package Liquor|Beer, Wine, and Liquor Stores|Retail Liquor Store",
    }.items(),
)
def test_a_label_is_read_whole(load, category, labels):
    found = {label: set(categories(load({"Category": [label]}))) for label in labels.split("|")}
    assert {label: ids for label, ids in found.items() if ids != {category}} == {}


def test_the_finer_column_leads_and_the_broader_fills_in(load):
    broad = ["Food Service", "Food Service", "Food Service", "Wholesale", "Manufacturing", "Contractors"]
    fine = ["Restaurant", "Catering", "Food Truck", "Bakery", "Brewery", "Drywall"]
    found = categories(load({"class_desc_cat": broad, "class_desc_detail": fine}))
    assert found == dict.fromkeys(("restaurant", "catering", "food_truck", "none", "brewery", "contractor"), 2)


def test_two_ends_of_a_street_are_two_locations(load):
    street = {"Street Number": [10], "Street Direction": ["N", "S"], "Street Name": ["Main"], "Suffix": ["St"]}
    found = load({"Business Name": ["Chain"], "Address": None, "Type": ["Cafe"]} | street)
    assert found.locations["address"].to_pylist() == ["10 N Main St", "10 S Main St"]


def test_the_location_s_zip_outranks_the_owner_s(load):
    zips = {"Zip": [10001, 60601, 94105, 31401], "Zip2": [31401, 31405]}
    assert set(load({"Type": ["Cafe"]} | zips).locations["zip"].to_pylist()) == {"31401", "31405"}


@pytest.mark.parametrize(
    ("columns", "with_a_site"),
    [
        ({"Site": [1, 2, 3]}, 0),
        ({"Site": [1, 1, 1, 1, 1, 2]}, 0),
        (
            {
                "Site": ["North Campus", "Mall"],
                "Link": ["www.a.example", "", "https://b.example/", "", "www.c.example", "", "www.d.example", ""],
            },
            6,
        ),
        ({"URL": ["https://www.yelp.com/biz/example"]}, 0),
        ({"Web": ["owner@example.com"]}, 0),
    ],
)
def test_a_website_looks_like_one(load, columns, with_a_site):
    assert load({"Type": ["Cafe"]} | columns).locations["website"].to_pylist().count("yes") == with_a_site


def test_headings_may_be_numbers(load):
    years = {str(year): [f"{year}-02-17"] for year in range(2010, 2020)}
    assert (
        load({"Business Name": None, "biz_name": [f"Shop {n}" for n in range(ROWS)]} | years).details["counted"] == 12
    )


def test_a_list_of_sales_is_not_one_of_businesses(load):
    sales = {"Business Name": None, "Buyer Name": ["Ann Lee", "Bo Ray"], "Sale Price": [300_000], "Zip": [31401]}
    with pytest.raises(Exception, match="not of businesses"):
        load(sales | {"Property Type": ["Single Family", "Retail Store", "Office"]})


@pytest.mark.parametrize("heading", ["License End", "Lapse Date", "Thru", "Renewal Date"])
def test_any_heading_for_an_end_ends_a_licence(load, heading):
    assert load({heading: ENDS, "Issued": STARTS}).details["counted"] == 4


def test_a_renewal_a_year_ago_ends_nothing(load):
    assert load({"Renewal Date": ["2025-11-30", "2024-12-15"]}).details["counted"] == ROWS


def test_end_dates_that_are_all_past_are_closings(load):
    columns = {"Start Date": ["2025-01-15", "2015-01-15"], "End Date": ["", "2024-12-15"]}
    assert load(columns).details["counted"] == 6


def test_naics_codes_serve_under_any_heading(load):
    found = load({"Industry": ["Accommodation and Food Services"], "Code": [722511, 722410]})
    assert categories(found) == {"restaurant": 6, "bar": 6}


def test_a_broad_heading_makes_no_restaurant_of_a_supplier(load):
    found = load({"Category": ["Restaurants"], "Subcategory": ["Pizza", "Restaurant Supply"]})
    assert categories(found) == {"restaurant": 6, "none": 6}


def test_a_label_is_of_the_trade_that_it_ends_with(load):
    ours = ["Restaurant Class II", "Restaurant Operator", "Pizza Parlor"]
    others = ["Restaurant Broker", "Pizza Oven Installer", "Ice Cream Plant"]
    assert categories(load({"License Type": ours + others})) == {"restaurant": 6, "none": 6}


def test_dates_in_a_doubtful_order_load_with_the_option_that_would_settle_them_as_data(load):
    (warning,) = (each for each in load({"Issued": ["01/02/2024", "03/04/2023"]}).warnings if "come first" in each)
    assert "--" not in warning
    assert [(hint.name, set(hint.options)) for hint in warning.hints] == [("date_order", {"mdy", "dmy"})]
