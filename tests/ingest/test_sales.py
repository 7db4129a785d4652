import csv
import io

import pytest

from groundline_contracts.errors import InputError
from groundline_contracts.hints import to_give
from groundline_ingest.sales.dataset import read_sales
from groundline_jurisdictions.demo_data.sales import demo_sales

CLEAN = demo_sales(count=40)


@pytest.fixture
def read(tmp_path):
    def read(content, centres=None, **options):
        (tmp_path / "sales.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_sales(tmp_path / "sales.csv", options, centres)

    return read


def test_an_untidy_export_gives_the_same_sales(read):
    heading, *rows = csv.reader(io.StringIO(CLEAN))
    lines = ["Verkäufe;;", "", ";".join(reversed(heading)).upper()]
    for row in reversed(rows):
        row[1], row[2] = ".".join(reversed(row[1].split("-"))), f"{int(row[2]):,}".replace(",", ".") + ",00 €"
        row[-2:] = (degrees.replace(".", ",") for degrees in row[-2:])
        lines.append(";".join(cell or "n/a" for cell in reversed(row)))
    assert read("\r\n".join(lines).encode("cp1252")).sales == read(CLEAN).sales


def test_a_brokers_columns_are_told_from_their_lookalikes(read):
    found = read(
        "LIST PRICE,$/SQUARE FEET,LIST DATE,SOLD DATE,PROPERTY TYPE,PRICE,SQUARE FEET,LOT SIZE,c1,c2\n"
        '"$410,000",200,2024-01-02,March-15-2024,Townhouse,"$400,000","2,000",0.25 acres,-81.09412,32.07611\n'
        '"$99,000",,2024-01-02,April-2-2024,Vacant Land,"$90,000",,"8,000",-81.08412,32.06611\n'
    )
    assert (found.sales.days, found.sales.prices) == ([19_797, 19_815], [400_000, 90_000])
    assert found.sales.kinds == ["townhouse", "land"]
    assert found.sales.numbers == {
        "building_area": [2000, None],
        "lot_area": [10_890, 8000],
        "longitude": [-81.09412, -81.08412],
        "latitude": [32.07611, 32.06611],
    }


def test_transfers_that_show_no_market_price_are_set_aside_with_reasons(read):
    found = read(
        "parcel,date,price,sqft,deed no,qualified,lat,lon\n"
        "1,2024-01-05,300000,1500,A,Y,32.01,-81\n"
        "2,2024-01-06,10,1500,B,Y,32.02,-81\n"
        "1,2024-01-05,300000,,A,Y,32.01,-81\n"
        "3,2024-01-07,700000,1500,C,Y,32.03,-81\n"
        "4,2024-01-07,700000,1600,C,Y,32.04,-81\n"
        "5,2024-01-08,650000,1500,,Y,32.0500,-81\n"
        "6,2024-01-08,650000,1600,,Y,32.0501,-81\n"
        "7,2024-01-08,650000,1700,,Y,32.09,-81\n"
        "8,2024-01-09,150000,1500,D,N,32.06,-81\n"
        "9,soon,310000,1500,E,Y,32.07,-81\n"
        "10,2024-01-10,,1500,F,Y,32.08,-81\n"
        "11,1900-01-01,320000,1500,G,Y,32.08,-81\n"
        "1,2024-09-05,330000,1500,H,Y,32.01,-81\n"
    )
    assert found.details["set_aside_lines"] == {
        "nominal transfer": [3],
        "duplicate": [4],
        "multi-parcel deed": [5, 6, 7, 8],
        "not at arm's length": [10],
        "no date": [11],
        "no price": [12],
        "implausible date": [13],
    }
    assert found.sales.labels["parcel_id"] == ["1", "7", "1"]


def test_a_mistyped_year_cannot_become_the_valuation_date(read):
    found = read(CLEAN.replace("2026-06-30", "2062-06-30"))
    assert found.details["set_aside"] == {"implausible date": 1}


def test_columns_that_give_the_price_away_or_name_people_are_not_kept(read):
    heading, *rows = csv.reader(io.StringIO(CLEAN))
    lines = [[*heading, "doc fee", "col7", "Buyer", "Pool"]]
    lines += [[*row, n, int(row[2]) // 500, f"Person {n % 2}", "YN"[n % 2]] for n, row in enumerate(rows)]
    assert read("\n".join(",".join(map(str, line)) for line in lines)).details["other_columns"] == ["Pool"]


def test_units_and_swapped_degrees_are_put_right_aloud(read):
    found = read("price (000s),year sold,month sold,acres,lat,lon\n85.5,2023,Feb,2,-122.25,47.5\n")
    assert (found.sales.prices, found.sales.kinds, found.details["last_sale"]) == ([85_500], ["land"], "2023-02-15")
    assert found.sales.numbers == {"lot_area": [87_120], "longitude": [-122.25], "latitude": [47.5]}
    assert all(word in " ".join(found.warnings) for word in ("thousands", "acres", "swapped", "mid-month"))


def test_projected_coordinates_need_their_system(read):
    content = "price,date,sqft,x,y\n300000,2024-01-05,1500,500000,0.01\n"
    assert read(content).warnings[-1].hints == (to_give("crs"),)
    # The false easting of UTM zone 17 is on its central meridian.
    assert read(content, crs="EPSG:32617").sales.numbers["longitude"] == [-81]
    with pytest.raises(InputError, match="not a coordinate system"):
        read(content, crs="nowhere")


def test_sales_are_placed_by_their_parcels(read):
    content = (
        "apn,price,date,sqft\n0012-34,300000,2024-01-05,1500\n1-11,310000,2024-01-06,1500\n111,320000,2024-01-07,1500\n"
    )
    centres = [("1234", -81.0, 32.0), ("1-11", -82.0, 33.0), ("11-1", -83.0, 34.0)]
    assert read(content, centres).sales.numbers["longitude"] == [-81, -82, None]
    with pytest.raises(InputError, match="No sale's parcel"):
        read(content, [("A", -81.0, 32.0)])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("price,sqft\n300000,1500\n", "--map date=COLUMN"),
        ("price,date\n1,2024-01-05\n", "no usable sale. .*nominal transfer: line 2"),
        ("price,date\n300000,01/02/2024\n", "--date-order"),
    ],
)
def test_a_file_that_cannot_serve_says_why(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)
