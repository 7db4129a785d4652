"""The lots, buildings and streets around a study's site."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import shapely

from groundline_contracts.parcels import Parcel
from groundline_contracts.schemes import Ring
from groundline_contracts.site import SiteAnalysis
from groundline_contracts.surroundings import NearbyLot, NearbyStreet, StandingBuilding, Surroundings
from groundline_parcels.plane import TangentPlane
from groundline_runtime.storage.database import Pool

_REACH_FEET, _MOST_LOTS = 220, 90
# Only so many of the nearest lots have their numbers and buildings drawn.
_NEIGHBOURS = 14
# A drawing cannot show less.
_TOLERANCE_FEET = 1
_BOX = "ST_MakeEnvelope(%(west)s, %(south)s, %(east)s, %(north)s)"
_LOTS = f"""
SELECT ST_AsBinary(shape), address, footprint, facts -> 'existing_stories' FROM parcels
WHERE dataset_id = %(dataset)s AND shape && {_BOX} AND parcel_id <> ALL (%(own)s)
ORDER BY ST_Distance(ST_Envelope(shape), ST_SetSRID(ST_Point(%(x)s, %(y)s), ST_SRID(shape))), position LIMIT {_MOST_LOTS}"""
_STREETS = f"""
SELECT ST_AsBinary(shape), name FROM streets WHERE dataset_id = %(dataset)s AND shape && {_BOX} AND name <> ''
ORDER BY position LIMIT 60"""


def read_surroundings(pool: Pool, dataset_id: int, site: SiteAnalysis, parts: Sequence[Parcel]) -> Surroundings:
    """`parts` are the parcels that make up the site."""
    plane = TangentPlane(*site.centroid)
    corners = np.array([point for part in site.outline for point in part[0]])
    reach = shapely.box(*(corners.min(axis=0) - _REACH_FEET), *(corners.max(axis=0) + _REACH_FEET))
    keys: dict[str, Any] = dict(zip(("west", "south", "east", "north"), plane.to_degrees(reach).bounds, strict=True))
    keys |= {
        "dataset": dataset_id,
        "own": [part.parcel_id for part in parts],
        "x": plane.longitude,
        "y": plane.latitude,
    }
    with pool.connection() as connection:
        lots = connection.execute(_LOTS, keys, binary=True).fetchall()
        streets = connection.execute(_STREETS, keys, binary=True).fetchall()

    def traced(wkb: Sequence[bytes | None]) -> Iterator[tuple[int, Ring]]:
        return _traced(plane.to_feet(shapely.from_wkb(np.array(wkb, dtype=object), on_invalid="ignore")), reach)

    def buildings(found: Sequence[tuple[bytes | None, object]]) -> tuple[StandingBuilding, ...]:
        storeys = [each if isinstance(each, int | float) and each > 0 else None for _, each in found]
        return tuple(StandingBuilding(ring=ring, storeys=storeys[n]) for n, ring in traced([wkb for wkb, _ in found]))

    across = parts[0].across if len(parts) == 1 else ()
    return Surroundings(
        lots=tuple(
            NearbyLot(ring=ring, number=_number(lots[n][1]) if n < _NEIGHBOURS else "")
            for n, ring in traced([lot[0] for lot in lots])
        ),
        buildings=buildings([lot[2:] for lot in lots[:_NEIGHBOURS]]),
        streets=tuple(NearbyStreet(name=streets[n][1], centreline=line) for n, line in traced([s[0] for s in streets])),
        own_buildings=buildings([(part.footprint, part.facts.get("existing_stories")) for part in parts]),
        frontages=tuple((line.street, line.segments) for line in across if line.street),
    )


def _number(address: str | None) -> str:
    found = re.match(r"\d[\w-]{0,8}", address or "")
    return found[0] if found else ""


def _traced(shapes: Any, reach: Any) -> Iterator[tuple[int, Ring]]:
    """Each line, or outer ring of a polygon, that is within reach, with its shape's place."""
    # Unlike an intersection, this takes a shape that is not valid.
    within = shapely.clip_by_rect(shapely.simplify(shapes, _TOLERANCE_FEET), *reach.bounds)
    parts, owners = shapely.get_parts(within, return_index=True)
    lines = np.where(shapely.get_dimensions(parts) == 2, shapely.get_exterior_ring(parts), parts)
    points, line = shapely.get_coordinates(lines, return_index=True)
    rounded = (points.round(1) + 0.0).tolist()
    starts = np.searchsorted(line, np.arange(len(lines) + 1)).tolist()
    for owner, start, end in zip(owners.tolist(), starts, starts[1:], strict=False):
        if end - start > 1:
            yield owner, tuple(map(tuple, rounded[start:end]))
