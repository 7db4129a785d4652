"""A file cannot make its reader open another path or host, or fill the disk. Every target here is the test's own."""

import gzip
import json
import sqlite3
import stat
import zipfile

import pytest
import shapely

from groundline.cli.jurisdictions.map_files import gathered
from groundline_contracts.errors import InputError
from groundline_ingest.features import limits, open_features
from groundline_ingest.maps import read_map
from groundline_jurisdictions.layers import Layers, ParcelLayer, ZoneLayer
from tests.support.maps import write_geojson, write_with_gdal

LOT = [(shapely.box(0, 0, 50, 100), {"id": "1"})]


def count(path):
    with open_features(path) as features:
        return sum(map(len, features.batches(features.placing(), 100)))


@pytest.mark.parametrize("name", ["a.vrt", "a.shp", "a.gpkg", "a.geojson", "a.kml"])
@pytest.mark.parametrize("packed", [False, True])
def test_a_vrt_is_refused_under_any_name(tmp_path, name, packed):
    other = write_geojson(tmp_path / "other.json", LOT)
    path = tmp_path / name
    path.write_text(
        f'<OGRVRTDataSource><OGRVRTLayer name="other"><SrcDataSource>{other}</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>'
    )
    if packed:
        with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
            archive.write(tmp_path / name, name)
    with pytest.raises(InputError, match=r"may name other files|no map file"):
        count(path)


def test_links_in_geojson_and_kml_are_not_followed(tmp_path, server):
    path = write_geojson(tmp_path / "a.json", LOT)
    link = {"type": "link", "properties": {"href": f"{server.origin}/crs", "type": "proj4"}}
    path.write_text(json.dumps({"crs": link} | json.loads(path.read_text())))
    assert count(path) == 1
    path.write_text(f"<kml><NetworkLink><Link><href>{server.origin}/more.kml</href></Link></NetworkLink></kml>")
    assert count(path) == 0
    path.write_text(f'<!DOCTYPE kml [<!ENTITY a SYSTEM "{server.origin}/a">]><kml><name>&a;</name></kml>')
    with pytest.raises(InputError, match="may name other files"):
        count(path)
    assert server.requests == []


def test_a_crs_may_not_name_a_file(tmp_path):
    with pytest.raises(InputError, match="names a grid file"):
        count(write_geojson(tmp_path / "a.json", LOT, declare=f"+proj=longlat +nadgrids={tmp_path}/grid"))


def test_a_geopackage_may_not_hold_a_table_that_reads_a_file(tmp_path):
    path = write_with_gdal(tmp_path / "a.gpkg", LOT, "GPKG")
    database = sqlite3.connect(path, isolation_level=None)
    database.execute("PRAGMA writable_schema = ON")
    table = f"CREATE VIRTUAL TABLE b USING VirtualOGR('{write_geojson(tmp_path / 'other.json', LOT)}')"
    database.execute("INSERT INTO sqlite_master VALUES ('table', 'b', 'b', 0, ?)", [table])
    database.close()
    with pytest.raises(InputError, match="virtual"):
        count(path)


def test_a_geopackage_view_is_not_run(tmp_path):
    database = sqlite3.connect(write_with_gdal(tmp_path / "a.gpkg", LOT, "GPKG", layer="a"), isolation_level=None)
    database.execute("CREATE VIEW b AS SELECT * FROM a")
    assert count(tmp_path / "a.gpkg") == 1
    database.execute("INSERT INTO gpkg_contents (table_name, data_type) VALUES ('B', 'features')")
    database.close()
    with pytest.raises(InputError, match="SQL view"):
        count(tmp_path / "a.gpkg")


@pytest.mark.parametrize(("name", "mode"), [("../a.geojson", stat.S_IFREG), ("a.geojson", stat.S_IFLNK)])
def test_an_archive_may_not_point_outside_itself(tmp_path, name, mode):
    member = zipfile.ZipInfo(name)
    member.external_attr = mode << 16
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(member, str(write_geojson(tmp_path / "other.json", LOT)))
    with pytest.raises(InputError, match="link or points outside"):
        count(tmp_path / "a.zip")


def test_archives_expand_only_so_far(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 2**20)
    (tmp_path / "a.gz").write_bytes(gzip.compress(b" " * 2**23))
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.geojson", b" " * 2**23)
    for name in ("a.gz", "a.zip"):
        with pytest.raises(InputError, match="expands past"):
            count(tmp_path / name)
    (tmp_path / "b.gz").write_bytes(gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"{}")))))
    with pytest.raises(InputError, match="archive within archives"):
        count(tmp_path / "b.gz")


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.json").open("wb") as sparse:
        sparse.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 8 GB"):
        count(tmp_path / "a.json")


def test_a_manifest_cannot_name_a_path(tmp_path):
    path = str(write_geojson(tmp_path / "other.json", LOT))
    layers = Layers(parcels=ParcelLayer(file=path), districts=ZoneLayer(file=path, value="R"))
    with pytest.raises(InputError, match="was not sent"), read_map(layers, {}):
        pass
    with pytest.raises(InputError, match="outside the data folder"), gathered(layers, tmp_path):
        pass
