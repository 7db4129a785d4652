"""The fit kernel, against the reference table, closed forms, and Shapely."""

import csv
import math

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import affinity

from groundline_contracts.plans import FIT_TOLERANCE_FEET
from groundline_geometry.envelope.methods import Method, envelope_of
from groundline_geometry.lots.shapes import SIDES, Lot, Lots, segments_of
from groundline_geometry.plans.placing import corners_of, place
from groundline_geometry.zoning.overlap import Areas
from groundline_ingest.ozfs.building import read_building
from tests.support.screens import screen

NO_SETBACKS = dict.fromkeys(SIDES, 0.0)


def placed(shape, width, depth, setbacks=NO_SETBACKS, sides=None, barred=None):
    """The building as a polygon, or None."""
    lots = Lot(shape, sides or "U" * len(segments_of(shape)), barred=barred).batch
    found = place(lots, np.array([[float(setbacks[side]) for side in SIDES]]), width, depth, np.ones(1, bool))
    return shapely.Polygon(corners_of(found.poses[0], width, depth)) if found.fits[0] else None


def star(seed):
    """A lot that is seldom convex, with a label and a setback for each line."""
    random = np.random.default_rng(seed)
    count = random.integers(4, 14)
    angles = (np.arange(count) + random.uniform(0, 0.9, count)) * math.tau / count
    points = random.uniform(25, 90, count)[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    setbacks = dict(zip(SIDES, random.choice([0.0, 3, 5, 10, 20], len(SIDES)), strict=True))
    return shapely.Polygon(points[:: random.choice([1, -1])]), "".join(random.choice(list(SIDES), count)), setbacks


def test_paradise_fits_equal_the_reference(data, paradise_lots):
    folder = data / "paradise_tx"
    jurisdiction, parcels = paradise_lots
    rows = {
        (row["parcel_id"], path.stem): row
        for path in folder.glob("*.bldg")
        for row in screen(jurisdiction, parcels, plan=read_building(path))
    }
    with (folder / "reference_envelope_fit.csv").open() as file:
        decided = [pair for pair in csv.DictReader(file) if pair["bldg_fit"] != "BORDERLINE"]
    assert len(decided) == 1003
    for pair in decided:
        row = rows[pair["parcel_id"], pair["building"]]
        assert (row["district"], row["fit"]) == (pair["district"], pair["bldg_fit"]), pair
        for column, name in (("buildable_sqft", "strict"), ("lenient_buildable_sqft", "relaxed")):
            assert row[column] == pytest.approx(float(pair[f"buildable_{name}_sqft"]), rel=1e-3, abs=0.5), pair

    unlabelled = {parcel.parcel_id for parcel in parcels if "U" in parcel.sides}
    bounded = [row for (id, _), row in rows.items() if id in unlabelled]
    assert (len(unlabelled), len(bounded)) == (170, 680)
    assert all(0 <= row["buildable_sqft"] <= row["lenient_buildable_sqft"] <= row["lot_sqft"] for row in bounded)
    assert {row["fit"] for row in bounded} == {"TRUE", "MAYBE", "FALSE"}


@pytest.mark.parametrize("degrees", [0, 7.5, 33.3, 90, 141])
def test_limits_are_inclusive_at_any_bearing(degrees):
    lot, setbacks = affinity.rotate(shapely.box(0, 0, 50, 80), degrees), dict.fromkeys(SIDES, 10)
    assert placed(lot, 30, 60, setbacks)
    assert placed(lot, 60, 30, setbacks)
    assert not placed(lot, 30.02, 60, setbacks)


def test_a_long_building_fits_only_across_the_diagonal():
    # In a square of side s, a rectangle of width w fits on the diagonal up to a length of s√2 − w.
    longest = 100 * math.sqrt(2) - 10
    assert placed(shapely.box(0, 0, 100, 100), longest - FIT_TOLERANCE_FEET, 10)
    assert not placed(shapely.box(0, 0, 100, 100), longest + 0.02, 10)


def test_an_odd_angle_is_found_as_carvers_condition_gives_it():
    # Carver (1957): p by q, with p > a, fits in a by b where b ≥ (2pqa + (p² − q²)√(p² + q² − a²)) / (p² + q²).
    p, q, a = 88, 13, 81
    b = (2 * p * q * a + (p * p - q * q) * math.sqrt(p * p + q * q - a * a)) / (p * p + q * q)
    assert placed(shapely.box(0, 0, a, b), p - FIT_TOLERANCE_FEET, q - FIT_TOLERANCE_FEET)
    assert not placed(shapely.box(0, 0, a, b - 0.05), p, q)


def test_holes_notches_and_barred_land_are_kept_off():
    square = shapely.box(0, 0, 100, 100)
    for lot, barred in ((square.difference(shapely.box(49, 49, 51, 51)), None), (square, shapely.box(49, 49, 51, 51))):
        assert placed(lot, 49, 100, barred=barred)
        assert not placed(lot, 50, 60, barred=barred)
    ell = square.difference(shapely.box(30, 30, 100, 100))
    assert placed(ell, 30, 100)
    assert not placed(ell, 45, 45)


def shapelys_area(shape, sides, setbacks):
    feet = np.array([setbacks[side] for side in sides])
    strips = shapely.buffer(shapely.linestrings(segments_of(shape)), feet, quad_segs=256)
    return shape.difference(shapely.union_all(strips)).area


@given(st.integers(0, 10**6))
def test_the_area_is_shapelys(seed):
    shape, sides, setbacks = star(seed)
    expected = shapelys_area(shape, sides, setbacks)
    for method in (None, Method.EXACT):
        assert envelope_of(Lot(shape, sides), setbacks, method).area == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("noise", [0.05, 2])
def test_the_area_of_a_jagged_lot_of_many_lines_is_shapelys(seed, noise):
    random = np.random.default_rng(seed)
    angles = np.linspace(0, math.tau, 200, endpoint=False)
    radii = random.normal(48, noise, len(angles))
    shape = shapely.Polygon(np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]))
    sides = "".join(side * 50 for side in "RIFS")
    setbacks = dict(zip(SIDES, random.choice([0.0, 3, 5, 10, 20], len(SIDES)), strict=True))
    expected = shapelys_area(shape, sides, setbacks)
    assert envelope_of(Lot(shape, sides), setbacks).area == pytest.approx(expected, abs=0.05)


