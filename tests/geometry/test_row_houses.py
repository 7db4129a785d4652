"""Richmond's rules on an invented neighbourhood that has the layout of its old centre, and the faults of its layers."""

import pytest

from groundline_geometry.screening.audit import audit
from groundline_jurisdictions.shipped import bundle_folder
from tests.support.row_houses import write_row_houses
from tests.support.screens import load_bundle, screen


@pytest.fixture(
    scope="module",
    params=[{}, {"footprints": True, "streets": False, "seed": 2}],
    ids=["as published", "footprints alone"],
)
def town(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("row_houses")
    cells = write_row_houses(folder, **request.param)
    jurisdiction, parcels = load_bundle(bundle_folder("richmond-va"), folder)
    return jurisdiction, [(parcel, cells[parcel.parcel_id.partition("U")[0]]) for parcel in parcels], cells


def test_nine_lots_in_ten_get_a_usable_answer_and_few_homes_are_refused(town):
    jurisdiction, lots, cells = town
    result = audit(jurisdiction, [[parcel for parcel, _ in lots]])
    homes = sum(each["LandUse"] in ("Single Family", "Duplex (2 Family)", "Multi-Family") for each in cells.values())
    assert result.lots == len(cells) and result.homes >= homes
    assert result.usable_share >= 0.9 and result.homes_refused_share <= 0.03 and not result.homes_unknown


def test_a_row_house_fills_its_lot_and_a_real_doubt_is_kept(town):
    jurisdiction, lots, _ = town
    lots = [(parcel, cells) for parcel, cells in lots if (cells["width"] or 0) < 18]
    rows = zip(screen(jurisdiction, [parcel for parcel, _ in lots]), (cells for _, cells in lots), strict=True)
    found = {}
    for row, cells in rows:
        if row["district"] == "R-6":
            found.setdefault((cells["kind"], cells["LandUse"]), []).append(row)
    for row in found["inner", "Single Family"]:
        assert row["max_units"] == 1 and "lot_of_record" in row["presumes"] and row["confidence"] == "provisional"
    attached = [row["use"] == "row_house" for row in found["inner", "Single Family"]]
    assert sum(attached) > 0.9 * len(attached)
    assert {(row["max_units"], row["waits_on"]) for row in found["inner", "Vacant"] if row["lenient_units"]} == {
        (0, "lot_of_record")
    }
    assert all(row["max_units"] == 0 and "access_easement" in row["waits_on"] for row in found["alley only", "Vacant"])
