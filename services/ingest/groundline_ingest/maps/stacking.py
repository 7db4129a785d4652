"""Rows become lots: ids stacked on one shape are one lot, and so are the shapes that share one id."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow.compute as pc
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from groundline_contracts.parcels import Parcel
from groundline_ingest.maps.assessed_facts import combine
from groundline_ingest.maps.parcel_rows import ParcelRows
from groundline_ingest.maps.report import LayerReport
from groundline_ingest.spool import Spool

# An id on shapes further apart than about three miles is a placeholder, not one lot.
_ONE_LOT_DEGREES = 0.05
_MOST_PARTS = 50


@dataclass
class Lots:
    """Lots are numbered in the order of their ids. Each one's rows are in that order too."""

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
        ids = sorted(by_id)
        facts = combine([by_id[id].facts for id in ids])
        addresses = [row.address for row in rows if row.address]
        shapes = sorted({row.wkb for row in rows})
        merged = shapely.normalize(shapely.union_all(shapely.from_wkb(shapes)))
        return Parcel(
            parcel_id=ids[0],
            wkb=shapes[0] if merged.area < shapely.from_wkb(shapes[0]).area * 1.001 else merged.wkb,
            sides="",
            address=next(iter(addresses), None),
            facts=facts | {"stacked_ids": len(ids)} if len(ids) > 1 else facts,
            other_ids=tuple(ids[1:]),
            other_addresses=tuple(addresses[1:]),
        )


def stack(rows: ParcelRows, spool: Spool, report: LayerReport) -> Lots:
    rank = pc.rank(rows.ids, tiebreaker="dense").to_numpy().astype(np.int64) - 1
    _, shape = np.unique(rows.fingerprints, return_inverse=True)
    nameless = pc.equal(rows.ids, "").to_numpy(zero_copy_only=False)
    scattered = _scattered(rank, shape, rows.bounds) & ~nameless
    for n in np.flatnonzero(nameless | scattered):
        why = "its id is shared by many or distant shapes" if scattered[n] else "it has no id, or only a placeholder"
        report.set_aside.add(why, rows.rows[n])
    named = np.flatnonzero(~(nameless | scattered))
    # Ids and shapes are the nodes of a graph, and each row joins its id to its shape.
    size = len(rank)
    links = coo_array((np.ones(len(named), np.bool_), (rank[named], size + shape[named])), shape=(2 * size, 2 * size))
    group = connected_components(links, directed=False)[1][rank[named]]
    least = np.full(2 * size, size)
    np.minimum.at(least, group, rank[named])
    order = np.lexsort((rows.fingerprints[named], rank[named], least[group]))
    members = named[order]
    is_first = np.diff(least[group][order], prepend=-1) != 0
    for place in np.flatnonzero(~is_first):
        n, before = members[place], members[place - 1]
        if rank[n] != rank[before]:
            why = "its id is stacked on another's shape"
        else:
            why = "it repeats another row" if shape[n] == shape[before] else "it is a further part of its id's lot"
        report.merged.add(why, rows.rows[n])
    starts = np.flatnonzero(is_first)
    report.kept = len(starts)
    bounds = _bounds_of_groups(rows.bounds[members], starts)
    return Lots(spool, members, np.append(starts, len(members)), bounds, np.flatnonzero(nameless | scattered))


def _scattered(rank: Any, shape: Any, bounds: Any) -> Any:
    order = np.lexsort((shape, rank))
    new_id = np.diff(rank[order], prepend=-1) != 0
    starts = np.flatnonzero(new_id)
    parts = np.add.reduceat((new_id | (np.diff(shape[order], prepend=-1) != 0)).astype(np.int64), starts)
    corners = _bounds_of_groups(bounds[order][:, [0, 1, 0, 1]], starts)
    return (((corners[:, 2:] - corners[:, :2]).max(axis=1) > _ONE_LOT_DEGREES) | (parts > _MOST_PARTS))[rank]


def _bounds_of_groups(bounds: Any, starts: Any) -> Any:
    return np.hstack([np.minimum.reduceat(bounds[:, :2], starts), np.maximum.reduceat(bounds[:, 2:], starts)])
