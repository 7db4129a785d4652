"""Turn a batch's shapes into valid ones in longitude and latitude, or say why one cannot be."""

from typing import Any

import numpy as np
import shapely
from shapely import GeometryType

from groundline_ingest.features import limits
from groundline_ingest.features.batches import Batch, Kind
from groundline_ingest.features.crs import Placing

_TYPES = {
    "polygons": (GeometryType.POLYGON, GeometryType.MULTIPOLYGON),
    "lines": (GeometryType.LINESTRING, GeometryType.MULTILINESTRING),
}
# About a square millimetre.
_LEAST_SQUARE_DEGREES = 1e-16
_SEGMENTS_AT_ONCE = 64
TANGLED = f"its lines cross one another more than {limits.CROSSINGS:,} times"


def clean(batch: Batch, placing: Placing, kind: Kind, max_vertices: int) -> Batch:
    """Afterwards each row has either a shape or a problem."""
    shapes = batch.shapes

    def drop(mask: Any, why: str) -> None:
        for n in np.flatnonzero(mask).tolist():
            batch.problems.setdefault(n, why)
            batch.repairs.pop(n, None)
        shapes[mask] = None

    vertices = shapely.get_num_coordinates(shapes)
    drop(vertices == 0, "it has no geometry")
    drop(vertices > max_vertices, f"it has more than the limit of {max_vertices:,} vertices")
    for n in np.flatnonzero(shapely.get_type_id(shapes) == GeometryType.GEOMETRYCOLLECTION).tolist():
        shapes[n] = _parts_of_kind(shapes[n], kind)
    drop(~np.isin(shapely.get_type_id(shapes), _TYPES[kind]), f"it is not a {kind[:-1]}")
    drop(_any_point(shapes, lambda points: ~np.isfinite(points)), "a coordinate is not a number")
    with np.errstate(invalid="ignore"):
        shapes = placing.to_degrees(shapes)
    drop(_any_point(shapes, lambda points: ~(np.abs(points) <= (180.5, 90))), f"it lies off the map of {placing.name}")
    if kind == "polygons":
        invalid = ~shapely.is_valid(shapes) & ~shapely.is_missing(shapes)
        tangled = np.zeros_like(invalid)
        tangled[invalid] = [is_tangled([shape]) for shape in shapes[invalid]]
        drop(tangled, TANGLED)
        for n in np.flatnonzero(invalid & ~tangled).tolist():
            batch.repairs[n] = shapely.is_valid_reason(shapes[n]).partition("[")[0].lower()
            shapes[n] = _parts_of_kind(shapely.make_valid(shapes[n], method="structure", keep_collapsed=False), kind)
        drop(~(shapely.area(shapes) > _LEAST_SQUARE_DEGREES), "it encloses no area")
    single = (shapely.get_type_id(shapes) == _TYPES[kind][1]) & (shapely.get_num_geometries(shapes) == 1)
    shapes[single] = shapely.get_geometry(shapes[single], 0)
    batch.shapes = shapes
    return batch


def is_tangled(shapes: Any) -> bool:
    """Whether these lines, or these polygons' rings, cross too often to be mended. Counting stops at the limit."""
    if shapely.get_num_coordinates(shapes).sum() ** 2 <= 2 * limits.CROSSINGS:
        return False
    parts = shapely.get_parts(shapely.get_parts(shapes))
    lines = np.concatenate([shapely.get_rings(parts), parts[shapely.get_dimensions(parts) == 1]])
    points, owner = shapely.get_coordinates(lines, return_index=True)
    segments = shapely.linestrings(np.stack([points[:-1], points[1:]], axis=1)[owner[:-1] == owner[1:]])
    line = owner[:-1][owner[:-1] == owner[1:]]
    tree, found = shapely.STRtree(segments), 0
    for start in range(0, len(segments), _SEGMENTS_AT_ONCE):
        first, second = tree.query(segments[start : start + _SEGMENTS_AT_ONCE])
        first += start
        # Each pair is tested once, and never a segment against the next of its own line, with which it shares an end.
        tested = (second > first) & ~((second == first + 1) & (line[first] == line[second]))
        found += shapely.crosses(segments[first[tested]], segments[second[tested]]).sum()
        if found > limits.CROSSINGS:
            return True
    return False


def _any_point(shapes: Any, is_bad: Any) -> Any:
    points, owner = shapely.get_coordinates(shapes, return_index=True)
    return np.bincount(owner[is_bad(points).any(axis=1)], minlength=len(shapes)) > 0


def _parts_of_kind(shape: Any, kind: Kind) -> Any:
    parts = shapely.get_parts(shapely.get_parts(shapely.get_parts(shape)))
    parts = parts[(shapely.get_type_id(parts) == _TYPES[kind][0]) & ~shapely.is_empty(parts)]
    if not len(parts):
        return None
    return shapely.multipolygons(parts) if kind == "polygons" else shapely.multilinestrings(parts)
