"""Shapefile, GeoPackage, File Geodatabase and FlatGeobuf through GDAL; GeoParquet through Arrow.

GDAL is given only files whose first bytes are those of these formats, under a name of our choosing, so no driver
that reads other paths or hosts (VRT, WFS, GML) can claim one.
"""

import io
import json
import re
import sqlite3
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import pyogrio
import shapely

from groundline_ingest.features import limits
from groundline_ingest.features.archives import sidecars_of, tables_of
from groundline_ingest.features.batches import Batch, Contents, Kind, Shapes, Unreadable, batches_of, choose_layer
from groundline_ingest.features.json_shapes import geojson_shape, shape_or_problem
from groundline_ingest.features.wkb import is_curved, shapes_from_wkb
from groundline_ingest.features.wkt_tables import shape_from_text
from groundline_jurisdictions.text import decoded, encoding_of

_SUFFIXES = {"Shapefile": ".shp", "GeoPackage": ".gpkg", "File Geodatabase": ".gdb", "FlatGeobuf": ".fgb"}
_TYPE_WORDS = {"polygons": ("Polygon", "Surface"), "lines": ("Line", "MultiCurve", "CompoundCurve")}
_GEODATABASE_FILE = re.compile(r"a[0-9a-f]{8}\.gdb(table|tablx|indexes)|gdb|timestamps", re.IGNORECASE)
_INDEX_TABLE = re.compile(
    r"""CREATE VIRTUAL TABLE ("[^"]+"|'[^']+'|\w+) USING (rtree|fts\d) ?\([^()]*\)""", re.IGNORECASE
)


def read_with_gdal(path: Path, format: str, scratch: Path, layer: str | None, kind: Kind) -> Contents:
    staged = _stage(path, format, scratch)
    with gdal_errors(format, staged):
        types = {name: shape for name, shape in pyogrio.list_layers(staged).tolist() if shape}
        suitable = [name for name, shape in types.items() if any(word in shape for word in _TYPE_WORDS[kind])]
        name = choose_layer(list(types), layer if format in ("GeoPackage", "File Geodatabase") else None, suitable)
        info = pyogrio.read_info(staged, layer=name)
    count = info["features"] if info["features"] >= 0 else None
    return Contents(format, info["crs"], _gdal_batches(staged, name, format), count)


def shapes_by_row(document: bytes, driver: str) -> dict[int, Any]:
    """The shapes of a document that was written here, by the column `row`. Those that share a row are its parts."""
    with tempfile.TemporaryDirectory(prefix="groundline-") as scratch:
        (staged := Path(scratch, "layer.json")).write_bytes(document)
        with gdal_errors(driver, staged):
            _, _, wkb, columns = pyogrio.raw.read(f"{driver}:{staged}", columns=["row"])
    found: dict[int, Any] = {}
    for row, shape in zip(columns[0].tolist() if columns else [], shapes_from_wkb(list(wkb))[0], strict=True):
        if shape is not None:
            found[row] = shapely.GeometryCollection([found[row], shape]) if row in found else shape
    return found


def _stage(path: Path, format: str, scratch: Path) -> Path:
    staged = Path(tempfile.mkdtemp(dir=scratch), f"layer{_SUFFIXES[format]}")
    if format == "File Geodatabase":
        staged.mkdir()
        for table in tables_of(path):
            if _GEODATABASE_FILE.fullmatch(table.name):
                (staged / table.name).symlink_to(table.absolute())
        return staged
    staged.symlink_to(path.absolute())
    if format == "GeoPackage":
        _refuse_code(staged)
    if format == "Shapefile":
        sidecars = sidecars_of(path)
        if ".shx" not in sidecars:
            raise Unreadable("a Shapefile needs its .shx, .dbf and .prj files beside it, and the .shx is missing")
        for suffix, sidecar in sidecars.items():
            staged.with_suffix(suffix).symlink_to(sidecar.absolute())
    return staged


def _refuse_code(path: Path) -> None:
    """A virtual table can name another file, and a view can call functions or run for ever."""
    query = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND rootpage = 0"
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as database:
            for name, sql in database.execute(query).fetchall():
                if not _INDEX_TABLE.fullmatch(sql):
                    raise Unreadable(f"its table {name!r} is a virtual one, which may read other files")
            views = dict(database.execute("SELECT lower(name), sql FROM sqlite_master WHERE type = 'view'"))
            # Old GeoPackages have harmless views for other programs, which GDAL does not open.
            if any(name.startswith(("gpkg", "rtree")) for name in views) or any(
                name in views for (name,) in database.execute("SELECT lower(table_name) FROM gpkg_contents")
            ):
                raise Unreadable("a layer is an SQL view, which is not run. Export the layer as a table")
    except (sqlite3.Error, UnicodeDecodeError, TypeError, AttributeError) as error:
        raise Unreadable(f"it is not a whole GeoPackage ({error})") from None


