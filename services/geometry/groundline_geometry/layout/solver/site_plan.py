"""One try at a whole site: a type at some storeys, with one way of parking, for a number of dwellings.

Buildings stand in bands across the lot, from the street back. A court of parking lies behind each band, and one drive
from the street, or a way in from the side, joins the courts.
"""

import math

import numpy as np

from groundline_geometry.layout.solver.courts import park_in_court
from groundline_geometry.layout.solver.floors import is_tucked
from groundline_geometry.layout.solver.frame import find_drive, front_yard_of
from groundline_geometry.layout.solver.massing import place_building
from groundline_geometry.layout.solver.pads import park_beside, park_in_houses, park_off_line
from groundline_geometry.layout.solver.podium import park_in_podium
from groundline_geometry.layout.solver.records import (
    BUILDING,
    FROM_LEFT,
    FROM_REAR,
    FRONT_PAD,
    FRONT_YARD,
    GARAGES,
    NOTHING,
    OFF_REAR,
    ON_SURFACE,
    PARKING,
    PAVING,
    PODIUM,
    REAR_COURT,
    REAR_TUCKED,
    SHAPE,
    SIDE_COURT,
    SIDE_PAD,
    SLACK,
    STANDING,
    Record,
    Records,
    inner,
)
from groundline_geometry.layout.solver.stalls import accessible_due, stalls_for

# Between a drive and a wall.
_KERB = 1.0
# An addition shares at least this much of the standing building's rear wall.
_SHARED_WALL = 8.0


@inner
def _begin(plan: Record, edges: Records, lot: Record, design: Record, stalls: int) -> bool:
    """Clear the plan, and choose its drive. Returns whether it has one, if it needs one."""
    plan.floor_area = plan.net_area = plan.shop_area = plan.footprint = plan.enclosed_parking = plan.paved_area = 0.0
    plan.pieces = plan.units = plan.buildings = plan.accessible = plan.parked = 0
    plan.stalls[0] = plan.stalls[1] = plan.stalls[2] = 0
    plan.flats[0] = plan.flats[1] = plan.flats[2] = plan.flats[3] = 0
    plan.width = plan.band_front = math.inf
    plan.drive_end, plan.drive_open = -math.inf, True
    plan.back = lot.kept_y1 if lot.keeps else lot.y0
    if plan.parking != FRONT_PAD and plan.parking != REAR_COURT and plan.parking != REAR_TUCKED:
        return True
    if not lot.drives_found:
        find_drive(lot.narrow_drive, lot, edges, design.narrow_drive)
        find_drive(lot.wide_drive, lot, edges, design.wide_drive)
        lot.drives_found = True
    few = stalls <= design.narrow_drive_serves or (plan.wanted <= design.narrow_drive_serves and not design.commercial)
    slots = stalls + accessible_due(plan, design, stalls)
    if slots == 1 if plan.parking == FRONT_PAD else few:
        plan.drive = lot.narrow_drive
    else:
        plan.drive = lot.wide_drive
    if plan.parking == FRONT_PAD and slots > 1:
        # The pad may be wider than the drive, and then reaches further into the lot.
        wider = slots * design.stall_width - design.wide_drive
        if plan.drive.low - lot.x0 < lot.x1 - plan.drive.high:
            plan.drive.high += max(wider, 0.0)
        else:
            plan.drive.low -= max(wider, 0.0)
    return bool(plan.drive.found)


@inner
def _place_band(
    plan: Record, pieces: Records, lot: Record, design: Record, limit: Record, y: float, garages: int
) -> None:
    """Buildings across the lot behind `y`: on the wider side of the drive first, and then on the other."""
    plan.band_front = math.inf
    to_left, to_right = plan.drive.low - lot.front_x0, lot.front_x1 - plan.drive.high
    if plan.buildings or max(to_left, to_right) < design.least_width + _KERB:
        to_left, to_right = plan.drive.low - lot.x0, lot.x1 - plan.drive.high
    right_first = not plan.drive.found or to_right >= to_left
    for turn in range(2 if plan.drive.found else 1):
        x0, x1 = (lot.wall_x0 - lot.past_x0, lot.wall_x1 + lot.past_x1) if design.adjoins else (lot.x0, lot.x1)
        if plan.drive.found and right_first == (turn == 0):
            x0 = max(x0, plan.drive.high + _KERB)
        elif plan.drive.found:
            x1 = min(x1, plan.drive.low - _KERB)
        while plan.units < plan.wanted and (design.several or not plan.buildings):
            if not place_building(plan, pieces, lot, design, limit, x0, x1, y, garages):
                break
            x0 = plan.next_x


