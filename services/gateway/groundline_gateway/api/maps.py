"""A jurisdiction's parcels and zones as vector tiles, cut by PostGIS."""

import gzip
from functools import lru_cache
from typing import Annotated

import msgspec
from fastapi import Response

from groundline_contracts.base import Contract, Name, Sha256, decode
from groundline_contracts.errors import InputError
from groundline_gateway.serving.routing import Call, Parameters, Route
from groundline_runtime.storage.database import Pool

MEDIA_TYPE = "application/vnd.mapbox-vector-tile"
# Further out a lot is smaller than a pixel, and a tile could hold a whole county's: only zones are drawn.
PARCELS_FROM_ZOOM = 12
# A map enlarges the tiles of this zoom and fetches no closer ones, so they keep every vertex.
_EXACT_FROM_ZOOM = 16
_LABELS_FROM_ZOOM = 14
_TILES_KEPT = 256
# Browsers keep a tile for good, so raise this when what a tile holds changes.
_EDITION = 3

_BOUNDS = """
SELECT ST_XMin(box), ST_YMin(box), ST_XMax(box), ST_YMax(box) FROM (
    SELECT ST_Extent(shape) AS box FROM parcels WHERE dataset_id = %(id)s
) extent"""
_FIRST_PARCEL = "SELECT parcel_id FROM parcels WHERE dataset_id = %(id)s AND position = 0"
_DISTRICTS = "SELECT DISTINCT code FROM zones WHERE dataset_id = %(id)s AND layer = 'district' ORDER BY code"
# By their bounding boxes, which is enough to choose colours by. The limit keeps a county's map from going quadratic.
_TOUCHING = """
WITH box AS MATERIALIZED (
    SELECT code, ST_Envelope(part.geom) AS shape FROM zones, ST_Dump(shape) part
    WHERE dataset_id = %(id)s AND layer = 'district' ORDER BY ST_Area(part.geom) DESC LIMIT 600)
SELECT DISTINCT a.code, b.code FROM box a JOIN box b ON a.code < b.code AND a.shape && b.shape ORDER BY 1, 2"""

_SCREEN = """
SELECT id, report FROM screens WHERE dataset_id = %(id)s AND plain AND report IS NOT NULL
ORDER BY finished_at DESC LIMIT 1"""
_LEGEND = """
SELECT array_agg(DISTINCT binding_constraint) FILTER (WHERE binding_constraint IS NOT NULL),
    percentile_disc(ARRAY[.2, .4, .6, .8, .95]) WITHIN GROUP (ORDER BY residual_land_value)
        FILTER (WHERE residual_land_value > 0),
    percentile_disc(ARRAY[.25, .5, .75, .95]) WITHIN GROUP (ORDER BY surplus) FILTER (WHERE surplus > 0)
FROM screen_rows WHERE screen_id = %(screen)s"""
_SCREEN_ID = "SELECT max(id) FROM screens WHERE report = %(screen)s AND dataset_id = %(id)s"

_MERCATOR = "ST_TileEnvelope(%(z)s, %(x)s, %(y)s)"
_DEGREES = f"ST_SetSRID(ST_Transform({_MERCATOR}, 4326), 0)"
_SIMPLE = "ST_Simplify(shape, %(tolerance)s, true)"
_PROJECTED = f"ST_AsMVTGeom(ST_Transform(ST_SetSRID({_SIMPLE}, 4326), 3857), {_MERCATOR}, 4096, 64)"
# From zoom 12, Mercator is linear in degrees across a tile to a tenth of a pixel, so lots need not be projected.
_SCALED = f"ST_AsMVTGeom({_SIMPLE}, {_DEGREES}, 4096, 64)"


def _layer(name: str, fields: str, shape: str, from_zoom: int = 0, join: str = "") -> str:
    return f"""(SELECT ST_AsMVT(cut, '{name}') FROM (
    SELECT {fields}, {shape} AS geom FROM {name} t {join}
    WHERE t.dataset_id = %(id)s AND %(z)s >= {from_zoom} AND shape && {_DEGREES}) cut)"""


# LATERAL forces a lookup by key. Just after a screen there are no statistics, and a plain join can go quadratic.
_SCREENED = """LEFT JOIN LATERAL (
    SELECT max_units, binding_constraint, residual_land_value, surplus, net_new_units FROM screen_rows r
    WHERE r.position = t.position AND r.screen_id = %(screen)s::integer LIMIT 1
) r ON true"""
_PARCEL_FIELDS = (
    "t.parcel_id, address, max_units, binding_constraint, round(residual_land_value) AS residual_land_value,"
    " round(surplus) AS surplus, net_new_units"
)
# A point for each district's code. One that is larger than the tile is named at the tile's centre.
_LABELS = f"""(SELECT ST_AsMVT(cut, 'labels') FROM (
    SELECT code, ST_AsMVTGeom(CASE
        WHEN ST_Area(part.geom) > ST_Area(tile) AND ST_Intersects(part.geom, ST_Centroid(tile)) THEN ST_Centroid(tile)
        ELSE ST_PointOnSurface(part.geom) END, tile, 4096, 0) AS geom
    FROM zones, ST_Dump(shape) part, {_DEGREES} tile
    WHERE dataset_id = %(id)s AND layer = 'district' AND %(z)s >= {_LABELS_FROM_ZOOM} AND shape && tile) cut)"""
