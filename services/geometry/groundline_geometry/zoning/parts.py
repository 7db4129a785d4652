"""A lot as the parts that each have one district's rules, less the land that cannot be built on.

A part is sized like a lot of its own area, with the whole lot's measures and lot lines: a district's edge is no lot line.
"""

from typing import NamedTuple

import shapely

from groundline_geometry.lots.shapes import Lot
from groundline_geometry.zoning.zoning_map import Placement
from groundline_parcels.plane import Shape

# A strip of a second district that is narrower than this is where two drawings of one line disagree.
LEAST_WIDTH_FEET = 3.0


class Part(NamedTuple):
    district: str
    # Excluded land still counts toward density and coverage.
    area: float
    # The land, in the lot's feet, that a building in this part must keep off. None where there is none.
    barred: Shape | None


def parts_of(lot: Lot, placement: Placement) -> list[Part]:
    """The largest first. It takes in slivers and any land beyond the map."""
    if placement.district is None:
        return []
    excluded = excluded_land(lot, placement)
    main, *others = placement.districts
    # Where the map's districts overlap, the one that covers more of the lot keeps the land.
    taken, shapes = _in_feet(lot, placement, "district", main), {}
    for code in others:
        shape = _in_feet(lot, placement, "district", code).difference(taken)
        if 2 * shape.area > LEAST_WIDTH_FEET * shape.length:
            shapes[code], taken = shape, taken.union(shape)
    rest = shapely.union_all(list(shapes.values()))
    barred = rest.union(excluded)
    west, south, east, north = lot.shape.bounds
    surroundings = shapely.box(west - 1, south - 1, east + 1, north + 1)
    return [
        Part(main, lot.area - float(rest.area), None if barred.is_empty else barred),
        *(Part(code, float(s.area), surroundings.difference(s).union(excluded)) for code, s in shapes.items()),
    ]


def excluded_land(lot: Lot, placement: Placement) -> Shape:
    return shapely.union_all([_in_feet(lot, placement, "exclusion", code) for code in placement.exclusions])


def _in_feet(lot: Lot, placement: Placement, layer: str, code: str) -> Shape:
    return shapely.make_valid(lot.plane.to_feet(placement.shapes[layer, code]))
