"""Facts that the zoning map decides: whether certain districts lie just beyond a lot's lines."""

from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace

from groundline_contracts.base import Scalar
from groundline_contracts.parcels import Across, Beyond, Parcel, Zone
from groundline_jurisdictions.bundle.schema import Adjoins, many
from groundline_jurisdictions.limits import names_in
from groundline_jurisdictions.model import RuleSet
from groundline_parcels.lot_lines.surroundings import adjoining
from groundline_parcels.plane import feet_per_degree

# How far beyond a line to look: clear of digitising noise, and then across an alley too.
_ABUTTING_FEET, _ACROSS_ALLEY_FEET = 3.0, 25.0
_STREET_FEET = 70.0
_LINES = {"rear": "R", "side": "I", "front": "F", "any": "FRISU"}
# Where along each segment, keeping clear of the corners.
_STATIONS = np.linspace(0.1, 0.9, 5)[:, None, None]


class WithAdjoining(Sequence[Parcel]):
    """The same parcels, each with the facts that its district's standards ask for."""

    def __init__(
        self, parcels: Sequence[Parcel], zones: Sequence[Zone], rules: RuleSet, facts: Mapping[str, Adjoins]
    ) -> None:
        def land(*codes: str) -> Any:
            wkbs = [z.wkb for z in zones if z.layer == "district" and any(fnmatchcase(z.code, code) for code in codes)]
            shape = shapely.disjoint_subset_union_all(shapely.from_wkb(np.array(wkbs, dtype=object)))
            shapely.prepare(shape)
            return shape

        def asks(holder: Any) -> bool:
            tested = " ".join(each.test or "" for permission in holder.permissions for each in permission.requires)
            read = {name for standard in holder.standards for name in names_in(standard.cases)}
            return any(name in read or name in tested for name in facts)

        everywhere = any(map(asks, rules.overlays))
        self._parcels = parcels
        self._asking = land(*(d.code for d in rules.districts if facts and (everywhere or asks(d))))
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
        facts: dict[str, Scalar] = {}
        lines = list(parcel.across)
        for name, (fact, land) in self._facts.items():
            reaches = [np.full(len(parcel.sides), _ABUTTING_FEET), _across_the_way(parcel, fact)]
            if segments := np.flatnonzero(_beyond(shape, reaches, land)).tolist():
                lines.append(Across(segments=tuple(segments), adjoins={name: _LINES[fact.line]}))
            else:
                facts[name] = False
        facts |= {name: fact for name, fact in adjoining(parcel.sides, lines).items() if fact is not None}
        return replace(parcel, facts=facts | parcel.facts, across=tuple(lines))


def _across_the_way(parcel: Parcel, fact: Adjoins) -> Any:
    """For each segment, how far off the land lies that counts although an alley or a street is between."""
    feet = np.full(len(parcel.sides), _ABUTTING_FEET)
    if fact.across_alley and parcel.facts.get("abuts_alley", True):
        feet[[letter != Beyond.LOT for letter in parcel.beyond] or slice(None)] = _ACROSS_ALLEY_FEET
    for line in parcel.across:
        is_street = parcel.beyond[line.segments[0]] == Beyond.STREET
        if fact.line in ("front", "any") if is_street else fact.across_alley and line.width:
            feet[list(line.segments)] = (line.width or _STREET_FEET) + 2 * _ABUTTING_FEET
    return feet


def _beyond(shape: Any, reaches: Sequence[Any], land: Any) -> Any:
    """For each boundary segment, whether the land lies outside it at one of these distances."""
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(shape)), return_index=True)
    starts = points[:-1][ring[:-1] == ring[1:]]
    steps = np.diff(points, axis=0)[ring[:-1] == ring[1:]]
    scale = feet_per_degree(points[0, 1])
    along = steps * scale
    normals = along[:, ::-1] * (1, -1) / np.maximum(np.hypot(*along.T), 1e-9)[:, None] / scale
    inward = shapely.contains_xy(shape, starts + steps / 2 + normals * 0.05)
    outward = normals * np.where(inward, -1, 1)[:, None]
    probes = np.concatenate([starts + _STATIONS * steps + outward * feet[:, None] for feet in reaches])
    return shapely.contains_xy(land, probes[..., 0], probes[..., 1]).any(axis=0)
