"""Parking in the ground storey of a building."""

from groundline_geometry.layout.solver.courts import line_aisle, park_in_court
from groundline_geometry.layout.solver.frame import find_way_in
from groundline_geometry.layout.solver.records import (
    AISLE,
    DECK,
    FROM_FRONT,
    IN_PODIUM,
    LOBBY,
    SLACK,
    Record,
    Records,
    add_piece,
    area_of,
    inner,
)
from groundline_geometry.layout.solver.stalls import accessible_due, add_row, pave, pave_way_in, slots_between

_PODIUM_WALL, _LOBBY_STALLS = 1.0, 3


@inner
def park_in_podium(
    plan: Record, pieces: Records, edges: Records, lot: Record, design: Record, stalls: int, band: Records
) -> None:
    """The ground storey of the one building: a lobby and a drive at the front, then aisles as far back as they need."""
    building, inside, drive, wall = pieces[0], lot.podium, plan.drive, _PODIUM_WALL
    back = building.y1
    for i in range(lot.envelope.count):
        if lot.envelope.y[i + 1] > back:
            if lot.envelope.left[i] > building.x0 + SLACK or lot.envelope.right[i] < building.x1 - SLACK:
                break
            back = lot.envelope.y[i + 1]
    left, right, front = building.x0 + wall, building.x1 - wall, building.y0 + wall
    inside.count, inside.y[0], inside.y[1], inside.left[0], inside.right[0] = 1, front, back - wall, left, right
    # A narrow podium has one aisle down its length, which is the drive itself.
    lengthwise = right - left < 2 * design.stall_depth + 2 * design.aisle and back - front > 1.2 * (right - left)
    two_rows = lengthwise and right - left >= design.aisle + 2 * design.stall_depth - SLACK
    x = left + design.stall_depth if two_rows else left
    width = design.aisle if lengthwise else design.wide_drive
    lobby, lobby_back = right - _LOBBY_STALLS * design.stall_width, front + design.stall_depth
    if lengthwise:
        lobby, lobby_back = x + width, front + _LOBBY_STALLS * design.stall_width
    if right - x - width < design.stall_depth - SLACK or lobby < x + width:
        return
    if (
        not find_way_in(drive, edges, FROM_FRONT, x, x + width)
        or drive.far > building.y0 + SLACK
        or drive.reach < front
    ):
        return
    pave_way_in(plan, pieces, drive, FROM_FRONT, building.y0)
    add_piece(plan, pieces, LOBBY, lobby, building.y0, building.x1, lobby_back)
    end = lobby_back
    if lengthwise:
        for number in range(2 if two_rows else 1):
            start = front if number else lobby_back
            share = stalls if number or not two_rows else max(stalls // 2 - 1, 1)
            stop = add_row(plan, pieces, design, start, back - wall, left if number else x + width, share, IN_PODIUM)
            if stop > start:
                row = pieces[plan.pieces - 1]
                row.x0, row.y0, row.x1, row.y1, row.along_x = row.y0, row.x0, row.y1, row.x1, False
            end = max(end, stop)
        pave(plan, pieces, AISLE, x, building.y0, x + width, end)
    else:
        # The row along the street shares its length with the drive and the lobby, and is served by the first aisle.
        stop = add_row(plan, pieces, design, x + width, lobby, front, stalls, IN_PODIUM)
        end = lobby_back + design.aisle
        pave(plan, pieces, AISLE, x, building.y0, x + width, lobby_back)
        pave(plan, pieces, AISLE, left, lobby_back, right, end)
        plan.drive_end = end
        goes_on = end + 2 * design.stall_depth + design.aisle <= back - wall
        goes_on &= slots_between(design, left, right) < stalls - plan.parked + accessible_due(plan, design, stalls)
        if plan.parked < stalls and end + design.stall_depth <= back - wall + SLACK:
            line_aisle(plan, pieces, design, left, right, end, stalls, goes_on)
            end += design.stall_depth
        if goes_on:
            end = park_in_court(plan, pieces, edges, lot, inside, design, end, stalls, stalls, band[:0], stalls)
    if end + wall > back + SLACK:
        plan.parked = 0
    deck = add_piece(plan, pieces, DECK, building.x0, building.y0, building.x1, max(building.y1, end + wall))
    plan.enclosed_parking = plan.footprint = area_of(deck)
