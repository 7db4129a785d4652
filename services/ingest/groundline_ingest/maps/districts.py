"""Where lots lie among the zones, and the districts that a parcel column draws."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import shapely

from groundline_contracts.base import Scalar
from groundline_contracts.parcels import Street, Zone
from groundline_ingest.features.cells import as_fact
from groundline_jurisdictions.district_codes import is_split
from groundline_jurisdictions.layers import ZoneLayer

_SHAPES_AT_ONCE = 1_000


class Stored:
    """Zones or streets, kept as WKB and found by their bounds. As shapes they take several times the memory."""

    def __init__(self, features: Sequence[Any]) -> None:
        self.features = features
        some = (features[start : start + _SHAPES_AT_ONCE] for start in range(0, len(features), _SHAPES_AT_ONCE))
        self.bounds = np.vstack([np.zeros((0, 4)), *(shapely.bounds(shapes_of(each)) for each in some)])

    def within(self, low: Any, high: Any) -> list[Any]:
        return [self.features[n] for n in np.flatnonzero(meet(self.bounds, low, high)).tolist()]

    def near(self, shapes: Any) -> list[Any]:
        return self.within(*shapely.total_bounds(shapes).reshape(2, 2))


def shapes_of(features: Sequence[Street | Zone | Any]) -> Any:
    return shapely.from_wkb(np.array([feature.wkb for feature in features], dtype=object))


def meet(boxes: Any, low: Any, high: Any) -> Any:
    return ((boxes[:, 2:] >= low) & (boxes[:, :2] <= high)).all(axis=1)


def codes_at(zones: Stored, lots: Any) -> list[str | None]:
    """The code of the zone that holds each lot's middle."""
    near, codes = zones.near(lots), [None] * len(lots)
    zone, lot = shapely.STRtree(shapely.point_on_surface(lots)).query(shapes_of(near), "intersects")
    for n, found in sorted(zip(lot.tolist(), zone.tolist(), strict=True)):
        codes[n] = near[found].code
    return list(codes)


def overlay_facts(spec: ZoneLayer, zones: Stored, lots: Any) -> list[Scalar | None]:
    """For an overlay with a `fact`: each lot's code, or with a `value`, whether it lies in the overlay."""
    return [as_fact(code) if spec.code else code is not None for code in codes_at(zones, lots)]


def recorded_districts(lots: Any, codes: Sequence[str | None], drawn: Stored) -> Iterator[Zone]:
    """Each lot lies wholly in its recorded district. The `drawn` ones serve where it has no code, or several."""
    near = drawn.near(lots)
    drawn_codes = sorted({zone.code for zone in near})
    tree = shapely.STRtree(shapes_of(near))
    land: dict[str, list[Any]] = {}
    left_to_the_map = {code for code in set(codes) if code is None or is_split(code, drawn_codes)}
    for lot, code in zip(lots, codes, strict=True):
        if code is not None and code not in left_to_the_map:
            land.setdefault(code, []).append(lot)
            continue
        for n in sorted(tree.query(lot, "intersects").tolist()):
            land.setdefault(near[n].code, []).append(shapely.intersection(lot, tree.geometries[n]))
    for code, pieces in sorted(land.items()):
        parts = shapely.get_parts(shapely.disjoint_subset_union_all(pieces))
        yield from (Zone(layer="district", code=code, wkb=part.wkb) for part in shapely.normalize(parts) if part.area)
