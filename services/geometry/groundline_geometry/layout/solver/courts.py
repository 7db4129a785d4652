"""Courts of parking: aisles across the lot with a row on each side, joined by a drive."""

import math

from groundline_geometry.layout.solver.frame import find_way_in, free_between
from groundline_geometry.layout.solver.pads import park_in_houses
from groundline_geometry.layout.solver.records import (
    AISLE,
    BUILDING,
    FROM_FRONT,
    FROM_LEFT,
    HOUSES,
    IN_PODIUM,
    ON_SURFACE,
    PODIUM,
    SLACK,
    TUCKED_UNDER,
    Record,
    Records,
    inner,
)
from groundline_geometry.layout.solver.stalls import (
    accessible_due,
    add_row,
    is_pavable,
    pave,
    pave_way_in,
    slots_between,
)


@inner
def _join_aisle(
    plan: Record, pieces: Records, edges: Records, lot: Record, design: Record, y: float, left: float, right: float
) -> float:
    """Bring the drive, or a way in from the side, to an aisle at `y`. Returns the x where they meet, or NaN."""
    if plan.drive.found:
        drive = plan.drive
        if not plan.drive_open or drive.reach < y + design.aisle or left > drive.high or right < drive.low:
            return math.nan
        if plan.drive_end > -math.inf:
            pave(plan, pieces, AISLE, drive.low, plan.drive_end, drive.high, y)
        elif y >= drive.far:
            pave_way_in(plan, pieces, drive, FROM_FRONT, y)
        else:
            return math.nan
        plan.drive_end = y + design.aisle
        return float(drive.low)
    if not find_way_in(lot.way, edges, FROM_LEFT, y, y + design.aisle) or not lot.way.far <= left < lot.way.reach:
        return math.nan
    pave_way_in(plan, pieces, lot.way, FROM_LEFT, left)
    return left


@inner
def _shift_drive(drive: Record, land: Record, y: float, left: float, right: float) -> None:
    """On a crooked lot, let the drive leave an aisle from wherever along it goes deepest."""
    width = drive.high - drive.low
    for step in range(7 if right - left >= width else 0):
        x, reach = left + (right - left - width) * step / 6, y
        for i in range(land.count):
            if land.y[i + 1] > y:
                if land.left[i] > x + SLACK or land.right[i] < x + width - SLACK:
                    break
                reach = land.y[i + 1]
        if reach > drive.reach + 2 * width:
            drive.low, drive.high, drive.reach = x, x + width, reach


@inner
def line_aisle(
    plan: Record, pieces: Records, design: Record, left: float, right: float, y: float, stalls: int, crossed: bool
) -> tuple[float, float]:
    """A row at `y` within a range of x, outward from the drive. Returns the range of x that it took."""
    kind = IN_PODIUM if plan.parking == PODIUM else ON_SURFACE
    if crossed and plan.drive.found:
        low, high = min(plan.drive.low, right), max(plan.drive.high, left)
        end = add_row(plan, pieces, design, high, max(right, high), y, stalls, kind)
        return add_row(plan, pieces, design, low, min(left, low), y, stalls, kind), end
    length = (stalls - plan.parked + accessible_due(plan, design, stalls)) * design.stall_width
    start = max(min(plan.drive.low, right - length), left) if plan.drive.found else left
    return start, add_row(plan, pieces, design, start, max(right, start), y, stalls, kind)


@inner
def park_in_court(
    plan: Record,
    pieces: Records,
    edges: Records,
    lot: Record,
    land: Record,
    design: Record,
    y: float,
    needed: int,
    wanted: int,
    band: Records,
    garages: int,
) -> float:
    """Aisles across the lot from `y` back, with a row on each side, until the plan has `needed` stalls.

    Rows are filled up to `wanted`, for buildings still to come. The first aisle serves stalls tucked under the
    buildings among the pieces of `band`. Returns how far back the court goes.
    """
    depth, tucked = design.stall_depth, len(band) > 0
    while (tucked or plan.parked < needed) and plan.pieces + 64 < len(pieces):
        before, short = plan.parked, wanted - plan.parked + accessible_due(plan, design, wanted)
        # Without a row before the aisle, is the one behind it enough? And is there depth for both?
        left, right = free_between(land, y, y + design.aisle + depth)
        deep_left, deep_right = free_between(land, y, y + design.aisle + 2 * depth)
        both = short > slots_between(design, left, right) or (short > 8 and plan.parking != PODIUM)
        near_row = (
            not tucked
            and both
            and 2 * slots_between(design, deep_left, deep_right) > slots_between(design, left, right)
        )
        aisle = y + depth if near_row else y
        left, right = free_between(land, aisle, aisle + design.aisle)
        if right - left < 2 * design.stall_width:
            break
        start = _join_aisle(plan, pieces, edges, lot, design, aisle, left, right)
        if math.isnan(start):
            break
        end = plan.drive.high if plan.drive.found else start

        far_left, far_right = free_between(land, aisle, aisle + design.aisle + depth)
        for i in range(len(band)):
            building = band[i]
            if building.role != BUILDING:
                continue
            x0, x1 = max(building.x0, left), min(building.x1, right)
            if x1 <= x0 or (building.y1 < aisle - SLACK and not is_pavable(lot, x0, building.y1, x1, aisle)):
                continue
            if design.form != HOUSES:
                add_row(plan, pieces, design, x0, x1, building.y1 - depth, wanted, TUCKED_UNDER)
            elif x1 - x0 > building.x1 - building.x0 - 2:
                park_in_houses(plan, pieces, edges, lot, design, building, garages, tucked)
            pave(plan, pieces, AISLE, x0, building.y1, x1, aisle)
            start, end = min(start, x0), max(end, x1)
        if near_row:
            # Rows of equal length need the shortest aisle.
            share = wanted - min(slots_between(design, far_left, far_right), (wanted - plan.parked) // 2)
            near_left, near_right = free_between(land, y, aisle + design.aisle)
            x0, x1 = line_aisle(plan, pieces, design, near_left, near_right, y, share, near_row)
            start, end = min(start, x0), max(end, x1)
        y, parked = aisle + design.aisle, plan.parked
        if plan.drive.found and plan.drive.reach < lot.y1 - 2 * design.aisle and parked < wanted and design.several:
            _shift_drive(plan.drive, land, y, left, right)
            start, end = min(start, plan.drive.low), max(end, plan.drive.high)
        if parked < needed and far_right > far_left:
            # The drive stops here, and leaves this row whole, unless something behind will need it.
            next_left, next_right = free_between(land, y, y + 2 * depth + design.aisle)
            enough = slots_between(design, far_left, far_right) >= wanted - parked + accessible_due(
                plan, design, wanted
            )
            goes_on = next_right > next_left and (needed < wanted or not enough)
            x0, x1 = line_aisle(plan, pieces, design, far_left, far_right, y, wanted, goes_on)
            start, end, plan.drive_open = min(start, x0), max(end, x1), goes_on
            y += depth if plan.parked > parked else 0.0
        pave(
            plan,
            pieces,
            AISLE,
            start,
            aisle,
            max(end, min(start + 2 * design.stall_width, right)),
            aisle + design.aisle,
        )
        band, tucked = band[:0], False
        if plan.parked == before:
            break
    return y
