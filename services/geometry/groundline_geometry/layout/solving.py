"""Run the compiled solver: give it the lots as arrays, and collect its plans and their pieces."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import shapely

from groundline_contracts.assumptions.layout import STALL_KINDS
from groundline_contracts.parcels import Beyond, Side
from groundline_contracts.stopping import checkpoint
from groundline_geometry.layout.request import Request
from groundline_geometry.layout.solver import records
from groundline_geometry.layout.solver.records import Records
from groundline_geometry.layout.solver.rivals import mark_outdone
from groundline_geometry.layout.solver.search import MOST_PIECES, lay_out
from groundline_geometry.layout.standing import NOT_READ
from groundline_geometry.lots.segments import Whole
from groundline_geometry.lots.shapes import BARRED, KINDS, LESSER, Lots
from groundline_parcels.plane import Floats

# The solver hands its plans over when it has found about this many.
_PLANS_AT_ONCE = 8192
_NO_CELLS = np.zeros((0, 0, 0), records.PLAN)


def solve(
    request: Request, rows: Whole, limits: Records, waive: bool = False, designs: Records | None = None
) -> Records:
    """The plans under a row of `limits` for each of `rows`. A plan's `lot` is its place among those."""
    designs = request.designs.table if designs is None else designs
    cells = np.zeros((designs["type"].max(), limits.shape[1], len(STALL_KINDS)), records.PLAN)
    lots, found, first = request.sizing.group.envelopes.lots, [np.empty(0, records.PLAN)], 0
    faces, pieces = faces_of(request), np.empty(MOST_PIECES, records.PIECE)
    corners, starts = _standing_corners(request, rows)
    while first < len(rows):
        checkpoint()
        kept = np.empty(cells.size + min(cells.size * (len(rows) - 1), _PLANS_AT_ONCE), records.PLAN)
        task = (corners, starts[first:], rows[first:], designs, np.ascontiguousarray(limits[first:]), waive, False)
        done, count = _run(lots, faces, task, cells, pieces, kept)
        kept["lot"][:count] += first
        found.append(kept[:count])
        first += done
    return found[-1] if len(found) <= 2 else joined(found)


def pieces_of(request: Request, plans: Records, limits: Records) -> tuple[Records, ...]:
    """Lay each plan out again under its own limit, to be drawn. A plan's `lot` is its row in the sizing's group."""
    rows, ends = plans["lot"].copy(), np.cumsum(plans["pieces"]).tolist()
    pieces = np.empty(ends[-1] + MOST_PIECES, records.PIECE)
    task = (*_standing_corners(request, rows), rows, request.designs.table, limits.reshape(-1, 1), False, True)
    _run(request.sizing.group.envelopes.lots, faces_of(request), task, _NO_CELLS, pieces, plans)
    return tuple(pieces[start:end] for start, end in pairwise([0, *ends]))


def joined(tables: Sequence[Records]) -> Records:
    """NumPy joins plain bytes many times faster than it joins records."""
    return np.concatenate([table.view(np.uint8) for table in tables]).view(tables[0].dtype)


def compile_solver(lots: Lots) -> None:
    """Run it on none of some lots."""
    rows, designs, limits = np.empty(0, np.int64), np.empty(0, records.DESIGN), np.empty((0, 1), records.LIMIT)
    task, plans = (np.empty((0, 2)), rows, rows, designs, limits, False, False), np.empty(0, records.PLAN)
    _run(lots, lots.kinds, task, _NO_CELLS, np.empty(0, records.PIECE), plans)
    mark_outdone(plans, np.empty(0), np.empty(0, bool))


def _run(
    lots: Lots, faces: Whole, task: tuple[Any, ...], cells: Records, pieces: Records, kept: Records
) -> tuple[int, int]:
    # Barred land takes the last column of setbacks, which is always 0.
    sides = np.where(lots.kinds == BARRED, records.MOST_SIDES - 1, lots.kinds)
    lot, plans, edges = np.zeros(1, records.LOT), np.zeros(2, records.PLAN), np.empty(len(sides), records.EDGE)
    return lay_out(lots.segments, lots.starts, faces, sides, *task, lot, plans, cells, edges, pieces, kept)


def faces_of(request: Request) -> Whole:
    """What lies across each segment. A lot with no line labelled as a street is taken to be open to one anywhere."""
    lots = request.sizing.group.envelopes.lots
    kinds, beyond = lots.kinds, request.standing.beyond[lots.source]
    front, side, unknown = (KINDS.index(each) for each in (Side.FRONT, Side.STREET, Side.UNKNOWN))
    frontless = np.repeat(~lots.has[:, front], np.diff(lots.starts))
    faces = np.full(len(kinds), records.NEIGHBOUR)
    faces[(kinds == side) | (beyond == ord(Beyond.STREET))] = records.OTHER_STREET
    may_be_street = (kinds == unknown) & ((beyond == ord(NOT_READ)) | (beyond == ord(Beyond.OPEN)))
    # A building that stands is reached somehow, as by a private street that the map shows as a parcel.
    may_be_street |= (kinds == unknown) & np.repeat(request.is_landlocked, np.diff(lots.starts))
    faces[(kinds == front) | (frontless & may_be_street)] = records.FRONT_STREET
    faces[frontless & (faces == records.OTHER_STREET)] = records.FRONT_STREET
    faces[(beyond == ord(Beyond.ALLEY)) & (kinds != front)] = records.ALLEY
    if request.shares_walls:
        faces[(kinds == KINDS.index(LESSER)) & (faces == records.NEIGHBOUR)] = records.PARTY_WALL
    faces[kinds == BARRED] = records.BARRED_LAND
    return faces


def _standing_corners(request: Request, rows: Whole) -> tuple[Floats, Whole]:
    """The points of each building that is kept. One with no footprint on record has a single point: its area."""
    if not request.keeps:
        return np.empty((0, 2)), np.zeros(len(rows) + 1, np.int64)
    standing, lots = request.standing, request.sizing.group.lots[rows]
    shapes = standing.shapes[lots]
    undrawn = ~standing.is_drawn[lots]
    shapes[undrawn] = shapely.points(standing.footprint[lots][undrawn], 0)
    points, owner = shapely.get_coordinates(shapes, return_index=True)
    return points, np.searchsorted(owner, np.arange(len(rows) + 1))
