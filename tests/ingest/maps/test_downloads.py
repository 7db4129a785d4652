"""A bundle's layers fetched from its URLs. Every URL here is a mock on loopback."""

import json

import pytest
import shapely

from groundline.cli.jurisdictions.map_files import downloads_in, gathered
from groundline_contracts.errors import InputError
from groundline_ingest.features import downloads
from groundline_jurisdictions.layers import Layers, ZoneLayer
from tests.support.maps import on_earth, write_geojson

ZONE = [(shapely.box(-100, -100, 900, 900), {"code": "R-6"})]


def manifest(server):
    return {
        "id": "fetched",
        "name": "Invented",
        "rules_from": "richmond-va",
        "ordinance": {"title": "Invented", "effective": "2026-01-01"},
        "layers": {
            "parcels": {"file": "parcels.geojson", "url": server.url},
            "districts": {"file": "zones.geojson", "url": f"{server.origin}/zones", "code": "code"},
            "overlays": [{"file": "old.zip", "url": f"{server.origin}/gone", "value": "HISTORIC", "optional": True}],
        },
    }


def test_a_bundle_is_fetched_once_and_says_what_is_untested_or_absent(stack, server, tmp_path):
    for n in range(4):
        ring = shapely.get_coordinates(on_earth(shapely.box(50 * n, 0, 50 * n + 50, 120))).tolist()
        server.features.append({"attributes": {"OBJECTID": n, "PIN": f"P{n}"}, "geometry": {"rings": [ring]}})
    zones = write_geojson(tmp_path / "zones", ZONE).read_text()
    server.files = {"/zones": [(302, "", {"Location": "/kept"})], "/kept": [(200, zones, {})], "/gone": [(404, "", {})]}
    (folder := tmp_path / "fetched").mkdir()
    (folder / "jurisdiction.yaml").write_text(json.dumps(manifest(server)))
    first = stack.run("ingest", "bundle", folder)
    assert all(said in first.stderr for said in ("URLs are untested", "downloading features", "old.zip, is absent"))
    server.requests.clear()
    assert stack.json("ingest", "bundle", folder)["rows"] == 4
    assert server.requests == ["/gone"]
    district = stack.json("study", "fetched", "P1")["values"]["zoning.district"]
    assert (district["value"], district["confidence"] == "verified") == ("R-6", False)
    # With a folder of files, nothing is fetched.
    server.requests.clear()
    assert "There is no parcels.geojson" in stack.run("ingest", "bundle", folder, "--data", tmp_path, status=2).stderr
    assert server.requests == []


def test_only_a_whole_map_is_kept(server, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "sleep", lambda _: None)
    layers = Layers(districts=ZoneLayer(file="zones.zip", url=f"{server.origin}/zones", code="code"))
    zones = write_geojson(tmp_path / "made", ZONE).read_text()
    server.files["/zones"] = [
        (200, "<html>Sign in</html>", {}),
        (503, "", {}),
        (200, {"status": "Pending"}, {}),
        (200, zones, {}),
    ]
    kept = downloads_in(tmp_path)
    with pytest.raises(InputError, match=r"web page.*untested.*--data"), gathered(layers, tmp_path, kept, fetch=True):
        pass
    assert list(kept.folder.iterdir()) == []
    with gathered(layers, tmp_path, kept, fetch=True) as files:
        assert files["zones.zip"].read_text() == zones
