"""A polygon that a user drew, as WKT or GeoJSON text."""

from typing import Any

import msgspec
import numpy as np
import shapely

from groundline_contracts.errors import InputError

_MOST_VERTICES = 10_000


def drawn_polygon(text: str, widest_degrees: float = 10) -> Any:
    def refusal(why: str) -> InputError:
        return InputError("bad_boundary", f"The boundary {why}. Give one polygon as WKT or GeoJSON, longitude first.")

    text = text.strip()
    try:
        if text.lower().count("collection") > 1:
            raise refusal("holds nested collections")
        with np.errstate(invalid="ignore"):
            shape = shapely.from_geojson(_shallow(text)) if text.startswith("{") else shapely.from_wkt(text)
        parts = shapely.force_2d(shapely.get_parts(shapely.get_parts(shape)))
    except (shapely.errors.ShapelyError, NotImplementedError, ValueError, RecursionError):
        raise refusal("cannot be read") from None
    points = shapely.get_coordinates(parts)
    if not len(points) or (shapely.get_type_id(parts) != shapely.GeometryType.POLYGON).any():
        raise refusal("is not a polygon")
    if len(points) > _MOST_VERTICES:
        raise refusal(f"has {len(points):,} vertices, and the limit is {_MOST_VERTICES:,}")
    if not (np.abs(points) <= (180, 90)).all() or np.ptp(points, axis=0).max() > widest_degrees:
        raise refusal(f"is not in degrees, or is more than {widest_degrees:g}° across")
    valid = shapely.union_all(shapely.make_valid(parts, method="structure", keep_collapsed=False))
    if not valid.area > 1e-14:
        raise refusal("encloses no area")
    return shapely.normalize(shapely.remove_repeated_points(valid))


def _shallow(text: str) -> bytes:
    """Decoding refuses JSON that is nested deeply enough to overflow GEOS's parser."""
    return msgspec.json.encode(msgspec.json.decode(text))
