"""Parcels as a batch: their shapes, their place on the map, and their groups under one set of rules."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace

from groundline_contracts.base import Scalar
from groundline_contracts.parcels import Parcel
from groundline_geometry.envelope.cache import BatchEnvelopes
from groundline_geometry.envelope.methods import Method
from groundline_geometry.lots.segments import Whole
from groundline_geometry.lots.shapes import Lots
from groundline_geometry.zoning.jurisdiction import Jurisdiction
from groundline_geometry.zoning.parts import Part, excluded_land, parts_of
from groundline_geometry.zoning.site import Site
from groundline_geometry.zoning.variables import LotVariables
from groundline_jurisdictions import intervals
from groundline_jurisdictions.governing import govern, overlay_key
from groundline_jurisdictions.model import District, RuleSet
from groundline_jurisdictions.vocabulary import LESSER_SIDE
from groundline_parcels.plane import Shapes

# Arrays by name. None and NaN are not known.
Columns = dict[str, Any]


class Group(NamedTuple):
    """Parts of lots under one set of rules."""

    # Their places in the list of parts, and their lots' in the batch.
    rows: Whole
    lots: Whole
    district: District
    site: Site
    envelopes: BatchEnvelopes


class Batch:
    """A screen's chunk of parcels, or a study's one."""

    def __init__(
        self, parcels: Sequence[Parcel], degrees: Shapes, jurisdiction: Jurisdiction, method: Method | None = None
    ) -> None:
        """`degrees` are the parcels' shapes, each a valid polygon."""
        self.degrees, self.jurisdiction, self.method = degrees, jurisdiction, method
        self.parcels = [_up_to_date(parcel, jurisdiction.rules) if parcel.supplied else parcel for parcel in parcels]
        self.lots = Lots.from_degrees(degrees, [parcel.sides for parcel in parcels])
        self.placements = jurisdiction.map.place_all(self.lots, degrees)
        self.districts = np.array([placement.district for placement in self.placements], dtype=object)
        self.unmapped = np.array([not placement.districts for placement in self.placements])

    @staticmethod
    def of(parcel: Parcel, jurisdiction: Jurisdiction, method: Method | None = None) -> "Batch":
        return Batch([parcel], shapely.from_wkb([parcel.wkb]), jurisdiction, method)

    @cached_property
    def parts(self) -> list[tuple[int, Part]]:
        """Each lot's index with each of its parts, the largest first. A lot beyond the map has none."""
        found: list[tuple[int, Part]] = []
        for index, (placement, area) in enumerate(zip(self.placements, self.lots.area.tolist(), strict=True)):
            if not placement.is_plain:
                found += [(index, part) for part in parts_of(self.lots.lot(index), placement)]
            elif district := placement.district:
                found.append((index, Part(district, area, None)))
        return found

    @cached_property
    def undivided(self) -> list[tuple[int, Part]]:
        """Each whole lot under each of its districts in turn, the one that covers most first."""
        found = []
        for index, (placement, area) in enumerate(zip(self.placements, self.lots.area.tolist(), strict=True)):
            barred = excluded_land(self.lots.lot(index), placement) if placement.exclusions else None
            found += [(index, Part(code, area, barred)) for code in placement.districts]
        return found

    def groups(
        self, parts: Sequence[tuple[int, Part]], rules: RuleSet, stated: Mapping[str, Scalar]
    ) -> Iterator[Group]:
        """Rules are merged once for each district and set of overlays."""
        by_rules = defaultdict(list)
        for row, (index, part) in enumerate(parts):
            overlays = self.placements[index].overlays
            by_rules[part.district, overlay_key(rules, overlays) if overlays else ()].append(row)
        for (code, _), rows in by_rules.items():
            indices, own = [parts[row][0] for row in rows], [parts[row][1] for row in rows]
            district = govern(rules, code, self.placements[indices[0]].overlays)
            barred = {place: part.barred for place, part in enumerate(own) if part.barred is not None}
            is_whole_batch = not barred and indices == list(range(len(self.lots)))
            lots = self.lots if is_whole_batch else self.lots.rows(np.array(indices), barred)
            variables = LotVariables([self.parcels[index] for index in indices], lots, code, rules, stated)
            standards = {(standard.name, standard.bound): standard for standard in district.standards}
            if (LESSER_SIDE, "min") in standards:
                on_the_right = intervals.equal(variables["party_side"], intervals.Text("right")).low
                lots = lots.with_lesser_side(np.ravel(on_the_right) > 0)
            envelopes = BatchEnvelopes(lots, self.method)
            site = Site(
                standards=standards,
                definitions=rules.definitions,
                record=variables,
                variables=variables,
                area=np.array([part.area for part in own])[:, None],
                envelope_areas=envelopes.areas,
            )
            yield Group(np.array(rows), np.array(indices), district, site, envelopes)


def _up_to_date(parcel: Parcel, rules: RuleSet) -> Parcel:
    """What the map decided from the labels of lot lines is unknown again once the user corrects those."""
    outdated = {fact.name for fact in rules.facts if fact.from_lot_lines and "sides" in parcel.supplied}
    return replace(parcel, facts={name: value for name, value in parcel.facts.items() if name not in outdated})
