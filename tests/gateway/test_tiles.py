"""Vector tiles, read back by GDAL."""

import json
import math

import pytest
import shapely
from pyogrio.raw import read
from pyproj import Transformer

from groundline.demo.loading import PARCEL
from groundline_jurisdictions.shipped import shipped_bundles

EQUATOR_METRES = 2 * math.pi * 6_378_137


@pytest.mark.parametrize("z", [12, 16])
def test_a_lot_is_drawn_within_a_third_of_a_pixel_of_its_place(demo, http, tmp_path, z):
    features = json.loads((shipped_bundles()["demo"] / "parcels.geojson").read_text())["features"]
    lot = next(
        shapely.geometry.shape(each["geometry"]) for each in features if each["properties"]["parcel_id"] == PARCEL
    )
    lot = shapely.transform(lot, Transformer.from_crs(4326, 3857, always_xy=True).transform, interleaved=False)
    side = EQUATOR_METRES / 2**z
    x, y = int((EQUATOR_METRES / 2 + lot.centroid.x) / side), int((EQUATOR_METRES / 2 - lot.centroid.y) / side)
    address = http.get("/v1/jurisdictions/demo/map").json()["tiles"].format(z=z, x=x, y=y)
    packed, plain = http.get(address), http.get(address, headers={"Accept-Encoding": "identity"})
    assert (packed.headers["content-encoding"], plain.headers.get("content-encoding")) == ("gzip", None)
    assert packed.content == plain.content

    (path := tmp_path / f"{z}-{x}-{y}.pbf").write_bytes(plain.content)
    _, _, (drawn,), _ = read(path, layer="parcels", where=f"parcel_id = '{PARCEL}'")
    west, north = x * side - EQUATOR_METRES / 2, EQUATOR_METRES / 2 - y * side
    in_tile = shapely.clip_by_rect(lot, west, north - side, west + side, north)
    assert shapely.hausdorff_distance(shapely.from_wkb(drawn), in_tile) < side / 512 / 3