@inner
def try_plan(plan: Record, pieces: Records, edges: Records, lot: Record, design: Record, limit: Record) -> np.int64:
    """Lay out up to `plan.wanted` dwellings. Returns NOTHING where the result is sound, and otherwise what spoils it."""
    plan.shop_area, plan.units, plan.drive.found = 0.0, 0, False
    stalls = stalls_for(plan, design, limit, plan.wanted)
    if (plan.parking == FRONT_PAD and stalls > 2) or (plan.parking == SIDE_PAD and stalls > 2 and not lot.left_alley):
        return PARKING
    if plan.parking == OFF_REAR and stalls > 2 and not lot.rear_alley:
        return PARKING
    if not _begin(plan, edges, lot, design, stalls):
        return PARKING
    garages = min(math.ceil(stalls / plan.wanted), 2)
    in_courts = plan.parking == SIDE_COURT or plan.parking == REAR_COURT or is_tucked(plan)
    from_front = plan.parking == GARAGES or plan.parking == FRONT_YARD
    y = plan.back + (design.gap if lot.keeps and not design.adjoins else 0.0)
    if plan.parking == FRONT_YARD:
        y = min(lot.front_y1, lot.front_y + design.stall_depth / 2) + design.stall_depth + _KERB
    while plan.units < plan.wanted:
        first, before = plan.pieces, plan.units
        if design.form == STANDING:
            plan.units, plan.band_front = plan.wanted, plan.back - design.stall_depth
        else:
            _place_band(plan, pieces, lot, design, limit, y, garages)
        if plan.units == before:
            break
        y, band = plan.back + design.gap, pieces[first : plan.pieces]
        stalls = stalls_for(plan, design, limit, plan.units)
        if in_courts:
            all_stalls = stalls_for(plan, design, limit, plan.wanted if design.several else plan.units)
            start, under = (plan.back, band) if is_tucked(plan) else (plan.back + design.walkway, band[:0])
            end = park_in_court(
                plan, pieces, edges, lot, lot.pavable, design, start, stalls, all_stalls, under, garages
            )
            y = max(y, end + design.gap / 2)
            if plan.parked < stalls:
                break
        elif from_front:
            for i in range(len(band)):
                if band[i].role == BUILDING:
                    park_in_houses(plan, pieces, edges, lot, design, band[i], garages, in_courts)
        elif plan.parking == PODIUM:
            park_in_podium(plan, pieces, edges, lot, design, stalls, band)
        elif plan.parking == FRONT_PAD:
            park_beside(plan, pieces, edges, lot, design, stalls)
        # Where cars come straight in from the front, no band can stand behind the first.
        if not design.several or from_front or plan.parking == FRONT_PAD:
            break
    if plan.units and (plan.parking == OFF_REAR or plan.parking == SIDE_PAD):
        side = FROM_REAR if plan.parking == OFF_REAR else FROM_LEFT
        park_off_line(plan, pieces, edges, lot, design, stalls, side)
    furthest = limit.most_front_yard
    if plan.buildings and furthest < math.inf and front_yard_of(pieces[0], edges) > furthest:
        return SHAPE
    return _fault(plan, pieces, lot, design, limit, stalls)


@inner
def _fault(plan: Record, pieces: Records, lot: Record, design: Record, limit: Record, stalls: int) -> np.int64:
    if plan.units < limit.least_units:
        return SHAPE
    if design.adjoins and min(pieces[0].x1, lot.wall_x1) - max(pieces[0].x0, lot.wall_x0) < _SHARED_WALL:
        return SHAPE
    covered = plan.parked - plan.stalls[ON_SURFACE]
    if plan.parked < stalls or plan.parked > limit.most_stalls + SLACK or accessible_due(plan, design, stalls):
        return PARKING
    if covered < limit.covered_per_unit * plan.units - SLACK:
        return PARKING
    if plan.enclosed_parking > 0 and not covered:
        # Floor was given up to a garage that no car can reach.
        return PARKING
    if plan.footprint + plan.paved_area > limit.cover + SLACK:
        return PAVING
    if (
        plan.footprint > limit.footprint + SLACK
        or plan.floor_area + plan.enclosed_parking > limit.enclosed_area + SLACK
    ):
        return PARKING if plan.enclosed_parking else SHAPE
    too_small = plan.footprint < limit.least_footprint - SLACK or plan.floor_area < limit.least_floor_area - SLACK
    return SHAPE if too_small or plan.floor_area > limit.floor_area + SLACK else NOTHING
