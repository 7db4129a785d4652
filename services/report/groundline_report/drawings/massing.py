"""An axonometric view of the scheme's bulk, seen from the front of the lot."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from groundline_contracts.reports import StudyReport
from groundline_contracts.site import Outline, Point
from groundline_report.drawings.boundary import is_anticlockwise, street_line
from groundline_report.drawings.svg import Canvas, Frame
from groundline_report.outline.blocks import Drawing
from groundline_report.uses import headline_envelope, headline_use

_SIZE, _MARGIN = (400, 260), 8
_NARROWEST = 16
_TILT = math.radians(28)
# Degrees from facing the front squarely.
USUAL_TURN = 32

# Rings in the picture's plane, and their look.
_Face = tuple[list[list[Point]], str]


class _Camera:
    def __init__(self, bearing: float) -> None:
        self.cos, self.sin = math.cos(bearing), math.sin(bearing)

    def project(self, point: Point, z: float = 0) -> Point:
        across, away = point[0] * self.cos + point[1] * self.sin, point[1] * self.cos - point[0] * self.sin
        return across, away * math.sin(_TILT) + z * math.cos(_TILT)

    def flat(self, outline: Outline, z: float, look: str) -> _Face:
        return [[self.project(point, z) for point in ring] for part in outline for ring in part], look

    def walls(self, outline: Outline, storeys: int, height: float) -> Iterator[_Face]:
        """Those that face the viewer, the farthest first, a storey at a time."""
        rings = [_solid_on_the_left(ring, depth) for part in outline for depth, ring in enumerate(part)]
        edges = [(a, b) for ring in rings for a, b in pairwise(ring) if self.project(b)[0] > self.project(a)[0]]
        for a, b in sorted(edges, key=lambda edge: -sum(self.project(end)[1] for end in edge)):
            fill = "#cfdbe2" if self.project(b)[1] < self.project(a)[1] else "#a5b8c3"
            for floor in range(storeys):
                low, high = floor * height, (floor + 1) * height
                corners = [self.project(a, low), self.project(b, low), self.project(b, high), self.project(a, high)]
                yield [corners], f'fill="{fill}" stroke="#44525a" stroke-width="0.6"'


def _solid_on_the_left(ring: Sequence[Point], depth: int) -> Sequence[Point]:
    return ring if is_anticlockwise(ring) == (depth == 0) else ring[::-1]


def massing(report: StudyReport, turn: float = USUAL_TURN) -> Drawing | None:
    use, envelope, values = headline_use(report), headline_envelope(report), report.values
    if not (use and use.buildable and envelope and envelope.strict):
        return None
    front = street_line(report.site)
    bearing = front.heading if front.outward > 0 else front.heading + math.pi
    camera = _Camera(bearing + math.radians(turn))
    building = _front_part(envelope.strict, bearing, values["yield.footprint"].number)
    storeys, height = int(values["yield.storeys"].number), values[f"{use.product}.storey_height"].number
    faces = [
        camera.flat(report.site.outline, 0, 'fill="#f4f1ea" stroke="#555"'),
        camera.flat(envelope.strict, 0, 'fill="#a9dbc8" stroke="#007a59"'),
        *camera.walls(building, storeys, height),
        camera.flat(building, storeys * height, 'fill="#f7f9fa" stroke="#44525a"'),
    ]
    canvas = Canvas(*_SIZE)
    frame = Frame(canvas, (point for rings, _ in faces for ring in rings for point in ring), _MARGIN)
    canvas.add(*(frame.rings(rings, look) for rings, look in faces))
    return Drawing(canvas.svg(f"Massing of {use.name}"), "The scheme's bulk within the envelope. It is not a design.")


def _front_part(envelope: Outline, bearing: float, area: float) -> Any:
    """The part of the envelope nearest the front that has the footprint's area, no wider than twice its depth."""
    import shapely
    from shapely import affinity

    from groundline_report.drawings.shapes import shape_of

    room = affinity.rotate(shape_of(envelope), -bearing, origin=(0, 0), use_radians=True)
    # A strip too narrow for a room, such as a flag lot's pole, is built on only if it must be.
    wide = room.buffer(-_NARROWEST / 2, join_style="mitre").buffer(_NARROWEST / 2, join_style="mitre") & room
    room = wide if wide.area >= area > 0 else room
    west, south, east, north = room.bounds
    middle, low, high = (west + east) / 2, 0.0, max(north - south, east - west)
    for _ in range(12):
        depth = (low + high) / 2
        part = shapely.clip_by_rect(room, middle - depth, south - 1, middle + depth, south + depth)
        low, high = (depth, high) if part.area < area else (low, depth)
    parts = shapely.get_parts(affinity.rotate(part.simplify(0.3), bearing, origin=(0, 0), use_radians=True))
    return [[list(ring.coords) for ring in shapely.get_rings(each)] for each in parts]
