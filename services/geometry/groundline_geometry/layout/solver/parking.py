"""Stalls, with the aisles and drives that join them to a street or an alley."""

import math

import numpy as np

from groundline_geometry.layout.solver.frame import find_way_in, free_between
from groundline_geometry.layout.solver.records import (
    AISLE,
    BUILDING,
    DECK,
    DRIVE,
    FROM_FRONT,
    FROM_LEFT,
    FROM_REAR,
    FRONT_YARD,
    HOUSES,
    IN_PODIUM,
    LOBBY,
    ON_SURFACE,
    PODIUM,
    SLACK,
    STALLS,
    TUCKED_UNDER,
    Record,
    Records,
    add_piece,
    area_of,
    inner,
)

# Paving between a stall and the street or alley that it opens on.
APRON = 2.0
# A house that is further than this from the side of its lot is reached from the front.
_FURTHEST_PAD = 50.0
_PODIUM_WALL, _LOBBY_STALLS = 1.0, 3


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
def _pave(plan: Record, pieces: Records, role: np.int64, x0: float, y0: float, x1: float, y1: float) -> None:
    if x1 - x0 > SLACK and y1 - y0 > SLACK:
        piece = add_piece(plan, pieces, role, x0, y0, x1, y1)
        plan.paved_area += area_of(piece)
        if plan.parking == PODIUM and role == AISLE:
            piece.kind = IN_PODIUM
            plan.paved_area -= area_of(piece)


@inner
def _pave_way_in(plan: Record, pieces: Records, way: Record, side: np.int64, end: float) -> None:
    """From the lot line to `end`. The piece starts where the line is nearest the street, and is trimmed when drawn."""
    if side == FROM_LEFT:
        _pave(plan, pieces, DRIVE, way.near, way.low, end, way.high)
    elif side == FROM_FRONT:
        _pave(plan, pieces, DRIVE, way.low, way.near, way.high, end)
    else:
        _pave(plan, pieces, DRIVE, way.low, -end, way.high, -way.near)
    plan.paved_area -= (way.mean - way.near) * (way.high - way.low)


