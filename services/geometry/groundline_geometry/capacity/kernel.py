"""The yield kernel: the largest building of one use on each lot of a batch, and what stops it being larger."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from groundline_geometry.capacity.constraints import Constraint, actual_of, constraints_for, stalls_of
from groundline_geometry.zoning.site import End, Site
from groundline_geometry.zoning.trial import Program, Trial
from groundline_jurisdictions import intervals
from groundline_jurisdictions.intervals import Numbers
from groundline_jurisdictions.model import UseType

# So that 2.9999999999 dwellings, from decimals held in binary, are 3.
_SLACK = 1e-9


class Bound(NamedTuple):
    """A quantity, the constraint that binds it, the one that would bind next, and the gain from relaxing the first."""

    value: Numbers
    binding: Any
    next: Any
    gain: Numbers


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
        trial = _smallest_trial(site, use, program, end, constraints)
        shape = (len(site.area), trial.storeys.shape[1])
        sizing = [c for c in constraints if c.measure != "minimum"]
        smallest = {c.name: c.ceiling(trial) for c in sizing}
        allowed = {c.name: _spread(_most_units(c, smallest[c.name], trial), shape) for c in sizing}
        fixed = {c.name for c in sizing if not site.sized.intersection(c.reads)}
        allowed["lot"] = _spread(_units_in(site.area * trial.storeys, trial), shape)
        units = np.minimum(_whole(_least(allowed.values())), trial.most_units)
        while True:
            # A standard that eases as dwellings are added may be failed by the smaller trial that another allows.
            built = trial.with_units(np.maximum(units, trial.least_units))
            ceilings = {
                c.name: _spread(smallest[c.name] if c.name in fixed else c.ceiling(built), shape) for c in constraints
            }
            now = {c.name: _as_units(c, ceilings[c.name], built) for c in sizing if c.name not in fixed}
            failed = {name: _whole(most) < units for name, most in now.items()}
            if not any(np.any(where) for where in failed.values()):
                break
            for name, where in failed.items():
                allowed[name] = np.where(where, now[name], allowed[name])
                units = np.minimum(units, _whole(allowed[name]))
        for constraint in constraints:
            if constraint.measure == "minimum":
                allowed[constraint.name] = np.where(units >= trial.least_units, ceilings[constraint.name], np.inf)
        return _choose(built, constraints, ceilings, allowed)


def _smallest_trial(site: Site, use: UseType, program: Program, end: End, constraints: list[Constraint]) -> Trial:
    """The fewest units, at each number of storeys up to one more than a lot may have."""

    def scheme_at(storeys: Numbers) -> Trial:
        trial = Trial(site, use, program, end, storeys, 0.0)
        return trial.with_units(float(trial.least_units))

    tall = scheme_at(np.arange(1.0, program.max_storeys + 1)[None, :])
    permitted = np.ones((len(site.area), program.max_storeys), dtype=bool)
    for constraint in constraints:
        if constraint.measure == "storeys" and not site.sized.intersection(constraint.reads):
            permitted &= constraint.ceiling(tall) > 0
    tops = np.minimum((permitted * tall.storeys).max(axis=1, keepdims=True) + 1, program.max_storeys)
    storeys = tall.storeys[:, : int(tops.max())]
    # A lot that stops lower repeats its last entry, so that its answer does not depend on the rest of its batch.
    return scheme_at(storeys if tops.min() == tops.max() else np.minimum(storeys, tops))


def _spread(values: Numbers, shape: tuple[int, int]) -> Numbers:
    """For one lot, `np.broadcast_to` takes several times as long."""
    if isinstance(values, np.ndarray) and values.shape == shape:
        return values
    return np.full(shape, values) if shape[0] == 1 else np.broadcast_to(values, shape)


def _least(arrays: Iterable[Numbers]) -> Numbers:
    return reduce(np.minimum, arrays)


def _whole(units: Numbers) -> Numbers:
    return np.floor(units + _SLACK)


def _units_in(floor_area: Numbers, trial: Trial) -> Numbers:
    """Dwellings are of the typical size, but shrink toward the smallest where that lets the use fit at all."""
    typical, smallest = trial.gross_sizes
    return np.maximum(floor_area / typical, np.minimum(floor_area / smallest, trial.least_units))


def _as_units(constraint: Constraint, ceiling: Numbers, trial: Trial) -> Numbers:
    if constraint.measure == "footprint":
        return _units_in(ceiling * trial.storeys, trial)
    return _units_in(ceiling, trial) if constraint.measure == "floor_area" else ceiling


def _most_units(constraint: Constraint, ceiling: Numbers, trial: Trial) -> Numbers:
    """The units that one constraint allows. Where its standard changes with their number, that is found by bisection."""
    at_least = _as_units(constraint, ceiling, trial)
    if not trial.site.sized.intersection(constraint.reads) or trial.least_units == trial.most_units:
        return at_least

    def allows(units: Numbers) -> Numbers:
        larger = trial.with_units(units)
        return _as_units(constraint, constraint.ceiling(larger), larger)

    top = np.minimum(_whole(_units_in(trial.site.area * trial.storeys, trial)), trial.most_units)
    low, high = np.full_like(top, trial.least_units), np.maximum(top, trial.least_units) + 1
    while np.any(high - low > 1):
        middle = np.floor((low + high) / 2)
        fits = _whole(allows(middle)) >= middle
        low, high = np.where(fits, middle, low), np.where(fits, high, middle)
    found = np.where(low >= top, allows(low), np.minimum(allows(low), low + 0.5))
    return np.where(_whole(at_least) < trial.least_units, at_least, found)


def _viable(units: Numbers, trial: Trial) -> Numbers:
    whole = _whole(units)
    return np.where(whole >= trial.least_units, whole, 0.0)


def _ranked(ceilings: Mapping[str, Numbers]) -> Bound:
    """The least of some ceilings; the first named wins a tie."""
    names, stacked = np.array(list(ceilings)), np.array(list(ceilings.values()))
    first, second = np.argsort(stacked, axis=0, kind="stable")[:2]
    least, following = np.sort(stacked, axis=0)[:2]
    return Bound(least, names[first], names[second], following - least)


def _choose(
    trial: Trial, constraints: list[Constraint], ceilings: dict[str, Numbers], allowed: dict[str, Numbers]
) -> Capacity:
    shape = allowed["lot"].shape
    lots = np.arange(shape[0])

    def of(measure: str) -> dict[str, Numbers]:
        return {c.name: ceilings[c.name] for c in constraints if c.measure == measure}

    footprints = of("footprint") | {"lot": _spread(trial.site.area, shape)}
    room = _least([_least(footprints.values()) * trial.storeys, *of("floor_area").values()])
    units = _viable(_least(allowed.values()), trial)
    floor_area = np.minimum(units * trial.gross_sizes[0], room)
    best = np.argmax(np.where(units == units.max(axis=1, keepdims=True), floor_area.round(6), -1), axis=1)

    def chosen(values: Numbers) -> Numbers:
        return _spread(values, shape)[lots, best]

    heights = of("storeys")
    permitted = _least([np.full(shape, np.inf), *heights.values()]) > 0
    counted = permitted | ~permitted.any(axis=1, keepdims=True)
    alone = {
        name: (most if name in heights else np.where(counted, most, 0)).max(axis=1) for name, most in allowed.items()
    }
    unbounded = _least(most for name, most in allowed.items() if name not in heights)
    limits = [trial.both_ends(key) for key in trial.site.standards]
    measured = [c.standards[0][0] for c in constraints if c.measure == "test" and c.standards[0][1] == "min"]
    return Capacity(
        units=_binding_units(chosen(units), allowed, alone, trial),
        max_footprint=_ranked({name: chosen(ceiling) for name, ceiling in footprints.items()}),
        max_floor_area=_binding_floor_area(trial, footprints, of("floor_area"), heights, room, permitted),
        storeys=chosen(trial.storeys),
        floor_area=chosen(floor_area),
        stalls=np.where(chosen(units) > 0, chosen(stalls_of(trial)), 0.0),
        storey_gain=_viable(unbounded, trial).max(axis=1) - chosen(units),
        ceilings={name: chosen(ceiling) for name, ceiling in ceilings.items()},
        allowed_units={name: _whole(most) for name, most in alone.items()},
        undecided=any(np.count_nonzero(limit.strict != limit.lenient) for limit in limits)
        or any(np.any(intervals.is_open(actual_of(trial, name))) for name in measured),
    )


def _binding_units(units: Numbers, allowed: dict[str, Numbers], alone: dict[str, Numbers], trial: Trial) -> Bound:
    """The binding constraint is the tightest of those whose removal would add units; failing any, the tightest of all."""
    names, stacked = np.array(list(allowed)), np.array(list(allowed.values()))
    least, following = np.sort(stacked, axis=0)[:2]
    gains = _viable(np.where(stacked == least, following, least), trial).max(axis=2) - units
    # Nothing can be relaxed to make the lot larger.
    gains[names == "lot"] = 0
    tightness = np.array(list(alone.values()))
    binding = np.lexsort((tightness, gains <= 0), axis=0)[0]
    lots = np.arange(len(units))
    tightness[binding, lots] = np.inf
    return Bound(units, names[binding], names[np.argmin(tightness, axis=0)], gains[binding, lots])


def _binding_floor_area(
    trial: Trial,
    footprints: dict[str, Numbers],
    caps: dict[str, Numbers],
    heights: dict[str, Numbers],
    room: Numbers,
    permitted: Numbers,
) -> Bound:
    lots, last = np.arange(len(room)), room.shape[1] - 1
    stacked = np.where(permitted, _least(footprints.values()) * trial.storeys, 0)
    top = np.argmax(stacked, axis=1)
    value, above = np.where(permitted, room, 0).max(axis=1), np.minimum(top + 1, last)
    footprint = _ranked({name: ceiling[lots, top] for name, ceiling in footprints.items()})
    # What stops the stack of floors: a limit on height, else the footprint shrinking, else the assumptions.
    stops = np.where((top == last) & (value > 0), "assumed_storeys", footprint.binding)
    for name, ceiling in heights.items():
        stops = np.where((ceiling[lots, np.where(permitted[:, 0], above, 0)] == 0) & (footprint.value > 0), name, stops)
    by_stack = Bound(value, stops, footprint.binding, np.maximum(room[lots, above] - value, 0))
    if not caps:
        return by_stack
    ranked = _ranked({name: ceiling[lots, top] for name, ceiling in caps.items()} | {"": stacked[lots, top]})
    # A cap that does not apply to this use is infinite, and never binds next.
    following = np.where(ranked.next == "", stops, np.where(np.isinf(ranked.gain), footprint.binding, ranked.next))
    capped = ranked.binding != ""
    return Bound(
        value, np.where(capped, ranked.binding, stops), following, np.where(capped, ranked.gain, by_stack.gain)
    )
