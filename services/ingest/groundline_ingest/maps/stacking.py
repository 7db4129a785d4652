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
from groundline_ingest.maps.spool import Spool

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
    rank = pc.rank(rows.ids, tiebreaker="dense").to_numpy().astype(np.int32) - 1
    shape = np.searchsorted(np.sort(rows.fingerprints), rows.fingerprints).astype(np.int32)
    nameless = pc.equal(rows.ids, "").to_numpy(zero_copy_only=False)
    scattered = _scattered(rank, shape, rows.bounds) & ~nameless
    for n in np.flatnonzero(nameless | scattered):
        why = "its id is shared by many or distant shapes" if scattered[n] else "it has no id, or only a placeholder"
        report.set_aside.add(why, rows.rows[n])
    members = np.flatnonzero(~(nameless | scattered)).astype(np.int32)
    lot = _least_linked_id(rank[members], shape[members], len(rank))
    order = np.lexsort((shape[members], rank[members], lot))
    members, is_first = members[order], np.diff(lot[order], prepend=-1) != 0
    for place in np.flatnonzero(~is_first):
        n, before = members[place], members[place - 1]
        if rank[n] != rank[before]:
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


def _least_linked_id(rank: Any, shape: Any, size: int) -> Any:
    """Ids and shapes are the nodes of a graph, and each row joins its id to its shape."""
    links = coo_array((np.ones(len(rank), np.bool_), (rank, size + shape)), shape=(2 * size, 2 * size))
    group = connected_components(links, directed=False)[1][rank]
    least = np.full(2 * size, size, np.int32)
    np.minimum.at(least, group, rank)
    return least[group]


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
