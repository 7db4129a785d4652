import pytest

from groundline_contracts.errors import InputError
from groundline_ingest.sales.fields import FIELDS
from groundline_ingest.tables import TableOptions, id_text, match_columns, open_table, sample_of
from groundline_ingest.tables.common_fields import ADDRESS, PARCEL_ID, PROPERTY_ZIP

PRICES = {"price": [300_000, 310_000, 320_000]}


@pytest.mark.parametrize(
    "heading",
    ["Square Ft ", "cns area living", "TOTLVGAREA", "FINISHEDLIVINGAREA", "Bldg_SF", "SqFtTotLiving", "Area (heated)"],
)
def test_a_heading_is_known_however_it_is_shortened_or_ordered(heading):
    sample = sample_of(PRICES | {"LotSqFt": [5000] * 3, "BsmtSF": [700] * 3, heading: [1500, 1600, 1700]})
    assert match_columns(sample, FIELDS, {}).columns == {
        "price": "price",
        "building_area": heading,
        "lot_area": "LotSqFt",
    }


def test_a_row_counter_is_no_id_and_a_house_number_no_address():
    cells = {
        "ID": [1, 2, 3],
        "AcctNum": [200_000, 200_001, 200_002],
        "ADDRESS": [100, 102, 7.0],
        "STREET": ["OAK"] * 2 + ["ELM"],
    }
    found = match_columns(sample := sample_of(cells), [PARCEL_ID, ADDRESS], {})
    assert found.columns == {"parcel_id": "AcctNum", "address": "ADDRESS+STREET"}
    assert found.column("ADDRESS+STREET", sample.column).to_pylist() == ["100 OAK", "102 OAK", "7 ELM"]


def test_a_heading_that_a_shapefile_cut_short_still_serves():
    assert match_columns(sample_of({"siteaddres": ["1 Oak St"]}), [ADDRESS], {}).columns == {"address": "siteaddres"}


def test_an_id_that_a_spreadsheet_rounded_is_refused_aloud():
    found = match_columns(sample_of({"PIN": ["1.23457E+11", "1.23458E+11", "1.23459E+11"]}), [PARCEL_ID], {})
    assert found.columns == {}
    assert "'PIN' is headed so, but its cells ('1.23457E+11'" in found.warnings[0]


@pytest.mark.parametrize(
    ("stored", "id"),
    [
        (3004810000.9999995, "3004810001"),
        ("3004810001.0000005", "3004810001"),
        ("3.004810001E9", "3004810001"),
        ("12.0", "12"),
        ("12.01", "12.01"),
        ("007", "007"),
    ],
)
def test_an_id_stored_as_a_float_is_the_whole_number(stored, id):
    assert id_text(stored) == id


def test_owners_zips_are_not_the_properties():
    owners = ["15213"] * 16 + ["33101", "90210", "60601", "85001"]
    assert match_columns(sample_of({"ZIP": owners}), [PROPERTY_ZIP], {}).columns == {}
    sample = sample_of({"ZIP": ["15213", "15090", "16801", "19103"], "Loc Zip": ["15213", "15217"] * 2})
    assert match_columns(sample, [PROPERTY_ZIP], {}).columns == {"zip": "Loc Zip"}
    country = [f"{n}{m}101" for n in range(10) for m in range(1, 5)]
    assert match_columns(sample_of({"ZIP": country}), [PROPERTY_ZIP], {}).columns == {"zip": "ZIP"}


def opened(folder, content, **options):
    (folder / "t.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return open_table(folder / "t.csv", FIELDS, TableOptions.of(options))


def test_the_user_may_name_several_columns_for_one_field(tmp_path):
    table = opened(tmp_path, "price,Ward,Plot\n9000,3,14\n", **{"map.parcel_id": "ward+plot"})
    assert table.read()[table.columns["parcel_id"]].to_pylist() == ["3-14"]


def test_a_question_is_data_and_its_message_names_no_flag(tmp_path):
    table = opened(tmp_path, "price,date\n9000,01/02/2024\n")
    with pytest.raises(InputError) as raised:
        table.dates(table.read()["date"], "date")
    failure = raised.value.failure()
    assert "--" not in failure.message
    assert failure.question.option == "date_order"
    assert [(choice.value, choice.label) for choice in failure.question.choices] == [
        ("mdy", "01/02/2024 is 2 January 2024"),
        ("dmy", "01/02/2024 is 1 February 2024"),
    ]


@pytest.mark.parametrize(
    ("content", "what"),
    [
        ("version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 12\n", "Git LFS pointer"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
        ('{"features": [{"attributes": {"price": 1}}], "exceededTransferLimit": true}', "one page"),
        ('{"properties": {"exceededTransferLimit": true}, "features": [{"price": 1}]}', "one page"),
        ('{"features": [{"price": 1}], "numberMatched": 50, "numberReturned": 1}', "one page"),
        ('{"features": [{"price": 1}], "links": [{"rel": "next", "href": "?offset=1"}]}', "one page"),
    ],
)
def test_what_stands_in_for_a_table_is_named(tmp_path, content, what):
    with pytest.raises(InputError, match=what):
        opened(tmp_path, content)


def test_a_numbered_street_is_joined_to_its_house_number():
    sample = sample_of({"HouseNo": ["37-02", "37-04", "12"], "StreetName": ["82nd Street", "82 St", "Main St"]})
    assert match_columns(sample, [ADDRESS], {}).columns == {"address": "HouseNo+StreetName"}


def test_an_office_s_own_key_outranks_a_row_counter():
    sample = sample_of({"FID": [0, 1, 2], "ZONE_ID": [11, 12, 13], "ALT_ID": [200_007, 200_014, 200_021]})
    assert match_columns(sample, [PARCEL_ID], {}).columns == {"parcel_id": "ALT_ID"}


def test_a_block_in_exponent_notation_is_part_of_the_id(tmp_path):
    table = opened(tmp_path, "price,block,lot\n9000,3.00E+02,10\n9500,3.01E+02,11\n9900,3.1E+02,12\n")
    assert table.read()[table.columns["parcel_id"]].to_pylist() == ["300-10", "301-11", "310-12"]