@inner
def _add_row(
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
    _tally(plan, row)
    return stop


@inner
def _tally(plan: Record, row: Record) -> None:
    plan.stalls[row.kind] += row.count
    plan.parked += row.count
    plan.accessible += row.extra
    plan.paved_area += area_of(row) if row.kind == ON_SURFACE else 0.0


@inner
def _is_pavable(lot: Record, x0: float, y0: float, x1: float, y1: float) -> bool:
    left, right = free_between(lot.pavable, y0, y1)
    return left <= x0 + SLACK and x1 <= right + SLACK


@inner
def park_off_line(
    plan: Record, pieces: Records, edges: Records, lot: Record, design: Record, stalls: int, side: np.int64
) -> None:
    """One row behind the buildings, that backs straight out to the rear alley, or to the street or alley on the left."""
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
        x0 = (left + right - length) / 2
        if not find_way_in(way, edges, FROM_REAR, x0, x0 + length):
            return
        mouth = way.far + APRON
        y0, x1, y1 = -mouth - design.stall_depth, x0 + length, -mouth
    if y0 >= clear - SLACK and _is_pavable(lot, x0, y0, x1, y1):
        _pave_way_in(plan, pieces, way, side, mouth)
        row = add_piece(plan, pieces, STALLS, x0, y0, x1, y1)
        row.count, row.extra, row.along_x = stalls, accessible, side != FROM_LEFT
        _tally(plan, row)


@inner
def park_beside(plan: Record, pieces: Records, edges: Records, lot: Record, design: Record, stalls: int) -> None:
    """One or two stalls at the end of a drive, beside the house and no nearer the street than it is."""
    house, drive, way = pieces[0], plan.drive, lot.way
    length = (stalls + accessible_due(plan, design, stalls)) * design.stall_width
    width = max(length, design.narrow_drive)
    beside = house.x0 - 1 - width if drive.low < house.x0 else house.x1 + 1
    for attempt in range(2):
        # Next to the house if the street can be reached from there, else where the lot's own drive runs.
        x, y = (drive.low if attempt or lot.keeps else beside), max(plan.band_front, drive.far + APRON)
        found = find_way_in(way, edges, FROM_FRONT, x, x + width) and way.far <= y and way.reach > y
        found &= not (lot.keeps and x < lot.kept_x1 and x + width > lot.kept_x0)
        for i in range(plan.pieces):
            found &= pieces[i].x1 <= x or pieces[i].x0 >= x + width
        if found and _is_pavable(lot, x, y, x + width, y + design.stall_depth):
            _pave_way_in(plan, pieces, way, FROM_FRONT, y)
            start = x + (width - length) / 2
            _add_row(plan, pieces, design, start, x + width, y, stalls, ON_SURFACE)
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
        inset = (pitch - width) / 2 if behind else 0.75 if number % 2 else pitch - width - 0.75
        x, y = row.x0 + number * pitch + inset, (row.y1 - design.stall_depth if behind else row.y0)
        if plan.parking == FRONT_YARD:
            y -= design.stall_depth + APRON
            if width + 1.5 > pitch or not _is_pavable(lot, x, y + design.stall_depth / 2, x + width, row.y0):
                return
        if not behind:
            way = lot.way
            if (
                not find_way_in(way, edges, FROM_FRONT, x - 0.5, x + width + 0.5)
                or way.reach < row.y0
                or way.far > y + SLACK
            ):
                return
            _pave_way_in(plan, pieces, way, FROM_FRONT, y)
        _add_row(plan, pieces, design, x, x + width, y, plan.parked + each, kind)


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
            _pave(plan, pieces, AISLE, drive.low, plan.drive_end, drive.high, y)
        elif y >= drive.far:
            _pave_way_in(plan, pieces, drive, FROM_FRONT, y)
        else:
            return math.nan
        plan.drive_end = y + design.aisle
        return float(drive.low)
    if not find_way_in(lot.way, edges, FROM_LEFT, y, y + design.aisle) or not lot.way.far <= left < lot.way.reach:
        return math.nan
    _pave_way_in(plan, pieces, lot.way, FROM_LEFT, left)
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
def _line_aisle(
    plan: Record, pieces: Records, design: Record, left: float, right: float, y: float, stalls: int, crossed: bool
) -> tuple[float, float]:
    """A row at `y` within a range of x, outward from the drive. Returns the range of x that it took."""
    kind = IN_PODIUM if plan.parking == PODIUM else ON_SURFACE
    if crossed and plan.drive.found:
        low, high = min(plan.drive.low, right), max(plan.drive.high, left)
        end = _add_row(plan, pieces, design, high, max(right, high), y, stalls, kind)
        return _add_row(plan, pieces, design, low, min(left, low), y, stalls, kind), end
    length = (stalls - plan.parked + accessible_due(plan, design, stalls)) * design.stall_width
    start = max(min(plan.drive.low, right - length), left) if plan.drive.found else left
    return start, _add_row(plan, pieces, design, start, max(right, start), y, stalls, kind)


@inner
def _slots(design: Record, left: float, right: float) -> int:
    return int(max(right - left, 0.0) / design.stall_width + SLACK)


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
        both = short > _slots(design, left, right) or (short > 8 and plan.parking != PODIUM)
        near_row = not tucked and both and 2 * _slots(design, deep_left, deep_right) > _slots(design, left, right)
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
            if x1 <= x0 or (building.y1 < aisle - SLACK and not _is_pavable(lot, x0, building.y1, x1, aisle)):
                continue
            if design.form != HOUSES:
                _add_row(plan, pieces, design, x0, x1, building.y1 - depth, wanted, TUCKED_UNDER)
            elif x1 - x0 > building.x1 - building.x0 - 2:
                park_in_houses(plan, pieces, edges, lot, design, building, garages, tucked)
            _pave(plan, pieces, AISLE, x0, building.y1, x1, aisle)
            start, end = min(start, x0), max(end, x1)
        if near_row:
            # Rows of equal length need the shortest aisle.
            share = wanted - min(_slots(design, far_left, far_right), (wanted - plan.parked) // 2)
            near_left, near_right = free_between(land, y, aisle + design.aisle)
            x0, x1 = _line_aisle(plan, pieces, design, near_left, near_right, y, share, near_row)
            start, end = min(start, x0), max(end, x1)
        y, parked = aisle + design.aisle, plan.parked
        if plan.drive.found and plan.drive.reach < lot.y1 - 2 * design.aisle and parked < wanted and design.several:
            _shift_drive(plan.drive, land, y, left, right)
            start, end = min(start, plan.drive.low), max(end, plan.drive.high)
        if parked < needed and far_right > far_left:
            # The drive stops here, and leaves this row whole, unless something behind will need it.
            next_left, next_right = free_between(land, y, y + 2 * depth + design.aisle)
            enough = _slots(design, far_left, far_right) >= wanted - parked + accessible_due(plan, design, wanted)
            goes_on = next_right > next_left and (needed < wanted or not enough)
            x0, x1 = _line_aisle(plan, pieces, design, far_left, far_right, y, wanted, goes_on)
            start, end, plan.drive_open = min(start, x0), max(end, x1), goes_on
            y += depth if plan.parked > parked else 0.0
        _pave(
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
    _pave_way_in(plan, pieces, drive, FROM_FRONT, building.y0)
    add_piece(plan, pieces, LOBBY, lobby, building.y0, building.x1, lobby_back)
    end = lobby_back
    if lengthwise:
        for number in range(2 if two_rows else 1):
            start = front if number else lobby_back
            share = stalls if number or not two_rows else max(stalls // 2 - 1, 1)
            stop = _add_row(plan, pieces, design, start, back - wall, left if number else x + width, share, IN_PODIUM)
            if stop > start:
                row = pieces[plan.pieces - 1]
                row.x0, row.y0, row.x1, row.y1, row.along_x = row.y0, row.x0, row.y1, row.x1, False
            end = max(end, stop)
        _pave(plan, pieces, AISLE, x, building.y0, x + width, end)
    else:
        # The row along the street shares its length with the drive and the lobby, and is served by the first aisle.
        stop = _add_row(plan, pieces, design, x + width, lobby, front, stalls, IN_PODIUM)
        end = lobby_back + design.aisle
        _pave(plan, pieces, AISLE, x, building.y0, x + width, lobby_back)
        _pave(plan, pieces, AISLE, left, lobby_back, right, end)
        plan.drive_end = end
        goes_on = end + 2 * design.stall_depth + design.aisle <= back - wall
        goes_on &= _slots(design, left, right) < stalls - plan.parked + accessible_due(plan, design, stalls)
        if plan.parked < stalls and end + design.stall_depth <= back - wall + SLACK:
            _line_aisle(plan, pieces, design, left, right, end, stalls, goes_on)
            end += design.stall_depth
        if goes_on:
            end = park_in_court(plan, pieces, edges, lot, inside, design, end, stalls, stalls, band[:0], stalls)
    if end + wall > back + SLACK:
        plan.parked = 0
    deck = add_piece(plan, pieces, DECK, building.x0, building.y0, building.x1, max(building.y1, end + wall))
    plan.enclosed_parking = plan.footprint = area_of(deck)
