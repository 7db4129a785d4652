"""From a district's setback standards to a distance for each kind of lot line."""

from functools import reduce

import numpy as np

from groundline_contracts.parcels import Side
from groundline_geometry.lots.shapes import SIDES, Lots
from groundline_geometry.zoning.site import Building, End, Key
from groundline_jurisdictions import intervals
from groundline_jurisdictions.intervals import Numbers, Text

BY_SIDE = {
    Side.FRONT: "setback_front",
    Side.REAR: "setback_rear",
    Side.INTERIOR: "setback_side_int",
    Side.STREET: "setback_side_ext",
}
SETBACKS = (*BY_SIDE.values(), "setback_front_sum", "setback_side_sum", "setback_dist_boundary")
DISTRICT_EDGE: Key = ("setback_dist_boundary", "min")
_SIDE_OF = {name: side for side, name in BY_SIDE.items()}


def setbacks_of(building: Building, end: End, from_district_edge: bool = True) -> dict[str, Numbers]:
    """Feet by `Side` letter.

    A sum's shortfall goes to the rear, or to the interior sides. An unlabelled line might be any kind, so it takes the
    largest setback at the strict end and the smallest at the lenient one. Any line might be on the district's edge.
    """

    def minimum(name: str) -> Numbers:
        return building.limit_at(end, name, "min")

    feet = {side.value: minimum(name) for side, name in BY_SIDE.items()}
    if ("setback_front_sum", "min") in building.site.standards:
        feet[Side.REAR] = np.maximum(feet[Side.REAR], minimum("setback_front_sum") - feet[Side.FRONT])
    both = minimum("setback_side_sum")
    if np.count_nonzero(both):
        corner = intervals.equal(building.get("lot_type") or Text(""), Text("corner"))
        share = intervals.choose(corner, intervals.exactly(both - feet[Side.STREET]), intervals.exactly(both / 2))
        feet[Side.INTERIOR] = np.maximum(feet[Side.INTERIOR], share.high if end == "strict" else share.low)
    if end == "strict" and from_district_edge and DISTRICT_EDGE in building.site.standards:
        feet = {side: np.maximum(distance, minimum("setback_dist_boundary")) for side, distance in feet.items()}
    feet[Side.UNKNOWN.value] = reduce(np.maximum if end == "strict" else np.minimum, feet.values())
    return feet


def bears_on(name: str, lots: Lots) -> Numbers:
    """Whether a setback matters to each lot. One for a kind of line that a lot lacks does not."""
    if name not in _SIDE_OF:
        return np.True_
    return lots.has[:, SIDES.index(_SIDE_OF[name]), None] | lots.has[:, SIDES.index(Side.UNKNOWN), None]
