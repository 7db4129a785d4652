"""Small OZFS feeds, and studies of them without a stack."""

import json

from pyproj import Geod

from groundline_contracts.assumptions import Choices
from groundline_contracts.datasets import Dataset
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.study.analysis import analyse_finance
from groundline_geometry.study.analysis import Jurisdiction, analyse_site
from groundline_geometry.zoning.zoning_map import ZoningMap
from groundline_ingest.ozfs import read_feed

SIDES = ("front", "interior side", "rear", "interior side")
RES_TYPES = [
    {"condition": "total_units == 1", "expression": "'house'"},
    {"condition": "total_units > 1", "expression": "'flats'"},
]


def degrees(*points):
    """Feet east and north of a point on the equator, placed by pyproj."""
    geod = Geod(ellps="WGS84")
    return [[geod.fwd(10, 0, 90, x * 0.3048)[0], geod.fwd(10, 0, 0, y * 0.3048)[1]] for x, y in points]


def box(west, south, east, north):
    return [(west, south), (east, south), (east, north), (west, north), (west, south)]


def feature(kind, coordinates, **properties):
    return {"type": "Feature", "geometry": {"type": kind, "coordinates": coordinates}, "properties": properties}


def at_least(value, **entry):
    return {"min_val": [{"expression": value, **entry}]}


def at_most(value, **entry):
    return {"max_val": [{"expression": value, **entry}]}


def district(constraints, code="R", bounds=(-500, -500, 500, 500), allowed="flats", **more):
    properties = {"dist_abbr": code, "res_types_allowed": allowed, "constraints": constraints, **more}
    return feature("Polygon", [degrees(*box(*bounds))], **properties)


def write_feed(folder, districts, width=100, depth=200, sides=SIDES, parcel_id="1", **header):
    """One rectangular lot, whose front is its south line."""
    corners = box(0, 0, width, depth)
    lines = [
        feature("LineString", degrees(*corners[n : n + 2]), parcel_id=parcel_id, side=s) for n, s in enumerate(sides)
    ]
    zoning = {
        "version": "0.5.0",
        "muni_name": "Testville",
        "date": "2024-01-01",
        "definitions": {"res_type": RES_TYPES},
    }
    paths = folder / "test.zoning", folder / "test.parcel"
    paths[0].write_text(json.dumps(zoning | header | {"features": districts}))
    paths[1].write_text(json.dumps({"version": "0.5.0", "features": lines}))
    return paths


def study_feed(paths, assumptions=None, schemes=True):
    """The site, the finance and the values of the feed's first parcel."""
    feed, _ = read_feed(*paths, [])
    dataset = Dataset(kind="jurisdiction", sha256="0" * 64, source=feed.source, collected=feed.collected)
    choices = Choices(catalogue_with(), assumptions or {})
    site, values = analyse_site(
        feed.parcels[0], Jurisdiction(dataset, feed.rules, ZoningMap(feed.zones)), choices, schemes=schemes
    )
    return site, analyse_finance(site, values, choices), values
