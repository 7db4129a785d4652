"""Split a lot in two: one keeps the standing home, and the other is built on. Each must meet the rules as a new lot."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from groundline_contracts.base import Scalar
from groundline_contracts.parcel_facts import STANDING
from groundline_contracts.parcels import Beyond, Parcel, Side
from groundline_geometry.capacity.sizing import PERMITTED, Sizing, size_use
from groundline_geometry.layout.standing import Standing
from groundline_geometry.lots.shapes import Lot, segments_of
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Terms
from groundline_geometry.zoning.setbacks import setbacks_of
from groundline_jurisdictions.intervals import Numbers
from groundline_parcels.lot_lines import measure_lot
from groundline_parcels.lot_lines.facts import FACTS
from groundline_parcels.plane import Shape

# A new lot is at least this much wider than its two side yards.
_NARROWEST_HOUSE = 16.0
_FAR = 1e5


class Split(NamedTuple):
    # The lot's place in its batch; and its two pieces, in its own feet.
    row: int
    kept: Shape
    new: Shape


class Splits(NamedTuple):
    """`batch` has the kept piece of each of `splits`, and then the new piece of each."""

    splits: list[Split]
    batch: Batch
    # By use id.
    sizings: dict[str, list[Sizing]]
    # For each lot of `batch`: it is a new piece, and the piece that is kept meets the rules.
    is_open: Numbers
    standing: Standing


def splits_of(sizings: Sequence[Sizing], batch: Batch, standing: Standing, terms: Terms) -> Splits | None:
    splits = list({split.row: split for sizing in sizings for split in _cuts(sizing, batch, standing)}.values())
    if not splits:
        return None
    kept = [_parcel(batch, split.row, split.kept, False) for split in splits]
    new = [_parcel(batch, split.row, split.new, True) for split in splits]
    pieces = Batch(kept + new, shapely.from_wkb([each.wkb for each in kept + new]), batch.jurisdiction, batch.method)
    # An exemption, such as for a lot of record, does not pass to a lot that is made today.
    stated = {name: value for name, value in terms.stated.items() if name not in STANDING and name not in FACTS}
    stated |= {fact.name: False for fact in terms.rules.facts if fact.exempts}
    groups, terms = list(pieces.groups(pieces.parts, terms.rules, stated)), terms._replace(stated=stated)
    rows = np.tile([split.row for split in splits], 2)
    conforms, sized = np.zeros(len(rows), bool), {}
    for use in terms.rules.uses:
        if not use.product.residential or use.needs_subdivision:
            continue
        rulings = (size_use(group, use, terms, PERMITTED) for group in groups)
        sized[use.id] = [ruling for ruling in rulings if isinstance(ruling, Sizing)]
        for sizing in sized[use.id]:
            lots, capacity = rows[sizing.group.lots], sizing.strict
            conforms[sizing.group.lots] |= (
                (sizing.ranks == PERMITTED)
                & (use.min_units <= standing.units[lots])
                & (standing.units[lots] <= capacity.units.value)
                & (standing.floor_area[lots] <= capacity.max_floor_area.value)
                & (standing.footprint[lots] <= capacity.max_footprint.value)
            )
    is_open = np.concatenate([np.zeros(len(splits), bool), conforms[: len(splits)]])
    return Splits(splits, pieces, sized, is_open, Standing(pieces.parcels, pieces.lots, stated))


def _cuts(sizing: Sizing, batch: Batch, standing: Standing) -> Iterator[Split]:
    """On the lots that hold a home of this use, and are large enough for two."""
    use, lots, trial = sizing.use, sizing.group.lots, sizing.trial
    if not use.product.residential:
        return

    def by_lot(values: Numbers) -> Numbers:
        return np.full((len(lots), 1), values)[:, 0]

    units = standing.units[lots]
    is_large = batch.lots.area[lots] >= 2 * by_lot(trial.limit("lot_size", "min"))
    is_this_use = standing.is_home[lots] & (use.min_units <= units) & (units <= (use.max_units or np.inf))
    rows = np.flatnonzero(is_large & is_this_use & standing.can_be_kept[lots] & (sizing.ranks == PERMITTED))
    if not len(rows):
        return
    yards = by_lot(setbacks_of(trial, "strict")[Side.INTERIOR])
    widths = np.maximum(by_lot(trial.limit("lot_width", "min")), 2 * yards + _NARROWEST_HOUSE)
    for row, house_width in zip(rows.tolist(), standing.widths(lots[rows]).tolist(), strict=True):
        index = int(lots[row])
        frontage = float(batch.parcels[index].facts.get("lot_frontage", _FAR))
        # A house with no footprint on record is taken to stand in one half, if it is narrow enough to.
        kept_width = widths[row] if standing.is_drawn[index] else max(widths[row], house_width + 2 * yards[row])
        if batch.placements[index].is_plain and frontage >= 2 * kept_width:
            house = standing.shapes[index] if standing.is_drawn[index] else None
            if pieces := _cut(batch.lots.lot(index), house, max(yards[row], 3.0), widths[row]):
                yield Split(index, *pieces)


def _cut(lot: Lot, house: Shape | None, yard: float, least_width: float) -> tuple[Shape, Shape] | None:
    """Square to the front line: down the middle, or as near it as the house's side yard allows."""
    front = lot.segments[np.array(list(lot.sides)) == Side.FRONT]
    if not len(front) or not isinstance(lot.shape, shapely.Polygon) or lot.shape.interiors:
        return None
    chord = (front[:, 1] - front[:, 0]).sum(axis=0)
    if np.hypot(*chord) < 2 * least_width:
        return None
    along = chord / np.hypot(*chord)
    middle = (np.min(front @ along) + np.max(front @ along)) / 2
    if house is not None and shapely.get_coordinates(house.centroid)[0] @ along > middle:
        along, middle = -along, -middle
    line = middle if house is None else max(middle, np.max(shapely.get_coordinates(house) @ along) + yard)
    if np.max(front @ along) - line < least_width:
        return None
    back = np.array([-along[1], along[0]]) * _FAR
    beyond = shapely.Polygon([line * along - back, _FAR * along - back, _FAR * along + back, line * along + back])
    pieces = lot.shape.difference(beyond), lot.shape.intersection(beyond)
    return pieces if all(isinstance(piece, shapely.Polygon) and piece.area for piece in pieces) else None


