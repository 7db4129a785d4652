import csv

import pyarrow.parquet as pq
import pytest
import yaml

from groundline_contracts.errors import InputError
from groundline_ingest.tables import TableOptions
from groundline_ingest.zoning_tables.draft import draft_bundle
from groundline_ingest.zoning_tables.figures import figures_in
from groundline_jurisdictions.bundle.files import BundleFiles
from groundline_jurisdictions.bundle.loader import load_bundle

SHEET = (
    "Schedule of dimensions,,,,,,",
    "Zone,Permitted uses,Min. Lot Area,Front Yard,Side Yard,Rear Yard,Max. Height",
    "R-1,Single-family,1/2 acre,30',10,none,35 ft / 2½ stories",
    'R-2,One- and two-family dwellings,"7,500",25 or the block average,,20,35',
)


def drafted(path, only=None, **options):
    draft = draft_bundle("town", path, TableOptions.of(options), only or {})
    load_bundle(BundleFiles("town", draft.files))
    return yaml.safe_load(draft.files["districts.yaml"])


def limits(district, use):
    rows = (row for row in district["standards"] if use in row.get("for", [use]))
    return {row["standard"]: row.get("min", row.get("max")) for row in rows}


@pytest.fixture
def sheet(tmp_path):
    def write(*lines):
        (tmp_path / "table.csv").write_text("\n".join(lines))
        return tmp_path / "table.csv"

    return write


def test_a_planners_sheet(sheet):
    districts = drafted(sheet(*SHEET))
    assert limits(districts["R-1"], "single_family") == {
        "lot_size": 21_780,
        "setback_front": 30,
        "setback_side_int": 10,
        "setback_rear": 0,
        "height": 35,
        "stories": 2.5,
        "setback_side_ext": "blank_street_side_setback",
    }
    assert [row["use"] for row in districts["R-2"]["uses"]] == ["single_family", "two_family"]


def test_prose_is_kept_and_a_blank_is_no_zero(sheet):
    district = drafted(sheet(*SHEET))["R-2"]
    found = limits(district, "two_family")
    assert (found["setback_front"], found["setback_side_int"]) == ("blank_front_setback", "blank_side_setback")
    prose, blanks = (row["text"] for row in district["not_encoded"])
    assert prose == "The front setback: 25 or the block average"
    assert "interior side setback" in blanks


@pytest.mark.parametrize("cell", ["25*", "25 (a)", "25¹", "35 or 40", "10/25", "3-4", "See § 4.2", "20, 30 on corners"])
def test_what_is_no_one_figure(cell):
    assert figures_in(cell) == []


def test_a_row_for_each_use_and_a_column_for_each_district(sheet):
    by_use = drafted(sheet("District,Use,Lot size,Height", "R,Single family,5000,30", ",Duplex,8000,30"))["R"]
    assert [limits(by_use, use)["lot_size"] for use in ("single_family", "two_family")] == [5000, 8000]
    turned = drafted(
        sheet("Standard,A,B", "Minimum lot area (acres),2,0.25", "Front setback,50,20", "Maximum height,35,40")
    )
    assert [limits(turned[code], "single_family")["lot_size"] for code in "AB"] == [87_120, 10_890]
    assert turned["A"]["uses"][0]["requires"][0]["test"] == "use_is_allowed"


def test_the_user_may_name_a_column_for_one_use(sheet):
    path = sheet("District,1F,2F,Lot size,C5", "R,Yes,Public hearing,5000,9000")
    district = drafted(path, **{"map.two_family.lot_size": "C5"})["R"]
    assert [limits(district, use)["lot_size"] for use in ("single_family", "two_family")] == [5000, 9000]
    assert [row["status"] for row in district["uses"]] == ["permitted", "special_permit"]


def test_an_atlas_of_several_towns_asks_which(data):
    path = data / "zoning_tables/vt_five_regions_polygons.parquet"
    with pytest.raises(InputError, match=r"covers 7\d jurisdictions") as raised:
        drafted(path)
    assert "Jurisdiction=Stowe Town" in [choice.value for choice in raised.value.question.choices]
    stowe = drafted(path, {"jurisdiction": "stowe town"})
    rows = pq.read_table(path, filters=[("Jurisdiction", "=", "Stowe Town "), ("1F Allowance", "=", "Permitted")])
    assert len(rows) > 5
    for row in rows.to_pylist():
        found = limits(stowe[row["Abbreviated District Name"]], "single_family")
        assert (found["lot_size"], found["setback_side_int"]) == (
            round(row["1F Min Lot"] * 43_560),
            row["1F Side Setback"],
        )


def test_hamden_from_its_table_to_a_study(stack, data, tmp_path):
    with (data / "hamden_ct/atlas_rows.csv").open() as file:
        codes = [row["AbbreviatedDistrict"].strip() for row in csv.DictReader(file)]
    folder = tmp_path / "hamden-draft"
    assert stack.json("jurisdiction", "from-table", folder, data / "hamden_ct/atlas_rows.csv")["districts"] == codes
    stack.run("ingest", "bundle", folder)
    values = stack.json("study-lot", "--district", "hamden-draft", "R3", "--width", 120, "--depth", 200)["values"]
    assert (values["yield.units"]["value"], values["yield.units"]["confidence"]) == (1, "provisional")
    # The table has no setbacks: a sixth of the width is presumed at each side, and a quarter of the depth at each end.
    assert values["envelope.area"]["value"] == pytest.approx(80 * 100, rel=1e-3)
