"""A lot as the parts that each have one district's rules, less the land that cannot be built on.

A part is sized like a lot of its own area, with the whole lot's measures and lot lines: a district's edge is no lot line.
"""

from typing import NamedTuple

import numpy as np
import shapely

from groundline_contracts.site import UseStatus
from groundline_geometry.lots.shapes import Lot
from groundline_geometry.zoning.zoning_map import Placement
from groundline_jurisdictions.governing import STATUS_RANK
from groundline_jurisdictions.intervals import Numbers
from groundline_jurisdictions.model import UseType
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
    if placement.is_plain:
        return [Part(placement.district, lot.area, None)]

    def in_feet(layer: str, code: str) -> Shape:
        return shapely.make_valid(lot.plane.to_feet(placement.shapes[layer, code]))

    excluded = shapely.union_all([in_feet("exclusion", code) for code in placement.exclusions])
    main, *others = placement.districts
    # Where the map's districts overlap, the one that covers more of the lot keeps the land.
    taken, shapes = in_feet("district", main), {}
    for code in others:
        shape = in_feet("district", code).difference(taken)
        if 2 * shape.area > LEAST_WIDTH_FEET * shape.length:
            shapes[code], taken = shape, taken.union(shape)
    rest = shapely.union_all(list(shapes.values()))
    barred = rest.union(excluded)
    surroundings = lot.shape.envelope.buffer(1)
    return [
        Part(main, lot.area - float(rest.area), None if barred.is_empty else barred),
        *(Part(code, float(s.area), surroundings.difference(s).union(excluded)) for code, s in shapes.items()),
    ]


def counted_parts(use: UseType, ranks: Numbers, units: Numbers, floor_area: Numbers) -> tuple[Numbers, Numbers]:
    """Which parts' yields add up to each lot's, and the index of the part that leads. Arrays are (parts, lots).

    The lead is the part with the best status among those where the use fits, then the most dwellings and floor area.
    Others of that status add to it, unless the use is one building of a set size. A part whose rules are not encoded
    leads where it is the largest, or where the use fits nowhere else: the answer is then not known.
    """
    fits = np.asarray(floor_area) > 0
    unknown = ranks == STATUS_RANK[UseStatus.NOT_ENCODED]
    best = np.lexsort((-np.asarray(floor_area), -np.asarray(units), ranks, ~unknown, ~fits), axis=0)[0]
    lead = np.where(unknown[0], 0, best)
    leading = np.arange(len(fits))[:, None] == lead
    if use.max_units:
        return leading, lead
    return leading | (fits & (ranks == np.take_along_axis(np.asarray(ranks), lead[None, :], axis=0))), lead
