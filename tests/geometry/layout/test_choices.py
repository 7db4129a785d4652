"""What is laid out, how the user's choices and types change it, and what is said where nothing fits."""

import random

import pytest

from benchmarks.published_layouts import LAYOUTS, ours
from groundline_contracts.errors import InputError
from groundline_geometry.layout.building_types import building_types
from groundline_geometry.layout.solver.stalls import accessible_among
from tests.support.lots import laid_out, largest, rectangle, town
from tests.support.scheme_checker import violations
from tests.support.screens import study

YARDS = {"setback_front": 15, "setback_side_int": 5, "setback_rear": 10}
FLATS = town("apartment", **YARDS, height=45)


def schemes(parcel, rules=FLATS, assumptions=None, **more):
    return laid_out(parcel, rules, assumptions, **more)[0]


@pytest.mark.parametrize(
    "layout", [each for each in LAYOUTS if each.floor_area and each.type != "cottages"], ids=lambda each: each.name
)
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
    lot = rectangle(200, 300)
    by_market = largest(schemes(lot, town("apartment", **YARDS, units=20, parking_per_unit=0.25)))
    by_rule = largest(schemes(lot, town("apartment", **YARDS, units=20, parking_per_unit=2)))
    assert (by_market.units, by_market.parking_spaces) == (20, 15)
    assert (by_rule.units, by_rule.parking_spaces) == (20, 40)


def test_a_scheme_says_why_it_is_smaller_than_the_capacity():
    site, values = laid_out(rectangle(60, 120), FLATS, {"design.parking_per_unit": 1, "design.parking": "surface"})
    scheme, allowed = largest(site), values["use.apartment.units"].value
    assert scheme.why == f"The rules allow {allowed}; {scheme.units} fit, because of parking."


def test_shops_take_their_floor_area_from_the_flats():
    lot, unparked = rectangle(160, 100), {"design.parking_per_unit": 0}
    plain = largest(schemes(lot, assumptions=unparked))
    mixed = largest(schemes(lot, assumptions=unparked | {"commercial.ground_share": 1 / 3}))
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
    lot, yards = rectangle(17, 90), {"setback_front": 0, "setback_side_int": 0, "setback_rear": 20}
    assert largest(schemes(lot, town("house", **yards))).parking_spaces == 0
    rules = town("house", **yards, parking_per_unit=1)
    site, values = laid_out(lot, rules)
    assert (largest(site).type, largest(site).surface_stalls) == ("party_wall_house", 1)
    assert not violations(largest(site), site, values, lot, rules)


def test_a_firm_can_change_a_type_and_add_its_own():
    narrow = {"house": {"width": [12, 56], "dwelling_width": [12, 56]}}
    lot, rules = rectangle(22.5, 100), town("house", **YARDS)
    assert not schemes(lot, rules).candidates
    site, values = laid_out(lot, rules, types=narrow)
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


def test_fixing_the_storeys_of_flats_never_pays_more_than_the_free_search(demo_lots):
    jurisdiction, parcels = demo_lots
    compared = 0
    for parcel in [each for each in parcels if each.parcel_id == "K-101"] + random.Random(15).sample(parcels, 12):
        free = study(jurisdiction, parcel)[2]["land.residual_value"].value
        for storeys in (2, 3, 4):
            site, finance, values = study(jurisdiction, parcel, {"design.storeys": storeys})
            scheme = next((each for each in site.candidates if each.id == finance.scheme), None)
            # A scheme that goes without the market's parking is a last resort, which the free search may not need.
            if scheme and scheme.product == "apartment" and scheme.parking_spaces and free is not None:
                assert values["land.residual_value"].value <= free + 0.01, (parcel.parcel_id, storeys)
                compared += 1
    assert compared >= 3
