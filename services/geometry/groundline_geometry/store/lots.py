"""The lot that a request means: a parcel on record or the user's own polygon, with any corrections to its labels."""

from typing import Any

import msgspec
import numpy as np
import shapely

from groundline_contracts.errors import InputError
from groundline_contracts.parcels import Parcel, Street
from groundline_geometry.store.parcels import read_parcel
from groundline_parcels.lot_lines import label_lots, reach_in_degrees
from groundline_parcels.lot_lines.corrections import corrected
from groundline_runtime.storage.database import Pool

_MOST_VERTICES = 10_000
# About seven miles.
_WIDEST_DEGREES = 0.1
_NEAR = "dataset_id = %s AND shape && ST_MakeEnvelope(%s, %s, %s, %s) ORDER BY position"


def resolve_lot(
    pool: Pool, dataset_id: int, parcel_id: str, boundary: str | None = None, sides: str | None = None
) -> Parcel:
    """`parcel_id` may also be an address or a point. With a `boundary`, it is only the lot's name."""
    parcel = _drawn_lot(pool, dataset_id, parcel_id, boundary) if boundary else read_parcel(pool, dataset_id, parcel_id)
    return corrected(parcel, sides) if sides else parcel


def _drawn_lot(pool: Pool, dataset_id: int, name: str, boundary: str) -> Parcel:
    shape = _polygon(boundary)
    reach = reach_in_degrees(shape.bounds[1])
    box = [dataset_id, *(np.array(shape.bounds) + np.concatenate([-reach, reach])).tolist()]
    with pool.connection() as connection:
        lots = connection.execute(f"SELECT ST_AsBinary(shape) FROM parcels WHERE {_NEAR}", box, binary=True).fetchall()
        lines = connection.execute(
            f"SELECT name, alley, ST_AsBinary(shape) FROM streets WHERE {_NEAR}", box, binary=True
        )
        streets = [Street(name=street, alley=alley, wkb=wkb) for street, alley, wkb in lines]
    # What the polygon leaves of the lots that it is drawn over are its neighbours, but for slivers.
    near = shapely.from_wkb(np.array([wkb for (wkb,) in lots], dtype=object))
    left = shapely.get_parts(shapely.difference(near, shape))
    neighbours = left[shapely.area(left) > shapely.length(left) * reach[1] / 100]
    (labelled,) = label_lots([shape], neighbours, streets, [name])
    return Parcel(parcel_id=name, wkb=shape.wkb, sides=labelled.sides, facts=labelled.facts, supplied=("boundary",))


def _polygon(text: str) -> Any:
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
    if not (np.abs(points) <= (180, 90)).all() or np.ptp(points, axis=0).max() > _WIDEST_DEGREES:
        raise refusal(f"is not in degrees, or is more than {_WIDEST_DEGREES} of a degree across")
    valid = shapely.union_all(shapely.make_valid(parts, method="structure", keep_collapsed=False))
    if not valid.area > 1e-14:
        raise refusal("encloses no area")
    return shapely.normalize(shapely.remove_repeated_points(valid))


def _shallow(text: str) -> bytes:
    """Decoding refuses JSON that is nested deeply enough to overflow GEOS's parser."""
    return msgspec.json.encode(msgspec.json.decode(text))
