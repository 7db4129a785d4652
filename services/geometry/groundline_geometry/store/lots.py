"""The lot that a request means: a parcel on record or the user's own polygon, with any corrections to its labels."""

import numpy as np
import shapely

from groundline_contracts.parcels import Parcel, Street
from groundline_geometry.store.parcels import read_parcel
from groundline_parcels.addresses import parse_address
from groundline_parcels.drawn_shapes import drawn_polygon
from groundline_parcels.lot_lines import label_lots, reach_in_degrees
from groundline_parcels.lot_lines.corrections import corrected
from groundline_runtime.storage.database import Pool

# About seven miles.
_WIDEST_DEGREES = 0.1
# About a foot and a half.
_SLIVER_DEGREES = 4.4e-6
_NEAR = "dataset_id = %s AND shape && ST_MakeEnvelope(%s, %s, %s, %s) ORDER BY position"


def resolve_lot(
    pool: Pool, dataset_id: int, parcel_id: str, boundary: str | None = None, sides: str | None = None
) -> Parcel:
    """`parcel_id` may also be an address or a point. With a `boundary`, it is only the lot's name."""
    parcel = _drawn_lot(pool, dataset_id, parcel_id, boundary) if boundary else read_parcel(pool, dataset_id, parcel_id)
    return corrected(parcel, sides) if sides else parcel


def _drawn_lot(pool: Pool, dataset_id: int, name: str, boundary: str) -> Parcel:
    shape = drawn_polygon(boundary, _WIDEST_DEGREES)
    reach = reach_in_degrees(shape.bounds[1])
    box = [dataset_id, *(np.array(shape.bounds) + np.concatenate([-reach, reach])).tolist()]
    with pool.connection() as connection:
        query = f"SELECT ST_AsBinary(shape), address FROM parcels WHERE {_NEAR}"
        lots = connection.execute(query, box, binary=True).fetchall()
        lines = connection.execute(
            f"SELECT name, alley, ST_AsBinary(shape) FROM streets WHERE {_NEAR}", box, binary=True
        )
        streets = [Street(name=street, alley=alley, wkb=wkb) for street, alley, wkb in lines]
    # What the polygon leaves of the lots that it is drawn over are its neighbours, but for slivers.
    near = shapely.from_wkb(np.array([wkb for wkb, _ in lots], dtype=object))
    left, lot = shapely.get_parts(shapely.difference(near, shape), return_index=True)
    kept = shapely.area(left) > shapely.length(left) * _SLIVER_DEGREES
    # Its name may be an address. If not, it takes that of the lot under its middle.
    beneath = [lots[n][1] for n in np.flatnonzero(shapely.contains(near, shape.representative_point()))]
    address = name if parse_address(name).low else next(iter(beneath), None)
    (found,) = label_lots([shape], left[kept], streets, [address, *(lots[n][1] for n in lot[kept])])
    return Parcel(
        parcel_id=name,
        wkb=shape.wkb,
        sides=found.sides,
        facts=found.facts,
        supplied=("boundary",),
        beyond=found.beyond,
        across=found.across,
    )
