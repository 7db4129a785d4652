"""The yield kernel: the largest building of one use on each lot of a batch, and what stops it being larger.

The use is tried at every number of storeys at once, in arrays of (lots, storeys). At each, every constraint allows some
number of units, and the least of those is what fits. The best number of storeys is then chosen for each lot.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from groundline_geometry.capacity.binding import Bound, ByConstraint, binding_floor_area, binding_units, lowest
from groundline_geometry.capacity.ceilings import as_units, least_of, most_units, units_covering_the_lot, viable, whole
from groundline_geometry.capacity.constraints import Constraint, actual_of, constraints_for, stalls_of
from groundline_geometry.zoning.site import End, Site
from groundline_geometry.zoning.trial import Program, Trial
from groundline_jurisdictions import intervals
from groundline_jurisdictions.intervals import Numbers
from groundline_jurisdictions.model import UseType


@dataclass(frozen=True)
class Capacity:
    """One entry a lot: the trial with the most dwellings, then the most floor area, then the fewest storeys."""

    # Dwellings, or modules of floor area where the use has none. Zero where the use does not fit.
    units: Bound
    # The most that the rules allow, which the trial need not fill. Relaxing a limit on height means one more storey.
    max_footprint: Bound
    max_floor_area: Bound
    storeys: Numbers
    floor_area: Numbers
    stalls: Numbers
    # The units that one more storey would add.
    storey_gain: Numbers
    # By constraint: its ceiling in its own measure at the trial's storeys, and the units that it alone would allow.
    ceilings: dict[str, Numbers]
    allowed_units: dict[str, Numbers]
    # Whether any standard, or any measure that one tests, was undecided, so that the other end may differ.
    undecided: bool

    def or_else(self, other: "Capacity", where: Numbers) -> "Capacity":
        """This capacity, with `other`'s entries on the lots `where`."""

        def pick(own: Any, others: Any) -> Any:
            if isinstance(own, Bound):
                return Bound(*map(pick, own, others))
            if isinstance(own, dict):
                return {name: pick(own[name], others[name]) for name in own}
            return own or others if isinstance(own, bool) else np.where(where, others, own)

        return other if where.all() else Capacity(**pick(vars(self), vars(other)))


def capacity_of(site: Site, use: UseType, program: Program, end: End = "strict") -> Capacity:
    site = site.for_use(use)
    with np.errstate(divide="ignore", invalid="ignore"):
        constraints = constraints_for(site, use)
        smallest = _smallest_trial(site, use, program, end, constraints)
        largest, ceilings, allowed = _largest_trial(smallest, constraints)
        return _choose_storeys(largest, constraints, ceilings, allowed)


def _smallest_trial(site: Site, use: UseType, program: Program, end: End, constraints: list[Constraint]) -> Trial:
    """The fewest units, at each number of storeys up to one more than a lot may have."""

    def trial_at(storeys: Numbers) -> Trial:
        trial = Trial(site, use, program, end, storeys, 0.0)
        return trial.with_units(float(trial.least_units))

    tall = trial_at(np.arange(1.0, program.max_storeys + 1)[None, :])
    permitted = np.ones((len(site.area), program.max_storeys), dtype=bool)
    for constraint in constraints:
        if constraint.measure == "storeys" and not constraint.changes_with_size(site):
            permitted &= constraint.ceiling(tall) > 0
    most_permitted = np.where(permitted, tall.storeys, 0).max(axis=1, keepdims=True)
    tops = np.minimum(most_permitted + 1, program.max_storeys)
    storeys = tall.storeys[:, : int(tops.max())]
    # A lot that stops lower repeats its last entry, so that its answer does not depend on the rest of its batch.
    return trial_at(storeys if tops.min() == tops.max() else np.minimum(storeys, tops))


