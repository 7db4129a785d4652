"""Lots drawn by hand in feet, whose labels and measures can be read off the drawing."""

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString, Polygon, affinity, box

from groundline_contracts.errors import InputError
from groundline_contracts.parcels import LOT_LINES_DOUBT, Parcel, Street
from groundline_parcels.lot_lines import label_lots
from groundline_parcels.lot_lines.corrections import corrected, lines_of
from tests.support.maps import on_earth

# A block between Main Street (south), Oak Street (north) and First Street (west), with an alley behind its west end.
LOTS = {
    "corner": box(0, 0, 40, 100),
    "interior": box(40, 0, 90, 100),
    "square corner": box(0, 116, 90, 206),
    "through": box(90, 0, 130, 206),
    "flag": Polygon([(130, 0), (145, 0), (145, 100), (210, 100), (210, 160), (130, 160)]),
    "before flag": box(145, 0, 210, 100),
    "behind flag": box(130, 160, 210, 206),
    "landlocked": box(210, 70, 260, 140),
    "south": box(210, 0, 260, 70),
    "north": box(210, 140, 260, 206),
    "end": box(260, 0, 400, 206),
}
STREETS = [
    ("Main Street", False, LineString([(-200, -25), (600, -25)])),
    ("Oak Street", False, LineString([(-200, 231), (600, 231)])),
    ("First Street", False, LineString([(-25, -200), (-25, 400)])),
    ("", True, LineString([(-25, 108), (90, 108)])),
]


def labelled(lots=LOTS, streets=STREETS, addresses=None, rule="shortest", move=lambda shape: shape):
    shapes = on_earth(np.array([move(shape) for shape in lots.values()]))
    lines = [Street(name=name, alley=alley, wkb=on_earth(move(line)).wkb) for name, alley, line in streets]
    found = label_lots(shapes, [], lines, [(addresses or {}).get(name) for name in lots], rule)
    return {
        name: Parcel(parcel_id=name, wkb=shape.wkb, sides=one.sides, facts=one.facts)
        for name, shape, one in zip(lots, shapes, found, strict=True)
    }


def by_compass(parcel):
    return {line.faces: line.side for line in lines_of(parcel)}


def measures(parcel):
    return tuple(parcel.facts.get(f"lot_{name}") for name in ("type", "frontage", "width", "depth"))


def test_each_kind_of_lot():
    lots, side = labelled(), "interior side"
    assert by_compass(lots["interior"]) == {"south": "front", "north": "rear", "east": side, "west": side}
    assert by_compass(lots["corner"]) == {"south": "front", "north": "rear", "east": side, "west": "street side"}
    assert by_compass(lots["through"]) == {"south": "front", "north": "front", "east": side, "west": side}
    assert lots["flag"].sides == "FIIIRI"
    assert measures(lots["interior"]) == ("interior", 50, 50, 100)
    assert measures(lots["corner"]) == ("corner", 40, 40, 100)
    assert measures(lots["through"]) == ("through", 40, 40, 206)
    assert measures(lots["flag"]) == ("flag", 15, 80, 160)
    assert measures(lots["landlocked"]) == ("landlocked", 0, None, None)
    assert lots["corner"].facts["lot_street_frontage"] == 140
    assert [lots[name].facts["abuts_alley"] for name in ("interior", "south")] == [True, False]
    assert [name for name, lot in lots.items() if LOT_LINES_DOUBT in lot.facts] == ["square corner", "landlocked"]


@pytest.mark.parametrize("slant", [20, 40, 50, 60])
def test_the_rear_is_opposite_a_slanted_front_and_never_the_long_side_beside_it(slant):
    rise = np.tan(np.radians(slant))
    lots = {
        n: Polygon([(x, x * rise), (x + 50, (x + 50) * rise), (x + 50, 400), (x, 400)])
        for n, x in enumerate((0, 50, 100))
    }
    street = LineString([(-200, -200 * rise), (400, 400 * rise)]).offset_curve(-25)
    lines = lines_of(labelled(lots, [("Main Street", False, street)])[1])
    assert sorted(line.side for line in lines) == ["front", "interior side", "interior side", "rear"]
    assert [line.faces for line in lines if line.side == "rear"] == ["north"]


