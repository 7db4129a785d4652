"""GeoJSON, GeoJSON sequences, Esri JSON and TopoJSON.

GDAL is not given a user's JSON: it fetches a `crs` that is a link, drops a feature with no shape, and reads some ids
as dates. It is given only the geometry of Esri JSON and TopoJSON, in a document written here.
"""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec

from groundline_ingest.features import json_stream, limits
from groundline_ingest.features.batches import Contents, Row, Unreadable, batches_of, choose_layer
from groundline_ingest.features.cells import CODE_SUFFIX, text_of
from groundline_ingest.features.json_shapes import MALFORMED, geojson_shape, shape_or_problem
from groundline_ingest.tables.pages import is_one_page
from groundline_jurisdictions.text import encoding_of

_CRS_KEY = re.compile(r'"(crs|spatialReference)"\s*:\s*(?=\{)')
_BARE_GEOMETRY = ("coordinates", "geometries", "rings")
_TYPES = {name.lower(): name for name in ("Polygon", "MultiPolygon", "LineString", "MultiLineString")}
_TOPOLOGY = ("arcs", "objects")


def read_json(path: Path, layer: str | None) -> Contents:
    with path.open("rb") as file:
        encoding = encoding_of(file)
    header, bulk = json_stream.opening_members(path, encoding, ("features", "geometry", *_BARE_GEOMETRY, *_TOPOLOGY))
    tail = _tail(path)
    if header and "error" in header:
        raise Unreadable(f"it holds a server's error and no map: {str(header['error'])[:200]}")
    if is_one_page(json.dumps(header) + tail):
        raise Unreadable(
            "it is one page of a server's longer answer. Export the whole layer, or give its URL on ArcGIS"
        )
    if header is not None and bulk is None:
        raise Unreadable("it is JSON, but not GeoJSON, TopoJSON or Esri JSON: it has no `features`")
    if header is None:  # a bare list of features
        prefix = "item"
    else:
        prefix = "features.item" if bulk == "features" else ""
    features = json_stream.values(path, encoding, prefix)
    if bulk in _TOPOLOGY:
        return _topojson(next(features), layer)
    first = list(islice(features, 1))
    crs = declared_crs(header or {}) or _trailing_crs(tail)
    if any(isinstance(feature, dict) and feature.keys() & {"attributes", "rings"} for feature in first):
        return Contents("Esri JSON", crs, batches_of(_esri_rows(chain(first, features), _domains(header or {}))))
    return Contents("GeoJSON", crs, batches_of(map(_row, chain(first, features))))


def _row(feature: Any) -> Row:
    if not isinstance(feature, dict):
        return "it is not a feature", {}
    return shape_or_problem(geojson_shape, _geometry(feature)), _cells(feature)


def _geometry(feature: dict[str, Any]) -> Any:
    return feature if feature.keys() & _BARE_GEOMETRY else feature.get("geometry")


def _cells(feature: dict[str, Any]) -> dict[str, Any]:
    cells = feature.get("properties") or feature.get("attributes")
    cells = cells if isinstance(cells, dict) else {}
    if "id" in feature:
        cells.setdefault("id", feature["id"])
    return cells


