"""Give every lot its assessment, its buildings and its labelled lines, a neighbourhood at a time."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace

from groundline_contracts.parcels import LOT_LINES_DOUBT, Parcel, Side, Zone
from groundline_ingest.features.cells import pattern_of
from groundline_ingest.loading.source import OnProgress
from groundline_ingest.maps.assessments import Assessments
from groundline_ingest.maps.districts import Stored, codes_at, meet, overlay_facts, recorded_districts, shapes_of
from groundline_ingest.maps.footprints import Footprints
from groundline_ingest.maps.parcel_rows import DISTRICT
from groundline_ingest.maps.spool import Spool, SpooledParcels
from groundline_ingest.maps.stacking import Lots
from groundline_ingest.maps.standing import Facts, combine, settled
from groundline_jurisdictions.layers import ParcelLayer, ZoneLayer
from groundline_parcels.addresses import Address, parse_address, without_unit
from groundline_parcels.lot_lines import Labelled, label_lots, reach_in_degrees
from groundline_parcels.lot_lines.across import Standing
from groundline_parcels.plane import feet_per_degree

_TILE_LOTS = 8_000
_TILE_DEGREES = 0.1


@dataclass
class Labelling:
    spec: ParcelLayer
    lots: Lots
    # The bounds of `lots.nameless`.
    nameless_bounds: Any
    streets: Stored
    districts: Stored
    # The overlays that give each lot a fact.
    fact_layers: Sequence[tuple[ZoneLayer, Stored]]
    assessments: Assessments | None
    footprints: Footprints | None
    counts: Counter[str] = field(default_factory=Counter)
    types: Counter[str] = field(default_factory=Counter)
    # The districts that the parcels' own column draws.
    recorded: list[Zone] = field(default_factory=list)

    def run(self, spool: Spool, progress: OnProgress) -> SpooledParcels:
        lots, numbers, done = self.lots, array("q", bytes(8 * len(self.lots))), 0
        for members, others in self._tiles():
            progress("labelling lot lines", done, len(lots))
            done += len(members)
            parcels = [
                self._assessed(n) if n < len(lots) else lots.spool[lots.nameless[n - len(lots)]]
                for n in [*members.tolist(), *others.tolist()]
            ]
            for lot, parcel in zip(members.tolist(), self._labelled(parcels, len(members)), strict=True):
                numbers[lot] = spool.add(parcel)
        return SpooledParcels(spool, numbers)

    def _labelled(self, parcels: list[Parcel], count: int) -> Iterator[Parcel]:
        """The first `count` of them. The rest are their surroundings."""
        shapes = shapes_of(parcels)
        own = shapes[:count]
        nothing = (np.full(len(shapes), None), np.zeros(len(shapes), np.bool_))
        footprints, is_covered = self.footprints.on(shapes) if self.footprints else nothing
        is_built = ~shapely.is_missing(footprints)
        records = [settled(parcel.facts, built) for parcel, built in zip(parcels, is_built.tolist(), strict=True)]
        codes = [str(record.pop(DISTRICT, "")) or None for record in records]
        self._place(own, codes[:count])
        is_bare = np.array(
            [not record.get("has_building", not near) for record, near in zip(records, is_covered, strict=True)]
        )
        uses = [str(record.get("existing_use", "")) or None for record in records]
        low, high = shapely.total_bounds(own).reshape(2, 2)
        reach = reach_in_degrees(max(abs(low[1]), abs(high[1])))
        labels = label_lots(
            own,
            shapes[count:],
            self.streets.within(low - reach, high + reach),
            [parcel.address for parcel in parcels],
            self._corner_rules(shapes, codes, uses),
            Standing(uses, footprints, is_bare),
        )
        from_layers = {str(spec.fact): overlay_facts(spec, zones, own) for spec, zones in self.fact_layers}
        if self.footprints:
            sqft = shapely.area(footprints[:count]) * feet_per_degree(shapely.bounds(own)[:, 1]).prod(axis=1)
            bare = is_bare[:count].tolist()
            from_layers["existing_footprint"] = [
                _footprint_sqft(area, is_empty) for area, is_empty in zip(sqft.tolist(), bare, strict=True)
            ]
            from_layers["has_building"] = [False if is_empty else None for is_empty in bare]
        for n, (labelled, footprint) in enumerate(zip(labels, shapely.to_wkb(footprints[:count]), strict=True)):
            # What the publisher records of a lot outranks what is worked out here.
            facts = _without_ranges(labelled, records[n])
            facts |= {name: values[n] for name, values in from_layers.items() if values[n] is not None} | records[n]
            self._count(labelled.sides, facts)
            yield replace(
                parcels[n],
                sides=labelled.sides,
                facts=facts,
                footprint=footprint,
                beyond=labelled.beyond,
                across=labelled.across,
            )

    def _place(self, lots: Any, codes: list[str | None]) -> None:
        if self.spec.district:
            self.recorded += recorded_districts(lots, codes, self.districts)
        uncoded = lots[[code is None for code in codes]]
        zoned = shapely.STRtree(uncoded).query(shapes_of(self.districts.near(lots)), "intersects")[1]
        self.counts["outside_districts"] += len(uncoded) - len(np.unique(zoned))

    def _corner_rules(self, lots: Any, codes: list[str | None], uses: list[str | None]) -> list[str]:
        """Where the manifest names no business districts, a corner that holds a business takes its principal street."""
        usual = self.spec.corner_front
        if not self.spec.principal_street_in:
            return [
                "principal" if use in ("commercial", "mixed_use") and usual == "shortest" else usual for use in uses
            ]
        is_business = pattern_of(self.spec.principal_street_in).fullmatch
        mapped = codes_at(self.districts, lots)
        return [
            "principal" if is_business(code or other or "") else usual
            for code, other in zip(codes, mapped, strict=True)
        ]

    def _count(self, sides: str, facts: Facts) -> None:
        is_labelled = Side.UNKNOWN not in sides
        self.counts["labelled" if is_labelled else "unlabelled"] += 1
        self.counts["labelled_with_doubt"] += is_labelled and LOT_LINES_DOUBT in facts
        self.types[str(facts.get("lot_type", "unknown"))] += 1

    def _assessed(self, lot: int) -> Parcel:
        parcel = self.lots.parcel(lot)
        rows = self.assessments.rows_of(lot) if self.assessments else []
        facts = parcel.facts | combine([row.facts for row in rows]) if rows else parcel.facts
        given = list(filter(None, [parcel.address, *parcel.other_addresses, *(row.address for row in rows)]))
        if len(given) < 2:
            return replace(parcel, address=next(iter(given), None), facts=facts)
        # One for each street door, and of those the shortest, which is the one without a unit's number.
        doors: dict[Address, str] = {}
        for address in sorted(given, key=lambda text: (len(text), text)):
            doors.setdefault(parse_address(address), address)
        main = doors[parse_address(parcel.address)] if parcel.address else next(iter(doors.values()))
        others = tuple(sorted(set(doors.values()) - {main}))
        return replace(parcel, address=without_unit(main), other_addresses=others, facts=facts)

    def _tiles(self) -> Iterator[tuple[Any, Any]]:
        """Lots that lie together, and the other shapes that are near them."""
        shapes = np.vstack([self.lots.bounds, self.nameless_bounds])
        waiting = [(np.arange(len(self.lots)), np.arange(len(shapes)))]
        while waiting:
            members, near = waiting.pop()
            bounds = shapes[members]
            reach = reach_in_degrees(float(np.abs(bounds[:, 1::2]).max()))
            near = near[meet(shapes[near], bounds[:, :2].min(axis=0) - reach, bounds[:, 2:].max(axis=0) + reach)]
            spread = np.ptp(bounds[:, :2], axis=0)
            if len(members) <= _TILE_LOTS and spread.max() <= _TILE_DEGREES:
                yield np.sort(members), np.setdiff1d(near, members)
            else:
                ordered = members[np.argsort(bounds[:, spread.argmax()], kind="stable")]
                waiting += [(half, near) for half in np.array_split(ordered, 2)]


def _without_ranges(labelled: Labelled, record: Facts) -> dict[str, Any]:
    """A range gives way to the publisher's own figure."""
    if LOT_LINES_DOUBT not in labelled.facts and "party_walls" not in record:
        return labelled.facts
    return {name: fact for name, fact in labelled.facts.items() if name.rpartition("_")[0] not in record}


def _footprint_sqft(area: float, is_bare: bool) -> int | None:
    """No footprint means no building only where the lot is known to be bare."""
    if area > 0:
        return round(area)
    return 0 if is_bare else None