@given(st.integers(0, 10**6), st.floats(0, math.pi), st.floats(0.15, 1))
def test_whatever_shapely_can_place_is_found_and_whatever_is_found_is_clear(seed, angle, slimness):
    shape, sides, setbacks = star(seed)
    lines, feet = shapely.linestrings(segments_of(shape)), np.array([setbacks[side] for side in sides])

    def is_clear(building, slack=0.0):
        return shape.buffer(slack).contains(building) and (shapely.distance(lines, building) >= feet - slack).all()

    def about_the_middle(size):
        return affinity.rotate(shapely.box(-size, -size * slimness, size, size * slimness), angle, use_radians=True)

    low, high = 0.0, 100.0
    for _ in range(16):
        low, high = (middle, high) if is_clear(about_the_middle(middle := (low + high) / 2)) else (low, middle)
    # Grow the building until it is refused, so that the last placements are tight ones.
    width, depth = 2 * low - FIT_TOLERANCE_FEET, 2 * low * slimness - FIT_TOLERANCE_FEET
    assert depth < 1 or placed(shape, width, depth, setbacks, sides)
    while depth >= 1 and (building := placed(shape, width, depth, setbacks, sides)):
        assert is_clear(building, 0.006)
        assert building.area == pytest.approx(width * depth, rel=1e-3)
        width, depth = width * 1.04, depth * 1.04


@given(st.integers(0, 10**6))
def test_the_share_of_a_lot_in_an_area_is_shapelys(seed):
    lot, first, second = (affinity.affine_transform(star(seed + n)[0], [1e-5, 0, 0, 1e-5, -71, 42]) for n in range(3))
    areas = [[first, second], [lot], [first.difference(lot)]]
    lots = Lots.from_degrees(np.array([lot]), ["U" * len(segments_of(lot))])
    _, which, shares = Areas(areas).shares(lots, np.array([lot]))
    found = dict(zip(which.tolist(), shares, strict=True))
    expected = [lot.intersection(first.union(second)).area / lot.area, 1, 0]
    assert [found.get(area, 0) for area in range(3)] == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(("radius", "noise"), [(45, 0), (45, 0.01), (300, 0)])
def test_a_lot_of_thousands_of_vertices_holds_what_its_circle_does(radius, noise):
    """A rectangle fits in a circle exactly where its diagonal does."""
    angles = np.linspace(0, 2 * np.pi, 2500, endpoint=False)
    radii = radius + np.random.default_rng(0).uniform(-noise, noise, len(angles))
    lot = Lot(shapely.Polygon(np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])), "I" * len(angles))
    across, setbacks = 2 * (radius - 10), np.full((1, len(SIDES)), 10.0)
    fits = [
        place(lot.batch, setbacks, 0.6 * d, 0.8 * d, np.ones(1, bool)).fits[0] for d in (across - 0.2, across + 0.05)
    ]
    assert fits == [True, False]
    envelope = envelope_of(lot, 10)
    assert [envelope.area, envelope.shape.area] == pytest.approx([np.pi * across**2 / 4] * 2, rel=0.002)
