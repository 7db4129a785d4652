"""Rows become lots. Ids stacked on one shape are one lot, and so are the shapes that share one id, and a condominium's
units with the land that they stand in.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow.compute as pc
import shapely

from groundline_contracts.parcels import Parcel
from groundline_ingest.maps.parcel_rows import ParcelRows
from groundline_ingest.maps.report import LayerReport
from groundline_ingest.maps.spool import Spool
from groundline_ingest.maps.standing import combine
from groundline_parcels.linking import linked_groups

# An id on shapes further apart than about three miles is a placeholder, not one lot.
_ONE_LOT_DEGREES = 0.05
_MOST_PARTS = 50
_BOXES_AT_ONCE = 20_000


@dataclass
class Lots:
    """Lots are numbered in the order of their ids. Each one's rows begin with those of its own id."""

    spool: Spool
    # Places in the spool, lot after lot, and where each lot's begin.
    members: Any
    starts: Any
    bounds: Any
    # Shapes with no id, which are no lots but still stand between a lot and the street.
    nameless: Any

    def __len__(self) -> int:
        return len(self.starts) - 1

    def parcel(self, lot: int) -> Parcel:
        rows = [self.spool[n] for n in self.members[self.starts[lot] : self.starts[lot + 1]].tolist()]
        if len(rows) == 1:
            return rows[0]
        # The parts of one id each repeat its record.
        by_id = {row.parcel_id: row for row in reversed(rows)}
        ids = [rows[0].parcel_id, *sorted(by_id.keys() - {rows[0].parcel_id})]
        facts = combine([by_id[id].facts for id in ids])
        addresses = [row.address for row in rows if row.address]
        shapes = shapely.from_wkb(sorted({row.wkb for row in rows}))
        largest = shapes[shapely.area(shapes).argmax()]
        merged = shapely.normalize(shapely.union_all(shapes))
        return Parcel(
            parcel_id=ids[0],
            wkb=largest.wkb if merged.area < largest.area * 1.001 else merged.wkb,
            sides="",
            address=next(iter(addresses), None),
            facts=facts | {"stacked_ids": len(ids)} if len(ids) > 1 else facts,
            other_ids=tuple(ids[1:]),
            other_addresses=tuple(addresses[1:]),
        )


def stack(rows: ParcelRows, spool: Spool, report: LayerReport) -> Lots:
    rank = pc.rank(rows.ids, tiebreaker="dense").to_numpy().astype(np.int32) - 1
    shape = np.searchsorted(np.sort(rows.fingerprints), rows.fingerprints).astype(np.int32)
    nameless = pc.equal(rows.ids, "").to_numpy(zero_copy_only=False)
    scattered = _scattered(rank, shape, rows.bounds) & ~nameless
    for n in np.flatnonzero(nameless | scattered):
        why = "its id is shared by many or distant shapes" if scattered[n] else "it has no id, or only a placeholder"
        report.set_aside.add(why, rows.rows[n])
    members = np.flatnonzero(~(nameless | scattered)).astype(np.int32)
    units, sites = _units_and_their_sites(rows, spool, members, shape)
    lot = _lot_ids(rank[members], shape[members], rows.is_whole[members], shape[units], shape[sites], len(rank))
    is_nested = np.isin(shape, shape[units])
    order = np.lexsort((shape[members], rank[members], rank[members] != lot, lot))
    members, is_first = members[order], np.diff(lot[order], prepend=-1) != 0
    for place in np.flatnonzero(~is_first):
        n, before = members[place], members[place - 1]
        if rank[n] != rank[before] and is_nested[n]:
            why = "it is a condominium's unit within another's lot"
        elif rank[n] != rank[before]:
            why = "its id is stacked on another's shape"
        else:
            why = "it repeats another row" if shape[n] == shape[before] else "it is a further part of its id's lot"
        report.merged.add(why, rows.rows[n])
    starts = np.flatnonzero(is_first)
    report.kept = len(starts)
    bounds = np.empty((len(starts), 4))
    for column, extreme in enumerate((np.minimum, np.minimum, np.maximum, np.maximum)):
        bounds[:, column] = extreme.reduceat(rows.bounds[members, column], starts)
    return Lots(spool, members, np.append(starts, len(members)), bounds, np.flatnonzero(nameless | scattered))


