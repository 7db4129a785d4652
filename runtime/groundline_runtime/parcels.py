"""Reading a jurisdiction's parcels and zones from PostGIS."""

from typing import Any

from groundline_contracts.errors import InputError
from groundline_contracts.parcels import Parcel, Zone
from groundline_runtime.database import Pool

PARCEL_COLUMNS = "parcel_id, ST_AsBinary(shape), sides, address, facts"


def parcel_from_row(row: tuple[Any, ...]) -> Parcel:
    parcel_id, wkb, sides, address, facts = row
    return Parcel(parcel_id=parcel_id, wkb=wkb, sides=sides, address=address, facts=facts)


def read_parcel(pool: Pool, dataset_id: int, parcel_id: str) -> Parcel:
    with pool.connection() as connection:
        query = f"SELECT {PARCEL_COLUMNS} FROM parcels WHERE dataset_id = %s AND parcel_id = %s"
        if row := connection.execute(query, [dataset_id, parcel_id], binary=True).fetchone():
            return parcel_from_row(row)
        similar = """
            SELECT parcel_id FROM parcels WHERE dataset_id = %s
            ORDER BY strpos(lower(parcel_id), lower(%s)) = 0, position LIMIT 3"""
        examples = ", ".join(repr(other) for (other,) in connection.execute(similar, [dataset_id, parcel_id]))
    raise InputError("unknown_parcel", f"There is no parcel {parcel_id!r}. Ids here include {examples}.")


def read_zones(pool: Pool, dataset_id: int) -> list[Zone]:
    query = "SELECT layer, code, ST_AsBinary(shape) FROM zones WHERE dataset_id = %s ORDER BY position"
    with pool.connection() as connection:
        rows = connection.execute(query, [dataset_id], binary=True)
        return [Zone(layer=layer, code=code, wkb=wkb) for layer, code, wkb in rows]
