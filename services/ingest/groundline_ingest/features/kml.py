"""KML placemarks through GDAL, in file order across folders. Network links, styles and entities are never followed."""

import html
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import pyogrio

from groundline_ingest.features.batches import Contents, Row, Unreadable, batches_of
from groundline_ingest.features.binary_files import gdal_errors
from groundline_ingest.features.wkb import shapes_from_wkb
from groundline_jurisdictions.text import decoded

# ArcGIS writes a feature's attributes as an HTML table in its description.
_TABLE_ROW = re.compile(r"<t[dh][^<>]*>([^<>]+)</t[dh]>\s*<td[^<>]*>([^<>]*)</td>", re.IGNORECASE)
# GDAL's columns for how a placemark is drawn.
_DRAWING = ("timestamp", "begin", "end", "altitudeMode", "tessellate", "extrude", "visibility", "drawOrder", "icon")


def read_kml(path: Path, scratch: Path) -> Contents:
    text = decoded(path.read_bytes())
    root = re.search(r"<(\w+:)?kml\b", text)
    if root is None or "OGRVRT" in text:
        raise Unreadable("it is XML that may name other files, as VRT and GML do")
    # Whatever precedes the root, such as a declaration of entities, is left behind. So is a prefix on KML's own tags.
    text = re.sub(f"(</?){root[1] or ''}", r"\1", text[root.start() :])
    # GDAL makes a layer of each folder, so the placemarks are numbered to be put back in order.
    number = count()
    staged = scratch / "layer.kml"
    staged.write_text(re.sub(r"<Placemark\b[^<>]*?(?=/?>)", lambda _: f'<Placemark id="{next(number)}"', text), "utf-8")
    with gdal_errors("KML", staged):
        rows = dict(_placemarks(staged)) if next(number) else {}
    return Contents("KML", "EPSG:4326", batches_of(rows[n] for n in sorted(rows)), len(rows))


def _placemarks(path: Path) -> Iterator[tuple[int, Row]]:
    for layer in range(len(pyogrio.list_layers(path))):
        meta, table = pyogrio.read_arrow(path, layer=layer)
        geometry = meta["geometry_name"] or "wkb_geometry"
        shapes, problems = shapes_from_wkb(table[geometry].to_pylist())
        for n, cells in enumerate(table.drop_columns([geometry, *_DRAWING]).to_pylist()):
            if (number := cells.pop("id") or "").isdecimal():
                yield int(number), (problems.get(n, shapes[n]), _with_description(cells))


def _with_description(cells: dict[str, Any]) -> dict[str, Any]:
    described = {
        html.unescape(name): html.unescape(cell) for name, cell in _TABLE_ROW.findall(cells.pop("description") or "")
    }
    given = {name: cell for name, cell in cells.items() if cell is not None}
    return cells | {name: None if cell == "<Null>" else cell for name, cell in described.items()} | given
