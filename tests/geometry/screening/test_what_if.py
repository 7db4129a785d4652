"""Reforms and assemblage. The lots are rectangles, so the expected figures are worked by hand."""

import json
import math

import pytest
import shapely

from groundline.cli.screens.running import read_reform
from groundline_contracts.errors import InputError
from groundline_contracts.parcels import Parcel, Side
from groundline_contracts.screen import Change, Reform
from groundline_geometry.screening.screen import Terms
from groundline_geometry.study.assemblage import assemble, with_parts
from tests import ROOT
from tests.support.feeds import SIDES, at_least, at_most, box, degrees, district, feature, write_feed
from tests.support.screens import load_feed, screen, study

# A flat takes 900 / 0.85 = 1,058.8 sq ft. On 20,000 sq ft, density allows 4 and floor area 9.
RULES = {"unit_density": at_most(10), "far": at_most(0.5), "lot_size": at_least(0.25)}


@pytest.fixture
def under(tmp_path):
    def under(*changes, **fields):
        paths = write_feed(tmp_path, [district(RULES), district({"unit_qty": at_most(7)}, "M", (600, 600, 700, 700))])
        return screen(*load_feed(paths), reform=Reform(name="A reform", changes=changes, **fields))[0]

    return under


def test_lifting_one_limit_gains_units_up_to_the_next(under):
    row = under(Change(remove=("max_unit_density",)))
    assert (row["base_units"], row["base_constraint"]) == (4, "density")
    assert (row["max_units"], row["units_gained"], row["binding_constraint"]) == (9, 5, "floor_area_ratio")
    assert row["residual_land_value"] > 0 and row["pencils"] is None
    assert row["residual_land_value"] == pytest.approx(row["base_land_value"] * 9 / 4, rel=0.2)
    assert row["confidence"] == "provisional"


@pytest.mark.parametrize(
    ("change", "units"),
    [
        (Change(set={"max_unit_density": 15}), 6),
        (Change(set={"max_unit_density": "base * 2"}), 9),
        (Change(set={"max_unit_density": 15}, when="lot_sqft > 30000"), 4),
        (Change(set={"max_unit_density": 15}, districts=("M",)), 4),
        (Change(set={"max_unit_qty": 3}), 3),
        (Change(set={"min_lot_size": 20_001}), 0),
        (Change(set={"min_lot_size": "base + 9000"}), 4),
        (Change(set={"min_lot_size": "base + 9200"}), 0),
        (Change(districts=("R",), rezone_to="M"), 7),
        (Change(prohibit=("flats",), permit=("house",)), 1),
    ],
)
def test_each_kind_of_change(under, change, units):
    row = under(change)
    assert (row["max_units"], row["units_gained"]) == (units, units - 4)


def test_a_reforms_assumptions_hold_only_after_it(under):
    row = under(assumptions={"apartment.rent": 4})
    assert row["units_gained"] == 0
    assert row["residual_land_value"] > row["base_land_value"] == under()["residual_land_value"]


@pytest.mark.parametrize(
    ("change", "mend"),
    [
        (Change(set={"max_hieght": 40}), "'max_height'"),
        (Change(districts=("r",)), "'R'"),
        (Change(permit=("flat",)), "'flats'"),
        (Change(set={"max_height": "lot_widht"}), "'lot_width'"),
        (Change(set={"max_height": "open('x')"}), "refused"),
        (Change(set={"max_height": -1}), "`remove`"),
        (Change(when="lot_sqft > 1", remove=("max_far",)), "only `set`"),
    ],
)
def test_a_bad_reform_names_its_mend(under, change, mend):
    with pytest.raises(InputError, match=mend.replace("(", r"\(")):
        under(change)


def test_a_reform_file(tmp_path):
    path = tmp_path / "reform.yaml"
    path.write_text("name: Taller\nchanges:\n  - districts: R\n    set: {max_height: 60, max_far: base * 2}\n")
    change = Change(districts=("R",), set={"max_height": 60, "max_far": "base * 2"})
    assert read_reform(path) == Reform(name="Taller", changes=(change,))
    path.write_text("name: Taller\nchanges:\n  - distrcts: R\n")
    with pytest.raises(InputError, match=r"reform.yaml:3: .*'districts'"):
        read_reform(path)


