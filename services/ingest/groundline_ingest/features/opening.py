"""Tell a map file's format from its first bytes, unwrap it, and hand it to that format's reader."""

import re
from pathlib import Path

from groundline_ingest.features import archives, limits
from groundline_ingest.features.batches import Contents, Kind, Unreadable, choose_layer
from groundline_ingest.features.json_files import read_json
from groundline_ingest.tables.stand_ins import stand_in
from groundline_jurisdictions.text import decoded

FORMATS = "Shapefile, GeoPackage, File Geodatabase, FlatGeobuf, GeoParquet, GeoJSON, TopoJSON, Esri JSON, KML, or CSV with WKT"

_MAGIC = {
    b"\x00\x00\x27\x0a": "Shapefile",
    b"SQLite format 3\x00": "GeoPackage",
    b"fgb\x03fgb\x00": "FlatGeobuf",
    b"fgb\x03fgb\x01": "FlatGeobuf",
    b"PAR1": "GeoParquet",
    b"PK\x03\x04": "zip",
    b"PK\x05\x06": "zip",
    b"\x1f\x8b": "gzip",
}
_MAX_WRAPPINGS = 3


def open_contents(path: Path, scratch: Path, layer: str | None, kind: Kind) -> Contents:
    if not (path.is_file() or path.is_dir()):
        raise Unreadable("it is not a file" if path.exists() else f"there is no such file in {path.absolute().parent}")
    path = _main_file(path, layer)
    if path.stat().st_size > limits.FILE_BYTES:
        raise Unreadable(f"it is larger than the limit of {limits.FILE_BYTES // 2**30} GB. Split it by county")
    allowed = archives.allowance(path)
    for _ in range(_MAX_WRAPPINGS + 1):
        format = format_of(path)
        if format == "gzip":
            path = archives.gunzip(path, scratch, allowed)
        elif format == "zip":
            path, layer = archives.unzip(path, scratch, allowed, layer)
        elif format == "JSON":
            return read_json(path, layer)
        else:
            return _read_other(path, format, scratch, layer, kind)
    raise Unreadable("it is an archive within archives. Unpack it first")


def _read_other(path: Path, format: str, scratch: Path, layer: str | None, kind: Kind) -> Contents:
    # GDAL and Arrow are slow to import.
    if format == "KML":
        from groundline_ingest.features.kml import read_kml

        return read_kml(path, scratch)
    if format == "table":
        from groundline_ingest.features.wkt_tables import read_wkt_table

        return read_wkt_table(path, archives.sidecars_of(path).get(".prj"))
    from groundline_ingest.features.binary_files import read_parquet, read_with_gdal

    return read_parquet(path) if format == "GeoParquet" else read_with_gdal(path, format, scratch, layer, kind)


def format_of(path: Path) -> str:
    if path.is_dir():
        return "File Geodatabase"
    head = _head(path)
    if what := stand_in(head):
        raise Unreadable(f"it is {what}")
    for magic, format in _MAGIC.items():
        # GDAL looks for VRT's tags in whatever comes before a file's first zero byte.
        if head.startswith(magic) and (format != "FlatGeobuf" or b"\0" in head[:12]):
            return "table" if format == "zip" and archives.is_workbook(path) else format
    text = decoded(head).lstrip(" \t\r\n\x1e")
    if not text:
        raise Unreadable("it is empty")
    if text[0] in "{[":
        return "JSON"
    if text[0] == "<":
        if re.search(r"<(\w+:)?kml\b", text) and "<!ENTITY" not in text:
            return "KML"
        what = (
            "a web page, not the download"
            if "<html" in text.lower()
            else "XML that may name other files, as VRT and GML do"
        )
        raise Unreadable(f"it is {what}. Use {FORMATS}")
    if text.count("\0") > 10:
        raise Unreadable(f"it is in no format that is known here. Use {FORMATS}")
    return "table"


def _main_file(path: Path, layer: str | None) -> Path:
    """People also point at a Shapefile's .dbf, or at the folder that holds it."""
    if path.is_dir() and not any(path.glob("*.gdbtable")):
        maps = {file.stem: file for file in sorted(path.iterdir()) if file.suffix.lower() in (".shp", ".gdb")}
        if not maps:
            raise Unreadable("it is a folder with no Shapefile or File Geodatabase in it")
        return maps[choose_layer(list(maps), layer if len(maps) > 1 else None)]
    if path.suffix.lower() in archives.SIDECARS:
        return next((shp for shp in map(path.with_suffix, (".shp", ".SHP")) if shp.is_file()), path)
    return path


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(8192)
