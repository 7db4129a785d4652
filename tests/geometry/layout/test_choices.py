"""What is laid out, how the user's choices and types change it, and what is said where nothing fits."""

import dataclasses
import random

import pytest
import shapely
from msgspec.structs import replace

from benchmarks.published_layouts import LAYOUTS, ours
from groundline_contracts.errors import InputError
from groundline_geometry.layout.building_types import building_types
from groundline_geometry.layout.solver.stalls import accessible_among
from groundline_report.buy_list.wording import type_name
from tests.support.lots import laid_out, largest, lot, rectangle, town
from tests.support.scheme_checker import violations
from tests.support.screens import screen

YARDS = {"setback_front": 15, "setback_side_int": 5, "setback_rear": 10}
FLATS = town("apartment", **YARDS, height=45)


def schemes(parcel, rules=FLATS, assumptions=None, **more):
    return laid_out(parcel, rules, assumptions, **more)[0]


@pytest.mark.parametrize("layout", [each for each in LAYOUTS if each.floor_area], ids=lambda each: each.name)
def test_a_published_layout_comes_out_within_one_dwelling(layout):
    assert abs(ours(layout, published_size=True).units - layout.units) <= 1


@pytest.mark.parametrize(
    ("stalls", "accessible"),
    [(1, 1), (25, 1), (26, 2), (100, 4), (101, 5), (151, 6), (201, 7), (301, 8), (500, 9), (501, 11), (1001, 21)],
)
def test_accessible_stalls_follow_the_ada_table(stalls, accessible):
    assert accessible_among.py_func(stalls) == accessible


def test_three_acres_take_several_buildings_and_no_slab():
    scheme = largest(schemes(rectangle(330, 400), assumptions={"design.parking_per_unit": 0}))
    assert scheme.buildings > 1
    assert scheme.width <= 66


def test_parking_is_the_greater_of_the_rules_and_the_market():
    parcel = rectangle(200, 300)
    by_market = largest(schemes(parcel, town("apartment", **YARDS, units=20, parking_per_unit=0.25)))
    by_rule = largest(schemes(parcel, town("apartment", **YARDS, units=20, parking_per_unit=2)))
    assert (by_market.units, by_market.parking_spaces) == (20, 15)
    assert (by_rule.units, by_rule.parking_spaces) == (20, 40)


def test_a_scheme_says_why_it_is_smaller_than_the_capacity():
    site, values = laid_out(rectangle(60, 120), FLATS, {"design.parking_per_unit": 1, "design.parking": "surface"})
    scheme, allowed = largest(site), values["use.apartment.units"].value
    assert scheme.why == f"The rules allow {allowed}; {scheme.units} fit, because of parking."
    smallest = min(site.candidates, key=lambda each: each.units)
    assert smallest.why == f"{scheme.why} This has {smallest.units}, in a building that costs less."


def test_shops_take_their_floor_area_from_the_flats():
    parcel, unparked = rectangle(160, 100), {"design.parking_per_unit": 0}
    plain = largest(schemes(parcel, assumptions=unparked))
    mixed = largest(schemes(parcel, assumptions=unparked | {"commercial.ground_share": 1 / 3}))
    assert mixed.units < plain.units
    assert mixed.shop_area == pytest.approx(mixed.footprint / 3, rel=0.1)


def test_the_storeys_set_the_type_of_construction():
    rules = town("apartment", **YARDS, height=150)
    found = {
        storeys: largest(schemes(rectangle(150, 120), rules, {"design.storeys": storeys, "design.parking_per_unit": 0}))
        for storeys in (3, 4, 5, 6, 13)
    }
    assert {storeys: (each.storeys, each.construction) for storeys, each in found.items()} == {
        3: (3, "VB"),
        4: (4, "VA"),
        5: (5, "IIIA"),
        6: (6, "IB"),
        13: (13, "IA"),
    }


def test_townhouses_get_their_own_lots_which_share_out_the_land(demo_lots):
    jurisdiction, parcels = demo_lots
    parcel, subdivide = next(each for each in parcels if each.parcel_id == "L-105"), {"site.subdivide": "yes"}
    site, values = laid_out(parcel, jurisdiction, subdivide, use="attached")
    row = largest(site)
    assert {each.use for each in site.candidates} == {"attached"}
    assert sum(each.role == "new_lot" for each in row.shapes) == row.new_lots == row.units > 2
    assert not violations(row, site, values, parcel, jurisdiction, subdivide)


@pytest.mark.parametrize(
    ("parcel", "rules", "assumptions", "said"),
    [
        (
            rectangle(20, 100),
            town("house", **YARDS),
            {},
            "is 14 ft wide, and the yards leave 10.0 ft, which is 4.0 ft short",
        ),
        (
            rectangle(60, 41),
            town("house", **YARDS),
            {},
            "is 20 ft deep, and the yards leave 16.0 ft, which is 4.0 ft short",
        ),
        (
            rectangle(26, 60),
            town("house", **YARDS, parking_per_unit=2),
            {},
            "needs 2 stalls that a car can reach, and there is room for 1, which is 1 short",
        ),
        (
            rectangle(80, 120),
            FLATS,
            {"design.storeys": 6},
            "6 storeys were asked for, which is 2 more than the 4 allowed",
        ),
        (
            rectangle(80, 120),
            town("apartment", **YARDS, units=3),
            {"design.type": "bar"},
            "has 8 dwellings or more, and the rules allow 3",
        ),
    ],
)
def test_where_nothing_fits_it_says_what_is_short(parcel, rules, assumptions, said):
    site = schemes(parcel, rules, assumptions)
    assert site.candidates == ()
    assert said in next(iter(site.shortfalls.values()))


