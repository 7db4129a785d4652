"""Reading a jurisdiction's parcels and zones from PostGIS."""

from collections.abc import Iterable
from typing import Any

from groundline_contracts.base import decode
from groundline_contracts.parcels import Across, Parcel, Zone
from groundline_geometry.store.parcel_search import find_parcel_id
from groundline_runtime.storage.database import Pool

PARCEL_COLUMNS = "parcel_id, ST_AsBinary(shape), sides, address, facts, footprint, beyond, across"


def parcel_from_row(row: tuple[Any, ...]) -> Parcel:
    parcel_id, wkb, sides, address, facts, footprint, beyond, across = row
    return Parcel(
        parcel_id=parcel_id,
        wkb=wkb,
        sides=sides,
        address=address,
        facts=facts,
        footprint=footprint,
        beyond=beyond or "",
        across=decode(across, tuple[Across, ...]) if across else (),
    )


def read_parcel(pool: Pool, dataset_id: int, name: str) -> Parcel:
    """By its id, an id stacked on it, its address, or a point in it."""
    query = f"SELECT {PARCEL_COLUMNS} FROM parcels WHERE dataset_id = %s AND parcel_id = %s"
    with pool.connection() as connection:
        rows = connection.execute(query, [dataset_id, name], binary=True).fetchall()
        if not rows:
            parcel_id = find_parcel_id(connection, dataset_id, name)
            rows = connection.execute(query, [dataset_id, parcel_id], binary=True).fetchall()
    return parcel_from_row(rows[0])


def read_named_parcels(pool: Pool, dataset_id: int, parcel_ids: Iterable[str]) -> dict[str, Parcel]:
    """By id. One that is not on record is left out."""
    query = f"SELECT {PARCEL_COLUMNS} FROM parcels WHERE dataset_id = %s AND parcel_id = ANY (%s)"
    with pool.connection() as connection:
        rows = connection.execute(query, [dataset_id, list(parcel_ids)], binary=True).fetchall()
    return {row[0]: parcel_from_row(row) for row in rows}


def read_zones(pool: Pool, dataset_id: int) -> list[Zone]:
    query = "SELECT layer, code, ST_AsBinary(shape) FROM zones WHERE dataset_id = %s ORDER BY position"
    with pool.connection() as connection:
        rows = connection.execute(query, [dataset_id], binary=True)
        return [Zone(layer=layer, code=code, wkb=wkb) for layer, code, wkb in rows]
