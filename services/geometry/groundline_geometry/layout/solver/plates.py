"""One building: the room for it, its size, and its floor divided into bays, stairs and corridors."""

import math

from groundline_geometry.layout.solver.records import (
    BAY,
    BLOCK,
    BUILDING,
    CORE,
    CORRIDOR,
    GARAGES,
    HALL,
    HOUSES,
    OPEN_PLAN,
    PODIUM,
    REAR_TUCKED,
    SIDE_TUCKED,
    SLACK,
    STACKED,
    Record,
    Records,
    add_piece,
    area_of,
    inner,
)

# A place this far behind the first that would do must be twice as good to be taken.
_WORTH_GOING_BACK = 150.0
# No building stands further than this behind the court or the building before it.
_FURTHEST_GAP = 80.0
_NARROWEST_SHOP = 15.0
# One more bedroom for every flat makes the mean flat this much larger, as a share of the typical one.
_BEDROOM_STEP = 0.75


@inner
def is_tucked(plan: Record) -> bool:
    return bool(plan.parking == SIDE_TUCKED or plan.parking == REAR_TUCKED)


@inner
def footprint_of(design: Record, width: float, depth: float) -> float:
    """A rectangle's, or that of a bar along the street with wings running back from it."""
    if not design.wings:
        return width * depth
    return float(design.wing_depth * (width + design.wings * (depth - design.wing_depth)))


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
def lower_storeys(plan: Record, design: Record, limit: Record) -> int:
    """The storeys of a block of flats that are not typical floors, because shops or cars have some or all of them."""
    if design.form != BLOCK and design.form != CORRIDOR:
        return 0
    shared = is_tucked(plan) or plan.parking == PODIUM or limit.shop_ground_share > 0 or limit.shop_share > 0
    return int(max(limit.shop_storeys, 1 if shared else 0))


@inner
def garage_area(plan: Record, design: Record, stalls: int) -> float:
    """The ground floor that houses give up to this many stalls."""
    under = plan.parking == GARAGES or is_tucked(plan)
    return float(stalls * design.stall_width * design.stall_depth) if under else 0.0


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
        needed = (net / design.efficiency + parked) / plan.storeys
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
def units_in(design: Record, limit: Record, net: float, wanted: int, fewest: int) -> int:
    """Dwellings may fall short of the typical size by the tolerance, and further only to let the use fit at all."""
    if design.form == OPEN_PLAN:
        return int(min(wanted, math.ceil(net / limit.typical_size - SLACK)))
    smallest = max(limit.typical_size * (1 - design.tolerance), limit.least_size)
    units = wanted if net >= wanted * smallest else min(math.ceil(net / limit.typical_size), int(net / smallest))
    return int(max(units, min(min(fewest, wanted), int(net / limit.least_size + SLACK))))


@inner
def divide_floor(plan: Record, pieces: Records, design: Record, building: Record, units: int, floors: int) -> None:
    """Add a typical floor's bays, cores and corridors. The bay that cars may be tucked under comes last."""
    x0, y0, x1, y1 = building.x0, building.y0, building.x1, building.y1
    if design.form == BLOCK:
        # The stair hall crosses the building, with a bay each side of it, or one before it.
        across = is_tucked(plan) or y1 - y0 >= x1 - x0 or units < 2 * floors
        hall = max(design.core_area / (x1 - x0 if across else y1 - y0), design.stair)
        if units < 2 * floors and not is_tucked(plan):
            add_piece(plan, pieces, CORE, x0, y1 - hall, x1, y1)
            add_piece(plan, pieces, BAY, x0, y0, x1, y1 - hall)
        elif across:
            front, back = (y0 + y1 - hall) / 2, (y0 + y1 + hall) / 2
            add_piece(plan, pieces, CORE, x0, front, x1, back)
            add_piece(plan, pieces, BAY, x0, y0, x1, front)
            add_piece(plan, pieces, BAY, x0, back, x1, y1)
        else:
            left, right = (x0 + x1 - hall) / 2, (x0 + x1 + hall) / 2
            add_piece(plan, pieces, CORE, left, y0, right, y1)
            add_piece(plan, pieces, BAY, x0, y0, left, y1).along_x = False
            add_piece(plan, pieces, BAY, right, y0, x1, y1).along_x = False
    elif design.wings:
        _divide_wings(plan, pieces, design, building)
    else:
        first = plan.pieces
        if design.turned:
            x0, y0, x1, y1 = y0, x0, y1, x1
        bay = (y1 - y0 - design.corridor) / (2 if design.double_loaded else 1)
        start, end = x0 + design.stair + design.lift, x1 - design.stair * (design.stairs - 1)
        add_piece(plan, pieces, CORE, x0, y0, start, y0 + bay)
        add_piece(plan, pieces, CORE, end, y0, x1, y0 + bay)
        add_piece(plan, pieces, HALL, x0, y0 + bay, x1, y0 + bay + design.corridor)
        add_piece(plan, pieces, BAY, start, y0, end, y0 + bay)
        if design.double_loaded:
            add_piece(plan, pieces, BAY, x0, y1 - bay, x1, y1)
        for i in range(first, plan.pieces if design.turned else first):
            piece = pieces[i]
            piece.x0, piece.y0, piece.x1, piece.y1, piece.along_x = piece.y0, piece.x0, piece.y1, piece.x1, False