def test_a_narrow_way_is_an_alley_unless_lots_have_their_addresses_on_it():
    streets = [*STREETS[:3], ("Mews Lane", False, STREETS[3][2])]
    assert labelled(streets=streets)["interior"].facts["lot_type"] == "interior"
    assert (
        labelled(streets=streets, addresses={"square corner": "1 Mews La"})["interior"].facts["lot_type"] == "through"
    )


def test_a_lot_with_only_an_alley_has_no_frontage():
    lots = LOTS | {
        "square corner": box(0, 166, 90, 206),
        "west": box(0, 116, 45, 166),
        "carriage house": box(45, 116, 90, 166),
    }
    lot = labelled(lots)["carriage house"]
    assert (measures(lot), lot.facts["abuts_alley"]) == (("landlocked", 0, 45, 50), True)
    assert by_compass(lot)["south"] == "unlabelled"


def test_a_square_corner_is_unlabelled_until_its_address_settles_it():
    assert labelled()["square corner"].sides == "UUUU"
    lot = labelled(addresses={"square corner": "12 FIRST ST"})["square corner"]
    assert (by_compass(lot)["west"], by_compass(lot)["north"]) == ("front", "street side")
    assert (lot.facts["front_street"], LOT_LINES_DOUBT in lot.facts) == ("First Street", False)


def test_a_bundle_chooses_which_frontage_is_the_front():
    def corner(rule):
        sides = by_compass(labelled(addresses={"corner": "3 1st St"}, rule=rule)["corner"])
        return sides["south"], sides["west"]

    assert corner("shortest") == ("front", "street side")
    assert corner("address") == ("street side", "front")
    assert corner("both") == ("front", "front")


def two_blocks():
    """Rows of 19 by 114 ft lots on both sides of Main Street, with a 50 ft side street. Ids are (block, side, place)."""
    return {
        (block, side, n): box(x := 240 * block + 19 * n, y := (0, -174)[side], x + 19, y + 114)
        for block in (0, 1)
        for side in (0, 1)
        for n in range(10)
    }


def test_without_centrelines_addresses_and_the_block_settle_the_front():
    lots = two_blocks()
    found = labelled(lots, [], {id: f"{n + 1} Main St" for n, id in enumerate(lots)})
    assert measures(found[0, 0, 4]) == ("interior", 19, 19, 114)
    assert (by_compass(found[0, 0, 4])["south"], by_compass(found[0, 1, 4])["north"]) == ("front", "front")
    assert (found[0, 0, 4].facts["front_street"], found[0, 0, 4].facts["front_street_width"]) == ("MAIN ST", 60)
    assert (measures(found[0, 0, 9]), by_compass(found[0, 0, 9])["east"]) == (("corner", 19, 19, 114), "street side")
    assert not any(name.startswith("lot_width_") for lot in found.values() for name in lot.facts)


def test_with_neither_centrelines_nor_addresses_the_front_is_where_other_lots_stand_opposite():
    lot = labelled(two_blocks(), [])[0, 0, 4]
    assert (by_compass(lot)["south"], lot.facts["lot_width"]) == ("front", 19)
    assert labelled({"alone": box(0, 0, 50, 100)}, streets=[])["alone"].sides == "UUUU"


def test_a_row_of_lots_that_is_open_on_both_sides_is_not_guessed_at():
    assert labelled({n: box(50 * n, 0, 50 * n + 50, 120) for n in range(3)}, streets=[])[1].sides == "UUUU"


def test_a_lot_with_no_mapped_neighbours_is_labelled_from_its_street():
    assert measures(labelled({"alone": LOTS["south"]})["alone"]) == ("interior", 50, 50, 70)


