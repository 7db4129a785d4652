"""Lay one use out on a group of lots, for one option, and check each plan against the rules at its own size."""

from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely

from groundline_contracts.parcels import Beyond, Side
from groundline_contracts.schemes import Option
from groundline_contracts.stopping import checkpoint
from groundline_geometry.capacity.sizing import Sizing
from groundline_geometry.layout.brief import Designs
from groundline_geometry.layout.limits import Limits, depends_on_size, limits_of, meets_minimums, trial_of
from groundline_geometry.layout.solver import records
from groundline_geometry.layout.solver.records import SLACK, Records
from groundline_geometry.layout.solver.search import MOST_KEPT, MOST_PIECES, SLOTS, lay_out
from groundline_geometry.layout.standing import NOT_READ, Standing
from groundline_geometry.lots.segments import Whole
from groundline_geometry.lots.shapes import BARRED, KINDS, LESSER, Lots
from groundline_geometry.zoning.variables import per_lot
from groundline_jurisdictions.intervals import Numbers
from groundline_parcels.plane import Floats

# A standard that changes with the number of dwellings may send a lot back to the solver this many times.
_ROUNDS = 3
# Above this many storeys, only the largest scheme in each type of construction is priced.
_HEIGHTS_COMPARED = 7


class Fit(NamedTuple):
    """Plans, each with its `lot` as a row of the sizing's group. The arrays have an entry a plan."""

    sizing: Sizing
    option: Option
    designs: Designs
    # Feet that a storey of shops adds to the height.
    added_height: float
    plans: Records = np.empty(0, records.PLAN)
    limits: Records = np.empty(0, records.LIMIT)
    affordable_share: Floats = np.empty(0)
    # Only where they are to be drawn.
    pieces: tuple[Records, ...] = ()

    def with_plans(
        self, plans: Records, limits: Records, affordable_share: Floats, pieces: list[Records], where: Numbers
    ) -> "Fit":
        def joined(old: Records, new: Records) -> Records:
            return np.concatenate([old, new[where]], dtype=old.dtype) if len(old) else new[where]

        return self._replace(
            plans=joined(self.plans, plans),
            limits=joined(self.limits, limits),
            affordable_share=joined(self.affordable_share, affordable_share),
            pieces=(*self.pieces, *compress(pieces, where)),
        )


@dataclass
class Request:
    """One use and option, on the lots of a sizing's group at `rows`."""

    rules: Limits
    standing: Standing
    option: Option
    rows: Whole
    # For each lot of the group: the most dwellings that it may come to have, with those that are kept.
    most_units: Floats

    def __post_init__(self) -> None:
        self.sizing, self.brief = self.rules.sizing, self.rules.brief
        self.designs = self.brief.designs(self.sizing.use, self.option, self.rules.over_shops)

    @property
    def keeps(self) -> bool:
        return self.option in (Option.ACCESSORY, Option.ADD, Option.CONVERT)

    @property
    def may_waive(self) -> bool:
        """Whether a scheme may go without the market's stalls. Parking that the user asked for is never waived."""
        return self.brief.fixed("parking_per_unit") is None and not self.brief.fixed("parking")

    @property
    def shares_walls(self) -> bool:
        return self.sizing.use.party_walls > 0

    def kept(self, figures: Floats) -> Numbers:
        """A figure of the standing building, by row of the group; 0 where it is cleared."""
        return per_lot(np.fmax(figures[self.sizing.group.lots], 0)) if self.keeps else 0.0

    def limits(self, most_units: Floats | None = None) -> Records:
        """By lot and storeys. They are those of a building of the capacity's size, unless `most_units` gives another."""
        if most_units is None:
            limits = self.rules.at_capacity.copy()
            limits["most_units"] = np.minimum(limits["most_units"], self.most_units[:, None])
        else:
            limits = self.rules.at(most_units)
        if (fixed := self.brief.fixed("storeys")) and self.option is not Option.CONVERT:
            limits["most_units"][:, np.arange(1, limits.shape[1] + 1) != fixed] = 0
        return self.for_option(limits)

    def for_option(self, limits: Records) -> Records:
        """What is left for new work: within the capacity, and beside whatever is kept."""
        capacity, standing = per_lot(self.sizing.strict.floor_area), self.standing
        limits["floor_area"] = np.minimum(limits["floor_area"], capacity)
        if not self.keeps:
            return limits
        units, floor_area = self.kept(standing.units), self.kept(standing.floor_area)
        limits["least_footprint"] = limits["least_floor_area"] = 0
        limits["most_front_yard"] = np.inf
        if self.option is Option.CONVERT:
            # The solver parks the dwellings that are added, and builds nothing.
            limits["enclosed_area"] = limits["footprint"] = np.inf
            limits["cover"] = np.maximum(limits["cover"] - self.kept(standing.footprint), 0)
        else:
            limits["enclosed_area"] -= floor_area
            limits["floor_area"] = np.minimum(limits["floor_area"], limits["enclosed_area"])
            limits["footprint"] -= self.kept(standing.footprint)
            limits["cover"] -= self.kept(standing.footprint)
        if self.option is Option.ACCESSORY:
            most = self.sizing.trial.limit("accessory_size", "max")
            limits["floor_area"] = np.minimum(limits["floor_area"], most)
            limits["typical_size"] = np.minimum(self.brief.number("accessory.unit_size"), most)
            limits["least_size"] = np.minimum(self.brief.number("accessory.min_unit_size"), limits["typical_size"])
            limits["least_units"], limits["most_units"] = 1, np.minimum(limits["most_units"], 1)
            limits["stalls_per_unit"] = limits["covered_per_unit"] = limits["least_width"] = 0
            if self.brief.fixed("parking_per_unit") is None:
                limits["market_stalls_per_unit"] = 0
        else:
            limits["least_units"] = np.maximum(limits["least_units"] - units, 1)
            limits["most_units"] -= np.asarray(units, dtype=np.int64)
        return limits