@inner
def _divide_wings(plan: Record, pieces: Records, design: Record, building: Record) -> None:
    """An L or a U. Each inside corner has no outside wall, so it holds a lift, a stair and services."""
    x0, y0, x1, y1, wing = building.x0, building.y0, building.x1, building.y1, design.wing_depth
    bay = (wing - design.corridor) / 2
    hall_end, stair = y0 + wing - bay, y1 - design.stair
    add_piece(plan, pieces, BAY, x0, y0, x1, y0 + bay)
    add_piece(plan, pieces, HALL, x0, y0 + bay, x1, hall_end)
    for number in range(design.wings):
        left = x1 - wing if number else x0
        outer, court = (x1 - bay, left) if number else (left, left + wing - bay)
        add_piece(plan, pieces, BAY, outer, hall_end, outer + bay, y1).along_x = False
        add_piece(plan, pieces, HALL, left + bay, hall_end, left + wing - bay, y1)
        add_piece(plan, pieces, CORE, court, hall_end, court + bay, y0 + wing)
        add_piece(plan, pieces, BAY, court, y0 + wing, court + bay, stair).along_x = False
        add_piece(plan, pieces, CORE, court, stair, court + bay, y1)
    end = x1 - (wing if design.wings == 2 else design.stair)
    add_piece(plan, pieces, BAY, x0 + wing, hall_end, end, y0 + wing)
    if design.wings == 1:
        add_piece(plan, pieces, CORE, end, hall_end, x1, y0 + wing)


@inner
def _length(bay: Record) -> float:
    return float(bay.x1 - bay.x0 if bay.along_x else bay.y1 - bay.y0)


@inner
def _room_in(bay: Record, design: Record, limit: Record, share: float) -> int:
    """The most dwellings that a share of a bay's length can hold."""
    narrowest = max(design.least_dwelling_width, limit.least_width)
    most = min(share * _length(bay) / narrowest, share * area_of(bay) / limit.least_size)
    # In a block each dwelling has a corner, and a door on the stair hall.
    return int(min(most + SLACK, design.most_a_floor / 2 if design.form == BLOCK else math.inf))


@inner
def _emptiest(bays: Records, design: Record, limit: Record) -> int:
    """The bay that should take the next dwelling, or −1 where all are full."""
    best, largest = -1, 0.0
    for i in range(len(bays)):
        bay = bays[i]
        if bay.role == BAY and bay.count < _room_in(bay, design, limit, 1.0):
            size = area_of(bay) / (bay.count + 0.5)
            if size > largest + SLACK:
                best, largest = i, size
    return best


def flats_up_to(share: float, tolerance: float, flats: int, size: float) -> int:
    """How many of a floor's flats are of the kinds that make up `share` of the mix, taking the smallest kinds first.

    `size` is the floor's mean flat over the typical one. Beyond the tolerance, flats gain or lose bedrooms.
    """
    off = max(1 - tolerance - size, 0.0) - max(size - 1 - tolerance, 0.0)
    return int(flats * min(max(share + off / _BEDROOM_STEP, 0.0), 1.0) + 0.5 + SLACK)


_flats_up_to = inner(flats_up_to)


@inner
def _count_flats(plan: Record, design: Record, limit: Record, flats: int, net: float, floors: int) -> None:
    before = 0
    for kind in range(4 if flats else 0):
        size = net / flats / limit.typical_size
        up_to = _flats_up_to(design.mix[kind], design.tolerance, flats, size) if kind < 3 else flats
        plan.flats[kind] += (up_to - before) * floors
        before = up_to


