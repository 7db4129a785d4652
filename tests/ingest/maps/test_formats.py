"""Every format and coordinate system gives the same lots, in file order."""

import csv
import gzip
import json
import shutil
import sqlite3
import struct
import zipfile

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pyogrio
import pytest
import shapely
from pyproj import CRS, Geod

from groundline.cli.land.envelopes import write_envelopes
from groundline_contracts.errors import InputError
from groundline_ingest.features import json_stream
from groundline_ingest.features.crs import Placing
from tests.support.maps import feature, on_earth, write_geojson, write_with_gdal

COURTYARD = shapely.box(200, 0, 300, 100).difference(shapely.box(240, 40, 260, 60))
LOTS = [
    (shapely.box(0, 0, 50, 100), {"PIN": "9"}),
    (COURTYARD, {"PIN": "2"}),
    (shapely.box(60, 0, 140, 120), {"PIN": "5"}),
]
AREAS = [5000, 9600, 9600]
# Ten feet in from each line. The courtyard's setback has rounded corners.
BUILDABLE = [30 * 80, 80 * 80 - (400 + 4 * 200 + np.pi * 100), 60 * 100]


def envelopes(path, method=None, crs=None, layer=None, id=None):
    out = path.parent / "out.csv"
    write_envelopes(str(path), out, 10, method, crs=crs, layer=layer, id=id)
    with out.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def assert_the_lots(rows):
    assert [float(row["lot_sqft"]) for row in rows] == pytest.approx(AREAS, rel=2e-4)
    assert [float(row["buildable_sqft"]) for row in rows] == pytest.approx(BUILDABLE, rel=1e-3)
    assert [row["method"] for row in rows] == ["half-plane", "exact", "half-plane"]


def zipped(folder):
    shutil.make_archive(folder.with_suffix(""), "zip", folder.parent, folder.name)
    return folder.with_suffix(".zip")


def shapefile(folder, **options):
    (folder / "Tax Parcels").mkdir()
    return write_with_gdal(folder / "Tax Parcels/lots 2024.shp", LOTS, "ESRI Shapefile", "EPSG:2284", **options)


def gzipped(folder):
    (path := folder / "lots.geojson.gz").write_bytes(gzip.compress(write_geojson(folder / "a", LOTS).read_bytes()))
    return path


def rings(shape, crs="EPSG:4326"):
    return [shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(on_earth(shape, crs))]


def written(path, text, encoding="utf-8"):
    path.write_text(text if isinstance(text, str) else json.dumps(text), encoding=encoding)
    return path


def esri_json(folder):
    features = [
        {"attributes": cells | {"OBJECTID": int(cells["PIN"])}, "geometry": {"rings": rings(shape, "EPSG:3857")}}
        for shape, cells in LOTS
    ]
    return written(folder / "lots.json", {"features": features, "spatialReference": {"wkid": 102100}})


def topojson(folder):
    arcs, geometries, scale = [], [], 1e-9
    for shape, cells in LOTS:
        own = [np.diff(np.round(np.array(ring[::-1]) / scale), axis=0, prepend=0).tolist() for ring in rings(shape)]
        numbers = [[~(len(arcs) + n)] for n in range(len(own))]
        geometries.append({"type": "Polygon", "id": int(cells["PIN"]), "properties": cells, "arcs": numbers})
        arcs += own
    objects = {"lots": {"type": "GeometryCollection", "geometries": geometries}}
    transform = {"scale": [scale, scale], "translate": [0, 0]}
    return written(
        folder / "lots.topojson", {"type": "Topology", "transform": transform, "objects": objects, "arcs": arcs}
    )


def geoparquet(folder, native=False):
    nested = [[[{"x": x, "y": y} for x, y in ring] for ring in rings(shape, "EPSG:32618")] for shape, _ in LOTS]
    shapes = nested if native else [on_earth(shape, "EPSG:32618").wkb for shape, _ in LOTS]
    column = {"encoding": "polygon" if native else "WKB", "crs": CRS(32618).to_json_dict()}
    geo = {"version": "1.1.0", "primary_column": "outline", "columns": {"outline": column}}
    table = pa.table({"PIN": [cells["PIN"] for _, cells in LOTS], "outline": shapes}, metadata={"geo": json.dumps(geo)})
    pq.write_table(table, folder / "lots.parquet")
    return folder / "lots.parquet"


def table(folder, spell, mark=",", encoding="utf-8"):
    lines = [f"PIN{mark}Outline", *(f'{cells["PIN"]}{mark}"{spell(shape)}"' for shape, cells in LOTS)]
    return written(folder / "lots.csv", "\r\n".join(lines), encoding)