@contextmanager
def gdal_errors(format: str, staged: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (RuntimeError, OSError, ValueError, pa.ArrowException) as error:
        why = str(error).replace(f"{staged.parent}/", "").partition("; It might help")[0][:300]
        raise Unreadable(f"the {format} is damaged or cut short ({why})") from None


def _gdal_batches(path: Path, layer: str, format: str) -> Iterator[Batch]:
    options = {"layer": layer, "batch_size": limits.BATCH, "return_fids": True, "use_pyarrow": True}
    with ExitStack() as stack:
        with gdal_errors(format, path):
            meta, reader = stack.enter_context(pyogrio.open_arrow(path, **options))
        geometry = meta["geometry_name"] or "wkb_geometry"
        while True:
            with gdal_errors(format, path):
                if (table := next(reader, None)) is None:
                    return
                wkb = table.column(geometry).to_pylist()
                if curved := [n for n, shape in enumerate(wkb) if shape and is_curved(shape)]:
                    # Only this way of reading turns arcs into chords.
                    fids = table.column(0).to_numpy()[curved]
                    chords = pyogrio.raw.read(path, layer=layer, columns=[], fids=fids)[2]
                    for n, shape in zip(curved, chords, strict=True):
                        wkb[n] = shape
            yield _batch(table, geometry, *shapes_from_wkb(wkb))


def _batch(table: Any, geometry: str, shapes: Shapes, problems: dict[int, str]) -> Batch:
    columns = [name for name in table.schema.names if name != geometry]

    def cells(name: str) -> list[Any]:
        column = table.column(table.schema.names.index(name))
        try:
            return list(column.to_pylist())
        except UnicodeDecodeError:
            raw = column.view(pa.binary()).to_pylist()
            encoding = encoding_of(io.BytesIO(b"\n".join(filter(None, raw))))
            return [cell and decoded(cell, encoding) for cell in raw]

    return Batch(shapes, columns, cells, problems)


def read_parquet(path: Path) -> Contents:
    try:
        file = pq.ParquetFile(path, pre_buffer=False, buffer_size=1 << 20)
        geo = json.loads((file.metadata.metadata or {}).get(b"geo", "{}"))
        usual = (
            name for name in file.schema_arrow.names if name.lower() in ("geometry", "geom", "wkb", "wkb_geometry")
        )
        geometry = geo.get("primary_column") or next(usual, "")
        if geometry not in file.schema_arrow.names:
            raise Unreadable("it is a Parquet table with no geometry column")
        column = geo.get("columns", {}).get(geometry, {"crs": None})
        crs, encoding = column.get("crs", "OGC:CRS84"), str(column.get("encoding", "WKB")).lower()
    except (pa.ArrowException, OSError, ValueError, AttributeError) as error:
        raise Unreadable(f"the Parquet file is damaged or cut short ({error})") from None
    declared = json.dumps(crs) if isinstance(crs, dict) else crs and str(crs)
    return Contents("GeoParquet", declared, _parquet_batches(file, geometry, encoding), file.metadata.num_rows)


def _parquet_batches(file: Any, geometry: str, encoding: str) -> Iterator[Batch]:
    try:
        with file:
            for table in file.iter_batches(limits.BATCH, use_threads=False):
                cells = table.column(geometry).to_pylist()
                if encoding == "wkb" and not any(isinstance(cell, str) for cell in cells):
                    yield _batch(table, geometry, *shapes_from_wkb(cells))
                else:
                    found = next(batches_of((_native_shape(cell, encoding), {}) for cell in cells))
                    yield _batch(table, geometry, found.shapes, found.problems)
    except (pa.ArrowException, OSError) as error:
        raise Unreadable(f"the Parquet file is damaged or cut short ({error})") from None


def _native_shape(cell: Any, encoding: str) -> Any:
    """GeoArrow nests lists as GeoJSON does, with a struct for each position."""

    def positions(nested: Any) -> Any:
        return [nested["x"], nested["y"]] if isinstance(nested, dict) else [positions(part) for part in nested]

    if isinstance(cell, str):
        return shape_from_text(cell)
    return shape_or_problem(lambda nested: geojson_shape({"type": encoding, "coordinates": positions(nested)}), cell)