@inner
def fill_flats(plan: Record, pieces: Records, design: Record, limit: Record, building: Record, wanted: int) -> int:
    """Divide a building into flats. Returns how many it holds; only if that is `wanted` are they added to the plan."""
    building.lower = lower = lower_storeys(plan, design, limit)
    floors, first = plan.storeys - lower, plan.pieces
    if floors < 1:
        return 0
    divide_floor(plan, pieces, design, building, wanted, floors + (lower if plan.parking != PODIUM else 0))
    bays = pieces[first : plan.pieces]
    width = building.x1 - building.x0
    footprint = footprint_of(design, width, building.y1 - building.y0)
    parked = footprint if plan.parking == PODIUM else width * design.stall_depth if is_tucked(plan) else 0.0
    floor_area = footprint * plan.storeys - parked
    if is_tucked(plan) and bays[-1].y1 - bays[-1].y0 < design.stall_depth:
        return 0

    # Shops take the ground floor from the street back. What they leave of a bay is kept if a flat fits in it.
    required = limit.shop_share * floor_area
    shops_wanted = math.inf if limit.shop_storeys else max(limit.shop_ground_share * footprint, required)
    typical_net, ground_net, shops, count, room = 0.0, 0.0, 0.0, 0, 0
    for i in range(len(bays)):
        bay = bays[i]
        if bay.role != BAY:
            continue
        if not _room_in(bay, design, limit, 1.0):
            return 0
        typical_net += area_of(bay)
        bay.count, count, room = 1, count + 1, room + _room_in(bay, design, limit, 1.0)
        if not lower or plan.parking == PODIUM or (is_tucked(plan) and i == len(bays) - 1):
            continue
        share = 0.0
        if shops < shops_wanted - SLACK:
            share = min(max((shops_wanted - shops) / area_of(bay), _NARROWEST_SHOP / _length(bay)), 1.0)
        bay.ground = _room_in(bay, design, limit, 1 - share)
        share = share if bay.ground else 1.0
        bay.shop = share * _length(bay)
        shops += share * area_of(bay)
        ground_net += (1 - share) * area_of(bay)
    shops += typical_net * max(lower - 1, 0)
    net = typical_net * floors + ground_net
    units = units_in(design, limit, net, wanted, max(design.least_dwellings, count * floors + (ground_net > 0)))
    if shops < required - SLACK or not units:
        return 0

    ground = 0
    for i in range(len(bays)):
        bay = bays[i]
        if bay.ground:
            bay.ground = min(max(int(area_of(bay) * (1 - bay.shop / _length(bay)) * units / net + 0.5), 1), bay.ground)
            ground += bay.ground
    above = min(units - ground, room * floors)
    if above < count * floors or above + ground < wanted:
        return int(above + ground if above + ground < wanted else 0)
    each, building.extra = divmod(above, floors)
    if max(typical_net / each, ground_net / max(ground, 1)) > limit.most_size:
        return 0
    for _ in range(each - count):
        bays[_emptiest(bays, design, limit)].count += 1
    if building.extra:
        bays[_emptiest(bays, design, limit)].extra = 1

    _count_flats(plan, design, limit, ground, ground_net, min(lower, 1))
    _count_flats(plan, design, limit, each, typical_net, floors - building.extra)
    _count_flats(plan, design, limit, each + 1, typical_net, building.extra)
    plan.floor_area += floor_area
    plan.enclosed_parking += parked
    plan.net_area += net
    plan.shop_area += shops
    return wanted


@inner
def fill_whole(plan: Record, design: Record, limit: Record, building: Record, wanted: int, garages: int) -> int:
    """As `fill_flats`, for houses and for commercial space, which have no shared stairs or corridors."""
    width, parked = building.x1 - building.x0, garage_area(plan, design, garages * wanted)
    floor_area = area_of(building) * plan.storeys - parked
    net = floor_area * design.efficiency
    units = units_in(design, limit, net, wanted, design.least_dwellings)
    if design.form == HOUSES:
        # Beside its garage a house needs a door and a hall.
        garage = (garages + 1) * design.stall_width if plan.parking == GARAGES else garages * design.stall_width
        narrowest = max(max(design.least_dwelling_width, limit.least_width), garage if parked else 0.0)
        units = min(units, int(width / narrowest + SLACK))
    elif design.form == STACKED and (net / plan.storeys < limit.least_size - SLACK or width < limit.least_width):
        return 0
    if units == wanted:
        plan.floor_area += floor_area
        plan.enclosed_parking += parked
        plan.net_area += net
    return units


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
        spare = plan.room_x1 - plan.room_x0 - width
        alone = not plan.buildings and (units == plan.wanted or not design.several)
        centred = alone and not limit.hugs_side_street and (not plan.drive.found or design.form == HOUSES)
        on_right = lot.party_wall if design.attached else plan.drive.found and plan.drive.low >= x1 and alone
        left = plan.room_x0 + (spare if on_right else spare / 2 if centred else 0.0)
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
