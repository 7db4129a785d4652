"""Which districts and overlays a lot lies in, by area."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from groundline_contracts.parcels import Zone
from groundline_geometry.lots.shapes import Lot, Lots
from groundline_geometry.zoning.overlap import Areas
from groundline_parcels.plane import Shape, Shapes

# A smaller share of a lot is a sliver where two maps disagree, and is ignored.
SLIVER = 0.01
# An easement is narrow by nature, so far less of one counts.
EXCLUDED_SLIVER = 0.0005


class Placement(NamedTuple):
    # Shares of the lot by code, the largest first.
    districts: dict[str, float]
    overlays: dict[str, float]
    unmapped: float
    exclusions: dict[str, float] = {}
    # Unless the lot is plain: its land in each district and exclusion, by layer and code, in longitude and latitude.
    shapes: dict[tuple[str, str], Shape] = {}

    @property
    def is_plain(self) -> bool:
        """The lot is one part, all of which may be built on."""
        return len(self.districts) <= 1 and not self.exclusions

    @property
    def district(self) -> str | None:
        return next(iter(self.districts), None)


class ZoningMap:
    def __init__(self, zones: Sequence[Zone]) -> None:
        self.zones = zones
        # Each layer and code, in the order of `areas`.
        self.keys = sorted({(zone.layer, zone.code) for zone in zones})

    @cached_property
    def areas(self) -> Areas:
        shapes = defaultdict(list)
        for zone in self.zones:
            shapes[zone.layer, zone.code].append(zone.wkb)
        return Areas([shapely.from_wkb(shapes[key]) for key in self.keys])

    def edge_of(self, district: str) -> Shape:
        return self.areas.edge(self.keys.index(("district", district)))

    def place(self, shape: Shape) -> Placement:
        """`shape` is in longitude and latitude."""
        return self.place_all(Lot.from_degrees(shape).batch, np.array([shape]))[0]

    def place_all(self, lots: Lots, degrees: Shapes) -> list[Placement]:
        lot, area, share = self.areas.shares(lots, degrees)
        in_district = np.array([layer == "district" for layer, _ in self.keys], dtype=bool)[area]
        unmapped = (1 - np.bincount(lot, share * in_district, len(lots))).round(6)
        placements = [Placement({}, {}, beyond, {}) for beyond in np.where(unmapped >= SLIVER, unmapped, 0).tolist()]
        share = share.round(6)
        largest_first = np.lexsort((area, -share))[: np.count_nonzero(share > 0)]
        for index, key, covered in zip(*(each[largest_first].tolist() for each in (lot, area, share)), strict=True):
            (layer, code), placement = self.keys[key], placements[index]
            # A lot that only grazes the map still takes the district that it touches most.
            if layer == "district" and (covered >= SLIVER or not placement.districts):
                placement.districts[code] = covered
            elif layer == "overlay" and covered >= SLIVER:
                placement.overlays[code] = covered
            elif layer == "exclusion" and covered >= EXCLUDED_SLIVER:
                placement.exclusions[code] = covered
        return [
            placement if placement.is_plain else self._with_shapes(placement, degrees[index])
            for index, placement in enumerate(placements)
        ]

    def _with_shapes(self, placement: Placement, lot: Shape) -> Placement:
        wanted = [("district", code) for code in placement.districts]
        wanted += [("exclusion", code) for code in placement.exclusions]
        return placement._replace(shapes={key: self.areas.within(self.keys.index(key), lot) for key in wanted})


@lru_cache(maxsize=256)
def map_of_one_district(code: str, overlays: tuple[str, ...] = ()) -> ZoningMap:
    everywhere = shapely.box(-1, -1, 1, 1).wkb
    zones = [("district", code), *(("overlay", overlay) for overlay in overlays)]
    return ZoningMap([Zone(layer=layer, code=name, wkb=everywhere) for layer, name in zones])
