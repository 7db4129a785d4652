"""From a district's setback standards to a distance for each kind of lot line."""

from collections.abc import Mapping
from functools import reduce

import numpy as np

from groundline_contracts.parcels import Side
from groundline_geometry.lots.shapes import KINDS, LESSER, Lots
from groundline_geometry.zoning.site import Building, End, Key
from groundline_jurisdictions import intervals
from groundline_jurisdictions.intervals import Interval, Numbers, Text
from groundline_jurisdictions.vocabulary import LESSER_SIDE

BY_SIDE = {
    Side.FRONT: "setback_front",
    Side.REAR: "setback_rear",
    Side.INTERIOR: "setback_side_int",
    Side.STREET: "setback_side_ext",
}
SETBACKS = (*BY_SIDE.values(), LESSER_SIDE, "setback_front_sum", "setback_side_sum", "setback_dist_boundary")
DISTRICT_EDGE: Key = ("setback_dist_boundary", "min")
# The kinds of line that each setback may fall on.
_LINES = {name: side.value for side, name in BY_SIDE.items()} | {"setback_side_int": "I" + LESSER, LESSER_SIDE: LESSER}
_COLUMNS = {name: [KINDS.index(kind) for kind in kinds + Side.UNKNOWN] for name, kinds in _LINES.items()}


def setbacks_of(building: Building, end: End, from_district_edge: bool = True) -> dict[str, Numbers]:
    """Feet by `Side` letter, and by `LESSER` where the rules give a lesser side yard.

    A sum's shortfall goes to the rear, or to the interior sides. An unlabelled line might be any kind, so it takes the
    largest setback at the strict end and the smallest at the lenient one. Any line might be on the district's edge.
    """

    def minimum(name: str) -> Numbers:
        return building.limit_at(end, name, "min")

    feet = {side.value: minimum(name) for side, name in BY_SIDE.items()}
    if ("setback_front_sum", "min") in building.site.standards:
        feet[Side.REAR] = np.maximum(feet[Side.REAR], minimum("setback_front_sum") - feet[Side.FRONT])
    if (LESSER_SIDE, "min") in building.site.standards:
        feet[LESSER] = np.minimum(feet[Side.INTERIOR], minimum(LESSER_SIDE))
    both = minimum("setback_side_sum")
    if np.count_nonzero(both):
        corner = intervals.equal(building.get("lot_type") or Text(""), Text("corner"))
        # Two equal yards share the sum. Beside a lesser one, or a street side, the other takes what is left.
        is_lesser = feet.get(LESSER, np.inf) < feet[Side.INTERIOR]
        within_block = np.where(is_lesser, both - feet.get(LESSER, 0.0), both / 2)
        share = intervals.choose(corner, intervals.exactly(both - feet[Side.STREET]), intervals.exactly(within_block))
        feet[Side.INTERIOR] = np.maximum(feet[Side.INTERIOR], share.high if end == "strict" else share.low)
        if LESSER in feet:
            feet[LESSER] = np.where(is_lesser, feet[LESSER], feet[Side.INTERIOR])
    if end == "strict" and from_district_edge and DISTRICT_EDGE in building.site.standards:
        feet = {side: np.maximum(distance, minimum("setback_dist_boundary")) for side, distance in feet.items()}
    feet[Side.UNKNOWN.value] = reduce(np.maximum if end == "strict" else np.minimum, feet.values())
    return feet


def bears_on(name: str, lots: Lots) -> Numbers:
    """Whether a setback matters to each lot. One for a kind of line that a lot lacks does not."""
    if name not in _COLUMNS:
        return np.True_
    return lots.has[:, _COLUMNS[name]].any(axis=1, keepdims=True)


def width_between(feet: Mapping[str, Numbers], building: Building) -> Interval:
    """The width that the side yards leave."""
    corner = intervals.equal(building.get("lot_type") or Text(""), Text("corner"))
    far_side = intervals.choose(corner, intervals.exactly(feet[Side.STREET]), intervals.exactly(feet[Side.INTERIOR]))
    yards = intervals.add(far_side, intervals.exactly(feet.get(LESSER, feet[Side.INTERIOR])))
    width = intervals.subtract(intervals.number(building.get("lot_width") or intervals.UNKNOWN), yards)
    return intervals.most(width, intervals.exactly(0.0))
