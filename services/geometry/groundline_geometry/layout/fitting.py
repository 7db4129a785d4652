"""Lay one use out on a group of lots, for one option, and check each plan against the rules at its own size.

The search is the same whatever type, storeys or kind of stall is fixed, and the plans that were not asked for are dropped
at its end. So no fixed choice can pay more for the land than the free one.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from groundline_contracts.schemes import Option
from groundline_geometry.capacity.constraints import PARKING
from groundline_geometry.capacity.sizing import Sizing
from groundline_geometry.layout.brief import Designs
from groundline_geometry.layout.limits import AFFORDABLE, depends_on_size, limits_of, meets_minimums, trial_of
from groundline_geometry.layout.request import Request
from groundline_geometry.layout.solver import records
from groundline_geometry.layout.solver.records import SLACK, Records
from groundline_geometry.layout.solver.rivals import mark_outdone
from groundline_geometry.layout.solving import joined, solve
from groundline_geometry.lots.segments import Whole
from groundline_jurisdictions.intervals import Numbers
from groundline_parcels.plane import Floats

# A standard that changes with the size of a building may send a plan back to the solver this many times.
_RETRIES = 2


class Fit(NamedTuple):
    """Plans, each with its `lot` as a row of the sizing's group. The arrays have an entry a plan."""

    request: Request
    plans: Records
    limits: Records
    affordable_share: Floats

    @property
    def sizing(self) -> Sizing:
        return self.request.sizing

    @property
    def option(self) -> Option:
        return self.request.option

    @property
    def designs(self) -> Designs:
        return self.request.designs


class _Found(NamedTuple):
    """Plans, and the limit that each was laid out under."""

    plans: Records
    limits: Records

    def at(self, where: Numbers) -> "_Found":
        return _Found(self.plans[where], self.limits[where])


def fit(request: Request) -> Fit:
    found, sound, shares = _search(request), [], []
    for retry in range(_RETRIES + 1):
        meets, share, own = _checked(request, *found)
        sound.append(found if meets.all() else found.at(meets))
        shares.append(share[meets])
        if meets.all() or retry == _RETRIES:
            break
        found = _search_again(request, found.at(~meets), own[~meets], fewer=retry > 0)
    found, order = _by_lot(sound)
    plans, share = found.plans, np.concatenate(shares)[order]
    offered = request.asks_for(plans)
    mark_outdone(plans, share, offered)
    return Fit(request, *found.at(offered), share[offered])


def _solved(request: Request, rows: Whole, table: Records, waive: bool = False) -> _Found:
    plans = solve(request, rows, table, waive)
    limits = table[plans["lot"], plans["storeys"] - 1]
    plans["lot"] = rows[plans["lot"]]
    return _Found(plans, limits)


def _by_lot(found: Sequence[_Found]) -> tuple[_Found, Whole]:
    """The plans together in the order of their lots, and the place that each had before."""
    if len(found) == 1:
        return found[0], np.arange(len(found[0].plans))
    together = _Found(*map(joined, zip(*found, strict=True)))
    order = np.argsort(together.plans["lot"], kind="stable")
    return together.at(order), order


def _search(request: Request) -> _Found:
    """Up to the capacity; and up to a threshold too, since a building that stays below one may pay more."""
    rows = request.rows
    found = _solved(request, rows, request.limits()[rows], request.may_waive)
    if request.option is not Option.REBUILD or not (threshold := request.rules.threshold()).any():
        return found
    # Below a threshold of parking there is more room, so any lot may gain. Otherwise only one that has passed it can.
    reached = request.most_units.copy()
    if PARKING[0] not in request.sizing.site.sized:
        reached[:] = 0
        np.maximum.at(reached, found.plans["lot"], found.plans["units"])
    rows = rows[(threshold[rows] > 0) & (threshold[rows] < reached[rows])]
    if not len(rows):
        return found
    below = _solved(request, rows, request.limits(np.maximum(threshold, 1))[rows])
    below.plans["limited_by"][below.plans["units"] == threshold[below.plans["lot"]]] = records.THRESHOLD
    return _by_lot([found, below])[0]


def _search_again(request: Request, failed: _Found, own: Records, fewer: bool) -> _Found:
    """The type and storeys of each plan that failed, under the limits at its `own` size."""
    plans = failed.plans
    own["setbacks"] = np.maximum(own["setbacks"], failed.limits["setbacks"])
    own["most_units"] = np.minimum(own["most_units"], plans["units"] - fewer)
    own["only_type"], own["waived"] = request.designs.table["type"][plans["design"]], plans["waived"]
    table = np.repeat(own[:, None], plans["storeys"].max(), axis=1)
    table["most_units"] *= np.arange(1, table.shape[1] + 1) == plans["storeys"][:, None]
    return _solved(request, plans["lot"].copy(), table)


def _checked(request: Request, plans: Records, used: Records) -> tuple[Numbers, Floats, Records]:
    """For each plan: whether it meets the limits at its own size, the share that must be affordable, and those limits."""
    rules, standing, count = request.rules, request.standing, len(plans)
    is_sized = any(map(depends_on_size, rules.sizings))
    sets_aside = any(AFFORDABLE in sizing.site.standards for sizing in rules.sizings)
    if not count or not (is_sized or sets_aside) or request.option is Option.ACCESSORY:
        return np.ones(count, bool), np.zeros(count), used
    lot = plans["lot"]
    place = np.arange(count) - np.searchsorted(lot, lot)
    shape = (len(request.sizing.ranks), int(place.max()) + 1)

    def by_lot(name: str, kept: Numbers = 0.0) -> Numbers:
        table = np.ones(shape)
        table[lot, place] = plans[name]
        return table + kept

    units, floor_area, footprint = (
        by_lot(name, request.kept(getattr(standing, name))) for name in ("units", "floor_area", "footprint")
    )
    storeys = by_lot("storeys")
    trials = [trial_of(each, storeys, units, rules.added_height, floor_area, footprint) for each in rules.sizings]
    share = np.max([np.broadcast_to(trial.limit(*AFFORDABLE), shape)[lot, place] for trial in trials], axis=0) / 100
    if not is_sized:
        return np.ones(count, bool), share, used
    own = request.for_option(rules.strictest([limits_of(trial, request.brief, shape) for trial in trials]))[lot, place]
    covered = plans["parked"] - plans["stalls"][:, records.ON_SURFACE]
    checks = (
        plans["units"] <= own["most_units"],
        plans["floor_area"] + plans["enclosed_parking"] <= own["enclosed_area"] + SLACK,
        plans["footprint"] <= own["footprint"] + SLACK,
        plans["footprint"] + plans["paved_area"] <= own["cover"] + SLACK,
        plans["parked"] >= own["stalls_per_unit"] * plans["units"] - SLACK,
        plans["parked"] <= own["most_stalls"] + SLACK,
        covered >= own["covered_per_unit"] * plans["units"] - SLACK,
        (own["setbacks"] <= used["setbacks"] + SLACK).all(axis=1),
        *(np.broadcast_to(request.keeps or meets_minimums(trial), shape)[lot, place] for trial in trials),
    )
    return np.logical_and.reduce(checks), share, own