def test_a_rounded_corner_and_the_head_of_a_cul_de_sac():
    rounded = shapely.union_all([box(20, 0, 60, 100), box(0, 20, 60, 100), shapely.Point(20, 20).buffer(20)])
    lot = labelled({"lot": rounded})["lot"]
    assert (lot.facts["lot_type"], lot.facts["front_street"]) == ("corner", "Main Street")
    assert lot.facts["lot_depth"] == pytest.approx(100, abs=2)
    head = shapely.Point(0, 0).buffer(45)
    lots = {"head": box(-60, 0, 60, 150), "west": box(-150, -150, -25, 0), "east": box(25, -150, 150, 0)}
    street = [("Close", False, LineString([(0, -300), (0, 0)]))]
    lot = labelled({name: shape - head for name, shape in lots.items()}, street)["head"]
    assert (lot.facts["lot_type"], LOT_LINES_DOUBT in lot.facts) == ("interior", False)
    assert lot.facts["lot_frontage"] == pytest.approx(45 * np.pi, rel=0.03)


def test_open_land_near_a_street_is_a_doubt():
    side_road = ("Far Road", False, LineString([(480, -25), (480, 231)]))
    lot = labelled(streets=[*STREETS, side_road])["end"]
    assert (lot.facts["lot_type"], "open land" in lot.facts[LOT_LINES_DOUBT]) == ("through", True)


def row_of(street, x, y, count=8, width=20, depth=100):
    """Lots by address, side by side eastward."""
    return {f"{x + n} {street}": box(x + n * width, y, x + (n + 1) * width, y + depth) for n in range(count)}


def types_by_address(lots, streets=()):
    found = labelled(lots, streets, {address: address for address in lots})
    return {address: lot.facts.get("lot_type") for address, lot in found.items()}


def test_a_back_lot_does_not_make_a_street_of_the_court_behind_other_lots():
    # From the south: Elm Street, a row, a court 45 ft wide, a row, and Oak Street. Both streets are 66 ft wide.
    lots = row_of("Elm St", 100, -166) | row_of("Elm St", 1, 0, 14) | row_of("Oak St", 1, 145, 13)
    lots |= row_of("Oak St", 100, 311) | {"90 Oak St": box(261, 145, 281, 195), "91 Oak St": box(261, 195, 281, 245)}
    lots |= {"Elm end": box(281, 0, 400, 245), "Oak end": box(-100, 0, 1, 245)}
    lots |= {"south": box(100, -300, 260, -166), "north": box(100, 411, 260, 550)}
    types = types_by_address(lots)
    assert {types[f"{n} {street} St"] for n in range(8, 14) for street in ("Elm", "Oak")} == {"interior"}


@pytest.mark.parametrize(("width", "lot_type"), [(16, "interior"), (30, "corner")])
def test_without_centrelines_a_gap_that_opens_on_the_street_is_a_side_street_if_wider_than_an_alley(width, lot_type):
    lots = row_of("Elm St", 0, 0) | row_of("Elm St", 160 + width, 0) | row_of("Elm St", 20, -160, 16)
    lots |= {"behind": box(0, 100, 160, 200), "also behind": box(160 + width, 100, 340, 200)}
    assert types_by_address(lots)["7 Elm St"] == lot_type


def test_an_address_shows_a_street_that_the_centrelines_lack():
    lots = {
        "1 Main Street": box(0, 0, 40, 200),
        "9 Oak Street": box(40, 0, 80, 200),
        "5 Main Street": box(80, 0, 99, 200),
    }
    lots |= {"opposite": box(0, 250, 99, 350), "far": box(0, -150, 99, -50), "7 Main Street": box(99, 0, 140, 100)}
    lots |= {"behind": box(99, 100, 140, 350), "east": box(140, 0, 200, 350), "west": box(-50, 0, 0, 350)}
    assert types_by_address(lots, STREETS[:1])["9 Oak Street"] == "through"


def test_straight_frontages_that_meet_at_135_degrees_make_a_corner():
    bend = [("Main Street", False, LineString([(-200, -25), (110, -25), (310, 175)]))]
    lot = {"lot": Polygon([(0, 0), (100, 0), (130, 30), (130, 120), (0, 120)])}
    assert labelled(lot, bend)["lot"].facts["lot_type"] == "corner"


