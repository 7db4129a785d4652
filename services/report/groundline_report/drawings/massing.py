"""An axonometric view of the scheme's bulk, seen from the front of the lot."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import shapely
from shapely import affinity

from groundline_contracts.parcels import Side
from groundline_contracts.reports import StudyReport
from groundline_contracts.site import Point
from groundline_report.render.gis import lot_lines, shape_of
from groundline_report.study import headline_envelope, headline_use

_SIZE, _MARGIN = (400, 260), 8
_NARROWEST = 16
_TURN, _TILT = math.radians(32), math.radians(28)

# Rings in the picture's plane, and their style.
_Face = tuple[list[list[Point]], str]


def massing(report: StudyReport) -> str | None:
    use, envelope = headline_use(report), headline_envelope(report)
    if not (use and use.buildable and envelope and envelope.strict):
        return None
    lot, room = (_front_down(report, shape_of(outline)) for outline in (report.site.outline, envelope.strict))
    footprint = report.values["yield.footprint"].number
    # A strip too narrow for a room, such as a flag lot's pole, is built on only if it must be.
    wide = room.buffer(-_NARROWEST / 2, join_style="mitre").buffer(_NARROWEST / 2, join_style="mitre") & room
    building = _front_part(wide if wide.area >= footprint > 0 else room, footprint)
    storeys, height = int(report.values["yield.storeys"].number), report.values[f"{use.product}.storey_height"].number
    faces = [_flat(lot, 0, 'fill="#f4f1ea" stroke="#555"'), _flat(room, 0, 'fill="#a9dbc8" stroke="#007a59"')]
    faces += [*_walls(building, storeys, height), _flat(building, storeys * height, 'fill="#f7f9fa" stroke="#44525a"')]
    return _fitted(faces)


def _front_down(report: StudyReport, shape: Any) -> Any:
    """Turned so that the longest front line, or failing that the longest line, is at the bottom."""
    _, start, end = max(lot_lines(report.site), key=lambda line: (line[0] == Side.FRONT, math.dist(line[1], line[2])))
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    above = start[1] * math.cos(angle) - start[0] * math.sin(angle) > 0
    return affinity.rotate(shape, -angle + math.pi * above, origin=(0, 0), use_radians=True)


def _front_part(room: Any, area: float) -> Any:
    """The part of the envelope nearest the front that has the footprint's area, no wider than twice its depth."""
    west, south, east, north = room.bounds
    middle, low, high = (west + east) / 2, 0.0, max(north - south, east - west)
    for _ in range(30):
        depth = (low + high) / 2
        part = room.intersection(shapely.box(middle - depth, south, middle + depth, south + depth))
        low, high = (depth, high) if part.area < area else (low, depth)
    return shapely.orient_polygons(part.simplify(0.3))


def _project(x: float, y: float, z: float) -> Point:
    across, away = x * math.cos(_TURN) + y * math.sin(_TURN), y * math.cos(_TURN) - x * math.sin(_TURN)
    return across, -away * math.sin(_TILT) - z * math.cos(_TILT)


def _rings(shape: Any) -> list[list[list[float]]]:
    return [shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(shapely.get_parts(shape))]


def _flat(shape: Any, z: float, style: str) -> _Face:
    return [[_project(x, y, z) for x, y in ring] for ring in _rings(shape)], style


def _walls(building: Any, storeys: int, height: float) -> Iterator[_Face]:
    """Those that face the viewer, the farthest first, a storey at a time."""
    edges = [
        (a, b)
        for ring in _rings(building)
        for a, b in pairwise(ring)
        if _project(b[0], b[1], 0)[0] > _project(a[0], a[1], 0)[0]
    ]
    for (x1, y1), (x2, y2) in sorted(edges, key=lambda edge: sum(_project(x, y, 0)[1] for x, y in edge)):
        fill = "#cfdbe2" if abs(x2 - x1) > abs(y2 - y1) else "#a5b8c3"
        for floor in range(storeys):
            low, high = floor * height, (floor + 1) * height
            corners = [_project(x1, y1, low), _project(x2, y2, low), _project(x2, y2, high), _project(x1, y1, high)]
            yield [corners], f'fill="{fill}" stroke="#44525a" stroke-width="0.6"'


def _fitted(faces: list[_Face]) -> str:
    xs, ys = zip(*(point for rings, _ in faces for ring in rings for point in ring), strict=True)
    scale = min((_SIZE[0] - 2 * _MARGIN) / (max(xs) - min(xs)), (_SIZE[1] - 2 * _MARGIN) / (max(ys) - min(ys)))
    left, top = _SIZE[0] / 2 - (max(xs) + min(xs)) / 2 * scale, _SIZE[1] / 2 - (max(ys) + min(ys)) / 2 * scale

    def path(rings: list[list[Point]]) -> str:
        return "".join(
            "M" + "L".join(f"{left + x * scale:.1f} {top + y * scale:.1f}" for x, y in ring) + "Z" for ring in rings
        )

    body = "".join(f'<path d="{path(rings)}" {style}/>' for rings, style in faces)
    style = 'fill-rule="evenodd" stroke-linejoin="round"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_SIZE[0]} {_SIZE[1]}" {style}>{body}</svg>'
