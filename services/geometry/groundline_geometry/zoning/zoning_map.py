"""Which districts and overlays a lot lies in, by area."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import shapely

from groundline_contracts.parcels import Zone
from groundline_parcels.plane import Shape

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
    # The lot's land in each zone, by layer and code, in longitude and latitude.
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
        self.shapes = shapely.from_wkb([zone.wkb for zone in zones])
        self.tree = shapely.STRtree(self.shapes)

    def place(self, shape: Shape) -> Placement:
        """`shape` is in longitude and latitude; across one lot, shares of area are the same in degrees as in feet."""
        pieces: dict[tuple[str, str], list[Shape]] = defaultdict(list)
        for index in sorted(self.tree.query(shape, predicate="intersects")):
            pieces[self.zones[index].layer, self.zones[index].code].append(shape.intersection(self.shapes[index]))
        merged = {key: shapely.union_all(parts) for key, parts in pieces.items()}

        def shares(layer: str, least: float = SLIVER) -> dict[str, float]:
            found = {code: round(part.area / shape.area, 6) for (kind, code), part in merged.items() if kind == layer}
            ordered = sorted(found.items(), key=lambda item: (-item[1], item[0]))
            return {code: share for code, share in ordered if share >= least}

        mapped = shapely.union_all([part for (layer, _), part in merged.items() if layer == "district"])
        unmapped = round(1 - mapped.area / shape.area, 6)
        unmapped = unmapped if unmapped >= SLIVER else 0.0
        # A lot that only grazes the map still takes the district that it touches most.
        districts = shares("district") or dict(list(shares("district", 1e-6).items())[:1])
        return Placement(districts, shares("overlay"), unmapped, shares("exclusion", EXCLUDED_SLIVER), merged)
