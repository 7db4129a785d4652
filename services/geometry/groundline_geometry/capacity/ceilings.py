"""From a constraint's ceiling, in its own measure, to the number of units that it allows.

A unit is a dwelling, or a module of floor area where the use has none. Arrays broadcast to (lots, storeys).
"""

from collections.abc import Iterable
from functools import reduce

import numpy as np

from groundline_geometry.capacity.constraints import Constraint
from groundline_geometry.zoning.trial import Trial
from groundline_jurisdictions.intervals import Numbers

# So that 2.9999999999 dwellings, from decimals held in binary, are 3.
_SLACK = 1e-9


def least_of(arrays: Iterable[Numbers]) -> Numbers:
    return reduce(np.minimum, arrays)


def whole(units: Numbers) -> Numbers:
    return np.floor(units + _SLACK)


def viable(units: Numbers, trial: Trial) -> Numbers:
    """Whole units, or none where they are too few for the use."""
    count = whole(units)
    return np.where(count >= trial.least_units, count, 0.0)


def units_in(floor_area: Numbers, trial: Trial) -> Numbers:
    """Dwellings are of the typical size, but shrink toward the smallest where that lets the use fit at all."""
    typical, smallest = trial.gross_sizes
    return np.maximum(floor_area / typical, np.minimum(floor_area / smallest, trial.least_units))


def units_covering_the_lot(trial: Trial) -> Numbers:
    """What the lot would hold with no rule at all."""
    return units_in(trial.site.area * trial.storeys, trial)


def as_units(constraint: Constraint, ceiling: Numbers, trial: Trial) -> Numbers:
    if constraint.measure == "footprint":
        return units_in(ceiling * trial.storeys, trial)
    if constraint.measure == "floor_area":
        return units_in(ceiling, trial)
    return ceiling


def most_units(constraint: Constraint, ceiling: Numbers, trial: Trial) -> Numbers:
    """The units that one constraint allows, given its ceiling for the smallest trial.

    Where its standard changes with their number, as parking does, the answer is found by bisection.
    """
    for_smallest = as_units(constraint, ceiling, trial)
    if not constraint.changes_with_size(trial.site) or trial.least_units == trial.most_units:
        return for_smallest

    def allows(units: Numbers) -> Numbers:
        larger = trial.with_units(units)
        return as_units(constraint, constraint.ceiling(larger), larger)

    top = np.minimum(whole(units_covering_the_lot(trial)), trial.most_units)
    fitting = np.full_like(top, trial.least_units)
    too_many = np.maximum(top, trial.least_units) + 1
    while np.any(too_many - fitting > 1):
        middle = np.floor((fitting + too_many) / 2)
        fits = whole(allows(middle)) >= middle
        fitting = np.where(fits, middle, fitting)
        too_many = np.where(fits, too_many, middle)
    # The fraction is kept, since it ranks constraints. Below the top it must stop short of the unit that failed.
    allowed = allows(fitting)
    allowed = np.where(fitting >= top, allowed, np.minimum(allowed, fitting + 0.5))
    return np.where(whole(for_smallest) < trial.least_units, for_smallest, allowed)
