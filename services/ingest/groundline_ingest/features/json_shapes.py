"""Shapes from the geometry objects of GeoJSON, Esri JSON and TopoJSON."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
import shapely

_MALFORMED = (TypeError, ValueError, KeyError, IndexError, AttributeError, OverflowError, RecursionError)


def shape_or_problem(build: Callable[[Any], Any], geometry: Any) -> Any:
    """The shape, None for no geometry, or a sentence that says why it cannot be read."""
    if not geometry:
        return None
    try:
        with np.errstate(invalid="ignore"):
            return build(geometry)
    except (*_MALFORMED, shapely.errors.ShapelyError):
        return "its geometry is malformed"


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
    if "type" not in geometry:
        return _esri_shape(geometry)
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


def _esri_shape(geometry: dict[str, Any]) -> Any:
    if "curveRings" in geometry or "curvePaths" in geometry:
        return "it has true curves: export it again with the curves densified"
    if "paths" in geometry:
        return geojson_shape({"type": "MultiLineString", "coordinates": geometry["paths"]})
    if "rings" not in geometry:
        return shapely.multipoints(_points(geometry.get("points") or [[geometry["x"], geometry["y"]]]))
    rings = [polygon_of([ring]) for ring in geometry["rings"]]
    # Esri fills by the even-odd rule, so a ring inside another is a hole whichever way it turns.
    return (
        reduce(shapely.symmetric_difference, shapely.make_valid(rings)) if len(rings) > 1 else next(iter(rings), None)
    )


class Topology:
    def __init__(self, document: dict[str, Any]) -> None:
        self.arcs = [_points(arc) for arc in document.get("arcs", [])]
        if transform := document.get("transform"):
            self.arcs = [arc.cumsum(axis=0) * transform["scale"] + transform["translate"] for arc in self.arcs]

    def shape(self, geometry: dict[str, Any]) -> Any:
        return geojson_shape(self._as_geojson(geometry)) if geometry.get("type") else None

    def _as_geojson(self, geometry: dict[str, Any]) -> dict[str, Any]:
        if "geometries" in geometry:
            return geometry | {"geometries": [self._as_geojson(part) for part in geometry["geometries"]]}
        return geometry | {"coordinates": self._joined(geometry["arcs"])} if "arcs" in geometry else geometry

    def _joined(self, arcs: list[Any]) -> Any:
        if not arcs or isinstance(arcs[0], list):
            return [self._joined(part) for part in arcs]
        pieces = [self.arcs[n] if n >= 0 else self.arcs[~n][::-1] for n in arcs]
        return np.concatenate([pieces[0], *(piece[1:] for piece in pieces[1:])]).tolist()