def test_cambridges_bonus_adds_two_storeys_on_lots_of_5000_sq_ft(cambridge_lots):
    reform = Reform(name="The bonus", assumptions={"fact.inclusionary_bonus": True})
    rows = screen(*cambridge_lots, reform=reform)
    assert not any(row["error"] for row in rows)
    assert {row["confidence"] for row in rows} == {"provisional"}
    gaining = [row for row in rows if row["units_gained"]]
    assert len(gaining) > 1000
    assert all(row["lot_sqft"] >= 5000 and row["units_gained"] > 0 and row["storeys"] in (5, 6) for row in gaining)
    # Six storeys on the footprint of four.
    assert sum(row["max_units"] for row in gaining) / sum(row["base_units"] for row in gaining) == pytest.approx(
        1.5, 0.03
    )
    assert {row["district"] for row in gaining} == {"C-1"}


@pytest.fixture
def street(tmp_path):
    """Lots of 50 by 100 ft. Lot b is drawn 0.2 ft clear of a; d meets c at a corner; e overlaps c."""
    yards = {"setback_front": at_least(20), "setback_rear": at_least(10), "setback_side_int": at_least(10)}
    paths = write_feed(tmp_path, [district(yards | {"stories": at_most(2)})])
    lots = {
        "a": box(0, 0, 50, 100),
        "b": box(50.2, 0, 100, 100),
        "c": box(100, 0, 150, 100),
        "d": box(150, 100, 200, 200),
        "e": box(140, 0, 190, 100),
    }
    lines = [
        feature("LineString", degrees(*corners[n : n + 2]), parcel_id=id, side=side)
        for id, corners in lots.items()
        for n, side in enumerate(SIDES)
    ]
    paths[1].write_text(json.dumps({"version": "0.5.0", "features": lines}))
    jurisdiction, parcels = load_feed(paths)
    return jurisdiction, {parcel.parcel_id: parcel for parcel in parcels}


def test_an_assemblage_loses_its_inner_setbacks(street):
    jurisdiction, parcels = street
    parts = [parcels[id] for id in "cab"]
    whole = assemble(parts)
    assert whole == assemble(parts[::-1])
    assert (whole.parcel_id, shapely.from_wkb(whole.wkb).geom_type) == ("a + b + c", "Polygon")
    assert (whole.facts["lot_width"], whole.facts["lot_depth"]) == pytest.approx((150, 100), abs=0.1)
    site, _, values = study(jurisdiction, whole)
    assert (values["site.lot_area"].value, values["envelope.area"].value) == pytest.approx((15_000, 130 * 70), rel=1e-4)
    site = with_parts(site, values, [*parts, whole], jurisdiction, *Terms.of(jurisdiction.rules, {})[1:])
    together, apart = (math.floor(2 * width * 70 * 0.85 / 900) for width in (130, 30))
    assert [values[f"assemblage.{name}"].value for name in ("units", "parts_units", "gain")] == [together, 3 * apart, 8]
    assert site.flags[0].code == "assemblage"


def test_lots_whose_lines_run_almost_straight_on_keep_all_their_land():
    features = json.loads((ROOT / "jurisdictions/demo/parcels.geojson").read_text())["features"]
    drawn = {each["properties"]["parcel_id"]: shapely.geometry.shape(each["geometry"]) for each in features}
    shapes = {id: drawn[id] for id in ("C-102", "C-103", "C-152")}
    parts = [
        Parcel(parcel_id=id, wkb=s.wkb, sides=Side.UNKNOWN * len(s.exterior.coords[1:])) for id, s in shapes.items()
    ]
    assert shapely.from_wkb(assemble(parts).wkb).area == pytest.approx(
        sum(s.area for s in shapes.values()), rel=1e-4, abs=0
    )


@pytest.mark.parametrize(
    ("ids", "cause"),
    [("ac", "joins c to a"), ("bcd", "joins d to b"), ("aba", "a is named twice"), ("ce", "overlap by 1,000 sq ft")],
)
def test_parcels_that_do_not_adjoin_are_refused(street, ids, cause):
    with pytest.raises(InputError, match=cause):
        assemble([street[1][id] for id in ids])
