"""How many stalls a scheme needs, and the rows and paving that every way of parking is made of."""

import math

import numpy as np

from groundline_geometry.layout.solver.frame import free_between
from groundline_geometry.layout.solver.records import (
    AISLE,
    DRIVE,
    FROM_FRONT,
    FROM_LEFT,
    HOUSES,
    IN_PODIUM,
    ON_SURFACE,
    PODIUM,
    SLACK,
    STALLS,
    Record,
    Records,
    add_piece,
    area_of,
    inner,
)


@inner
def accessible_among(stalls: int) -> int:
    """The accessible stalls that the ADA Standards' table 208.2 asks of a car park of this size."""
    if stalls <= 100:
        return (stalls + 24) // 25
    if stalls <= 200:
        return 4 + (stalls - 51) // 50
    if stalls <= 500:
        return 6 + (stalls - 101) // 100
    return (stalls + 49) // 50 if stalls <= 1000 else 20 + (stalls - 901) // 100


@inner
def stalls_for(plan: Record, design: Record, limit: Record, units: int) -> int:
    """What the rules require or the market wants, whichever is more, up to any maximum."""
    market = 0.0 if plan.waived else limit.market_stalls_per_unit * units + design.shop_stalls * plan.shop_area
    wanted = min(math.ceil(market - SLACK), limit.most_stalls + SLACK)
    return int(max(math.ceil(limit.stalls_per_unit * units - SLACK), wanted))


@inner
def accessible_due(plan: Record, design: Record, stalls: int) -> int:
    """Those still to be laid out. Each takes the width of two stalls, for a van and its access aisle."""
    if not design.commercial and (design.form == HOUSES or plan.wanted < design.accessible_from):
        return 0
    return int(max(accessible_among(stalls) - plan.accessible, 0))


@inner
def pave(plan: Record, pieces: Records, role: np.int64, x0: float, y0: float, x1: float, y1: float) -> None:
    if x1 - x0 > SLACK and y1 - y0 > SLACK:
        piece = add_piece(plan, pieces, role, x0, y0, x1, y1)
        plan.paved_area += area_of(piece)
        if plan.parking == PODIUM and role == AISLE:
            piece.kind = IN_PODIUM
            plan.paved_area -= area_of(piece)


@inner
def pave_way_in(plan: Record, pieces: Records, way: Record, side: np.int64, end: float) -> None:
    """From the lot line to `end`. The piece starts where the line is nearest the street, and is trimmed when drawn."""
    if side == FROM_LEFT:
        pave(plan, pieces, DRIVE, way.near, way.low, end, way.high)
    elif side == FROM_FRONT:
        pave(plan, pieces, DRIVE, way.low, way.near, way.high, end)
    else:
        pave(plan, pieces, DRIVE, way.low, -end, way.high, -way.near)
    plan.paved_area -= (way.average - way.near) * (way.high - way.low)


@inner
def add_row(
    plan: Record, pieces: Records, design: Record, start: float, end: float, y: float, stalls: int, kind: np.int64
) -> float:
    """Stalls from `start` toward `end`, which may be either way, until the plan has `stalls`. Returns where they stop."""
    slots, due = int(abs(end - start) / design.stall_width + SLACK), accessible_due(plan, design, stalls)
    accessible = min(min(due, slots // 2), stalls - plan.parked)
    # Leave the last stalls for the accessible ones, where this row had no room for them.
    count = accessible + max(min(slots - 2 * accessible, stalls - plan.parked - due), 0)
    if count <= 0:
        return start
    stop = start + math.copysign((count + accessible) * design.stall_width, end - start)
    row = add_piece(plan, pieces, STALLS, min(start, stop), y, max(start, stop), y + design.stall_depth)
    row.count, row.extra, row.kind = count, accessible, kind
    tally(plan, row)
    return stop


@inner
def tally(plan: Record, row: Record) -> None:
    plan.stalls[row.kind] += row.count
    plan.parked += row.count
    plan.accessible += row.extra
    plan.paved_area += area_of(row) if row.kind == ON_SURFACE else 0.0


@inner
def is_pavable(lot: Record, x0: float, y0: float, x1: float, y1: float) -> bool:
    left, right = free_between(lot.pavable, y0, y1)
    return left <= x0 + SLACK and x1 <= right + SLACK


@inner
def slots_between(design: Record, left: float, right: float) -> int:
    return int(max(right - left, 0.0) / design.stall_width + SLACK)