def _units_and_their_sites(rows: ParcelRows, spool: Spool, members: Any, shape: Any) -> tuple[Any, Any]:
    """Pairs of rows: a part of a condominium that has a small shape of its own, and the least lot that holds it."""

    def one_of_each_shape(some: Any) -> Any:
        some = some[np.argsort(~rows.is_whole[some], kind="stable")]
        return some[np.unique(shape[some], return_index=True)[1]]

    def shapes_of(some: Any) -> Any:
        distinct, place = np.unique(some, return_inverse=True)
        return shapely.from_wkb(np.array([spool[n].wkb for n in distinct.tolist()], dtype=object))[place]

    units = one_of_each_shape(members[(rows.is_unit | rows.is_whole)[members]])
    if not len(units):
        return units, units
    outlines, candidates = shapes_of(units), one_of_each_shape(members)
    points = shapely.STRtree(shapely.point_on_surface(outlines))
    pairs = [
        (some[place], unit)
        for some in np.array_split(candidates, len(candidates) // _BOXES_AT_ONCE + 1)
        for place, unit in [points.query(shapely.box(*rows.bounds[some].T))]
    ]
    site, unit = map(np.concatenate, zip(*pairs, strict=True))
    site, unit = site[shape[site] != shape[units[unit]]], unit[shape[site] != shape[units[unit]]]
    land, point = shapes_of(site), points.geometries[unit]
    shapely.prepare(land)
    holds = shapely.contains(land, point)
    # A condominium's land is sometimes drawn with a hole for each unit.
    for n in np.flatnonzero(~holds & rows.is_whole[site] & rows.is_unit[units[unit]]):
        holds[n] = shapely.contains(
            shapely.polygons(shapely.get_exterior_ring(shapely.get_parts(land[n]))), point[n]
        ).any()
    holds &= shapely.area(land) > shapely.area(outlines[unit])
    smallest_first = np.flatnonzero(holds)[np.argsort(shapely.area(land[holds]), kind="stable")]
    chosen = smallest_first[np.unique(unit[smallest_first], return_index=True)[1]]
    return units[unit[chosen]], site[chosen]


def _lot_ids(rank: Any, shape: Any, is_whole: Any, inner: Any, outer: Any, size: int) -> Any:
    """For each row, the id that its lot goes by: that of its land, and of those the whole condominium's or else the least.

    Ids and shapes are the nodes of a graph. Each row joins its id to its shape, and each `inner` shape is joined to its `outer`.
    """
    ends = np.concatenate([rank, size + inner]), np.concatenate([size + shape, size + outer])
    group = linked_groups(2 * size, *ends)[rank]
    demerit = 2 * np.isin(shape, inner) + ~is_whole
    best = np.full(2 * size, 4 * size, np.int32)
    np.minimum.at(best, group, (demerit * size + rank).astype(np.int32))
    return best[group] % size


def _scattered(rank: Any, shape: Any, bounds: Any) -> Any:
    """A column at a time, since a copy of a million rows' bounds is much of the ingest's memory."""
    order = np.lexsort((shape, rank))
    new_id = np.diff(rank[order], prepend=-1) != 0
    starts = np.flatnonzero(new_id)
    found = np.add.reduceat(new_id | (np.diff(shape[order], prepend=-1) != 0), starts, dtype=np.int32) > _MOST_PARTS
    for column in range(2):
        corner = bounds[order, column]
        found |= np.maximum.reduceat(corner, starts) - np.minimum.reduceat(corner, starts) > _ONE_LOT_DEGREES
    return found[rank]