def fit(request: Request, drawn: bool = False) -> Fit:
    rows, table, most_units = request.rows, request.limits(), request.most_units
    found = Fit(request.sizing, request.option, request.designs, request.rules.added_height)
    for _ in range(_ROUNDS):
        plans, pieces = _search(request, rows, table[rows], drawn)
        limits = table[plans["lot"], plans["storeys"] - 1]
        sound, affordable = _checked(request, plans, limits)
        found = found.with_plans(plans, limits, affordable, pieces, sound)
        if sound.all():
            break
        # Try again under the limits for the largest that failed; or for one dwelling fewer, if they were those.
        failed, sizes = plans[~sound], np.zeros(len(most_units))
        np.maximum.at(sizes, failed["lot"], failed["units"])
        sizes += np.ravel(request.kept(request.standing.units))
        most_units = np.maximum(np.minimum(sizes, most_units - (sizes >= most_units)), 1)
        rows, table = np.unique(failed["lot"]), request.limits(most_units)
    return found


def _search(request: Request, rows: Whole, limits: Records, drawn: bool) -> tuple[Records, list[Records]]:
    """The largest schemes; and for flats and commercial space the largest at each height, in any type and in the plainest.

    Where margins are thin, a lower or a leaner building pays more for the land than a larger one, and only finance can
    tell. The plans come in the order of their lots.
    """
    plans, pieces = solve(request, rows, limits, drawn)
    table = request.designs.table
    is_plain = (table["form"] == records.BLOCK) & (table["stairs"] == 1)
    if request.option is not Option.REBUILD or not (is_plain.any() or table["commercial"].any()):
        return plans, pieces
    parked = np.isin(rows, plans["lot"][~plans["waived"]])
    heights = min(limits.shape[1], _HEIGHTS_COMPARED)
    place, storey = np.nonzero(parked[:, None] & (limits["most_units"] >= limits["least_units"])[:, :heights])
    at_one_height = limits[place]
    at_one_height["most_units"] *= np.arange(limits.shape[1]) == storey[:, None]
    plain = table.copy()
    plain["most_storeys"][~is_plain] = 0
    for designs in (table, plain) if is_plain.any() else (table,):
        wanted = (designs["least_storeys"].min() <= storey + 1) & (storey < designs["most_storeys"].max())
        more, their_pieces = solve(request, rows[place[wanted]], at_one_height[wanted], drawn, designs, waive=False)
        plans, pieces = np.concatenate([plans, more], dtype=records.PLAN), pieces + their_pieces
    # A stable sort brings equal plans together, and the first of them is kept.
    keys = np.array([plans[name] for name in ("parking", "units", "storeys", "design", "lot")])
    order = np.lexsort(keys)
    order = order[np.diff(keys[:, order], prepend=-1).any(axis=0)]
    return plans[order], [pieces[number] for number in order.tolist() if drawn]


def solve(
    request: Request,
    rows: Whole,
    limits: Records,
    drawn: bool = False,
    designs: Records | None = None,
    waive: bool = True,
) -> tuple[Records, list[Records]]:
    """One run of the solver, under a row of `limits` for each of `rows`."""
    checkpoint()
    lots = request.sizing.group.envelopes.lots
    designs = request.designs.table if designs is None else designs
    standing = _standing_corners(request, rows)
    return _run(lots, faces_of(lots, request), standing, rows, designs, limits, waive and request.may_waive, drawn)


