"""A building's outline, and its floor divided into bays, stairs and corridors."""

from groundline_geometry.layout.solver.records import (
    BAY,
    BLOCK,
    CORE,
    CORRIDOR,
    HALL,
    PODIUM,
    REAR_TUCKED,
    SIDE_TUCKED,
    Record,
    Records,
    add_piece,
    inner,
)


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
def lower_storeys(plan: Record, design: Record, limit: Record) -> int:
    """The storeys of a block of flats that are not typical floors, because shops or cars have some or all of them."""
    if design.form != BLOCK and design.form != CORRIDOR:
        return 0
    shared = is_tucked(plan) or plan.parking == PODIUM or limit.shop_ground_share > 0 or limit.shop_share > 0
    return int(max(limit.shop_storeys, 1 if shared else 0))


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
