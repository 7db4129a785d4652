"""A city of any size with real lot shapes: Cambridge and Paradise side by side, repeated eastward.

Each tile has Cambridge's own districts, streets, overlays and floodway, under the shipped Cambridge rules. Paradise's
lots lie just north of it, all in C-1, and have no street centrelines.
"""

import gzip
import math
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import pyogrio
import shapely
import yaml

from benchmarks.harness import DATA
from groundline_ingest.ozfs import read_feed
from groundline_jurisdictions.shipped import MANIFEST, bundle_folder

# Degrees from one tile to the next.
_STEP = 0.125
_LAYERS = {
    "parcels": {"file": "parcels.gpkg", "id": "id", "fields": {"assessed_total": "assessed"}},
    "districts": {"file": "districts.gpkg", "code": "name"},
    "streets": {"file": "streets.gpkg", "name": "name"},
    "overlays": [{"file": "overlays.gpkg", "code": "name"}],
    "exclusions": [{"file": "floodway.gpkg", "value": "FLOODWAY"}],
}

# Shapes, and a name for each.
Layer = tuple[Any, Any]


def write_bundle(folder: Path, name: str, parcels: int) -> None:
    """Its ingest may find a few lots fewer than `parcels`, where two share one shape."""
    shutil.copytree(bundle_folder("cambridge-ma"), folder, ignore=shutil.ignore_patterns("golden.yaml"))
    manifest = yaml.safe_load((folder / MANIFEST).read_text()) | {"id": name, "invented": True, "layers": _LAYERS}
    (folder / MANIFEST).write_text(yaml.safe_dump(manifest))
    layers = _tile()
    for number in range(math.ceil(parcels / (size := len(layers["parcels"][0])))):
        for layer, (shapes, names) in layers.items():
            fields = {"name": names}
            if layer == "parcels":
                shapes = shapes[: parcels - number * size]
                ids = np.array([f"{number:04}-{index:05}" for index in range(len(shapes))], dtype=object)
                # An invented $100 a square foot or so, which gives the comparison with land value something to do.
                fields = {"id": ids, "assessed": (shapely.area(shapes) * 1e13).round()}
            moved = shapely.to_wkb(
                shapely.transform(shapes, lambda points, n=number: points + np.array([n * _STEP, 0]))
            )
            pyogrio.raw.write(
                folder / f"{layer}.gpkg",
                moved,
                list(fields.values()),
                list(fields),
                crs="EPSG:4326",
                geometry_type="Unknown",
                append=number > 0,
                layer_options={"SPATIAL_INDEX": "NO"},
            )


def _tile() -> dict[str, Layer]:
    lots, ids = _read("parcels_fy2014.topojson", "ML")
    is_lot = np.array([bool(id) and id[0].isdigit() and "RR" not in id for id in ids]) & (shapely.area(lots) > 0)
    paradise = _paradise()
    lots = np.concatenate([lots[is_lot], paradise])
    districts, codes = _read("zoning_districts_2026.geojson", "ZONE_TYPE")
    flood, kinds = _read("flood_100yr.geojson", "zone_subty")
    around = shapely.box(*shapely.total_bounds(paradise))
    # In an order that makes any part of a tile a fair sample of its neighbourhoods: by blocks of about 500 feet.
    block = np.floor(shapely.bounds(lots)[:, :2] / 0.002) @ (1, 100_000)
    order = np.argsort(np.sin(block * 12.9898), kind="stable")
    return {
        "parcels": (lots[order], None),
        "districts": (np.append(districts, around), np.append(codes, "C-1")),
        "streets": _read("street_centerlines.geojson.gz", "Street"),
        "overlays": _read("zoning_overlays.geojson", "Name"),
        "floodway": (flood[kinds == "FLOODWAY"], kinds[kinds == "FLOODWAY"]),
    }


def _read(file: str, column: str) -> Layer:
    path = DATA / "cambridge_ma" / file
    source = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path
    _, _, shapes, (names,) = pyogrio.raw.read(source, columns=[column], force_2d=True)
    return shapely.from_wkb(shapes), names


def _paradise() -> Any:
    """Moved north, and widened in degrees so as to keep its shape in feet."""
    feed, _ = read_feed(DATA / "paradise_tx/Paradise.zoning", DATA / "paradise_tx/Paradise.parcel", [])
    lots = shapely.from_wkb([parcel.wkb for parcel in feed.parcels])
    corner, target = shapely.total_bounds(lots)[:2], np.array([-71.16, 42.41])
    scale = np.array([math.cos(math.radians(corner[1])) / math.cos(math.radians(target[1])), 1])
    return shapely.transform(lots, lambda points: (points - corner) * scale + target)
