"""Small maps drawn in feet, and written as the files that cities publish."""

import json
from functools import cache

import numpy as np
import pyogrio
import shapely
from pyproj import Transformer

# A transverse Mercator plane about a point in Richmond is true to a millionth for a mile around.
_PLANE = "+proj=tmerc +lat_0=37.55 +lon_0=-77.46 +ellps=WGS84 +units=ft"


@cache
def _transformer(crs):
    return Transformer.from_crs(_PLANE, crs, always_xy=True)


def on_earth(shape, crs="EPSG:4326"):
    transformer = _transformer(crs)
    return shapely.transform(shape, lambda points: np.column_stack(transformer.transform(*points.T.tolist())))


def feature(shape, **cells):
    return {"type": "Feature", "properties": cells, "geometry": None if shape is None else shape.__geo_interface__}


def write_geojson(path, rows, crs="EPSG:4326", declare=None):
    """`rows` are pairs of a shape in feet and its cells."""
    features = [feature(shape and on_earth(shape, crs), **cells) for shape, cells in rows]
    declared = {"crs": {"type": "name", "properties": {"name": declare}}} if declare else {}
    path.write_text(json.dumps({"type": "FeatureCollection", **declared, "features": features}))
    return path


def write_with_gdal(path, rows, driver, crs="EPSG:4326", declare=None, kind="Polygon", **options):
    names = list(rows[0][1])
    columns = [np.array([cells[name] for _, cells in rows], dtype=object) for name in names]
    wkb = shapely.to_wkb(on_earth(np.array([shape for shape, _ in rows]), crs))
    pyogrio.raw.write(path, wkb, columns, names, driver=driver, crs=declare or crs, geometry_type=kind, **options)
    return path
