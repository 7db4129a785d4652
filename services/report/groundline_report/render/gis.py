"""The site plan as GeoJSON for a GIS, and as DXF for an architect."""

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
from groundline_contracts.schemes import Placed, Role
from groundline_contracts.site import Outline, Point, SiteAnalysis
from groundline_parcels.plane import TangentPlane
from groundline_report.drawings.boundary import area_of, heading
from groundline_report.drawings.neighbourhood import named_frontages
from groundline_report.drawings.shapes import shape_of
from groundline_report.outline.blocks import is_invented
from groundline_report.uses import headline_envelope, shapes_of

_DXF_FEET = 2
# AutoCAD colour indexes.
_LAYERS = {"LOT": 7, "ENVELOPE": 3, "ENVELOPE-LENIENT": 4, "LOT-LINES": 2, "NOTES": 8, "NEIGHBOURS": 9, "STREETS": 8}
_ROLE_COLOURS = {Role.BUILDING: 30, Role.DWELLING: 40, Role.SHOP: 210, Role.STALL: 5, Role.NEW_LOT: 6}
# A GIS has no use for the inside of a floor beyond its dwellings.
_MAPPED = (Role.BUILDING, Role.DWELLING, Role.STALL, Role.AISLE, Role.EXISTING, Role.NEW_LOT)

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


def _properties(shape: Placed) -> Iterator[dict[str, Any]]:
    """A flat that repeats on several storeys is a feature on each."""
    common = {"role": shape.role, "kind": shape.kind, "area_sqft": round(area_of(shape.ring), 1)}
    storeys = shape.last_storey - shape.first_storey + 1

    def standing(first: int, count: int) -> dict[str, Any]:
        rise = (shape.top - shape.base) / storeys
        base = shape.base + (first - shape.first_storey) * rise
        heights = {"base_ft": round(base, 2), "top_ft": round(base + count * rise, 2)}
        return common | heights | {"first_storey": first, "last_storey": first + count - 1, "storeys": count}

    if shape.role is Role.DWELLING and shape.dwellings > 1 and storeys % shape.dwellings == 0:
        each = storeys // shape.dwellings
        yield from (
            standing(first, each) | {"dwellings": 1} for first in range(shape.first_storey, shape.last_storey + 1, each)
        )
    elif shape.role is Role.DWELLING:
        yield standing(shape.first_storey, storeys) | {"dwellings": shape.dwellings}
    elif shape.role in (Role.BUILDING, Role.EXISTING):
        yield standing(shape.first_storey, storeys)
    else:
        yield (
            common
            | {"first_storey": shape.first_storey}
            | ({"accessible": shape.accessible} if shape.role is Role.STALL else {})
        )


def envelope_geojson(report: StudyReport, sha256: str) -> bytes:
    plane, values = TangentPlane(*report.site.centroid), report.values
    about = {"parcel_id": report.site.parcel_id, "invented": is_invented(report), "report_sha256": sha256}

    def feature(outline: Outline, properties: dict[str, Any]) -> dict[str, Any]:
        shape = shapely.transform(plane.to_degrees(shape_of(outline)), lambda degrees: degrees.round(9))
        geometry = None if shape.is_empty else shapely.orient_polygons(shape).__geo_interface__
        return {"type": "Feature", "geometry": geometry, "properties": about | properties}

    features = []
    for layer, outline, id, lenient in _outlines(report):
        area = values[id].lenient if lenient and values[id].lenient is not None else values[id].value
        role = layer.lower().replace("-", "_")
        features.append(feature(outline, {"role": role, "area_sqft": area, "confidence": values[id].confidence}))
    for shape in shapes_of(report, *_MAPPED):
        level = {"confidence": values["scheme.footprint"].confidence}
        features += [feature(((shape.ring,),), properties | level) for properties in _properties(shape)]
    return encode({"type": "FeatureCollection", "features": features})


