"""Find the best plan on each lot for every type, number of storeys and kind of stall."""

import hashlib
import math
from collections.abc import Callable
from pathlib import Path

import numpy as np

from groundline_geometry.layout.solver import records
from groundline_geometry.layout.solver.frame import FRONT, cut_land, measure_lot, turn_to_street
from groundline_geometry.layout.solver.records import (
    BLOCK,
    CORRIDOR,
    FRONT_YARD,
    GARAGES,
    HOUSES,
    IN_PODIUM,
    NOTHING,
    OFF_REAR,
    ON_SURFACE,
    PARKING,
    PODIUM,
    REAR_COURT,
    REAR_TUCKED,
    SHAPE,
    SIDE_COURT,
    SIDE_PAD,
    SIDE_TUCKED,
    SLACK,
    STACKED,
    STALLS,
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
from groundline_parcels.compiled import compiled
from groundline_parcels.plane import Floats

MOST_PIECES = 4096
# The fewest dwellings are tried at this many smaller sizes, the last of which is the least that a dwelling may have.
_SHRINKS = 7
# Of two plans, the one that was tried first is kept unless the other scores this much more.
_CLEARLY_BETTER = 1.02
# The furthest that people like to walk from a stall to the door, and through their own garden from an alley.
_SHORT_WALK, _WALK_FROM_ALLEY = 40.0, 120.0


@inner
def _parks_far(plan: Record, pieces: Records, lot: Record) -> bool:
    """Whether a building that stands alone on its lot is a long walk from the nearest of its stalls."""
    if plan.buildings != 1 or lot.keeps or not plan.parked:
        return False
    building, walk = pieces[0], _WALK_FROM_ALLEY if plan.parking == OFF_REAR and lot.rear_alley else _SHORT_WALK
    for i in range(plan.pieces):
        row = pieces[i]
        across, back = max(row.x0 - building.x1, building.x0 - row.x1), max(row.y0 - building.y1, building.y0 - row.y1)
        if row.role == STALLS and max(across, back) <= walk:
            return False
    return True


@inner
def _score(plan: Record, design: Record) -> float:
    """What ranks plans that cost the same a square foot: area to let, less a little for all else that must be built."""
    lettable = plan.net_area + plan.shop_area
    overhead = 0.3 * (plan.floor_area - lettable) + 0.04 * plan.paved_area + 150 * max(plan.buildings - 1, 0)
    return float(max(lettable - overhead + (0 if design.commercial else 60) * plan.units, 1.0))


@inner
def _is_possible(parking: int, lot: Record, design: Record, limit: Record) -> bool:
    if parking == UNPARKED:
        return not design.podium
    if design.podium or parking == PODIUM:
        return bool(design.podium and parking == PODIUM)
    if parking == OFF_REAR and not lot.rear_street:
        return False
    if (parking in (SIDE_PAD, SIDE_COURT, SIDE_TUCKED)) and not lot.left_street:
        return False
    if parking in (FRONT_YARD, GARAGES):
        # These give the front of a house to cars, which takes a deep front yard or a rule that requires a stall.
        yard = design.stall_depth if parking == FRONT_YARD else design.stall_depth / 2
        if design.form != HOUSES or lot.keeps or not (limit.stalls_per_unit > 0 or limit.setbacks[FRONT] >= yard):
            return False
    if parking < SIDE_TUCKED:
        return True
    if lot.keeps or limit.shop_storeys:
        return False
    plain_bar = design.form == CORRIDOR and design.double_loaded and not design.turned and not design.wings
    return bool(design.form == HOUSES or design.form == BLOCK or plain_bar)


@inner
def _largest(
    plan: Record, best: Records, pieces: Records, edges: Records, lot: Record, design: Record, limit: Record
) -> np.int64:
    """Bisect on the number of dwellings, and below the fewest on their size. Returns what stops there being more.

    A plan that scores more than the one in `best[0]` takes its place.
    """
    fewest, size = max(limit.least_units, design.least_dwellings), plan.scale
    most = limit.most_units if design.several else min(limit.most_units, design.most_dwellings)
    if plan.waived and not design.commercial:
        most = min(most, design.unparked_up_to)
    smallest = 0 if design.commercial or design.form == STANDING else -_SHRINKS
    low, high, step = smallest - 1, most - fewest + 1, most - fewest
    stopped_by = NOTHING
    while step > low and most >= fewest:
        plan.wanted = fewest + max(step, 0)
        plan.scale = size if step >= 0 else math.pow(limit.least_size / limit.typical_size, step / -_SHRINKS)
        fault = try_plan(plan, pieces, edges, lot, design, limit)
        if fault == NOTHING:
            plan.score, plan.parks_far = _score(plan, design), _parks_far(plan, pieces, lot)
            if plan.score > best[0].score:
                best[0] = plan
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
            if step >= 0 or stopped_by == NOTHING:
                return SHAPE if stopped_by == NOTHING else stopped_by
            low = step
        else:
            stopped_by = PARKING if fault == SHAPE and plan.drive.found else fault
            high = min(step, max(plan.units - fewest, 0) + 1 if plan.units else step)
        if high - low <= max(1, (fewest + low) // 50):
            break
        # The fewest at full size decides at once whether to look above or below.
        step = 0 if low < 0 < high else (low + high) // 2
    return stopped_by


@inner
def _try_parking(
    plan: Record,
    scratch: Records,
    cells: Records,
    pieces: Records,
    edges: Records,
    lot: Record,
    design: Record,
    limit: Record,
) -> None:
    """Every way of parking for one design at one height. `cells` holds the best plan for each kind of stall."""
    best = scratch[0]
    plan.construction, plan.shop_area = 0, 0.0
    while plan.construction < 4 and plan.storeys - design.podium > design.construction[plan.construction]:
        plan.construction += 1
    shops = limit.shop_ground_share + limit.shop_share + limit.shop_storeys > 0
    cars = stalls_for(plan, design, limit, limit.most_units) > 0 or (
        shops and design.shop_stalls > 0 and not plan.waived
    )
    # Houses in bands are also tried at the smallest size tolerated, which may make room for another band.
    sizes = 2 if design.form == HOUSES and design.several else 1
    enough = cells[ON_SURFACE].full
    for parking in range(OFF_REAR if cars else UNPARKED, PODIUM + 1 if cars else OFF_REAR):
        cell = IN_PODIUM if parking == PODIUM else TUCKED_UNDER if parking >= SIDE_TUCKED else ON_SURFACE
        if (
            cells[cell].full
            or (enough and (cell == ON_SURFACE or not design.exhaustive))
            or not _is_possible(parking, lot, design, limit)
        ):
            continue
        plan.parking, best.score, stopped_by = parking, 0.0, NOTHING
        for size in range(sizes):
            plan.scale = max(1 - size * design.tolerance * (1 - 1e-3), limit.least_size / limit.typical_size)
            stopped_by = _largest(plan, scratch, pieces, edges, lot, design, limit)
            if best.score > 0 and best.units == limit.most_units:
                break
        if best.score > 0:
            beside_drive = stopped_by == SHAPE and best.drive.found and best.buildings == 1
            best.limited_by = PARKING if beside_drive else stopped_by
            # A drive is a poor choice where courts can open on the side street, and cars in the front yard are anywhere.
            best.score *= 0.85 if lot.left_street and (parking in (REAR_COURT, REAR_TUCKED)) else 1.0
            best.score *= 0.8 if parking == FRONT_YARD else 1.0
            best.score *= 0.75 if best.parks_far else 1.0
            typical = best.net_area >= best.units * limit.typical_size - 1
            best.full = best.units == limit.most_units and (typical or best.floor_area >= limit.floor_area - 1)
            best.full &= not best.parks_far
            if best.score > _CLEARLY_BETTER * cells[cell].score:
                cells[cell] = best
        # Where the cars took no room from the building, no other way of parking will give it more.
        took_no_room = stopped_by == SHAPE and not plan.drive.found and parking < FRONT_YARD
        enough |= cells[ON_SURFACE].full or (took_no_room and not (best.score > 0 and best.parks_far))


@inner
def _is_tried(plan: Record, lot: Record, design: Record, limit: Record) -> bool:
    if limit.most_units < max(limit.least_units, design.least_dwellings):
        return False
    if (limit.only_type and limit.only_type != design.type) or (plan.waived and not design.may_go_unparked):
        return False
    if design.attached and not lot.party_wall and limit.side_yard > 0:
        return False
    return bool(min(lot.x1 - lot.x0 - design.least_width, lot.y1 - lot.y0 - design.least_depth) >= -SLACK)


@inner
def _holds_a_plan(cells: Records) -> bool:
    return bool(cells[ON_SURFACE].score + cells[TUCKED_UNDER].score + cells[IN_PODIUM].score > 0)


def _with_cache_key(sources: str) -> Callable[..., tuple[int, int]]:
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
        redraw: bool,
        lots: Records,
        scratch: Records,
        cells: Records,
        all_edges: Records,
        pieces: Records,
        kept: Records,
    ) -> tuple[int, int]:
        """Put in `kept` the plans for the lots at `rows`. Returns how many rows there was room for, and how many plans.

        `limits` is by row and storeys, and `cells` is scratch space by type, storeys and kind of stall.
        To `redraw`, `kept` holds a plan for each row, whose pieces are put one after another in `pieces`.
        """
        count, lot, plan, all_cells = len(kept[:0]), lots[0], scratch[1], cells.size
        for place in range(len(rows) if sources else 0):
            start, end = starts[rows[place]], starts[rows[place] + 1]
            edges, corners = all_edges[: end - start], standing[standing_starts[place] : standing_starts[place + 1]]
            lines, across, labels = segments[start:end], faces[start:end], sides[start:end]
            if redraw:
                scratch[1], limit = kept[place], limits[place, 0]
                lot.ax, lot.ay, lot.bx, lot.by = plan.ax, plan.ay, plan.bx, plan.by
                measure_lot(lot, edges, lines, across, labels)
                cut_land(lot, edges, corners, designs[plan.design], limit)
                try_plan(plan, pieces[count : count + MOST_PIECES], edges, lot, designs[plan.design], limit)
                count += plan.pieces
                continue
            if count + all_cells > len(kept):
                return place, count
            plan.lot, plan.waived, parked = place, limits[place, 0].waived, False
            # The lot is tried in two frames. If no small building has room for the market's stalls, both are tried again.
            for attempt in range(4 if may_waive else 2):
                second_frame = attempt % 2 == 1
                if attempt == 2 and parked:
                    break
                # What is kept faces its own street, and so does whatever must be built up to the front line.
                if second_frame and len(corners) > 0:
                    continue
                if not turn_to_street(lot, lines, across, second_frame, limits[place, 0].most_front_yard < math.inf):
                    continue
                measure_lot(lot, edges, lines, across, labels)
                plan.waived |= attempt >= 2
                plan.ax, plan.ay, plan.bx, plan.by = lot.ax, lot.ay, lot.bx, lot.by
                for number in range(len(designs)):
                    design = designs[number]
                    most = min(design.most_storeys, limits.shape[1])
                    usual = min(design.usual_storeys, most)
                    is_house = (design.form == HOUSES or design.form == STACKED) and not design.several
                    for turn in range(most - design.least_storeys + 1):
                        # The usual storeys first, then more, then fewer.
                        plan.design, plan.storeys = number, usual + turn if usual + turn <= most else most - turn
                        limit, own = limits[place, plan.storeys - 1], cells[design.type - 1, plan.storeys - 1]
                        # A house faces its own street if it can.
                        settled = is_house and second_frame and own[ON_SURFACE].score > 0
                        settled |= own[ON_SURFACE].full and not design.exhaustive
                        if not settled and _is_tried(plan, lot, design, limit):
                            cut_land(lot, edges, corners, design, limit)
                            _try_parking(plan, scratch, own, pieces, edges, lot, design, limit)
                        parked |= design.may_go_unparked and _holds_a_plan(own)
                        # At another height the same house would need more land or more stairs.
                        if is_house and not turn and own[ON_SURFACE].full and not design.exhaustive:
                            break
            for kind in range(cells.shape[0]):
                for storey in range(cells.shape[1]):
                    for stall in range(cells.shape[2]):
                        cell = cells[kind, storey, stall]
                        if cell.score > 0:
                            kept[count] = cell
                            count, cell.score, cell.full = count + 1, 0.0, False
        return len(rows), count

    return compiled(lay_out)


_SOURCES = sorted(Path(records.__file__).parent.glob("*.py"))
lay_out = _with_cache_key(hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest())
