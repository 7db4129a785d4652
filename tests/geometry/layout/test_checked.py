"""Every scheme, measured from its shapes by a checker that shares no code with the solver."""

import random

import pytest
import shapely
from msgspec.structs import replace

from benchmarks.check_schemes import check
from tests.support.lots import laid_out, largest, lot, rectangle, town
from tests.support.scheme_checker import violations

YARDS = {"setback_front": 15, "setback_side_int": 5, "setback_rear": 10}
EVERY_USE = town("house", "townhouse", "apartment", "retail", "office", **YARDS, height=70, open_space=15, far=2.5)
AWKWARD = {
    "flag": lot([(0, 0), (24, 0), (24, 110), (130, 110), (130, 260), (0, 260)], "FIIIRI"),
    "L-shaped": lot([(0, 0), (220, 0), (220, 110), (100, 110), (100, 260), (0, 260)], "FIRIRI"),
    "notched": lot([(0, 0), (200, 0), (200, 240), (130, 240), (130, 120), (80, 120), (80, 240), (0, 240)], "FIRIRIRI"),
    "triangle": lot([(0, 0), (200, 0), (40, 190)], "FRI"),
    "skewed": lot([(0, 0), (110, 35), (110, 195), (0, 160)], "FIRI"),
    "corner on an alley": rectangle(120, 140, alley=True, corner=True),
    "three acres": rectangle(330, 400),
}
CHOICES = (
    {},
    {"design.parking_per_unit": 0},
    {"design.parking_per_unit": 2},
    {"design.parking": "tuck_under"},
    {"design.parking": "podium"},
    {"commercial.ground_share": 0.4},
)


def checked(parcel, jurisdiction, assumptions=None):
    """The candidates, after asserting that each is sound."""
    site, values = laid_out(parcel, jurisdiction, assumptions)
    for candidate in site.candidates:
        found = violations(candidate, site, values, parcel, jurisdiction, assumptions)
        assert not found, (parcel.parcel_id, candidate.id, found)
    return site.candidates


@pytest.mark.parametrize("town_lots", ["paradise_lots", "cambridge_lots", "demo_lots"])
def test_a_sample_of_a_towns_schemes_has_no_violation(town_lots, request):
    jurisdiction, parcels = request.getfixturevalue(town_lots)
    assert sum(len(checked(parcel, jurisdiction)) for parcel in random.Random(15).sample(parcels, 25)) >= 12


def test_a_larger_sample_has_no_violation_when_laid_out_as_in_a_screen(cambridge_lots):
    jurisdiction, parcels = cambridge_lots
    tally = check(random.Random(16).sample(parcels, 150), jurisdiction, {})
    assert tally["schemes drawn"] > 100
    assert tally["with a violation"] == 0


def test_schemes_on_lots_in_two_districts_have_no_violation(demo_lots):
    jurisdiction, parcels = demo_lots
    split = [p for p in parcels if not jurisdiction.map.place(shapely.from_wkb(p.wkb)).is_plain]
    assert sum(len(checked(parcel, jurisdiction)) for parcel in split[:6]) >= 3


@pytest.mark.parametrize(("number", "shape"), list(enumerate(AWKWARD)))
def test_schemes_on_awkward_lots_have_no_violation(number, shape):
    assert checked(AWKWARD[shape], EVERY_USE)
    checked(AWKWARD[shape], EVERY_USE, CHOICES[1 + number % 5])


@pytest.mark.parametrize(
    "parcel",
    [
        rectangle(80, 200),
        lot([(0, 0), (80, 3), (80, 200), (0, 200)], "FIRI"),
        lot([(0, 0), (80, 0), (80, 150), (260, 400), (190, 440), (0, 170)], "FIIRII"),
    ],
    ids=["square", "front askew", "bent"],
)
def test_a_building_stands_on_its_build_to_line(parcel):
    assert checked(parcel, town("retail", setback_front=10, max_setback_front=10, height=30))


@pytest.mark.parametrize(
    "kind", ["single_stair", "lift_block", "bar", "single_loaded", "l_shaped", "u_shaped", "podium", "flats_over_shops"]
)
def test_each_type_of_flats_can_be_asked_for(kind):
    candidates = checked(rectangle(200, 240), town("apartment", **YARDS, height=60, units=70), {"design.type": kind})
    assert {each.type for each in candidates} == {kind}


def moved(candidate, role, east, north):
    first = next(each for each in candidate.shapes if each.role == role)
    shifted = replace(first, ring=tuple((x + east, y + north) for x, y in first.ring))
    return replace(candidate, shapes=tuple(shifted if each is first else each for each in candidate.shapes))


def without(candidate, kind):
    return replace(candidate, shapes=tuple(each for each in candidate.shapes if each.kind != kind))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda scheme: moved(scheme, "building", 0, -1), "leaves the envelope"),
        (lambda scheme: moved(scheme, "building", 0, 30), "buildings or paving overlap"),
        (lambda scheme: moved(scheme, "stall", 4, 0), "stalls, aisles or new lots overlap"),
        (lambda scheme: moved(scheme, "dwelling", 2, 2), "rooms overlap"),
        (lambda scheme: without(scheme, "drive"), "cannot be reached"),
        (lambda scheme: replace(scheme, units=scheme.units + 1), "the dwellings drawn are"),
    ],
)
def test_the_checker_finds_a_fault_that_is_put_in(spoil, complaint):
    parcel, rules, assumptions = (
        rectangle(100, 160),
        town("apartment", **YARDS, height=35),
        {"design.parking": "surface"},
    )
    site, values = laid_out(parcel, rules, assumptions)
    assert any(complaint in found for found in violations(spoil(largest(site)), site, values, parcel, rules))
