"""What may be done on a lot that is already built on."""

import pytest
import shapely

from tests.support.lots import laid_out, rectangle, town
from tests.support.scheme_checker import violations

YARDS = {"setback_front": 15, "setback_side_int": 5, "setback_rear": 10, "height": 35}
HOUSE = shapely.box(6, 16, 36, 56)
HOME = {"existing_use": "detached", "existing_units": 1, "building_area": 2400, "existing_stories": 2}


def options(parcel, rules, assumptions=None):
    """The largest candidate of each option, once all have been checked."""
    site, values = laid_out(parcel, rules, assumptions)
    for candidate in site.candidates:
        assert not violations(candidate, site, values, parcel, rules, assumptions), candidate.id
    return {each.option: each for each in sorted(site.candidates, key=lambda each: each.units)}, site


def test_rebuilding_pulls_down_what_stands_and_counts_only_the_net_gain():
    found, _ = options(rectangle(70, 150, house=HOUSE, **HOME), town("apartment", **YARDS, units=6))
    assert (found["rebuild"].units, found["rebuild"].net_new_units, found["rebuild"].demolition_area) == (6, 5, 2400)
    assert (found["keep"].net_new_units, found["keep"].units_kept) == (0, 1)


def test_standing_dwellings_that_are_not_on_record_leave_the_net_gain_unknown():
    found, _ = options(rectangle(70, 150, building_area=2400), town("house", **YARDS))
    assert found["rebuild"].net_new_units is None


def test_an_accessory_dwelling_needs_a_rule_that_allows_it_and_keeps_to_its_size():
    parcel = rectangle(50, 120, house=HOUSE, **HOME)
    assert "accessory" not in options(parcel, town("house", **YARDS))[0]
    cottage = options(parcel, town("house", **YARDS, accessory_units=1, accessory_size=500))[0]["accessory"]
    assert (cottage.net_new_units, cottage.demolition_area) == (1, 0)
    assert cottage.floor_area == pytest.approx(500, abs=0.02)


def test_the_standing_building_counts_against_the_floor_area_ratio():
    parcel = rectangle(50, 120, house=HOUSE, **HOME)
    found, _ = options(parcel, town("house", **YARDS, accessory_units=1, far=0.46))
    assert found["accessory"].floor_area == pytest.approx(0.46 * 6000 - 2400, abs=0.1)
    assert "accessory" not in options(parcel, town("house", **YARDS, accessory_units=1, far=0.42))[0]


def test_an_addition_joins_the_rear_wall_and_a_conversion_builds_nothing():
    found, _ = options(rectangle(60, 170, house=HOUSE, **HOME), town("apartment", **YARDS, units=4))
    added, converted = found["add"], found["convert"]
    standing, new = (
        shapely.Polygon(next(s.ring for s in added.shapes if s.role == role)) for role in ("existing", "building")
    )
    assert standing.buffer(0.01).intersection(new.boundary).length >= 8
    assert (added.units, added.units_kept) == (3, 1)
    # 2,400 sq ft at 85% holds two flats of 900 sq ft, and three would be under the smallest size tolerated.
    assert (converted.units, converted.net_new_units, converted.floor_area, converted.converted_area) == (
        2,
        1,
        2400,
        2400,
    )


def test_with_no_footprint_an_option_is_tested_by_area_and_flagged():
    rules = town("house", **YARDS, accessory_units=1)
    found, site = options(rectangle(50, 120, **HOME), rules)
    assert (found["accessory"].placed, found["accessory"].shapes) == (False, ())
    assert "by_area" in [flag.code for flag in site.flags]
    assert "accessory" not in options(rectangle(50, 80, **HOME), rules)[0]


def test_a_split_makes_two_lots_that_each_meet_the_rules():
    rules, parcel = town("house", **YARDS, lot_size=5000, lot_width=50), rectangle(110, 100, house=HOUSE, **HOME)
    split = options(parcel, rules)[0]["split"]
    assert [shapely.Polygon(each.ring).area for each in split.shapes if each.role == "new_lot"] == pytest.approx(
        [5500, 5500], abs=1
    )
    assert split.needs_subdivision
    assert not options(parcel, rules, {"site.subdivide": "yes"})[0]["split"].needs_subdivision
    assert options(parcel, rules, {"design.parking_per_unit": 0})[0]["split"].paved_area == 0


@pytest.mark.parametrize(("width", "house"), [(98, HOUSE), (110, shapely.box(40, 16, 70, 56))])
def test_a_lot_is_not_split_if_it_is_too_narrow_or_the_house_is_in_the_way(width, house):
    rules = town("house", **YARDS, lot_size=4000, lot_width=50)
    assert "split" not in options(rectangle(width, 100, house=house, **HOME), rules)[0]


def test_an_addition_leaves_open_the_court_between_two_rear_wings():
    court = shapely.box(26, 40, 33, 56)
    house = shapely.box(6, 16, 46, 56).difference(court)
    added = options(rectangle(60, 170, house=house, **HOME), town("apartment", **YARDS, units=2))[0]["add"]
    standing, new = (
        shapely.Polygon(next(s.ring for s in added.shapes if s.role == role)) for role in ("existing", "building")
    )
    assert standing.distance(new) < 0.01
    assert not shapely.union_all([standing.buffer(0.1), new.buffer(0.1)]).interiors
