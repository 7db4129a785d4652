"""One building: the room for it in the envelope, and its width and depth."""

import math

from groundline_geometry.layout.solver.dwellings import extra_stairs, fill_flats, fill_whole, garage_area
from groundline_geometry.layout.solver.floors import footprint_of, is_tucked
from groundline_geometry.layout.solver.records import (
    BLOCK,
    BUILDING,
    CORRIDOR,
    FRONT_PAD,
    HOUSES,
    PODIUM,
    SIDE_COURT,
    SIDE_PAD,
    SIDE_TUCKED,
    SLACK,
    Record,
    Records,
    add_piece,
    inner,
)

# A place this far behind the first that would do must be twice as good to be taken.
_WORTH_GOING_BACK = 150.0
# No building stands further than this behind the court or the building before it.
_FURTHEST_GAP = 80.0
# A building whose cars come in from the side stands at most this far from that side of the envelope.
_FURTHEST_FROM_SIDE = 25.0


@inner
def find_room(
    plan: Record, strips: Record, design: Record, x0: float, x1: float, y: float, latest: float, area: float
) -> bool:
    """The best rectangle of the envelope for a footprint of `area`, between `x0` and `x1`, starting from `y` to `latest`."""
    best, earliest = 0.0, math.inf
    good_depth = min(max(math.sqrt(area / design.aspect), design.least_depth), design.most_depth)
    for first in range(strips.count):
        front = max(strips.y[first], y)
        discount = 1 + max(front - earliest, 0.0) / _WORTH_GOING_BACK
        if front > latest + SLACK or 1.05 * area / discount <= best:
            break
        if strips.y[first + 1] <= front:
            continue
        left, right = x0, x1
        for last in range(first, strips.count):
            left, right = max(left, strips.left[last]), min(right, strips.right[last])
            depth = strips.y[last + 1] - front
            if right - left < design.least_width - SLACK:
                break
            if depth < design.least_depth - SLACK:
                continue
            earliest = min(earliest, front)
            held = footprint_of(design, min(right - left, design.most_width), min(depth, design.most_depth))
            score = min(held, area) * (1 + 0.05 * min(depth / good_depth, 1.0)) / discount
            if score > best + SLACK:
                best = score
                plan.room_x0, plan.room_x1, plan.room_y0, plan.room_y1 = left, right, front, front + depth
            if depth >= design.most_depth or (held >= area and depth >= good_depth):
                break
    return best > 0


@inner
def footprint_for(plan: Record, design: Record, limit: Record, units: int, garages: int, floor_area: float) -> float:
    """About the footprint that this many typical dwellings need, within `floor_area` and the coverage that is left."""
    net = units * limit.typical_size * plan.scale
    if design.form == BLOCK or design.form == CORRIDOR:
        cars = 1.0 if plan.parking == PODIUM else 0.3 if is_tucked(plan) else 0.0
        shops = max(max(limit.shop_ground_share, limit.shop_share * plan.storeys), float(limit.shop_storeys))
        floors = max(plan.storeys - max(min(1.5 * cars + shops, 1.0), shops), 0.5)
        bar = design.wing_depth or (design.most_width if design.turned else design.most_depth)
        # A block's stair hall crosses it, and is no narrower than a stair.
        hall = design.stair * math.sqrt(net / floors / design.aspect) if design.form == BLOCK else 0.0
        needed = (net / floors + max(design.core_area, hall)) / (1 - design.corridor / bar)
        allowed = floor_area / (plan.storeys - (1.0 if plan.parking == PODIUM else 0.0))
    else:
        parked = garage_area(plan, design, garages * units)
        needed = (net / design.efficiency + extra_stairs(plan, design, units) + parked) / plan.storeys
        allowed = (floor_area + parked) / plan.storeys
    enclosed = (limit.enclosed_area - plan.floor_area - plan.enclosed_parking) / plan.storeys
    ground = min(limit.footprint, limit.cover - plan.paved_area) - plan.footprint
    return float(min(min(max(needed, limit.least_footprint), allowed), min(enclosed, ground)))