def kmz(folder):
    with zipfile.ZipFile(folder / "lots.kmz", "w") as archive:
        archive.write(write_with_gdal(folder / "doc.kml", LOTS, "LIBKML"), "doc.kml")
    return folder / "lots.kmz"


def geodatabase(folder):
    return write_with_gdal(folder / "city.gdb", LOTS, "OpenFileGDB", "EPSG:2284")


WRITERS = {
    "shapefile": shapefile,
    "shapefile by its dbf": lambda folder: shapefile(folder).with_suffix(".dbf"),
    "zipped shapefile": lambda folder: zipped(shapefile(folder).parent),
    "geopackage in metres": lambda folder: write_with_gdal(folder / "lots.gpkg", LOTS, "GPKG", "EPSG:32147"),
    "flatgeobuf": lambda folder: write_with_gdal(folder / "a.fgb", LOTS, "FlatGeobuf", "EPSG:3857", SPATIAL_INDEX="NO"),
    "geodatabase": geodatabase,
    "zipped geodatabase": lambda folder: zipped(geodatabase(folder)),
    "geojson with no extension": lambda folder: write_geojson(folder / "download", LOTS),
    "geojson in feet": lambda folder: write_geojson(folder / "a.json", LOTS, "EPSG:2284", "urn:ogc:def:crs:EPSG::2284"),
    "geojson in utf-16": lambda folder: written(
        folder / "b.json", write_geojson(folder / "a", LOTS).read_text(), "utf-16"
    ),
    "geojson sequence": lambda folder: write_with_gdal(
        folder / "a.geojsons", LOTS, "GeoJSONSeq", COORDINATE_PRECISION=12
    ),
    "degrees labelled as feet": lambda folder: write_geojson(folder / "a.json", LOTS, declare="EPSG:2284"),
    "gzipped geojson": gzipped,
    "esri json": esri_json,
    "topojson": topojson,
    "geoparquet": geoparquet,
    "geoarrow": lambda folder: geoparquet(folder, native=True),
    "kmz": kmz,
    "wkt": lambda folder: table(folder, lambda shape: on_earth(shape).wkt),
    "wkt from a spreadsheet": lambda folder: table(
        folder, lambda shape: shapely.force_3d(on_earth(shape)).wkt, ";", "utf-16"
    ),
    "wkt with latitude first": lambda folder: table(folder, lambda s: shapely.transform(on_earth(s), np.fliplr).wkt),
    "ewkt": lambda folder: table(folder, lambda shape: f"SRID=2284;{on_earth(shape, 'EPSG:2284').wkt}"),
    "hexadecimal ewkb": lambda folder: table(
        folder, lambda s: shapely.to_wkb(shapely.set_srid(on_earth(s, "EPSG:2284"), 2284), hex=True, include_srid=True)
    ),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_lots_in_file_order(tmp_path, name):
    rows = envelopes(WRITERS[name](tmp_path), id="pin")
    assert_the_lots(rows)
    assert [row["id"] for row in rows] == ["9", "2", "5"]


def test_a_missing_or_wrong_crs_is_refused_until_the_user_gives_it(tmp_path):
    labelled_degrees = shapefile(tmp_path, declare="EPSG:4326")
    with pytest.raises(InputError, match=r"declares the CRS EPSG:4326.*--crs"):
        envelopes(labelled_degrees)
    labelled_degrees.with_suffix(".prj").unlink()
    with pytest.raises(InputError, match="declares no CRS"):
        envelopes(labelled_degrees)
    with pytest.raises(InputError, match="cannot be in EPSG:32147"):
        envelopes(labelled_degrees, crs="EPSG:32147")
    assert_the_lots(envelopes(labelled_degrees, crs="epsg:2284"))


def test_the_realisations_of_nad83_land_in_one_place():
    seattle = np.array([[1_270_000.0, 225_000.0]] * 2)
    plain, *others = (Placing(CRS(code)).points(seattle) for code in (2285, 2926, 6597))
    assert all(other == pytest.approx(plain, abs=1e-8) for other in others)


def test_a_drawing_in_feet_near_the_origin_is_not_taken_for_degrees(tmp_path):
    with pytest.raises(InputError, match="declares no CRS"):
        envelopes(written(tmp_path / "lot.csv", 'wkt\n"POLYGON ((0 0, 50 0, 50 80, 0 80, 0 0))"'))


def test_a_lot_may_straddle_the_antimeridian(tmp_path):
    across = shapely.Polygon([(179.9999, 52), (-179.9999, 52), (-179.9999, 52.0002), (179.9999, 52.0002)])
    (row,) = envelopes(written(tmp_path / "a.json", feature(across)))
    area, _ = Geod(ellps="WGS84").geometry_area_perimeter(across)
    assert float(row["lot_sqft"]) == pytest.approx(area / 0.3048**2, rel=1e-4)


def test_a_file_of_several_layers_needs_one_to_be_named(tmp_path):
    path = write_with_gdal(tmp_path / "city.gpkg", LOTS, "GPKG", layer="lots")
    write_with_gdal(
        path, [(shapely.LineString([(0, 0), (9, 9)]), {"a": "b"})], "GPKG", kind="LineString", layer="roads"
    )
    assert_the_lots(envelopes(path))
    write_with_gdal(path, LOTS[:1], "GPKG", layer="parks")
    with pytest.raises(InputError, match="several layers"):
        envelopes(path)
    with pytest.raises(InputError, match="Did you mean 'lots'"):
        envelopes(path, layer="lot")
    assert_the_lots(envelopes(path, layer="Lots"))


def test_true_curves_become_chords(tmp_path):
    path = write_with_gdal(
        tmp_path / "round.gpkg", LOTS[:1], "GPKG", "EPSG:2284", kind="Unknown", layer="a", SPATIAL_INDEX="NO"
    )
    x, y = on_earth(shapely.Point(0, 0), "EPSG:2284").coords[0]
    circle = struct.pack("<BIIBII10d", 1, 10, 1, 1, 8, 5, x - 50, y, x, y + 50, x + 50, y, x, y - 50, x - 50, y)
    with sqlite3.connect(path) as database:
        database.execute("UPDATE a SET geom = ?", [b"GP\0\1" + struct.pack("<i", 2284) + circle])
    database.close()
    assert float(envelopes(path)[0]["lot_sqft"]) == pytest.approx(np.pi * 2500, rel=2e-3)


def test_a_shapefile_in_windows_text_keeps_its_accents(tmp_path):
    path = write_with_gdal(tmp_path / "a.shp", [(LOTS[0][0], {"PIN": "Peña"})], "ESRI Shapefile", encoding="cp1252")
    path.with_suffix(".cpg").unlink(missing_ok=True)
    assert envelopes(path, id="PIN")[0]["id"] == "Peña"


def test_a_bad_feature_has_an_error_in_its_own_row(tmp_path):
    good = feature(on_earth(LOTS[0][0]), PIN="=1+1")
    bow_tie = on_earth(shapely.Polygon([(0, 0), (100, 100), (100, 0), (0, 100)]))
    unclosed = {"type": "Polygon", "coordinates": [rings(LOTS[0][0])[0][:-1]]}
    bad = {
        "no geometry": None,
        "not a polygon": {"type": "Point", "coordinates": [-77.46, 37.55]},
        "malformed": {"type": "Polygon", "coordinates": [[[1, "x"]]]},
        "not a number": {"type": "Polygon", "coordinates": [[[-77, 37], [float("nan"), 37], [-77, 38], [-77, 37]]]},
        "off the map": shapely.box(5000, 5000, 5050, 5100).__geo_interface__,
        "no area": {"type": "Polygon", "coordinates": [[[-77, 37], [-77.001, 37], [-77, 37], [-77, 37]]]},
        "limit of 100,000 vertices": on_earth(shapely.box(0, 0, 900, 900).segmentize(0.035)).__geo_interface__,
    }
    features = [good, feature(bow_tie), {"geometry": unclosed}, *({"geometry": shape} for shape in bad.values()), good]
    first, mended, closed, *errors, last = envelopes(written(tmp_path / "a.json", {"features": features}), id="PIN")
    assert [float(row["lot_sqft"]) for row in (first, mended, closed, last)] == pytest.approx([5000] * 4, rel=1e-4)
    assert [(why in row["error"], row["buildable_sqft"]) for why, row in zip(bad, errors, strict=True)] == [
        (True, "")
    ] * 7
    assert first["id"] == "'=1+1"


def test_a_table_row_that_is_broken_keeps_its_place(tmp_path):
    lot = on_earth(LOTS[0][0]).wkt
    rows = envelopes(written(tmp_path / "a.csv", f'id,wkt\n1,"{lot}"\n2,{lot}\n3,\n4,POLYGON((\n5,"{lot}"\n'))
    assert [bool(row["error"]) for row in rows] == [False, True, True, True, False]


def test_half_planes_are_refused_row_by_row(tmp_path):
    rows = envelopes(write_geojson(tmp_path / "a.json", LOTS), "half-plane")
    assert [row["method"] for row in rows] == ["half-plane", "", "half-plane"]
    assert "not convex" in rows[1]["error"]


@pytest.mark.parametrize(
    "name", ["shapefile", "geopackage in metres", "gzipped geojson", "geoparquet", "kmz", "esri json"]
)
def test_a_file_cut_short_is_refused_or_has_errors(tmp_path, name):
    path = WRITERS[name](tmp_path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    if name == "shapefile":
        assert envelopes(path)[-1]["error"]
    else:
        with pytest.raises(InputError, match=r"cut short|not a whole"):
            envelopes(path)
        assert not (tmp_path / "out.csv").exists()


def test_json_that_exporters_write_against_the_standard_is_read_wherever_its_blocks_end(tmp_path):
    rows = [{"value": float("nan"), "more": [float("-inf")] * (n % 7), "note": "a\tb"} for n in range(9000)]
    path = written(tmp_path / "a.json", json.dumps(rows).replace("\\t", "\t"))
    read = list(json_stream.values(path, "utf-8", "item"))
    assert read == [{"value": None, "more": [None] * (n % 7), "note": "a b"} for n in range(9000)]
    with pytest.raises(InputError, match="nested too deeply"):
        envelopes(written(tmp_path / "deep.json", "[" * 5000))


@pytest.mark.parametrize("mark", [{"exceededTransferLimit": True}, {"properties": {"exceededTransferLimit": True}}])
def test_one_page_of_an_arcgis_answer_is_refused(tmp_path, mark):
    page = {"features": [feature(on_earth(LOTS[0][0]))] * 200}
    for document in (mark | page, page | mark):
        with pytest.raises(InputError, match="one page"):
            envelopes(written(tmp_path / "a.json", document))


def test_a_feature_with_no_shape_keeps_its_place_in_topojson_and_esri_json(tmp_path):
    topology, esri = json.loads(topojson(tmp_path).read_text()), json.loads(esri_json(tmp_path).read_text())
    topology["objects"]["lots"]["geometries"].insert(1, {"type": None, "properties": {"PIN": "2020/01/02"}})
    esri["features"].insert(1, {"attributes": {"PIN": "2020/01/02"}, "geometry": None})
    for document in (topology, esri):
        rows = envelopes(written(tmp_path / "a.json", document), id="PIN")
        assert rows.pop(1)["id"] == "2020/01/02"
        assert_the_lots(rows)


def test_kml_as_arcgis_exports_it(tmp_path):
    def placemark(shape, pin):
        outer, *holes = (" ".join(f"{x},{y},0" for x, y in ring) for ring in rings(shape))
        ring = "<{0}BoundaryIs><LinearRing><coordinates>{1}</coordinates></LinearRing></{0}BoundaryIs>".format
        polygon = ring("outer", outer) + "".join(ring("inner", hole) for hole in holes)
        table = f"<![CDATA[<table><tr><td>PIN</td><td>{pin}</td></tr></table>]]>"
        return f'<Placemark id="ID_0"><description>{table}</description><Polygon>{polygon}</Polygon></Placemark>'

    first, second, third = map(placemark, (shape for shape, _ in LOTS), ("A &amp; B", "&lt;Null&gt;", "Pen&#771;a"))
    document = f'<Document xsi:schemaLocation="a b"><Folder>{first}</Folder>{second}<Folder>{third}</Folder></Document>'
    rows = envelopes(written(tmp_path / "a.kml", f"<kml>{document}</kml>", "cp1252"), id="PIN")
    assert_the_lots(rows)
    assert [row["id"] for row in rows] == ["A & B", "", "Peña"]


def test_ennis_in_web_mercator_matches_the_appraisers_areas(cli, data, tmp_path):
    path, out = data / "ennis_tx/ennis_tx_parcels_3857.geojson", tmp_path / "ennis.csv"
    assert cli.json("envelope", path, "--setback", 10, "--out", out)["features"] == 50
    acres = pyogrio.read_arrow(path)[1]["GIS_AREA"].to_pylist()
    rows = list(csv.DictReader(out.read_text().splitlines()))
    assert list(rows[0]) == ["lot_sqft", "buildable_sqft", "method", "error"]
    assert [float(row["lot_sqft"]) / 43_560 for row in rows] == pytest.approx(acres, rel=0.005)
    assert not cli.home.exists()
    assert "not a setback" in cli.run("envelope", path, "--setback", "-1", "--out", out, status=2).stderr
