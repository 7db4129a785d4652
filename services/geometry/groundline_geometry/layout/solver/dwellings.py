"""How many dwellings a building holds, and of what kinds."""

import math

from groundline_geometry.layout.solver.floors import divide_floor, footprint_of, is_tucked, lower_storeys
from groundline_geometry.layout.solver.records import (
    BAY,
    BLOCK,
    GARAGES,
    HOUSES,
    OPEN_PLAN,
    PODIUM,
    SLACK,
    STACKED,
    Record,
    Records,
    area_of,
    inner,
)

_NARROWEST_SHOP = 15.0
# For a door and a hall, beside a garage that opens on the street.
_BESIDE_GARAGE = 6.0
# One more bedroom for every flat makes the mean flat this much larger, as a share of the typical one.
_BEDROOM_STEP = 0.75


@inner
def garage_area(plan: Record, design: Record, stalls: int) -> float:
    """The ground floor that houses give up to this many stalls."""
    under = plan.parking == GARAGES or is_tucked(plan)
    return float(stalls * design.stall_width * design.stall_depth) if under else 0.0


@inner
def extra_stairs(plan: Record, design: Record, units: int) -> float:
    """The floor area that houses lose to a flight of stairs, for each storey above the usual."""
    return float(design.flight * units * max(plan.storeys - design.usual_storeys, 0))


@inner
def units_in(design: Record, limit: Record, net: float, wanted: int, fewest: int) -> int:
    """Dwellings may fall short of the typical size by the tolerance, and further only to let the use fit at all."""
    if design.form == OPEN_PLAN:
        return int(min(wanted, math.ceil(net / limit.typical_size - SLACK)))
    smallest = max(limit.typical_size * (1 - design.tolerance), limit.least_size)
    units = wanted if net >= wanted * smallest else min(math.ceil(net / limit.typical_size), int(net / smallest))
    return int(max(units, min(min(fewest, wanted), int(net / limit.least_size + SLACK))))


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
        if parked and building.y1 - building.y0 < design.stall_depth + 2:
            return 0
        garage = garages * design.stall_width + (_BESIDE_GARAGE if plan.parking == GARAGES else 0.0)
        narrowest = max(max(design.least_dwelling_width, limit.least_width), garage if parked else 0.0)
        units = min(units, int(width / narrowest + SLACK))
    elif design.form == STACKED and (net / plan.storeys < limit.least_size - SLACK or width < limit.least_width):
        return 0
    if units == wanted:
        plan.floor_area += floor_area
        plan.enclosed_parking += parked
        plan.net_area += net - extra_stairs(plan, design, units) * design.efficiency
    return units