def compile_solver(lots: Lots) -> None:
    """Run it on none of some lots."""
    rows, designs, limits = np.empty(0, np.int64), np.empty(0, records.DESIGN), np.empty((0, 1), records.LIMIT)
    _run(lots, lots.kinds, (np.empty((0, 2)), rows), rows, designs, limits, False, False)


def _run(
    lots: Lots,
    faces: Whole,
    standing: tuple[Floats, Whole],
    rows: Whole,
    designs: Records,
    limits: Records,
    may_waive: bool,
    drawn: bool,
) -> tuple[Records, list[Records]]:
    kept = np.empty(len(rows) * MOST_KEPT, records.PLAN)
    pieces = np.empty((1 + len(kept) * drawn, MOST_PIECES), records.PIECE)
    # Barred land takes the last column of setbacks, which is always 0.
    sides = np.where(lots.kinds == BARRED, records.MOST_SIDES - 1, lots.kinds)
    scratch = (
        np.zeros(1, records.LOT),
        np.zeros(SLOTS + 2, records.PLAN),
        np.empty(int(np.diff(lots.starts).max()), records.EDGE),
        np.zeros((2, records.MOST_SIDES)),
    )
    count = lay_out(
        lots.segments, lots.starts, faces, sides, *standing, rows, designs, limits, may_waive, *scratch, pieces, kept
    )
    plans = kept[:count]
    plans["lot"] = rows[plans["lot"]]
    return plans, [pieces[1 + i, : plans["pieces"][i]] for i in range(count * drawn)]


def faces_of(lots: Lots, request: Request) -> Whole:
    """What lies across each segment. A lot with no line labelled as a street is taken to be open to one anywhere."""
    kinds, beyond = lots.kinds, request.standing.beyond[lots.source]
    front, side, unknown = (KINDS.index(each) for each in (Side.FRONT, Side.STREET, Side.UNKNOWN))
    frontless = np.repeat(~lots.has[:, front], np.diff(lots.starts))
    faces = np.full(len(kinds), records.NEIGHBOUR)
    faces[(kinds == side) | (beyond == ord(Beyond.STREET))] = records.OTHER_STREET
    may_be_street = (kinds == unknown) & ((beyond == ord(NOT_READ)) | (beyond == ord(Beyond.OPEN)))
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


def _checked(request: Request, plans: Records, used: Records) -> tuple[Numbers, Floats]:
    """Whether each plan meets the standards that apply at its own size, and the share of it that must be affordable."""
    sizing, standing = request.sizing, request.standing
    wanted = depends_on_size(sizing) or ("affordable_share", "min") in sizing.site.standards
    if not len(plans) or not wanted or request.option is Option.ACCESSORY:
        return np.ones(len(plans), bool), np.zeros(len(plans))
    lot = plans["lot"]
    place = np.arange(len(lot)) - np.searchsorted(lot, lot)
    shape = (len(sizing.ranks), int(place.max()) + 1)

    def by_lot(name: str) -> Floats:
        table = np.ones(shape)
        table[lot, place] = plans[name]
        return table

    trial = trial_of(
        sizing,
        by_lot("storeys"),
        by_lot("units") + request.kept(standing.units),
        request.rules.added_height,
        by_lot("floor_area") + request.kept(standing.floor_area),
        by_lot("footprint") + request.kept(standing.footprint),
    )
    own = request.for_option(limits_of(trial, request.brief, shape))[lot, place]
    covered = plans["parked"] - plans["stalls"][:, records.ON_SURFACE]
    checks = (
        plans["units"] <= own["most_units"],
        plans["floor_area"] + plans["enclosed_parking"] <= own["enclosed_area"] + SLACK,
        plans["footprint"] <= own["footprint"] + SLACK,
        plans["footprint"] + plans["paved_area"] <= own["cover"] + SLACK,
        plans["parked"] >= own["stalls_per_unit"] * plans["units"] - SLACK,
        plans["parked"] <= own["most_stalls"] + SLACK,
        covered >= own["covered_per_unit"] * plans["units"] - SLACK,
        (own["setbacks"] <= used["setbacks"] + SLACK).all(axis=1),
        np.full(shape, request.keeps or meets_minimums(trial))[lot, place],
    )
    return np.logical_and.reduce(checks), np.full(shape, trial.limit("affordable_share", "min") / 100)[lot, place]
