"""KML placemarks, in file order across folders. Network links, styles and entities are never followed."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, iterparse

import shapely

from groundline_ingest.features.batches import Reading, Row, Unreadable, batches_of
from groundline_ingest.features.json_shapes import polygon_of, shape_or_problem

# ArcGIS writes a feature's attributes as an HTML table in its description.
_TABLE_ROW = re.compile(r"<t[dh][^<>]*>([^<>]+)</t[dh]>\s*<td[^<>]*>([^<>]*)</td>", re.IGNORECASE)


def read_kml(path: Path) -> Reading:
    return Reading("KML", "EPSG:4326", batches_of(_placemarks(path)))


def _placemarks(path: Path) -> Iterator[Row]:
    try:
        with path.open("rb") as file:
            for _, element in iterparse(file):
                element.tag = element.tag.rpartition("}")[2]
                if element.tag == "Placemark":
                    yield shape_or_problem(lambda found: _shape(*found), [element]), _cells(element)
                    element.clear()
    except (ParseError, LookupError, ValueError) as error:
        raise Unreadable(f"its XML is broken ({error})") from None


def _shape(placemark: Element) -> Any:
    parts = [
        polygon_of(
            [
                _positions(ring)
                for side in ("outer", "inner")
                for ring in polygon.iterfind(f"{side}BoundaryIs//coordinates")
            ]
        )
        for polygon in placemark.iter("Polygon")
    ]
    if parts:
        return shapely.multipolygons(parts)
    if lines := [_positions(line) for line in placemark.iterfind(".//LineString/coordinates")]:
        return shapely.MultiLineString(lines)
    return shapely.MultiPoint([_positions(point)[0] for point in placemark.iterfind(".//Point/coordinates")])


def _positions(element: Element) -> list[list[float]]:
    tuples = re.sub(r"\s*,\s*", ",", " ".join((element.text or "").split())).split()
    return [[float(number) for number in position.split(",")[:2]] for position in tuples]


def _cells(placemark: Element) -> dict[str, Any]:
    return {
        "Name": placemark.findtext("name"),
        **dict(_TABLE_ROW.findall(placemark.findtext("description") or "")),
        **{data.get("name", ""): data.findtext("value") for data in placemark.iter("Data")},
        **{data.get("name", ""): data.text for data in placemark.iter("SimpleData")},
    }