def _domains(header: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """By field, the names that its numbers stand for. A code that is already a word, such as R-1, is left as it is."""
    try:
        coded = {field["name"]: (field.get("domain") or {}).get("codedValues") for field in header.get("fields") or ()}
        names = {
            field: {str(each["code"]): each["name"] for each in values} for field, values in coded.items() if values
        }
    except (KeyError, TypeError, AttributeError):
        raise Unreadable("its `fields` are malformed") from None
    return {field: named for field, named in names.items() if not any(map(str.isalpha, "".join(named)))}


def _decoded(cells: dict[str, Any], domains: dict[str, dict[str, Any]]) -> dict[str, Any]:
    for field in domains.keys() & cells.keys():
        cells[field + CODE_SUFFIX], cells[field] = cells[field], domains[field].get(text_of(cells[field]), cells[field])
    return cells


def _esri_rows(features: Iterator[Any], domains: dict[str, dict[str, Any]]) -> Iterator[Row]:
    while some := [each if isinstance(each, dict) else {} for each in islice(features, limits.BATCH)]:
        geometries = [_geometry(feature) or {} for feature in some]
        numbered = [{"attributes": {"row": n}, "geometry": geometry} for n, geometry in enumerate(geometries)]
        shapes = _shapes_by_row(
            {"fields": [{"name": "row", "type": "esriFieldTypeInteger"}], "fieldAliases": {}, "features": numbered}
        )
        for n, (feature, geometry) in enumerate(zip(some, geometries, strict=True)):
            cells = _decoded(_cells(feature), domains)
            if isinstance(geometry, dict) and geometry.keys() & {"curveRings", "curvePaths"}:
                yield "it has true curves: export it again with the curves densified", cells
            else:
                yield shapes.get(n, MALFORMED if geometry else None), cells


def _topojson(document: dict[str, Any], layer: str | None) -> Contents:
    try:
        chosen = document["objects"][choose_layer(list(document["objects"]), layer)]
        geometries = chosen.get("geometries", [chosen])
        numbered = [
            {"type": _TYPES.get(str(part.get("type")).lower()), "arcs": part.get("arcs"), "properties": {"row": n}}
            for n, geometry in enumerate(geometries)
            for part in geometry.get("geometries", [geometry])
        ]
    except (KeyError, TypeError, AttributeError):
        raise Unreadable("its TopoJSON `objects` are malformed") from None
    topology = {"type": "Topology"} | {key: document[key] for key in ("transform", "arcs") if key in document}
    shapes = _shapes_by_row(topology | {"objects": {"layer": {"type": "GeometryCollection", "geometries": numbered}}})
    rows = [
        (shapes.get(n, MALFORMED if geometry.get("arcs") else None), _cells(geometry))
        for n, geometry in enumerate(geometries)
    ]
    return Contents("TopoJSON", declared_crs(document), batches_of(rows), len(rows))


def _shapes_by_row(document: dict[str, Any]) -> dict[int, Any]:
    # GDAL is slow to import.
    from groundline_ingest.features.binary_files import shapes_by_row

    return shapes_by_row(msgspec.json.encode(document), "TopoJSON" if "objects" in document else "ESRIJSON")


def declared_crs(header: dict[str, Any]) -> str | None:
    if isinstance(esri := header.get("spatialReference"), dict):
        if code := esri.get("latestWkid") or esri.get("wkid"):
            # Esri's own codes have six digits.
            return f"ESRI:{code}" if len(str(code)) > 5 else f"EPSG:{code}"
        return str(esri.get("wkt") or "") or None
    crs = header.get("crs")
    if not isinstance(crs, dict):
        return crs if isinstance(crs, str) else None
    given = crs["properties"] if isinstance(crs.get("properties"), dict) else {}
    if "href" in given:
        # The link is never followed, but it usually spells out its code.
        code = re.search(r"epsg\D+(?:0/)?(\d{4,6})", str(given["href"]), re.IGNORECASE)
        return f"EPSG:{code[1]}" if code else None
    return f"EPSG:{given['code']}" if "code" in given else str(given.get("name") or "") or None


def _tail(path: Path) -> str:
    """What follows the features. Only its ASCII matters, so the encoding does not."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 16_384))
        return file.read().replace(b"\0", b"").decode("ascii", "ignore")


def _trailing_crs(tail: str) -> str | None:
    """Some writers put the CRS after the features, or on each geometry."""
    for found in reversed(list(_CRS_KEY.finditer(tail))):
        try:
            return declared_crs({found[1]: json.JSONDecoder().raw_decode(tail, found.end())[0]})
        except (ValueError, RecursionError):
            continue
    return None