def _largest_trial(smallest: Trial, constraints: list[Constraint]) -> tuple[Trial, ByConstraint, ByConstraint]:
    """The most units at each number of storeys, with each constraint's ceiling there and the units that it allows."""
    shape = (len(smallest.site.area), smallest.storeys.shape[1])
    limiting = [each for each in constraints if each.measure != "minimum"]
    minimums = [each for each in constraints if each.measure == "minimum"]
    changing = [each for each in limiting if each.changes_with_size(smallest.site)]

    ceilings = {each.name: each.ceiling(smallest) for each in limiting}
    allowed = {each.name: _spread(most_units(each, ceilings[each.name], smallest), shape) for each in limiting}
    allowed["lot"] = _spread(units_covering_the_lot(smallest), shape)
    units = np.minimum(whole(least_of(allowed.values())), smallest.most_units)

    # A standard that eases as dwellings are added may be failed by the smaller trial that another allows.
    # So the trial shrinks until it meets them all at once.
    while True:
        trial = smallest.with_units(np.maximum(units, smallest.least_units))
        ceilings |= {each.name: _spread(each.ceiling(trial), shape) for each in changing}
        at_this_size = {each.name: as_units(each, ceilings[each.name], trial) for each in changing}
        failed = {name: whole(most) < units for name, most in at_this_size.items()}
        if not any(np.any(where) for where in failed.values()):
            break
        for name, where in failed.items():
            allowed[name] = np.where(where, at_this_size[name], allowed[name])
            units = np.minimum(units, whole(allowed[name]))

    for minimum in minimums:
        ceilings[minimum.name] = _spread(minimum.ceiling(trial), shape)
        # Where nothing fits anyway, a minimum is not to blame.
        allowed[minimum.name] = np.where(units >= smallest.least_units, ceilings[minimum.name], np.inf)
    return trial, {each.name: _spread(ceilings[each.name], shape) for each in constraints}, allowed


def _choose_storeys(
    trial: Trial, constraints: list[Constraint], ceilings: ByConstraint, allowed: ByConstraint
) -> Capacity:
    shape = allowed["lot"].shape
    lots = np.arange(shape[0])

    def ceilings_on(measure: str) -> ByConstraint:
        return {each.name: ceilings[each.name] for each in constraints if each.measure == measure}

    footprints = ceilings_on("footprint") | {"lot": _spread(trial.site.area, shape)}
    caps, heights = ceilings_on("floor_area"), ceilings_on("storeys")
    room = least_of([least_of(footprints.values()) * trial.storeys, *caps.values()])
    units = viable(least_of(allowed.values()), trial)
    floor_area = np.minimum(units * trial.gross_sizes[0], room)
    has_most_units = units == units.max(axis=1, keepdims=True)
    # Of equal floor areas, `argmax` takes the first, which has the fewest storeys.
    best = np.argmax(np.where(has_most_units, floor_area.round(6), -1), axis=1)

    def chosen(values: Numbers) -> Numbers:
        return _spread(values, shape)[lots, best]

    permitted = least_of([np.full(shape, np.inf), *heights.values()]) > 0
    # What a constraint alone allows is counted at the permitted storeys; where none is permitted, at them all.
    counted = permitted | ~permitted.any(axis=1, keepdims=True)
    alone = {
        name: (most if name in heights else np.where(counted, most, 0)).max(axis=1) for name, most in allowed.items()
    }
    but_for_height = least_of(most for name, most in allowed.items() if name not in heights)
    return Capacity(
        units=binding_units(chosen(units), allowed, alone, trial),
        max_footprint=lowest({name: chosen(ceiling) for name, ceiling in footprints.items()}),
        max_floor_area=binding_floor_area(trial, footprints, caps, heights, room, permitted),
        storeys=chosen(trial.storeys),
        floor_area=chosen(floor_area),
        stalls=np.where(chosen(units) > 0, chosen(stalls_of(trial)), 0.0),
        storey_gain=viable(but_for_height, trial).max(axis=1) - chosen(units),
        ceilings={name: chosen(ceiling) for name, ceiling in ceilings.items()},
        allowed_units={name: whole(most) for name, most in alone.items()},
        undecided=_is_undecided(trial, constraints),
    )


def _is_undecided(trial: Trial, constraints: list[Constraint]) -> bool:
    limits = [trial.both_ends(key) for key in trial.site.standards]
    if any(np.count_nonzero(limit.strict != limit.lenient) for limit in limits):
        return True
    tested = (each.standards[0] for each in constraints if each.measure == "test")
    return any(np.any(intervals.is_open(actual_of(trial, name))) for name, bound in tested if bound == "min")


def _spread(values: Numbers, shape: tuple[int, int]) -> Numbers:
    """For one lot, `np.broadcast_to` takes several times as long."""
    if isinstance(values, np.ndarray) and values.shape == shape:
        return values
    return np.full(shape, values) if shape[0] == 1 else np.broadcast_to(values, shape)