def envelope_dxf(report: StudyReport, sha256: str) -> bytes:
    """In feet, with north up and the lot's centroid at the origin. Each role has a layer."""
    drawing = ezdxf.new("R2000", units=_DXF_FEET)
    drawing.header["$MEASUREMENT"] = 0
    space = drawing.modelspace()
    for name, colour in _LAYERS.items():
        drawing.layers.add(name, color=colour)
    for layer, outline, _, _ in _outlines(report):
        for ring in (ring for part in outline for ring in part):
            space.add_lwpolyline(ring[:-1], close=True, dxfattribs={"layer": layer})
    envelope = headline_envelope(report)
    (west, south, east, north) = shape_of(report.site.outline).bounds
    setbacks = [f"{Side(side).label} {feet:g} ft" for side, feet in (envelope.setbacks if envelope else {}).items()]
    level = report.values["envelope.area"].confidence
    notes = [
        f"Screening only, not a survey.{' Invented data.' if is_invented(report) else ''} The envelope is {level}.",
        f"Setbacks: {', '.join(setbacks) or 'not known'}",
        "Origin: longitude {:.7f}, latitude {:.7f}. Feet, north up.".format(*report.site.centroid),
        f"Groundline report {sha256}",
    ]
    size = max(round(max(east - west, north - south) / 70, 2), 0.01)
    _draw_scheme(drawing, report)
    _draw_surroundings(space, report.site, size)
    _label_lot_lines(space, report.site, size)
    for line, note in enumerate(notes, 3):
        space.add_text(note, height=size, dxfattribs={"layer": "NOTES", "insert": (west, south - 1.6 * size * line)})
    drawing.set_modelspace_vport(1.5 * max(north - south, east - west))
    text = StringIO()
    drawing.write(text)
    return bytes(drawing.encode(text.getvalue()))


def _draw_scheme(drawing: Any, report: StudyReport) -> None:
    """A building's outline has its base as its elevation and its height as its thickness, so it shows in 3D."""
    for shape in shapes_of(report, *Role):
        layer = shape.role.upper().replace("_", "-")
        if layer not in drawing.layers:
            drawing.layers.add(layer, color=_ROLE_COLOURS.get(shape.role, 8))
        look: dict[str, Any] = {"layer": layer, "elevation": shape.base}
        if shape.role in (Role.BUILDING, Role.EXISTING):
            look["thickness"] = shape.top - shape.base
        drawing.modelspace().add_lwpolyline(shape.ring[:-1], close=True, dxfattribs=look)


def _draw_surroundings(space: Any, site: SiteAnalysis, size: float) -> None:
    around = site.surroundings
    for ring in (*(lot.ring for lot in around.lots), *(building.ring for building in around.buildings)):
        space.add_lwpolyline(ring[:-1], close=True, dxfattribs={"layer": "NEIGHBOURS"})
    for street in around.streets:
        space.add_lwpolyline(street.centreline, dxfattribs={"layer": "STREETS"})
    for name, line in named_frontages(site).items():
        (x, y), gap = line.middle, line.outward * 5 * size
        upright = round(math.degrees(math.remainder(line.heading, math.pi)), 2)
        words = "".join(filter(str.isprintable, name))
        label = space.add_text(words, height=1.4 * size, rotation=upright, dxfattribs={"layer": "STREETS"})
        place = round(x + gap * math.sin(line.heading), 2), round(y - gap * math.cos(line.heading), 2)
        label.set_placement(place, align=TextEntityAlignment.MIDDLE_CENTER)


def _label_lot_lines(space: Any, site: SiteAnalysis, size: float) -> None:
    """Each line that has room for it is given its kind and length, on the side away from the centroid."""
    for side, start, end in lot_lines(site):
        words = f"{side.label} {math.dist(start, end):.1f} ft"
        if math.dist(start, end) >= size * len(words) * 0.7:
            angle = math.remainder(heading(start, end), math.pi)
            x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            gap = math.copysign(1.2 * size, y * math.cos(angle) - x * math.sin(angle))
            place = round(x - gap * math.sin(angle), 2), round(y + gap * math.cos(angle), 2)
            text = space.add_text(
                words, height=size, rotation=round(math.degrees(angle), 2), dxfattribs={"layer": "LOT-LINES"}
            )
            text.set_placement(place, align=TextEntityAlignment.MIDDLE_CENTER)
