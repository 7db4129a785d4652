"""The lot and its envelope as GeoJSON for a GIS, and as DXF for an architect."""

import math
from collections.abc import Iterator
from io import StringIO
from itertools import pairwise
from typing import Any

import ezdxf
import shapely
from ezdxf.enums import TextEntityAlignment

from groundline_contracts.base import encode
from groundline_contracts.parcels import Side
from groundline_contracts.reports import StudyReport
from groundline_contracts.site import Outline, Point, SiteAnalysis
from groundline_parcels.plane import TangentPlane
from groundline_report.drawings.shapes import shape_of
from groundline_report.outline.blocks import is_invented
from groundline_report.uses import headline_envelope

_DXF_FEET = 2
# AutoCAD colour indexes.
_LAYERS = {"LOT": 7, "ENVELOPE": 3, "ENVELOPE-LENIENT": 4, "LOT-LINES": 2, "NOTES": 8}

# The switch's name says testing, but it is the library's only way to leave out the clock and random ids.
ezdxf.options.write_fixed_meta_data_for_testing = True


def lot_lines(site: SiteAnalysis) -> Iterator[tuple[Side, Point, Point]]:
    segments = (pair for part in site.outline for ring in part for pair in pairwise(ring))
    return ((Side(side), start, end) for side, (start, end) in zip(site.sides, segments, strict=True))


def _outlines(report: StudyReport) -> Iterator[tuple[str, Outline, str, bool]]:
    """Each shape's layer, and the figure that gives its area, at its lenient end or not."""
    envelope = headline_envelope(report)
    yield "LOT", report.site.outline, "site.lot_area", False
    if envelope:
        yield "ENVELOPE", envelope.strict, "envelope.area", False
    if envelope and envelope.lenient:
        yield "ENVELOPE-LENIENT", envelope.lenient, "envelope.area", True


def envelope_geojson(report: StudyReport, sha256: str) -> bytes:
    plane, features = TangentPlane(*report.site.centroid), []
    for layer, outline, id, lenient in _outlines(report):
        shape = shapely.transform(plane.to_degrees(shape_of(outline)), lambda degrees: degrees.round(9))
        area = report.values[id]
        properties = {
            "role": layer.lower().replace("-", "_"),
            "parcel_id": report.site.parcel_id,
            "area_sqft": area.lenient if lenient and area.lenient is not None else area.value,
            "confidence": area.confidence,
            "invented": is_invented(report),
            "report_sha256": sha256,
        }
        geometry = None if shape.is_empty else shapely.orient_polygons(shape).__geo_interface__
        features.append({"type": "Feature", "geometry": geometry, "properties": properties})
    return encode({"type": "FeatureCollection", "features": features})


def envelope_dxf(report: StudyReport, sha256: str) -> bytes:
    """In feet, with north up and the lot's centroid at the origin. It holds no user's text."""
    drawing = ezdxf.new("R2000", units=_DXF_FEET)
    drawing.header["$MEASUREMENT"] = 0
    space = drawing.modelspace()
    for name, colour in _LAYERS.items():
        drawing.layers.add(name, color=colour)
    for layer, outline, _, _ in _outlines(report):
        for ring in (ring for part in outline for ring in part):
            space.add_lwpolyline(ring[:-1], close=True, dxfattribs={"layer": layer})
    envelope, (west, south, east, north) = headline_envelope(report), shape_of(report.site.outline).bounds
    setbacks = [f"{Side(side).label} {feet:g} ft" for side, feet in (envelope.setbacks if envelope else {}).items()]
    level = report.values["envelope.area"].confidence
    notes = [
        f"Screening only, not a survey.{' Invented data.' * is_invented(report)} The envelope is {level}.",
        f"Setbacks: {', '.join(setbacks) or 'not known'}",
        "Origin: longitude {:.7f}, latitude {:.7f}. Feet, north up.".format(*report.site.centroid),
        f"Groundline report {sha256}",
    ]
    size = max(round(max(east - west, north - south) / 70, 2), 0.01)
    _label_lot_lines(space, report.site, size)
    for line, note in enumerate(notes, 3):
        space.add_text(note, height=size, dxfattribs={"layer": "NOTES", "insert": (west, south - 1.6 * size * line)})
    drawing.set_modelspace_vport(1.5 * max(north - south, east - west))
    text = StringIO()
    drawing.write(text)
    return text.getvalue().encode()


def _label_lot_lines(space: Any, site: SiteAnalysis, size: float) -> None:
    """Each line that has room for it is given its kind and length, on the side away from the centroid."""
    for side, start, end in lot_lines(site):
        words = f"{side.label} {math.dist(start, end):.1f} ft"
        if math.dist(start, end) >= size * len(words) * 0.7:
            angle = math.remainder(math.atan2(end[1] - start[1], end[0] - start[0]), math.pi)
            x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            gap = math.copysign(1.2 * size, y * math.cos(angle) - x * math.sin(angle))
            place = round(x - gap * math.sin(angle), 2), round(y + gap * math.cos(angle), 2)
            text = space.add_text(
                words, height=size, rotation=round(math.degrees(angle), 2), dxfattribs={"layer": "LOT-LINES"}
            )
            text.set_placement(place, align=TextEntityAlignment.MIDDLE_CENTER)
