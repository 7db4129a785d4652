"""A jurisdiction's parcels and zones as vector tiles, cut by PostGIS."""

from typing import Annotated

import msgspec
from fastapi import Response

from groundline_contracts.base import Contract, Name, Sha256
from groundline_contracts.errors import InputError
from groundline_gateway.routing import Call, Parameters, Route

MEDIA_TYPE = "application/vnd.mapbox-vector-tile"
# Further out a lot is smaller than a pixel, and a tile could hold a whole county's: only zones are drawn.
PARCELS_FROM_ZOOM = 12

_BOUNDS = """
SELECT ST_XMin(box), ST_YMin(box), ST_XMax(box), ST_YMax(box) FROM (
    SELECT ST_Extent(shape) AS box FROM parcels WHERE dataset_id = %(id)s
) extent"""
_DISTRICTS = "SELECT DISTINCT code FROM zones WHERE dataset_id = %(id)s AND layer = 'district' ORDER BY code"

_CUT = """
SELECT {fields}, ST_AsMVTGeom(
    ST_Transform(ST_SetSRID(shape, 4326), 3857), ST_TileEnvelope(%(z)s, %(x)s, %(y)s), 4096, 64) AS geom
FROM {table} WHERE dataset_id = %(id)s
AND shape && ST_SetSRID(ST_Transform(ST_TileEnvelope(%(z)s, %(x)s, %(y)s), 4326), 0)"""
_TILE = f"""
SELECT (SELECT ST_AsMVT(cut, 'zones') FROM ({_CUT.format(table="zones", fields="layer, code")}) cut)
    || (SELECT ST_AsMVT(cut, 'parcels') FROM ({_CUT.format(table="parcels", fields="parcel_id, address")}
        AND %(z)s >= {PARCELS_FROM_ZOOM}) cut)"""


class MapOf(Parameters, frozen=True, kw_only=True):
    jurisdiction: Name


class Tile(Parameters, frozen=True, kw_only=True):
    sha256: Sha256
    z: Annotated[int, msgspec.Meta(ge=0, le=22)]
    x: Annotated[int, msgspec.Meta(ge=0)]
    y: Annotated[int, msgspec.Meta(ge=0)]


class MapLayout(Contract, frozen=True, kw_only=True):
    """`tiles` is a path template. Its layers are `parcels` (parcel_id, address) and `zones` (layer, code)."""

    dataset_sha256: str
    tiles: str
    parcels: int
    parcels_from_zoom: int
    # West, south, east and north; null where there is no parcel.
    bounds: tuple[float, ...] | None
    districts: tuple[str, ...]


def _layout(call: Call, given: MapOf) -> MapLayout:
    stored = call.gateway.stores.datasets.newest(f"jurisdiction/{given.jurisdiction}")
    (bounds,) = call.rows(_BOUNDS, {"id": stored.id})
    return MapLayout(
        dataset_sha256=stored.dataset.sha256,
        tiles=f"/v1/tiles/{stored.dataset.sha256}/{{z}}/{{x}}/{{y}}",
        parcels=stored.rows,
        parcels_from_zoom=PARCELS_FROM_ZOOM,
        bounds=None if None in bounds else bounds,
        districts=tuple(code for (code,) in call.rows(_DISTRICTS, {"id": stored.id})),
    )


def _tile(call: Call, tile: Tile) -> Response:
    if max(tile.x, tile.y) >= 2**tile.z:
        raise InputError("unknown_tile", f"At zoom {tile.z}, x and y go up to {2**tile.z - 1}.")
    stored = call.gateway.stores.datasets.by_hash(tile.sha256)
    ((data,),) = call.rows(_TILE, {"id": stored.id, "z": tile.z, "x": tile.x, "y": tile.y})
    return Response(data, 200, {"Cache-Control": "private, max-age=31536000, immutable"}, MEDIA_TYPE)


ROUTES = (
    Route(
        "GET",
        "/v1/jurisdictions/{jurisdiction}/map",
        "Find a jurisdiction's extent and tiles",
        MapOf,
        MapLayout,
        _layout,
    ),
    Route("GET", "/v1/tiles/{sha256}/{z}/{x}/{y}", "Read a vector tile of a dataset", Tile, (MEDIA_TYPE,), _tile),
)
