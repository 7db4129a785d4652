import csv
import math

import numpy as np
import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st
from pyproj import Geod

from groundline_contracts.errors import InputError
from groundline_geometry.envelope.methods import Method, envelope_of
from groundline_geometry.lots.shapes import Lot, segments_of
from groundline_ingest.ozfs import read_feed

L_SHAPE = shapely.Polygon([(0, 0), (100, 0), (100, 50), (50, 50), (50, 100), (0, 100)])
# Each with its area under a 10 ft setback, by hand.
AWKWARD = {
    "rectangle": (shapely.box(0, 0, 60, 100), 40 * 80),
    "L": (L_SHAPE, 80 * 30 + 30 * 50 + 100 - math.pi * 25),
    "hole": (shapely.box(0, 0, 200, 200) - shapely.box(90, 90, 110, 110), 180**2 - (400 + 800 + math.pi * 100)),
    "two parts": (shapely.box(0, 0, 60, 100) | shapely.box(100, 0, 180, 100), 40 * 80 + 60 * 80),
    "sliver": (shapely.box(0, 0, 15, 300), 0),
}


def lot_of(shape, sides=None):
    return Lot(shape, sides or "U" * len(segments_of(shape)))


@pytest.mark.parametrize(("method", "tolerance"), [(None, 1e-3), (Method.EXACT, 1e-3), (Method.GRID, 2e-2)])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_lots_match_their_closed_forms(name, method, tolerance):
    shape, area = AWKWARD[name]
    assert envelope_of(lot_of(shape), 10, method).area == pytest.approx(area, rel=tolerance)


def test_half_planes_serve_a_convex_lot_and_are_refused_on_another():
    assert envelope_of(lot_of(shapely.box(0, 0, 60, 100)), 10).method == "half-plane"
    assert envelope_of(lot_of(L_SHAPE), 10).method == "exact"
    with pytest.raises(InputError, match="not convex"):
        envelope_of(lot_of(L_SHAPE), 10, Method.HALF_PLANE)


def test_a_deep_setback_ends_with_its_own_line_on_a_convex_lot():
    """The short front's setback is its strip and two 45 degree sectors, not a band across the lot."""
    shape = shapely.Polygon([(-10, 0), (10, 0), (110, 100), (-110, 100)])
    envelope = envelope_of(lot_of(shape, "FIRI"), {"F": 30, "I": 0, "R": 0})
    assert envelope.area == pytest.approx(shape.area - 20 * 30 - math.pi * 30**2 / 4, rel=1e-4)


@given(
    st.lists(st.tuples(st.integers(0, 200), st.integers(0, 200)), min_size=3, max_size=8),
    st.lists(st.integers(0, 30), min_size=4, max_size=4),
)
def test_the_chosen_method_agrees_with_the_grid_on_any_convex_lot(points, feet):
    shape = shapely.MultiPoint(points).convex_hull
    assume(shape.area > 3000)
    lot, setbacks = lot_of(shape, ("FIRS" * 2)[: len(segments_of(shape))]), dict(zip("FIRS", feet, strict=True))
    assert envelope_of(lot, setbacks).area == pytest.approx(
        envelope_of(lot, setbacks, Method.GRID).area, rel=0.01, abs=10
    )


@pytest.mark.parametrize(
    ("longitude", "latitude"), [(-78.5, 0), (-97.7, 33.1), (-149.9, 61.2), (-156.8, 71.3), (179.999, 52)]
)
def test_lot_areas_match_the_geodesic_from_the_equator_to_alaska(longitude, latitude):
    offsets = [(0, 0), (0.004, 0.0002), (0.005, 0.003), (0.002, 0.001), (-0.001, 0.004)]
    points = [((longitude + x + 180) % 360 - 180, latitude + y) for x, y in offsets]
    geodesic = abs(Geod(ellps="WGS84").polygon_area_perimeter(*zip(*points, strict=True))[0]) / 0.3048**2
    assert Lot.from_degrees(shapely.Polygon(points)).area == pytest.approx(geodesic, rel=1e-4)


@pytest.fixture(scope="module")
def reference(data):
    """Each distinct lot and set of setbacks in the reference, with its buildable area."""
    folder = data / "paradise_tx"
    feed, _ = read_feed(folder / "Paradise.zoning", folder / "Paradise.parcel", [])
    lots = {parcel.parcel_id: Lot.from_parcel(parcel) for parcel in feed.parcels}
    cases = {}
    for row in csv.DictReader((folder / "reference_envelope_fit.csv").read_text().splitlines()):
        for end, area in (("hi", "buildable_strict_sqft"), ("lo", "buildable_relaxed_sqft")):
            feet = tuple(
                float(row[f"setback_{side}_{end}_ft"] or 0) for side in ("front", "rear", "side_int", "side_ext")
            )
            cases[row["parcel_id"], feet] = float(row[area])
    assert len({parcel for parcel, _ in cases}) == 251
    return [(lots[parcel], dict(zip("FRIS", feet, strict=True)), area) for (parcel, feet), area in cases.items()]


def test_paradise_envelopes_match_the_reference(reference):
    for lot, setbacks, area in reference:
        assert envelope_of(lot, setbacks).area == pytest.approx(area, rel=1e-3, abs=1)


def test_the_grid_is_within_two_percent_of_the_reference(reference):
    for lot, setbacks, area in reference:
        if area > 1000:
            assert envelope_of(lot, setbacks, Method.GRID).area == pytest.approx(area, rel=0.02)


def test_a_grid_of_many_tiles_is_one_envelope_with_its_hole():
    pond = shapely.box(400, 400, 500, 500)
    envelope = envelope_of(Lot(shapely.box(0, 0, 1700, 900).difference(pond), "I" * 8), 20, Method.GRID)
    assert envelope.area == pytest.approx(1660 * 860 - (100 * 100 + 4 * 100 * 20 + np.pi * 20**2), rel=1e-5)
    assert (envelope.shape.geom_type, len(envelope.shape.interiors)) == ("Polygon", 1)
