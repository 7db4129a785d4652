"""Give every lot its assessment and its labelled lines, a neighbourhood at a time."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
import numpy as np
import shapely

from groundline_contracts.parcels import LOT_LINES_DOUBT, Parcel, Side, Street, Zone
from groundline_ingest.loading.source import OnProgress
from groundline_ingest.maps.assessed_facts import combine
from groundline_ingest.maps.assessments import Assessments
from groundline_ingest.maps.spool import Spool, SpooledParcels
from groundline_ingest.maps.stacking import Lots
from groundline_parcels.addresses import Address, parse_address
from groundline_parcels.lot_lines import Labelled, label_lots, reach_in_degrees

_TILE_LOTS = 6_000
_TILE_DEGREES = 0.1
_SHAPES_AT_ONCE = 1_000


@dataclass
class Labelling:
    lots: Lots
    # The bounds of `lots.nameless`.
    nameless_bounds: Any
    streets: Sequence[Street]
    districts: Sequence[Zone]
    assessments: Assessments | None
    corner_front: str
    counts: Counter[str] = field(default_factory=Counter)
    types: Counter[str] = field(default_factory=Counter)

    def run(self, spool: Spool, progress: OnProgress) -> SpooledParcels:
        lots, numbers, done = self.lots, array("q", bytes(8 * len(self.lots))), 0
        districts = _bounds(self.districts)
        for members, near, streets in self._tiles():
            progress("labelling lot lines", done, len(lots))
            done += len(members)
            parcels = [self._assessed(lot) for lot in members.tolist()]
            shapes = shapely.from_wkb([parcel.wkb for parcel in parcels])
            others = [
                (lots.parcel(n) if n < len(lots) else lots.spool[lots.nameless[n - len(lots)]]).wkb
                for n in np.setdiff1d(near, members).tolist()
            ]
            labels = label_lots(
                shapes,
                shapely.from_wkb(np.array(others, dtype=object)),
                [self.streets[n] for n in streets.tolist()],
                [parcel.address for parcel in parcels],
                self.corner_front,
            )
            west, south, east, north = shapely.total_bounds(shapes)
            around = np.flatnonzero(_meet(districts, (west, south), (east, north))).tolist()
            zoned = shapely.STRtree(shapes).query(_shapes([self.districts[n] for n in around]), "intersects")[1]
            self.counts["outside_districts"] += len(members) - len(np.unique(zoned))
            for lot, parcel, labelled in zip(members.tolist(), parcels, labels, strict=True):
                self._count(labelled)
                # What the publisher records of a lot outranks what is worked out here.
                facts = _without_ranges(labelled, parcel) | parcel.facts
                numbers[lot] = spool.add(msgspec.structs.replace(parcel, sides=labelled.sides, facts=facts))
        return SpooledParcels(spool, numbers)

    def _count(self, labelled: Labelled) -> None:
        is_labelled = Side.UNKNOWN not in labelled.sides
        self.counts["labelled" if is_labelled else "unlabelled"] += 1
        self.counts["labelled_with_doubt"] += is_labelled and LOT_LINES_DOUBT in labelled.facts
        self.types[str(labelled.facts.get("lot_type", "unknown"))] += 1

    def _assessed(self, lot: int) -> Parcel:
        parcel = self.lots.parcel(lot)
        rows = self.assessments.rows_of(lot) if self.assessments else []
        if not (rows or parcel.other_addresses):
            return parcel
        given = [parcel.address, *parcel.other_addresses, *(row.address for row in rows)]
        # One for each street door, and of those the shortest, which is the one without a unit's number.
        doors: dict[Address, str] = {}
        for address in sorted(filter(None, given), key=lambda text: (len(text), text)):
            doors.setdefault(parse_address(address), address)
        main = doors[parse_address(parcel.address)] if parcel.address else next(iter(doors.values()), None)
        return msgspec.structs.replace(
            parcel,
            address=main,
            other_addresses=tuple(sorted(set(doors.values()) - {main})),
            facts=parcel.facts | (combine([row.facts for row in rows]) if rows else {}),
        )

    def _tiles(self) -> Iterator[tuple[Any, Any, Any]]:
        """Lots that lie together, with the shapes and the streets that are near them."""
        shapes, streets = np.vstack([self.lots.bounds, self.nameless_bounds]), _bounds(self.streets)
        waiting = [(np.arange(len(self.lots)), np.arange(len(shapes)), np.arange(len(streets)))]
        while waiting:
            members, near, near_streets = waiting.pop()
            bounds = shapes[members]
            reach = reach_in_degrees(float(np.abs(bounds[:, 1::2]).max()))
            low, high = bounds[:, :2].min(axis=0) - reach, bounds[:, 2:].max(axis=0) + reach
            near, near_streets = (
                some[_meet(boxes[some], low, high)] for some, boxes in ((near, shapes), (near_streets, streets))
            )
            spread = np.ptp(bounds[:, :2], axis=0)
            if len(members) <= _TILE_LOTS and spread.max() <= _TILE_DEGREES:
                yield np.sort(members), near, near_streets
            else:
                ordered = members[np.argsort(bounds[:, spread.argmax()], kind="stable")]
                waiting += [(half, near, near_streets) for half in np.array_split(ordered, 2)]


def _shapes(features: Sequence[Street | Zone]) -> Any:
    return shapely.from_wkb(np.array([feature.wkb for feature in features], dtype=object))


def _bounds(features: Sequence[Street | Zone]) -> Any:
    """A few at a time: as shapes they take several times the memory."""
    some = (features[start : start + _SHAPES_AT_ONCE] for start in range(0, len(features), _SHAPES_AT_ONCE))
    return np.vstack([np.zeros((0, 4)), *(shapely.bounds(_shapes(each)) for each in some)])


def _meet(boxes: Any, low: Any, high: Any) -> Any:
    return ((boxes[:, 2:] >= low) & (boxes[:, :2] <= high)).all(axis=1)


def _without_ranges(labelled: Labelled, parcel: Parcel) -> dict[str, Any]:
    if LOT_LINES_DOUBT not in labelled.facts:
        return labelled.facts
    return {name: fact for name, fact in labelled.facts.items() if name.rpartition("_")[0] not in parcel.facts}
