"""A bundle's layers fetched from its URLs. Every URL here is a mock on loopback."""

import json
from types import SimpleNamespace

import pytest
import shapely

from groundline.cli.jurisdictions.map_files import downloads_in, gathered
from groundline_contracts.errors import InputError
from groundline_ingest.features import downloads
from groundline_ingest.formats import folder as folder_format
from groundline_ingest.loading.source import Source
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


def test_the_service_fetches_a_shipped_bundle_that_is_sent_with_no_files(server, tmp_path, monkeypatch):
    """As the workbench's one click sends it. No column of the zoning layer holds the bundle's codes."""
    for n in range(4):
        ring = shapely.get_coordinates(on_earth(shapely.box(50 * n, 0, 50 * n + 50, 120))).tolist()
        attributes = {"OBJECTID": n, "PIN": f"P{n}", "ZONE": "R-6"}
        server.features.append({"attributes": attributes, "geometry": {"rings": [ring]}})
    server.files = {
        "/zones": [(200, write_geojson(tmp_path / "zones", [(ZONE[0][0], {"code": "Ward 1"})]).read_text(), {})],
        "/gone": [(404, "", {})],
    }
    shipped = manifest(server)
    shipped["layers"]["parcels"]["district"] = "ZONE"
    shipped["layers"]["districts"] |= {"code": None, "optional": True}
    (installed := tmp_path / "fetched").mkdir()
    (installed / "jurisdiction.yaml").write_text(json.dumps(shipped))
    monkeypatch.setattr(folder_format, "shipped_bundles", lambda: {"fetched": installed})
    stored, phases = [], set()

    def store(pool, jurisdiction, progress):
        stored[:] = [parcel.parcel_id for parcel in jurisdiction.parcels]
        return SimpleNamespace(sha256="0" * 64)

    monkeypatch.setattr(folder_format.bundle, "store_jurisdiction", store)
    stores = SimpleNamespace(pool=None, settings=SimpleNamespace(home=tmp_path, ingest_url_allowlist=""))
    source = Source("job", "fetched", {}, {}, lambda phase, *_: phases.add(phase))
    said = " ".join(folder_format.ingest(source, stores).warnings)
    assert stored == ["P0", "P1", "P2", "P3"] and "downloading features" in phases
    assert all(
        words in said for words in ("URLs are untested", "old.zip, is absent", "Its columns are: code. That layer")
    )
    server.requests.clear()
    assert folder_format.ingest(source, stores).rows == 4
    assert server.requests == ["/gone"]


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
