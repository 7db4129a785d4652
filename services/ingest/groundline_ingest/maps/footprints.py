"""A layer of buildings' outlines, cut to the lots that they stand on."""

from array import array
from typing import Any

import numpy as np
import shapely

from groundline_contracts.parcels import Parcel
from groundline_ingest.features import limits
from groundline_ingest.loading.source import OnProgress
from groundline_ingest.maps.districts import meet
from groundline_ingest.maps.opening import OpenLayer
from groundline_ingest.maps.spool import Spool
from groundline_parcels.plane import feet_per_degree

# Layers seldom line up exactly, so a neighbour's house may seem to reach a few feet into a lot.
_LEAST_SQFT = 60.0
_LEAST_SHARE = 0.3
_LEAST_WIDTH_FEET = 6.0
# A lot with no building this near may lie beyond the layer, so it is not known to be bare.
_COVERED_FEET = 60.0


class Footprints:
    def __init__(self, layer: OpenLayer, spool: Spool, progress: OnProgress) -> None:
        self._spool, bounds = spool, array("d")
        for _, batch, usable in layer.batches(limits.LOT_VERTICES, progress):
            for wkb in shapely.to_wkb(batch.shapes[usable]):
                spool.add(Parcel(parcel_id="", wkb=wkb, sides=""))
            bounds.frombytes(shapely.bounds(batch.shapes[usable]).tobytes())
        self._bounds = np.asarray(bounds).reshape(-1, 4)
        layer.report.kept = len(self._bounds)

    def on(self, lots: Any) -> tuple[Any, Any]:
        """What stands on each lot, or None; and whether the layer covers its neighbourhood."""
        low, high = shapely.total_bounds(lots).reshape(2, 2)
        scale = feet_per_degree(low[1])
        near = np.flatnonzero(meet(self._bounds, low, high)).tolist()
        buildings = shapely.from_wkb(np.array([self._spool[n].wkb for n in near], dtype=object))
        tree = shapely.STRtree(buildings)
        lot, building = tree.query(lots, "intersects")
        pieces, pair = shapely.get_parts(shapely.intersection(lots[lot], buildings[building]), return_index=True)
        in_feet = shapely.transform(pieces, lambda points: (points - low) * scale)
        area = shapely.area(in_feet)
        is_much_of_it = shapely.area(pieces) >= _LEAST_SHARE * shapely.area(buildings[building[pair]])
        kept = (area >= _LEAST_SQFT) & (is_much_of_it | (2 * area >= _LEAST_WIDTH_FEET * shapely.length(in_feet)))
        standing = np.full(len(lots), None)
        if kept.any():
            shapely.multipolygons(pieces[kept], indices=lot[pair[kept]], out=standing)
        # A wing and its house may be drawn apart, or one over the other.
        several = shapely.get_num_geometries(standing) > 1
        standing[several] = [shapely.union_all(shapely.get_parts(parts)) for parts in standing[several]]
        reach = _COVERED_FEET / scale
        around = shapely.box(*(shapely.bounds(lots) + np.concatenate([-reach, reach])).T)
        return shapely.normalize(standing), np.bincount(tree.query(around)[0], minlength=len(lots)) > 0