@inner
def dimensions(plan: Record, design: Record, limit: Record, area: float, units: int) -> tuple[float, float]:
    """The width and depth, within the type's range and the room found, that come nearest to `area`."""
    least_width, most_width = design.least_width, min(design.most_width, plan.room_x1 - plan.room_x0)
    most_depth = min(design.most_depth, plan.room_y1 - plan.room_y0)
    if design.wings:
        # Long wings on a short bar, or the reverse, whichever the room allows.
        spread = area / design.wing_depth + design.wings * design.wing_depth
        width = min(max(spread - design.wings * design.least_depth, least_width), most_width)
        return width, min(max((spread - width) / design.wings, design.least_depth), most_depth)
    width = math.sqrt(area * design.aspect)
    if design.form == HOUSES:
        least_width = max(least_width, units * max(design.least_dwelling_width, limit.least_width))
        most_width = min(most_width, units * design.most_dwelling_width)
        width = most_width if design.attached else units * design.usual_dwelling_width if units > 1 else width
    width = min(max(width, least_width), most_width)
    depth = min(max(area / width, design.least_depth), most_depth)
    return min(max(area / depth, least_width), most_width), depth


@inner
def _left_wall(
    plan: Record, lot: Record, design: Record, limit: Record, width: float, alone: bool, drive_on_right: bool
) -> float:
    """Where a building stands across its room: by its party wall, by its cars' way in, or else in the middle."""
    spare = plan.room_x1 - plan.room_x0 - width
    if lot.party_wall if design.attached else drive_on_right and alone:
        return float(plan.room_x0 + spare)
    # The pad beside a house follows the house, but a court's drive keeps to the side of the lot.
    follows_drive = plan.drive.found and not (design.form == HOUSES and plan.parking == FRONT_PAD)
    if not alone or limit.hugs_side_street or follows_drive:
        return float(plan.room_x0)
    inset = spare / 2
    if not lot.front_x0 < plan.room_x0 + inset + width / 2 < lot.front_x1 and lot.front_y > -math.inf:
        # Where the frontage is off to one side, the building keeps near it.
        inset = min(max((lot.front_x0 + lot.front_x1 - width) / 2 - plan.room_x0, 0.0), spare)
    if plan.parking == SIDE_PAD or plan.parking == SIDE_COURT or plan.parking == SIDE_TUCKED:
        inset = min(inset, _FURTHEST_FROM_SIDE)
    return float(plan.room_x0 + inset)


@inner
def place_building(
    plan: Record,
    pieces: Records,
    lot: Record,
    design: Record,
    limit: Record,
    x0: float,
    x1: float,
    y: float,
    garages: int,
) -> bool:
    """Add one building between `x0` and `x1` and behind `y`, with as many of the dwellings still wanted as it holds."""
    first, units = plan.pieces, min(plan.wanted - plan.units, design.most_dwellings)
    if design.form == BLOCK:
        units = min(units, design.most_a_floor * plan.storeys)
    if 0 < plan.wanted - plan.units - units < design.least_dwellings <= units / 2 and design.several:
        # Leave enough for another building.
        units = plan.wanted - plan.units - design.least_dwellings
    latest = lot.front_y + limit.most_front_yard
    if plan.buildings:
        latest = plan.band_front + design.gap if plan.band_front < math.inf else y + _FURTHEST_GAP
    if first + 64 > len(pieces) // 2:
        return False
    share = units / (plan.wanted - plan.units) if design.several else 1.0
    floor_area = (limit.floor_area - plan.floor_area) * share
    # Where the building holds fewer than it was sized for, size it again for those.
    for _ in range(4):
        area = footprint_for(plan, design, limit, units, garages, floor_area)
        if units < design.least_dwellings or area < 0.8 * footprint_of(design, design.least_width, design.least_depth):
            break
        if not find_room(plan, lot.envelope, design, x0, x1, y, y if design.adjoins else latest, area):
            break
        width, depth = dimensions(plan, design, limit, area, units)
        alone = not plan.buildings and (units == plan.wanted or not design.several)
        left = _left_wall(plan, lot, design, limit, width, alone, plan.drive.found and plan.drive.low >= x1)
        plan.pieces = first
        building = add_piece(plan, pieces, BUILDING, left, plan.room_y0, left + width, plan.room_y0 + depth)
        narrowest = design.wing_depth if design.wings else min(width, depth)
        if plan.storeys * design.storey_height > design.slenderness * narrowest:
            break
        if design.form == BLOCK or design.form == CORRIDOR:
            held = fill_flats(plan, pieces, design, limit, building, units)
        else:
            held = fill_whole(plan, design, limit, building, units, garages)
        if held == units:
            building.count = units
            plan.units += units
            plan.buildings += 1
            plan.footprint += footprint_of(design, width, depth)
            plan.width = min(plan.width, narrowest)
            plan.next_x, plan.back = building.x1 + design.gap, max(plan.back, building.y1)
            plan.band_front = min(plan.band_front, building.y0)
            return True
        units = held
    plan.pieces = first
    return False
