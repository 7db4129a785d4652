"""Which constraint binds a quantity, which would bind next, and what relaxing the first would gain."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from groundline_geometry.capacity.ceilings import least_of, viable
from groundline_geometry.zoning.trial import Trial
from groundline_jurisdictions.intervals import Numbers

# Arrays by the name of their constraint.
ByConstraint = dict[str, Numbers]

# Among the caps on floor area, this stands for the stack of floors: the greatest footprint times the storeys.
_STACK = ""


class Bound(NamedTuple):
    """A quantity, the constraint that binds it, the one that would bind next, and the gain from relaxing the first."""

    value: Numbers
    binding: Any
    next: Any
    gain: Numbers


def lowest(ceilings: Mapping[str, Numbers]) -> Bound:
    """The least of some ceilings; the first named wins a tie."""
    names, stacked = np.array(list(ceilings)), np.array(list(ceilings.values()))
    first, second = np.argsort(stacked, axis=0, kind="stable")[:2]
    least, following = np.sort(stacked, axis=0)[:2]
    return Bound(least, names[first], names[second], following - least)


def binding_units(units: Numbers, allowed: ByConstraint, alone: ByConstraint, trial: Trial) -> Bound:
    """The binding constraint is the tightest of those whose removal would add units; failing any, the tightest of all.

    `allowed` has each constraint's units at every number of storeys, and `alone` the most of those.
    """
    names, stacked = np.array(list(allowed)), np.array(list(allowed.values()))
    least, following = np.sort(stacked, axis=0)[:2]
    without_each = np.where(stacked == least, following, least)
    gains = viable(without_each, trial).max(axis=2) - units
    # Nothing can be relaxed to make the lot larger.
    gains[names == "lot"] = 0
    tightness = np.array(list(alone.values()))
    # The last key sorts first.
    binding = np.lexsort((tightness, gains <= 0), axis=0)[0]
    lots = np.arange(len(units))
    tightness[binding, lots] = np.inf
    return Bound(units, names[binding], names[np.argmin(tightness, axis=0)], gains[binding, lots])


def binding_floor_area(
    trial: Trial, footprints: ByConstraint, caps: ByConstraint, heights: ByConstraint, room: Numbers, permitted: Numbers
) -> Bound:
    """Floor area is bound by a cap on it, or else by what stops the stack of floors from growing.

    At each number of storeys, `room` is the floor area allowed, and `permitted` whether the heights allow that many.
    """
    lots, tallest = np.arange(len(room)), room.shape[1] - 1
    stack = np.where(permitted, least_of(footprints.values()) * trial.storeys, 0)
    # These are places along the axis of storeys.
    top = np.argmax(stack, axis=1)
    above = np.minimum(top + 1, tallest)
    first_refused = np.where(permitted[:, 0], above, 0)
    floor_area = np.where(permitted, room, 0).max(axis=1)
    footprint = lowest({name: ceiling[lots, top] for name, ceiling in footprints.items()})

    # What stops the stack: a limit on height, else the most storeys tried, else the footprint shrinking.
    stops = np.where((top == tallest) & (floor_area > 0), "assumed_storeys", footprint.binding)
    for name, ceiling in heights.items():
        stops = np.where((ceiling[lots, first_refused] == 0) & (footprint.value > 0), name, stops)
    storey_gain = np.maximum(room[lots, above] - floor_area, 0)
    if not caps:
        return Bound(floor_area, stops, footprint.binding, storey_gain)

    cap = lowest({name: ceiling[lots, top] for name, ceiling in caps.items()} | {_STACK: stack[lots, top]})
    # A cap that does not apply to this use is infinite, and never binds next.
    following = np.where(np.isinf(cap.gain), footprint.binding, cap.next)
    following = np.where(cap.next == _STACK, stops, following)
    capped = cap.binding != _STACK
    return Bound(floor_area, np.where(capped, cap.binding, stops), following, np.where(capped, cap.gain, storey_gain))
