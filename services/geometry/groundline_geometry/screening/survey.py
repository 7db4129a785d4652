"""What is true of a batch of parcels whatever is proposed: their shapes, their place on the map, and their variables."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Confidence
from groundline_contracts.parcels import LOT_LINES_DOUBT, Parcel, Side
from groundline_geometry.envelope.cache import BatchEnvelopes
from groundline_geometry.envelope.methods import Method, Truths
from groundline_geometry.lots.segments import Whole
from groundline_geometry.lots.shapes import Lots
from groundline_geometry.study.analysis import Jurisdiction
from groundline_geometry.study.lot_evidence import district_confidence
from groundline_geometry.zoning.overlap import Areas
from groundline_geometry.zoning.parts import Part, parts_of
from groundline_geometry.zoning.schemes import Site
from groundline_geometry.zoning.variables import batch_variables, taken
from groundline_geometry.zoning.zoning_map import EXCLUDED_SLIVER, SLIVER, Placement, ZoningMap
from groundline_jurisdictions.governing import govern, overlay_key
from groundline_jurisdictions.intervals import Text
from groundline_jurisdictions.model import District, RuleSet
from groundline_parcels.plane import Shapes


class Group(NamedTuple):
    """Parts of lots under one set of rules."""

    # Their places in the list of parts, and their lots' in the survey.
    rows: Whole
    lots: Whole
    district: District
    site: Site
    envelopes: BatchEnvelopes


@lru_cache(maxsize=16)
def mapped_areas(zoning_map: ZoningMap) -> tuple[list[tuple[str, str]], Areas]:
    """The map's layers and codes in order, and the land of each."""
    shapes = defaultdict(list)
    for zone, shape in zip(zoning_map.zones, zoning_map.shapes, strict=True):
        shapes[zone.layer, zone.code].append(shape)
    return sorted(shapes), Areas([shapes[key] for key in sorted(shapes)])


class Survey:
    def __init__(
        self, parcels: Sequence[Parcel], degrees: Shapes, jurisdiction: Jurisdiction, method: Method | None = None
    ) -> None:
        """`degrees` are the parcels' shapes, each a valid polygon."""
        self.parcels, self.degrees, self.jurisdiction, self.method = parcels, degrees, jurisdiction, method
        self.lots = Lots.from_degrees(degrees, [parcel.sides for parcel in parcels])
        self.placements = self._place()
        self.districts = np.array([placement.district for placement in self.placements], dtype=object)
        self.unmapped = np.array([not placement.districts for placement in self.placements])

    @staticmethod
    def of(parcel: Parcel, jurisdiction: Jurisdiction) -> "Survey":
        return Survey([parcel], shapely.from_wkb([parcel.wkb]), jurisdiction)

    def _place(self) -> list[Placement]:
        keys, areas = mapped_areas(self.jurisdiction.map)
        lot, area, share = areas.shares(self.lots, self.degrees)
        in_district = np.array([layer == "district" for layer, _ in keys], dtype=bool)[area]
        unmapped = (1 - np.bincount(lot, share * in_district, len(self.lots))).round(6)
        placements = [Placement({}, {}, beyond, {}) for beyond in np.where(unmapped >= SLIVER, unmapped, 0).tolist()]
        share = share.round(6)
        order = np.lexsort((area, -share))[: np.count_nonzero(share > 0)]
        for index, key, covered in zip(lot[order].tolist(), area[order].tolist(), share[order].tolist(), strict=True):
            (layer, code), placement = keys[key], placements[index]
            if layer == "district" and (covered >= SLIVER or not placement.districts):
                placement.districts[code] = covered
            elif layer == "overlay" and covered >= SLIVER:
                placement.overlays[code] = covered
            elif layer == "exclusion" and covered >= EXCLUDED_SLIVER:
                placement.exclusions[code] = covered
        for index, placement in enumerate(placements):
            if not placement.is_plain:
                wanted = [("district", c) for c in placement.districts] + [
                    ("exclusion", c) for c in placement.exclusions
                ]
                land = {key: areas.within(keys.index(key), self.degrees[index]) for key in wanted}
                placements[index] = placement._replace(shapes=land)
        return placements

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
    def doubtful(self) -> Truths:
        """Whether each lot's district or lot lines are provisional, and so all that follows from them."""
        rules = self.jurisdiction.rules
        return np.array(
            [
                Side.UNKNOWN in parcel.sides
                or LOT_LINES_DOUBT in parcel.facts
                or Confidence.PROVISIONAL in (rules.sides_confidence, district_confidence(placement, rules))
                for parcel, placement in zip(self.parcels, self.placements, strict=True)
            ]
        )

    def groups(
        self, parts: Sequence[tuple[int, Part]], rules: RuleSet, stated: Mapping[str, Scalar]
    ) -> Iterator[Group]:
        """Rules are merged once for each district and set of overlays."""
        variables, by_rules = batch_variables(self.parcels, self.lots, rules, stated), defaultdict(list)
        for row, (index, part) in enumerate(parts):
            overlays = self.placements[index].overlays
            by_rules[part.district, overlay_key(rules, overlays) if overlays else ()].append(row)
        for (code, _), rows in by_rules.items():
            lots, own = np.array([parts[row][0] for row in rows]), [parts[row][1] for row in rows]
            district = govern(rules, code, self.placements[lots[0]].overlays)
            barred = {place: part.barred for place, part in enumerate(own) if part.barred is not None}
            envelopes = BatchEnvelopes(self.lots.rows(lots, barred), self.method)
            site = Site(
                standards={(standard.name, standard.bound): standard for standard in district.standards},
                definitions=rules.definitions,
                variables=taken(variables, lots) | {"dist_abbr": Text(code)},
                area=np.array([part.area for part in own])[:, None],
                envelope_areas=envelopes.areas,
            )
            yield Group(np.array(rows), lots, district, site, envelopes)
