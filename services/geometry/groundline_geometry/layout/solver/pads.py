"""Stalls that need no aisle, since a car backs straight out to a street or an alley."""

import numpy as np

from groundline_geometry.layout.solver.frame import find_way_in, free_between
from groundline_geometry.layout.solver.records import (
    FROM_FRONT,
    FROM_LEFT,
    FROM_REAR,
    FRONT_YARD,
    ON_SURFACE,
    SLACK,
    STALLS,
    TUCKED_UNDER,
    Record,
    Records,
    add_piece,
    inner,
)
from groundline_geometry.layout.solver.stalls import accessible_due, add_row, is_pavable, pave_way_in, tally

# Paving between a stall and the street or alley that it opens on.
APRON = 2.0
# A house that is further than this from the side of its lot is reached from the front.
_FURTHEST_PAD = 50.0
# A row of houses that stands further than this from the street shares one drive.
_LONGEST_OWN_DRIVE = 45.0
_OFF_CENTRE = np.array([0, -0.25, 0.25, -0.45, 0.45])


@inner
def park_off_line(
    plan: Record, pieces: Records, edges: Records, lot: Record, design: Record, stalls: int, side: np.int64
) -> None:
    """One row behind the buildings, that backs straight out to the street or alley at the rear or on the left."""
    accessible = accessible_due(plan, design, stalls)
    length, clear, way = (stalls + accessible) * design.stall_width, plan.back + design.walkway, lot.way
    if side == FROM_LEFT:
        if not find_way_in(way, edges, side, clear, clear + length):
            return
        mouth = max(way.far + APRON, free_between(lot.pavable, clear, clear + length)[0])
        if plan.buildings and not lot.left_alley and pieces[0].x0 + design.stall_depth < way.reach:
            # On a wide lot the drive runs in as far as the house.
            mouth = max(mouth, pieces[0].x0)
        if plan.buildings and pieces[0].x0 - way.far > _FURTHEST_PAD:
            return
        x0, y0, x1, y1 = mouth, clear, mouth + design.stall_depth, clear + length
    else:
        left, right = free_between(lot.pavable, clear, clear + design.stall_depth)
        # In the middle of the line if the alley runs along that, or else toward one of its ends.
        x0, found = left, False
        for attempt in range(5):
            x0 = (left + right - length) / 2 + (right - left - length) * _OFF_CENTRE[attempt]
            found = find_way_in(way, edges, FROM_REAR, x0, x0 + length)
            if found:
                break
        if not found:
            return
        mouth = way.far + (APRON if lot.rear_alley else 3 * APRON)
        y0, x1, y1 = -mouth - design.stall_depth, x0 + length, -mouth
    if y0 >= clear - SLACK and is_pavable(lot, x0, y0, x1, y1):
        pave_way_in(plan, pieces, way, side, mouth)
        row = add_piece(plan, pieces, STALLS, x0, y0, x1, y1)
        row.count, row.extra, row.along_x = stalls, accessible, side != FROM_LEFT
        tally(plan, row)


@inner
def park_beside(plan: Record, pieces: Records, edges: Records, lot: Record, design: Record, stalls: int) -> None:
    """One or two stalls at the end of a drive, beside the front house and no nearer the street than it is."""
    house, drive, way = pieces[0], plan.drive, lot.way
    length = (stalls + accessible_due(plan, design, stalls)) * design.stall_width
    width = max(length, design.narrow_drive)
    beside = house.x0 - 1 - width if drive.low < house.x0 else house.x1 + 1
    front = lot.kept_y0 if lot.keeps else plan.band_front
    for attempt in range(3):
        # Next to the house if the street can be reached from there, else where the lot's own drive runs, or further up it.
        x = drive.low if attempt or lot.keeps else beside
        y = max(front, drive.far + APRON * (1 + 2 * attempt))
        found = find_way_in(way, edges, FROM_FRONT, x, x + width) and way.far <= y and way.reach > y
        found &= not (lot.keeps and x < lot.kept_x1 and x + width > lot.kept_x0)
        for i in range(plan.pieces):
            found &= pieces[i].x1 <= x or pieces[i].x0 >= x + width
        if found and is_pavable(lot, x, y, x + width, y + design.stall_depth):
            pave_way_in(plan, pieces, way, FROM_FRONT, y)
            start = x + (width - length) / 2
            add_row(plan, pieces, design, start, x + width, y, stalls, ON_SURFACE)
            return


@inner
def park_in_houses(
    plan: Record, pieces: Records, edges: Records, lot: Record, design: Record, row: Record, each: int, behind: bool
) -> None:
    """Each house's own stalls: a garage that opens `behind` on an aisle, or a garage or a pad with a drive in front."""
    pitch, width = (row.x1 - row.x0) / row.count, each * design.stall_width
    kind = ON_SURFACE if plan.parking == FRONT_YARD else TUCKED_UNDER
    for number in range(row.count):
        # Front garages pair up across a party wall, which leaves longer stretches of kerb.
        margin = min((pitch - width) / 2, 1.5)
        inset = (pitch - width) / 2 if behind else margin if number % 2 else pitch - width - margin
        x, y = row.x0 + number * pitch + inset, (row.y1 - design.stall_depth if behind else row.y0)
        if plan.parking == FRONT_YARD:
            y = max(y - APRON, min(y - 0.5, lot.front_y1 + design.stall_depth + 0.5)) - design.stall_depth
            if width + 1.5 > pitch or not is_pavable(lot, x, y + design.stall_depth / 2, x + width, row.y0):
                return
        if not behind:
            way = lot.way
            if (
                not find_way_in(way, edges, FROM_FRONT, x - 0.5, x + width + 0.5)
                or way.reach < row.y0
                or way.far > y + SLACK
                or (row.count > 2 and y - way.far > _LONGEST_OWN_DRIVE)
            ):
                return
            pave_way_in(plan, pieces, way, FROM_FRONT, y)
        add_row(plan, pieces, design, x, x + width, y, plan.parked + each, kind)