_TILE = "SELECT " + " || ".join(
    [
        _layer("zones", "layer, code", _PROJECTED),
        _layer("streets", "name, alley", _SCALED, PARCELS_FROM_ZOOM),
        _layer("parcels", _PARCEL_FIELDS, _SCALED, PARCELS_FROM_ZOOM, _SCREENED),
        _LABELS,
    ]
)


class MapOf(Parameters, frozen=True, kw_only=True):
    jurisdiction: Name


class Tile(Parameters, frozen=True, kw_only=True):
    sha256: Sha256
    z: Annotated[int, msgspec.Meta(ge=0, le=22)]
    x: Annotated[int, msgspec.Meta(ge=0)]
    y: Annotated[int, msgspec.Meta(ge=0)]
    # A screen's report, whose figures each parcel then carries.
    screen: Sha256 | None = None
    # Only makes the address differ from that of a tile which an older gateway cut.
    edition: int = _EDITION


class ScreenLegend(Contract, frozen=True, kw_only=True):
    """The newest screen under the rules as they stand, and what a legend needs of it."""

    sha256: str
    constraints: tuple[str, ...]
    # The quintiles and the 95th percentile of the positive residual land values.
    land_values: tuple[float, ...]
    # The quartiles and the 95th percentile of the positive surpluses.
    surpluses: tuple[float, ...] = ()


class MapLayout(Contract, frozen=True, kw_only=True):
    """`tiles` is a path template. Its layers are `parcels`, `zones`, `streets` and `labels`."""

    dataset_sha256: str
    tiles: str
    parcels: int
    parcels_from_zoom: int
    # West, south, east and north; null where there is no parcel.
    bounds: tuple[float, ...] | None
    districts: tuple[str, ...]
    screen: ScreenLegend | None
    # Pairs of districts that lie side by side.
    touching: tuple[tuple[str, str], ...] = ()
    # For a question whose answer is the same on every parcel, such as which uses the rules name.
    any_parcel: str | None = None
    # As its rules give it, such as "Alexandria, Virginia".
    name: str | None = None


class _Named(msgspec.Struct):
    name: str | None = None


def _legend(call: Call, dataset_id: int) -> ScreenLegend | None:
    for screen_id, report in call.rows(_SCREEN, {"id": dataset_id}):
        ((constraints, values, surpluses),) = call.rows(_LEGEND, {"screen": screen_id})
        return ScreenLegend(
            sha256=report,
            constraints=tuple(constraints or ()),
            land_values=tuple(values or ()),
            surpluses=tuple(surpluses or ()),
        )
    return None


def _layout(call: Call, given: MapOf) -> MapLayout:
    stored = call.gateway.stores.datasets.newest(f"jurisdiction/{given.jurisdiction}")
    (bounds,) = call.rows(_BOUNDS, {"id": stored.id})
    screen = _legend(call, stored.id)
    return MapLayout(
        dataset_sha256=stored.dataset.sha256,
        tiles=f"/v1/tiles/{stored.dataset.sha256}/{{z}}/{{x}}/{{y}}?edition={_EDITION}"
        + (f"&screen={screen.sha256}" if screen else ""),
        screen=screen,
        name=decode(stored.content, _Named).name,
        parcels=stored.rows,
        parcels_from_zoom=PARCELS_FROM_ZOOM,
        bounds=None if None in bounds else bounds,
        any_parcel=next((id for (id,) in call.rows(_FIRST_PARCEL, {"id": stored.id})), None),
        touching=tuple((one, other) for one, other in call.rows(_TOUCHING, {"id": stored.id})),
        districts=tuple(code for (code,) in call.rows(_DISTRICTS, {"id": stored.id})),
    )


@lru_cache(_TILES_KEPT)
def _cut(pool: Pool, dataset_id: int, screen_id: int | None, z: int, x: int, y: int) -> bytes:
    """Gzipped. Neither a dataset nor a finished screen ever changes, so a kept tile is never stale."""
    quarter_pixel = 360 / 2**z / 512 / 4
    tolerance = 0.0 if z >= _EXACT_FROM_ZOOM else quarter_pixel
    asked = {"id": dataset_id, "screen": screen_id, "z": z, "x": x, "y": y, "tolerance": tolerance}
    with pool.connection() as connection:
        ((data,),) = connection.execute(_TILE, asked)
    return gzip.compress(data, 4, mtime=0)


def _tile(call: Call, tile: Tile) -> Response:
    if max(tile.x, tile.y) >= 2**tile.z:
        raise InputError("unknown_tile", f"At zoom {tile.z}, x and y go up to {2**tile.z - 1}.")
    stored = call.gateway.stores.datasets.by_hash(tile.sha256)
    ((screen_id,),) = call.rows(_SCREEN_ID, {"id": stored.id, "screen": tile.screen})
    packed = _cut(call.gateway.stores.pool, stored.id, screen_id, tile.z, tile.x, tile.y)
    headers = {"Cache-Control": "private, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" in call.request.headers.get("accept-encoding", ""):
        return Response(packed, 200, headers | {"Content-Encoding": "gzip"}, MEDIA_TYPE)
    return Response(gzip.decompress(packed), 200, headers, MEDIA_TYPE)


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