def test_a_row_house_gives_its_front_to_a_car_only_where_a_rule_requires_a_stall():
    parcel, yards = rectangle(17, 90), {"setback_front": 0, "setback_side_int": 0, "setback_rear": 20}
    assert largest(schemes(parcel, town("house", **yards))).parking_spaces == 0
    rules = town("house", **yards, parking_per_unit=1)
    site, values = laid_out(parcel, rules)
    assert (largest(site).type, largest(site).surface_stalls) == ("party_wall_house", 1)
    assert not violations(largest(site), site, values, parcel, rules)


def test_a_firm_can_change_a_type_and_add_its_own():
    narrow = {"house": {"width": [12, 56], "dwelling_width": [12, 56]}}
    parcel, rules = rectangle(22.5, 100), town("house", **YARDS)
    assert not schemes(parcel, rules).candidates
    site, values = laid_out(parcel, rules, types=narrow)
    assert largest(site).width == pytest.approx(12.5, abs=0.02)
    assert values["building_type.house"].chosen_by == "user"
    own = {"cube": {"name": "Cube", "form": "houses", "products": ["house"], "width": [30, 30], "depth": [30, 30]}}
    assert largest(schemes(rectangle(60, 100), rules, {"design.type": "cube"}, types=own)).footprint == 900


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"house": {"width": [40, 20]}}, "40 is more than 20"),
        ({"house": {"widht": [20, 40]}}, "unknown field `widht`"),
        ({"hous": {"width": [20, 40]}}, "Did you mean 'house'"),
        ({"podium": {"above": ["house"]}}, "no block or corridor type"),
    ],
)
def test_a_wrong_type_is_refused_with_its_cause(changes, said):
    with pytest.raises(InputError, match=said):
        building_types(changes)


def test_an_unknown_use_or_type_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match="The uses are apartment"):
        schemes(rectangle(80, 120), use="flats")
    with pytest.raises(InputError, match="Did you mean 'podium'"):
        schemes(rectangle(80, 120), assumptions={"design.type": "podum"})


def test_no_fixed_type_storeys_or_parking_pays_more_than_the_free_search(cambridge_lots):
    jurisdiction, parcels = cambridge_lots
    parcels = random.Random(15).sample(parcels, 200)
    choices = {"storeys": (1, 2, 3, 4), "type": ("house", "single_stair", "lift_block"), "parking": ("tuck_under",)}
    free = [row["best_land_value"] for row in screen(jurisdiction, parcels)]
    for name, value in ((name, value) for name, values in choices.items() for value in values):
        fixed = [row["best_land_value"] for row in screen(jurisdiction, parcels, assumptions={f"design.{name}": value})]
        gains = [one - other for one, other in zip(fixed, free, strict=True) if None not in (one, other)]
        assert max(gains) <= 0.01, (name, value)


def test_cambridges_bonus_never_lowers_what_a_lot_can_pay(cambridge_lots):
    jurisdiction, parcels = cambridge_lots
    parcels = random.Random(15).sample([each for each in parcels if each.facts.get("lot_width", 0) > 60], 150)
    without, with_it = (
        screen(jurisdiction, parcels, assumptions={"fact.inclusionary_bonus": x}) for x in (False, True)
    )
    assert sum(new["max_units"] != old["max_units"] for old, new in zip(without, with_it, strict=True)) > 50
    for old, new in zip(without, with_it, strict=True):
        assert (new["best_land_value"] or 0) >= (old["best_land_value"] or 0) - 0.01, old["parcel_id"]


def shapes_of(candidate, role):
    return [shapely.Polygon(each.ring) for each in candidate.shapes if each.role == role]


def test_a_house_on_a_large_lot_with_no_known_front_parks_beside_its_door():
    house = largest(schemes(lot([(0, 0), (200, 0), (200, 300), (0, 300)], "UUUU"), town("house", **YARDS)))
    assert shapes_of(house, "building")[0].distance(shapes_of(house, "stall")[0]) < 10


def test_a_townhouses_lot_does_not_run_the_whole_depth_of_a_large_site():
    typed = town("townhouse", **YARDS, units=6)
    uses = tuple(replace(use, needs_subdivision=True) for use in typed.rules.uses)
    rules = dataclasses.replace(typed, rules=replace(typed.rules, uses=uses))
    row = largest(schemes(rectangle(300, 900), rules, {"site.subdivide": "yes", "design.type": "townhouses"}))
    depths = [each.bounds[3] - each.bounds[1] for each in shapes_of(row, "new_lot")]
    assert len(depths) == 6
    assert max(depths) < 160


def test_the_buy_list_calls_each_type_by_its_name():
    for kind in building_types().values():
        assert kind.option != "rebuild" or type_name(kind.id).casefold() == kind.name.casefold()
