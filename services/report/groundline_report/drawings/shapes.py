"""Outlines as Shapely's shapes."""

from typing import Any

import shapely
from shapely import affinity

from groundline_contracts.schemes import Ring
from groundline_contracts.site import Outline

_NARROWEST = 16


def shape_of(outline: Outline) -> Any:
    return shapely.make_valid(
        shapely.MultiPolygon([(part[0], part[1:]) for part in outline]), method="structure", keep_collapsed=False
    )


def front_part(envelope: Outline, bearing: float, area: float) -> list[Ring]:
    """The part of the envelope nearest the front that has the footprint's area, no wider than twice its depth."""
    room = affinity.rotate(shape_of(envelope), -bearing, origin=(0, 0), use_radians=True)
    # A strip too narrow for a room, such as a flag lot's pole, is built on only if it must be.
    wide = room.buffer(-_NARROWEST / 2, join_style="mitre").buffer(_NARROWEST / 2, join_style="mitre") & room
    room = wide if wide.area >= area > 0 else room
    west, south, east, north = room.bounds
    middle = (west + east) / 2
    low = 0.0
    high = max(north - south, east - west)
    for _ in range(12):
        depth = (low + high) / 2
        part = shapely.clip_by_rect(room, middle - depth, south - 1, middle + depth, south + depth)
        low, high = (depth, high) if part.area < area else (low, depth)
    parts = shapely.get_parts(affinity.rotate(part.simplify(0.3), bearing, origin=(0, 0), use_radians=True))
    return [tuple(each.exterior.coords) for each in parts if each.area]
