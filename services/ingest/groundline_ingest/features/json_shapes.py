"""Shapes from the geometry objects of GeoJSON, which may be unclosed or collapsed."""

from collections.abc import Callable
from typing import Any

import numpy as np
import shapely

MALFORMED = "its geometry is malformed"
_ERRORS = (TypeError, ValueError, KeyError, IndexError, AttributeError, OverflowError, RecursionError)


def shape_or_problem(build: Callable[[Any], Any], geometry: Any) -> Any:
    """The shape, None for no geometry, or a sentence that says why it cannot be read."""
    if not geometry:
        return None
    try:
        with np.errstate(invalid="ignore"):
            return build(geometry)
    except (*_ERRORS, shapely.errors.ShapelyError):
        return MALFORMED


def _points(positions: Any) -> Any:
    try:
        return np.array(positions, dtype=np.float64)[:, :2]
    except ValueError:
        return np.array([position[:2] for position in positions], dtype=np.float64)


def polygon_of(rings: Any) -> Any:
    """A ring that has collapsed to a point or a line is left out."""
    points = [_points(ring) for ring in rings if len(ring)]
    closed = [shapely.linearrings(ring) for ring in points if len(ring) > 2] if points and len(points[0]) > 2 else []
    return shapely.polygons(closed[0], closed[1:] or None) if closed else shapely.Polygon()


def geojson_shape(geometry: dict[str, Any]) -> Any:
    kind, coordinates = geometry["type"].lower(), geometry.get("coordinates")
    if kind == "geometrycollection":
        return shapely.GeometryCollection([geojson_shape(part) for part in geometry["geometries"]])
    if coordinates == []:
        return None
    if kind == "polygon":
        return polygon_of(coordinates)
    if kind == "multipolygon":
        return shapely.multipolygons([polygon_of(part) for part in geometry["coordinates"]])
    if kind == "linestring":
        return shapely.linestrings(_points(coordinates))
    if kind == "multilinestring":
        return shapely.multilinestrings([shapely.linestrings(_points(part)) for part in geometry["coordinates"]])
    return shapely.multipoints(_points({"point": [coordinates], "multipoint": coordinates}[kind]))
