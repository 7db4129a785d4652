"""Search types, storeys and ways of parking on each lot, and keep the schemes that no cheaper one equals."""

import hashlib
import math
from collections.abc import Callable
from pathlib import Path

import numpy as np

from groundline_contracts.parcels import Side
from groundline_geometry.layout.solver import records
from groundline_geometry.layout.solver.frame import (
    PAVING_MARGIN,
    cut_strips,
    measure_lot,
    measure_standing,
    turn_to_street,
)
from groundline_geometry.layout.solver.records import (
    BLOCK,
    CORRIDOR,
    FRONT_YARD,
    GARAGES,
    HOUSES,
    IN_PODIUM,
    MOST_SIDES,
    NOTHING,
    OFF_ALLEY,
    ON_SURFACE,
    PARKING,
    PODIUM,
    REAR_COURT,
    REAR_TUCKED,
    SHAPE,
    SIDE_COURT,
    SIDE_PAD,
    SIDE_TUCKED,
    STANDING,
    TUCKED_UNDER,
    UNPARKED,
    Record,
    Records,
    inner,
)
from groundline_geometry.layout.solver.site_plan import try_plan
from groundline_geometry.layout.solver.stalls import stalls_for
from groundline_geometry.lots.segments import Whole
from groundline_geometry.lots.shapes import KINDS, LESSER
from groundline_parcels.compiled import compiled
from groundline_parcels.plane import Floats

# The best plan is kept for each type of construction and kind of stall, since finance prices those differently.
SLOTS = 5 * 3
# The plan being tried, and the best of its run, come after those.
_TRIAL, _BEST = SLOTS, SLOTS + 1
MOST_KEPT = 4
MOST_PIECES = 4096
# A scheme that costs more to build must be this much larger to be worth pricing.
_WORTH_PRICING = 1.04
# Stalls keep this far from a street, where its yard is as deep.
_PLANTED_STRIP = 4.0
_FRONT = KINDS.index(Side.FRONT)
# By a limit's column of setbacks: 1 for a line on a street, and for one that may be beside a neighbour.
_IS_STREET = np.array([float(kind in (Side.FRONT, Side.STREET)) for kind in KINDS.ljust(MOST_SIDES)])
_IS_SIDE = np.array([float(kind in (Side.INTERIOR, LESSER, Side.UNKNOWN)) for kind in KINDS.ljust(MOST_SIDES)])
# The fewest dwellings are tried at this many smaller sizes, each this much smaller than the last.
_SHRINKS, _SHRINK = 7, 0.87


@inner
def _score(plan: Record, design: Record) -> float:
    """What ranks plans that cost the same a square foot: area to let, less a little for all else that must be built."""
    lettable = plan.net_area + plan.shop_area
    overhead = 0.3 * (plan.floor_area - lettable) + 0.04 * plan.paved_area + 150 * max(plan.buildings - 1, 0)
    return float(max(lettable - overhead + (0 if design.commercial else 60) * plan.units, 1.0))


