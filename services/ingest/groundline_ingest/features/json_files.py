"""GeoJSON, GeoJSON sequences, Esri JSON and TopoJSON.

GDAL is not given these: it fetches a `crs` that is a link, and may put features in the order of their ids.
"""

import codecs
import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from groundline_ingest.features.batches import Reading, Row, Unreadable, batches_of, choose_layer
from groundline_ingest.features.json_shapes import Topology, geojson_shape, shape_or_problem
from groundline_ingest.features.json_stream import JsonStream

_CRS_KEY = re.compile(r'"(crs|spatialReference)"\s*:\s*(?=\{)')


def read_json(path: Path, file: TextIO, layer: str | None) -> Reading:
    stream = JsonStream(file)
    header: dict[str, Any] = {}
    features = _features(stream, header)
    first = next(features, header)
    if header.get("type") == "Topology":
        return _topojson(header, layer)
    if first is header and "features" not in header:
        raise Unreadable("it is JSON, but not GeoJSON, TopoJSON or Esri JSON: it has no `features`")
    esri = isinstance(first, dict) and "attributes" in first
    rows = map(_row, chain([] if first is header else [first], features))
    return Reading(
        "Esri JSON" if esri else "GeoJSON", declared_crs(header or {}) or _trailing_crs(path), batches_of(rows)
    )


def _features(stream: JsonStream, header: dict[str, Any]) -> Iterator[Any]:
    """Fills in `header` with the document's other members as it passes them."""
    if stream.peek() == "[":
        header["features"] = None
        yield from stream.items()
    else:
        for key in stream.keys():  # noqa: SIM118 (not a mapping)
            if key == "features" and stream.peek() == "[":
                header[key] = None
                yield from stream.items()
            else:
                header[key] = stream.value()
        if "error" in header:
            raise Unreadable(f"it holds a server's error and no map: {str(header['error'])[:200]}")
        if header.get("exceededTransferLimit") is True:
            raise Unreadable("it is one page of a longer ArcGIS answer. Give the layer's URL, so that all are fetched")
        if header.keys() & {"geometry", "coordinates", "geometries", "rings"}:
            yield dict(header)
    while stream.peek():
        more = stream.value()
        yield from more["features"] if isinstance(more, dict) and isinstance(more.get("features"), list) else [more]


def _row(feature: Any) -> Row:
    if not isinstance(feature, dict):
        return "it is not a feature", {}
    bare = feature.keys() & {"coordinates", "geometries", "rings"}
    return shape_or_problem(geojson_shape, feature if bare else feature.get("geometry")), _cells(feature)


def _cells(feature: dict[str, Any]) -> dict[str, Any]:
    cells = feature.get("properties") or feature.get("attributes")
    cells = cells if isinstance(cells, dict) else {}
    if "id" in feature:
        cells.setdefault("id", feature["id"])
    return cells


def _topojson(document: dict[str, Any], layer: str | None) -> Reading:
    try:
        topology, objects = Topology(document), document["objects"]
        chosen = objects[choose_layer(list(objects), layer)]
        geometries = chosen.get("geometries", [chosen])
        rows = [(shape_or_problem(topology.shape, geometry), _cells(geometry)) for geometry in geometries]
    except (KeyError, TypeError, ValueError, IndexError, AttributeError):
        raise Unreadable("its TopoJSON `arcs`, `transform` or `objects` are malformed") from None
    return Reading("TopoJSON", declared_crs(document), batches_of(rows), len(rows))


def declared_crs(header: dict[str, Any]) -> str | None:
    if isinstance(esri := header.get("spatialReference"), dict):
        code = esri.get("latestWkid") or esri.get("wkid")
        return f"{'ESRI' if len(str(code)) > 5 else 'EPSG'}:{code}" if code else str(esri.get("wkt") or "") or None
    crs = header.get("crs")
    if not isinstance(crs, dict):
        return crs if isinstance(crs, str) else None
    given = crs["properties"] if isinstance(crs.get("properties"), dict) else {}
    if "href" in given:
        # The link is never followed, but it usually spells out its code.
        code = re.search(r"epsg\D+(?:0/)?(\d{4,6})", str(given["href"]), re.IGNORECASE)
        return f"EPSG:{code[1]}" if code else None
    return f"EPSG:{given['code']}" if "code" in given else str(given.get("name") or "") or None


def _trailing_crs(path: Path) -> str | None:
    """Some writers put the CRS after the features, or on each geometry."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 16_384))
        tail = file.read().replace(b"\0", b"").decode(errors="replace")
    for found in reversed(list(_CRS_KEY.finditer(tail))):
        try:
            return declared_crs({found[1]: json.JSONDecoder().raw_decode(tail, found.end())[0]})
        except (ValueError, RecursionError):
            continue
    return None


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# Bytes that are not UTF-8 are nearly always Windows-1252.
WINDOWS_TEXT = "groundline-windows-1252"
codecs.register_error(WINDOWS_TEXT, _as_windows_text)