@given(st.floats(0, 360), st.booleans(), st.sampled_from([7.0, 33.0, 1000.0]))
def test_labels_do_not_depend_on_bearing_winding_or_extra_vertices(degrees, mirrored, spacing):
    def move(shape):
        return affinity.rotate(
            affinity.scale(shape.segmentize(spacing), -1 if mirrored else 1, origin=(0, 0)), degrees, (0, 0)
        )

    expected, moved = labelled(), labelled(move=move)
    for name in LOTS:
        assert measures(moved[name]) == pytest.approx(measures(expected[name]), abs=0.11), name
        assert set(moved[name].sides) == set(expected[name].sides), name


def test_a_user_corrects_labels_and_the_lot_is_measured_again():
    lot = labelled()["corner"]
    number = {line.faces: line.number for line in lines_of(lot)}
    changes = f"{number['west']}=front, {number['south']}=Street Side; {number['east']}=rear,{number['north']}=side"
    turned = corrected(lot, changes)
    assert (measures(turned), turned.supplied) == (("corner", 100, 100, 40), ("sides",))
    assert corrected(lot, turned.sides.lower()) == turned
    settled = corrected(labelled()["landlocked"], "side,rear,side,front")
    assert measures(settled) == ("interior", 50, 50, 70)
    assert LOT_LINES_DOUBT not in settled.facts


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("9=front", "numbered 1 to 4"),
        ("1=frnt", "Did you mean 'front'"),
        ("FIR", "has 4 lines, not 3"),
        ("=", "no line ''"),
    ],
)
def test_bad_corrections_say_why(labels, message):
    with pytest.raises(InputError, match=message):
        corrected(labelled()["interior"], labels)


def _rows_round_a_junction(corner_width):
    """Rows on both sides of Main Street, which runs east, and of First Street, which runs north. Both are 60 ft wide."""
    lots = {"corner": box(0, 0, corner_width, 100)}
    lots |= {f"{n + 3} Main St": box(corner_width + 20 * n, 0, corner_width + 20 * n + 20, 100) for n in range(4)}
    lots |= {f"{n + 20} Main St": box(20 * n, -160, 20 * n + 20, -60) for n in range(5)}
    lots |= {f"{n + 1} First St": box(-160, 20 * n, -60, 20 * n + 20) for n in range(8)}
    lots |= {f"{n + 20} First St": box(0, 100 + 20 * n, 100, 120 + 20 * n) for n in range(3)}
    return lots


@pytest.mark.parametrize("width", [11, 15, 30])
def test_a_narrow_corner_lot_fronts_on_the_street_of_its_address(width):
    lots = _rows_round_a_junction(width)
    corner = labelled(lots, [], {name: name for name in lots} | {"corner": "1 Main St"}, "address")["corner"]
    assert measures(corner) == pytest.approx(("corner", width, width, 100), abs=0.11)
    assert (corner.facts["front_street"], corner.facts["side_street"]) == ("MAIN ST", "FIRST ST")


def test_a_lot_that_is_drawn_on_top_of_a_campus_has_no_street():
    lots = {"campus": box(0, 0, 900, 900)} | {f"{n} Quad": box(350 + 80 * n, 400, 390 + 80 * n, 460) for n in range(3)}
    found = labelled(lots, [], {name: name for name in lots})
    assert (found["1 Quad"].facts["lot_type"], found["1 Quad"].facts["on_common_land"]) == ("landlocked", True)


def test_a_street_that_narrows_beside_a_corner_lot_is_still_a_street():
    lots = _rows_round_a_junction(30)
    lots["behind the row"] = box(100, 100, 200, 160)
    # First Street is 30 ft wide, and 25 ft where it meets Main Street.
    lots |= {f"{n + 1} First St": box(-160, 20 * n, -25 if n < 5 else -30, 20 * n + 20) for n in range(8)}
    corner = labelled(lots, [], {name: name for name in lots} | {"corner": "1 Main St"})["corner"]
    assert (corner.facts["lot_type"], corner.facts["side_street"]) == ("corner", "FIRST ST")