@inner
def _largest(plans: Records, pieces: Records, edges: Records, lot: Record, design: Record, limit: Record) -> np.int64:
    """Bisect on the number of dwellings, and below the fewest on their size. Returns what stops there being more."""
    plan, fewest = plans[_TRIAL], max(limit.least_units, design.least_dwellings)
    most = limit.most_units if design.several else min(limit.most_units, design.most_dwellings)
    if plan.waived and not design.commercial:
        most = min(most, design.unparked_up_to)
    smallest = 0 if design.commercial or design.form == STANDING else -_SHRINKS
    low, high, step = smallest - 1, most - fewest + 1, most - fewest
    stopped_by = NOTHING
    plans[_BEST].score = 0.0
    while step >= 0 or (step > low and most >= fewest):
        plan.wanted, plan.scale = fewest + max(step, 0), _SHRINK ** max(-step, 0)
        too_small = plan.scale * limit.typical_size < limit.least_size * _SHRINK
        plan.scale = max(plan.scale, limit.least_size / limit.typical_size)
        fault = SHAPE if too_small else try_plan(plan, pieces, edges, lot, design, limit)
        if fault == NOTHING:
            plan.score = _score(plan, design)
            if plan.score > plans[_BEST].score:
                plans[_BEST] = plan
            surplus_stalls = plan.parked > stalls_for(plan, design, limit, plan.units) and design.form != HOUSES
            if plan.units < plan.wanted and surplus_stalls and step == high - 1:
                # Stalls were laid for buildings that did not fit.
                high, step = plan.units - fewest + 1, plan.units - fewest
                continue
            if plan.units < plan.wanted and stopped_by == NOTHING:
                return SHAPE
            low = step
        elif fault == SHAPE and not plan.units and (step <= 0 or not plan.drive.found):
            # No building fitted, and a smaller one would not either, unless its narrower drive made room.
            if step < 0 and stopped_by != NOTHING:
                low = step
            else:
                return SHAPE if stopped_by == NOTHING else stopped_by
        else:
            stopped_by = PARKING if fault == SHAPE and plan.drive.found else fault
            high = min(step, max(plan.units - fewest, 0) + 1 if plan.units else step)
        if high - low <= max(1, (fewest + low) // 50):
            break
        # The fewest at full size decides at once whether to look above or below.
        step = 0 if low < 0 < high else (low + high) // 2
    return stopped_by


@inner
def _is_possible(parking: int, lot: Record, design: Record, limit: Record) -> bool:
    if design.podium or parking == PODIUM:
        return bool(design.podium and parking == PODIUM and design.parks[IN_PODIUM])
    if (parking == OFF_ALLEY and not lot.rear_alley) or (
        (parking in (SIDE_PAD, SIDE_COURT, SIDE_TUCKED)) and not lot.left_street
    ):
        return False
    if parking in (FRONT_YARD, GARAGES):
        # These give the front of a house to cars, which takes a deep front yard or a rule that requires a stall.
        yard = design.stall_depth if parking == FRONT_YARD else design.stall_depth / 2
        has_cause = limit.stalls_per_unit > 0 or limit.setbacks[_FRONT] >= yard or not design.parks[ON_SURFACE]
        if design.form != HOUSES or lot.keeps or not has_cause:
            return False
    if parking < SIDE_TUCKED:
        return bool(design.parks[ON_SURFACE])
    if not design.parks[TUCKED_UNDER] or lot.keeps or limit.shop_storeys:
        return False
    plain_bar = design.form == CORRIDOR and design.double_loaded and not design.turned and not design.wings
    return bool(design.form == HOUSES or design.form == BLOCK or plain_bar)


@inner
def _try_storeys(plans: Records, pieces: Records, edges: Records, lot: Record, design: Record, limit: Record) -> float:
    """Every way of parking for one type at one height. Returns the best score, or infinity where it reaches the limit."""
    plan, best = plans[_TRIAL], plans[_BEST]
    framed = plan.storeys - (1 if design.podium else 0)
    plan.construction = 0
    while plan.construction < 4 and framed > design.construction[plan.construction]:
        plan.construction += 1
    plan.shop_area = 0.0
    no_cars = stalls_for(plan, design, limit, limit.most_units) == 0
    no_cars &= plan.waived or not (
        design.shop_stalls and (limit.shop_ground_share or limit.shop_share or limit.shop_storeys)
    )
    if no_cars and design.podium:
        return 0.0
    top = 0.0
    for parking in range(UNPARKED if no_cars else OFF_ALLEY, OFF_ALLEY if no_cars else PODIUM + 1):
        if parking != UNPARKED and not _is_possible(parking, lot, design, limit):
            continue
        plan.parking = parking
        stopped_by = _largest(plans, pieces, edges, lot, design, limit)
        if not best.score:
            if stopped_by == SHAPE and not plan.drive.found and parking < SIDE_TUCKED:
                break
            continue
        best.limited_by = PARKING if stopped_by == SHAPE and best.drive.found and best.buildings == 1 else stopped_by
        # A drive is a poor choice where courts can open on the side street, and cars in the front yard are anywhere.
        best.score *= 0.85 if lot.left_street and (parking in (REAR_COURT, REAR_TUCKED)) else 1.0
        best.score *= 0.8 if parking == FRONT_YARD else 1.0
        best.full = best.units == limit.most_units and best.scale == 1
        best.full &= best.net_area >= 0.9 * best.units * limit.typical_size or best.floor_area > 0.98 * limit.floor_area
        stall = IN_PODIUM if parking == PODIUM else TUCKED_UNDER if SIDE_TUCKED <= parking <= GARAGES else ON_SURFACE
        slot = 3 * plan.construction + stall
        # An earlier type, fewer storeys and simpler parking are kept unless this is clearly better.
        if best.score > 1.02 * plans[slot].score:
            plans[slot] = best
        if best.full:
            return math.inf
        top = max(top, best.score)
        if stopped_by == SHAPE and not best.drive.found and parking < SIDE_TUCKED and parking != REAR_TUCKED:
            break
    return top


@inner
def _measure(
    lot: Record, edges: Records, lines: Floats, faces: Whole, sides: Whole, corners: Floats, limit: Record, feet: Floats
) -> None:
    """All that holds for a lot in its frame, whatever is built."""
    measure_lot(lot, edges, lines, faces, sides)
    measure_standing(lot, corners, limit.setbacks, limit.side_yard)
    for side in range(MOST_SIDES):
        feet[side] = max(min(limit.setbacks[side], _PLANTED_STRIP * _IS_STREET[side]), PAVING_MARGIN)
    cut_strips(lot.pavable, lot, edges, feet)


@inner
def _cut_envelope(lot: Record, edges: Records, design: Record, limit: Record, cut: Floats) -> None:
    """`cut` holds the setbacks that the envelope was last cut to."""
    changed = False
    for side in range(MOST_SIDES):
        feet = max(limit.setbacks[side], design.side_gap * _IS_SIDE[side])
        changed |= cut[side] != feet
        cut[side] = feet
    if changed:
        cut_strips(lot.envelope, lot, edges, cut)


@inner
def _try_types(
    plans: Records, pieces: Records, edges: Records, lot: Record, designs: Records, limits: Records, cut: Floats
) -> bool:
    """Every type at its usual storeys and upward, or lower where none of those fits. Returns whether one is full."""
    plan, full = plans[_TRIAL], False
    cut[0] = math.nan
    for number in range(len(designs)):
        design, best, idle = designs[number], 0.0, 0
        most, usual = min(design.most_storeys, len(limits)), min(design.usual_storeys, len(limits) + 1)
        if full and (design.podium or design.wings or design.turned):
            continue
        for turn in range(most - design.least_storeys + 1):
            upward = usual + turn <= most
            plan.design, plan.storeys = number, usual + turn if upward else most - turn
            limit = limits[plan.storeys - 1]
            if (best and not upward) or best == math.inf:
                break
            if limit.most_units < limit.least_units or (idle >= 2 and upward and best):
                continue
            if design.attached and not lot.party_wall and limit.side_yard > 0:
                continue
            _cut_envelope(lot, edges, design, limit, cut)
            score = _try_storeys(plans, pieces, edges, lot, design, limit)
            best, idle = max(best, score), 0 if score > 1.02 * best else idle + 1
        full |= best == math.inf
    return full


@inner
def _is_worth_pricing(plans: Records, slot: int) -> bool:
    for other in range(slot):
        if other % 3 <= slot % 3 and plans[other].score * _WORTH_PRICING >= plans[slot].score:
            return False
    return bool(plans[slot].score > 0)


@inner
def _keep(plans: Records, kept: Records, first: int) -> int:
    """Put in `kept`, from `first`, the plan that is cheapest to build and the largest of the rest. Returns their end."""
    count = first
    for slot in range(SLOTS):
        if not _is_worth_pricing(plans, slot):
            continue
        at = count
        if count - first == MOST_KEPT:
            at = first + 1
            for other in range(first + 2, count):
                at = other if kept[other].score < kept[at].score else at
            if kept[at].score > plans[slot].score:
                continue
        kept[at] = plans[slot]
        count = max(count, at + 1)
    return count


def _with_cache_key(sources: str) -> Callable[..., int]:
    """Numba's cache notices a change to this file alone, but also keys on what a function closes over."""

    def lay_out(
        segments: Floats,
        starts: Whole,
        faces: Whole,
        sides: Whole,
        standing: Floats,
        standing_starts: Whole,
        rows: Whole,
        designs: Records,
        limits: Records,
        may_waive: bool,
        lots: Records,
        plans: Records,
        all_edges: Records,
        scratch: Floats,
        pieces: Records,
        kept: Records,
    ) -> int:
        """Fill `kept` with the plans for the lots at `rows`, and return how many. `limits` is by row, then storeys.

        `pieces` has a row for the plan being tried. Any further rows are given the pieces of the plans kept.
        """
        if not sources:
            return 0
        count, lot, plan = len(kept[:0]), lots[0], plans[_TRIAL]
        for place in range(len(rows)):
            start, end, first = starts[rows[place]], starts[rows[place] + 1], count
            edges, corners = all_edges[: end - start], standing[standing_starts[place] : standing_starts[place + 1]]
            lines, across, labels, by_storeys = segments[start:end], faces[start:end], sides[start:end], limits[place]
            for slot in range(SLOTS):
                plans[slot].score = 0.0
            # Where nothing fits with the stalls that the market wants, try with only those that the rules require.
            for waived in range(2 if may_waive else 1):
                for frame in range(2):
                    if not turn_to_street(lot, lines, across, frame == 1):
                        break
                    _measure(lot, edges, lines, across, labels, corners, by_storeys[0], scratch[0])
                    plan.lot, plan.waived = place, waived
                    plan.ax, plan.ay, plan.bx, plan.by = lot.ax, lot.ay, lot.bx, lot.by
                    full = _try_types(plans, pieces[0], edges, lot, designs, by_storeys, scratch[1])
                    count = _keep(plans, kept, first)
                    # A house faces its own street if it can, and so does whatever must be built up to the front line.
                    is_house = count > first and kept[first].units <= 2
                    if full or is_house or lot.keeps or by_storeys[0].most_front_yard < math.inf:
                        break
                if count > first:
                    break
            for number in range(first, min(count, len(pieces) - 1)):
                plans[_TRIAL] = kept[number]
                lot.ax, lot.ay, lot.bx, lot.by = plan.ax, plan.ay, plan.bx, plan.by
                _measure(lot, edges, lines, across, labels, corners, by_storeys[0], scratch[0])
                limit, scratch[1, 0] = by_storeys[plan.storeys - 1], math.nan
                _cut_envelope(lot, edges, designs[plan.design], limit, scratch[1])
                try_plan(plan, pieces[number + 1], edges, lot, designs[plan.design], limit)
        return count

    return compiled(lay_out)


_SOURCES = sorted(Path(records.__file__).parent.glob("*.py"))
lay_out = _with_cache_key(hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest())
