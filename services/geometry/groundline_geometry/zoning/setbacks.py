"""From a district's setback standards to a distance for each kind of lot line."""

from collections.abc import Callable, Mapping
from functools import reduce

import numpy as np

from groundline_contracts.parcels import Side
from groundline_geometry.zoning.schemes import End, Key, limit_at
from groundline_jurisdictions import intervals
from groundline_jurisdictions.conditions import Variables
from groundline_jurisdictions.intervals import Numbers, Operand, Text
from groundline_jurisdictions.limits import resolve
from groundline_jurisdictions.model import Standard

BY_SIDE = {
    Side.FRONT: "setback_front",
    Side.REAR: "setback_rear",
    Side.INTERIOR: "setback_side_int",
    Side.STREET: "setback_side_ext",
}
SETBACKS = (*BY_SIDE.values(), "setback_front_sum", "setback_side_sum", "setback_dist_boundary")


def setbacks_by_side(minimum: Callable[[str], Numbers], lot_type: Operand | None, end: End) -> dict[str, Numbers]:
    """`minimum` gives a named standard in feet.

    A sum's shortfall goes to the rear, or to the interior sides. An unlabelled line might be any kind, so it takes the
    largest setback at the strict end and the smallest at the lenient one. Any line might be on the district's edge.
    """
    feet = {side.value: minimum(name) for side, name in BY_SIDE.items()}
    feet[Side.REAR] = np.maximum(feet[Side.REAR], minimum("setback_front_sum") - feet[Side.FRONT])
    both = minimum("setback_side_sum")
    if np.count_nonzero(both):
        corner = intervals.equal(lot_type or Text(""), Text("corner"))
        share = intervals.choose(corner, intervals.exactly(both - feet[Side.STREET]), intervals.exactly(both / 2))
        feet[Side.INTERIOR] = np.maximum(feet[Side.INTERIOR], share.high if end == "strict" else share.low)
    if end == "strict":
        feet = {side: np.maximum(distance, minimum("setback_dist_boundary")) for side, distance in feet.items()}
    feet[Side.UNKNOWN.value] = reduce(np.maximum if end == "strict" else np.minimum, feet.values())
    return feet


def setbacks_under(standards: Mapping[Key, Standard], variables: Variables, end: End) -> dict[str, Numbers]:
    """The setbacks for a building with these variables."""

    def minimum(name: str) -> Numbers:
        return limit_at(resolve(standards[name, "min"], variables), end) if (name, "min") in standards else 0.0

    return setbacks_by_side(minimum, variables.get("lot_type"), end)
