"""Signs that a file, though it can be read, is not the one that was meant for this name."""

import math

from groundline_contracts.editions import Edition
from groundline_contracts.errors import InputError, Question
from groundline_contracts.units import FEET_PER_MILE
from groundline_ingest.loading.source import Bounds, Ingested
from groundline_runtime.storage.database import Connection

_JURISDICTION, _SALES = "jurisdiction", "sales"
# Further than any sale could be a comparable.
_FAR_MILES = 50

_CORNERS = "SELECT ARRAY[ST_XMin(box), ST_YMin(box), ST_XMax(box), ST_YMax(box)] FROM extent WHERE box IS NOT NULL"
_OF_DATASET = "dataset_id = (SELECT id FROM datasets WHERE sha256 = %(digest)s)"
_PARCEL_BOUNDS = f"WITH extent AS (SELECT ST_Extent(shape) AS box FROM parcels WHERE {_OF_DATASET}) {_CORNERS}"
_ZONE_BOUNDS = f"WITH extent AS (SELECT ST_Extent(shape) AS box FROM zones WHERE {_OF_DATASET}) {_CORNERS}"
_ZONED_PARCEL = f"""
SELECT FROM zones z JOIN parcels p USING (dataset_id)
WHERE {_OF_DATASET} AND p.shape && z.shape AND ST_Intersects(z.shape, ST_Centroid(p.shape)) LIMIT 1"""
_CURRENT = "SELECT sha256, bounds FROM dataset_names LEFT JOIN dataset_editions USING (name, sha256) WHERE name = %s"


def check_place(connection: Connection, name: str, loaded: Ingested, force: bool) -> list[str]:
    """Refuses what cannot be meant, and returns warnings of what may be."""
    bounds = loaded.bounds
    if loaded.kind == _JURISDICTION:
        bounds = _bounds(connection, _PARCEL_BOUNDS, loaded.sha256)
        _check_parcels_are_zoned(connection, loaded.sha256, bounds)
    warnings = []
    if (miles := _miles_apart(bounds, _current_bounds(connection, loaded.kind, name))) > _FAR_MILES:
        warnings.append(f"These rows lie {miles:,.0f} miles from those that they replace under the name {name!r}.")
    # A jurisdiction is valued from the sales that have its name.
    partner = {_SALES: _JURISDICTION, _JURISDICTION: _SALES}.get(loaded.kind)
    if partner and (miles := _miles_apart(bounds, _current_bounds(connection, partner, name))) > _FAR_MILES:
        doubt = f"The sales named {name!r} lie {miles:,.0f} miles from the jurisdiction that is valued from them."
        if loaded.kind == _SALES and not force:
            mend = "Nothing was loaded. Check the file, or load it under another name."
            raise InputError("wrong_place", f"{doubt} {mend}", Question.of("force", ["true"]))
        warnings.append(doubt)
    return warnings


def check_size(rows: int, replaced: Edition | None) -> list[str]:
    if replaced is None or 2 * rows >= replaced.rows:
        return []
    return [f"This load has {rows:,} rows, and the edition that it replaces had {replaced.rows:,}. Is the file whole?"]


def _check_parcels_are_zoned(connection: Connection, digest: str, parcels: Bounds | None) -> None:
    zones = _bounds(connection, _ZONE_BOUNDS, digest)
    if parcels and zones and not connection.execute(_ZONED_PARCEL, {"digest": digest}).rowcount:
        miles = _miles_apart(parcels, zones)
        away = f", which are {miles:,.0f} miles away" if miles >= 2 else ""
        mend = "Nothing was loaded. Check that the parcels and the zoning are of the same town."
        raise InputError("wrong_place", f"No parcel lies in any of the zoning districts{away}. {mend}")


def _bounds(connection: Connection, query: str, digest: str) -> Bounds | None:
    row = connection.execute(query, {"digest": digest}).fetchone()
    return Bounds(*row[0]) if row else None


def _current_bounds(connection: Connection, kind: str, name: str) -> Bounds | None:
    row = connection.execute(_CURRENT, [f"{kind}/{name}"]).fetchone()
    if row and kind == _JURISDICTION:
        return _bounds(connection, _PARCEL_BOUNDS, row[0])
    return Bounds(*row[1]) if row and row[1] else None


def _miles_apart(one: Bounds | None, other: Bounds | None) -> float:
    """Roughly, between the nearest edges. Nothing is far from what has no place."""
    if one is None or other is None:
        return 0
    # Imported here, since NumPy and Shapely would slow the start of every worker.
    from groundline_parcels.plane import feet_per_degree

    east = max(0, one.west - other.east, other.west - one.east)
    north = max(0, one.south - other.north, other.south - one.north)
    latitude = (one.south + one.north + other.south + other.north) / 4
    feet_east, feet_north = feet_per_degree(latitude) * (east, north)
    return math.hypot(feet_east, feet_north) / FEET_PER_MILE