def _parcel(batch: Batch, row: int, piece: Shape, is_new: bool) -> Parcel:
    """Each line keeps its label, and the cut is an interior side."""
    whole, lot = batch.parcels[row], batch.lots.lot(row)
    middles = shapely.points(segments_of(piece).mean(axis=1))
    found, nearest = shapely.STRtree(shapely.linestrings(lot.segments)).query_nearest(middles, 1e-3, all_matches=False)
    sources = dict(zip(found.tolist(), nearest.tolist(), strict=True))

    def letters(of: str, on_the_cut: str) -> str:
        return "".join(of[sources[n]] if n in sources else on_the_cut for n in range(len(middles)))

    shape, sides = lot.plane.to_degrees(piece), letters(whole.sides, Side.INTERIOR)
    facts: Mapping[str, Scalar] = {name: fact for name, fact in whole.facts.items() if name not in FACTS}
    if is_new:
        facts = {name: fact for name, fact in facts.items() if name not in STANDING}
        facts = {**facts, "existing_use": "vacant", "existing_units": 0, "party_walls": 0}
    beyond = letters(whole.beyond, Beyond.LOT) if len(whole.beyond) == len(whole.sides) else ""
    measures = {} if Side.UNKNOWN in sides else measure_lot(shape, sides)
    return Parcel(parcel_id=whole.parcel_id, wkb=shape.wkb, sides=sides, facts={**facts, **measures}, beyond=beyond)
