"""Facts that the zoning map decides: whether certain districts lie just beyond a lot's side or rear."""

from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace

from groundline_contracts.parcels import Parcel, Side, Zone
from groundline_jurisdictions.bundle.schema import Adjoins, many
from groundline_jurisdictions.limits import names_in
from groundline_jurisdictions.model import RuleSet
from groundline_parcels.plane import feet_per_degree

# How far beyond a line to look: clear of digitising noise, and then across an alley too.
_ABUTTING_FEET, _ACROSS_ALLEY_FEET = 3.0, 25.0
# Where along each segment, keeping clear of the corners.
_STATIONS = np.linspace(0.1, 0.9, 5)[:, None, None]


class WithAdjoining(Sequence[Parcel]):
    """The same parcels, each with the facts that its district's standards ask for."""

    def __init__(
        self, parcels: Sequence[Parcel], zones: Sequence[Zone], rules: RuleSet, facts: Mapping[str, Adjoins]
    ) -> None:
        def land(*codes: str) -> Any:
            wkbs = [z.wkb for z in zones if z.layer == "district" and any(fnmatchcase(z.code, code) for code in codes)]
            shape = shapely.union_all(shapely.from_wkb(np.array(wkbs, dtype=object)))
            shapely.prepare(shape)
            return shape

        def asks(holder: Any) -> bool:
            tested = " ".join(each.test or "" for permission in holder.permissions for each in permission.requires)
            read = {name for standard in holder.standards for name in names_in(standard.cases)}
            return any(name in read or name in tested for name in facts)

        everywhere = any(map(asks, rules.overlays))
        self._parcels = parcels
        self._asking = land(*(district.code for district in rules.districts if everywhere or asks(district)))
        self._facts = {name: (fact, land(*many(fact.districts))) for name, fact in facts.items()}

    def __len__(self) -> int:
        return len(self._parcels)

    def __getitem__(self, place: Any) -> Any:
        found = self._parcels[place]
        return self.decided(found) if isinstance(found, Parcel) else [self.decided(parcel) for parcel in found]

    def __iter__(self) -> Iterator[Parcel]:
        return map(self.decided, self._parcels)

    def decided(self, parcel: Parcel) -> Parcel:
        """A fact stays unknown where the district lies beyond an unlabelled line."""
        if self._asking.is_empty or not self._asking.intersects(shape := shapely.from_wkb(parcel.wkb)):
            return parcel
        found, sides = {}, np.array(list(parcel.sides))
        for name, (fact, land) in self._facts.items():
            across = fact.across_alley and parcel.facts.get("abuts_alley", True)
            reaches = (_ABUTTING_FEET, _ACROSS_ALLEY_FEET) if across else (_ABUTTING_FEET,)
            beyond = set(sides[np.any([_beyond(shape, feet, land) for feet in reaches], axis=0)])
            if (Side.REAR if fact.line == "rear" else Side.INTERIOR) in beyond:
                found[name] = True
            elif Side.UNKNOWN not in beyond:
                found[name] = False
        return replace(parcel, facts=found | parcel.facts)


def _beyond(shape: Any, feet: float, land: Any) -> Any:
    """For each boundary segment, whether the land lies so far outside it."""
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(shape)), return_index=True)
    starts, steps = points[:-1][ring[:-1] == ring[1:]], np.diff(points, axis=0)[ring[:-1] == ring[1:]]
    scale = feet_per_degree(points[0, 1])
    along = steps * scale
    normals = along[:, ::-1] * (1, -1) / np.maximum(np.hypot(*along.T), 1e-9)[:, None] / scale
    inward = shapely.contains_xy(shape, starts + steps / 2 + normals * 0.05)
    probes = starts + _STATIONS * steps + normals * np.where(inward, -feet, feet)[:, None]
    return shapely.contains_xy(land, probes[..., 0], probes[..., 1]).any(axis=0)
