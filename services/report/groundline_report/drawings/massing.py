"""An axonometric view of the scheme among its neighbours, seen from the front of the lot."""

import math
from collections.abc import Iterable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise

from groundline_contracts.reports import StudyReport
from groundline_contracts.schemes import Role
from groundline_contracts.site import Point
from groundline_report.drawings.boundary import front_bearing
from groundline_report.drawings.drawing import Drawing
from groundline_report.drawings.neighbourhood import NEIGHBOUR_LOT
from groundline_report.drawings.solids import STOREY_FEET, Solid, solids_of
from groundline_report.drawings.svg import Canvas, Frame
from groundline_report.uses import headline_envelope, scheme_of, shapes_of

_SIZE, _MARGIN = (400, 280), 30
_TILT = math.radians(28)
# Degrees from facing the front squarely.
USUAL_TURN = 32
# The roof, the lit wall, the shaded wall, and the rest of the look. A neighbour lets the scheme show through it.
_LOOKS = {
    "building": ("#fbeed3", "#f0c987", "#d6a85c", 'stroke="#7a5316" stroke-width="0.6"'),
    "existing": ("#e3e7e9", "#b9c4c9", "#98a6ad", 'stroke="#44525a" stroke-width="0.6"'),
    "neighbour": ("#f7f9fa", "#e3e7e9", "#cdd4d8", 'stroke="#8d989d" stroke-width="0.5" opacity="0.45"'),
}


def massing(report: StudyReport, turn: float = USUAL_TURN) -> Drawing | None:
    site, envelope = report.site, headline_envelope(report)
    bearing = front_bearing(site) + math.radians(turn)
    cos, sin = math.cos(bearing), math.sin(bearing)

    def seen(ring: Iterable[Point]) -> tuple[Point, ...]:
        """Feet across the view, and away from the viewer."""
        return tuple([(x * cos + y * sin, y * cos - x * sin) for x, y in ring])

    solids = [solid._replace(ring=seen(solid.ring)) for solid in solids_of(report)]
    if not solids:
        return None
    lot = [_at(seen(ring), 0) for part in site.outline for ring in part]
    roofs = [_at(solid.ring, solid.top) for solid in solids if solid.kind != "neighbour"]
    canvas = Canvas(*_SIZE)
    frame = Frame(canvas, (point for ring in (*lot, *roofs) for point in ring), _MARGIN)

    def ground(rings: Iterable[Iterable[Point]], look: str) -> str:
        return frame.rings(filter(frame.shows, (_at(seen(ring), 0) for ring in rings)), look)

    shapes = [
        ground((each.ring for each in site.surroundings.lots), NEIGHBOUR_LOT),
        frame.rings(lot, 'fill="#fbf8ef" stroke="#555"'),
        ground((ring for part in (envelope.strict if envelope else ()) for ring in part), 'fill="#c4e6d9"'),
        *(ground([each.ring], 'fill="#c9cccf"') for each in shapes_of(report, Role.AISLE)),
        ground(
            (each.ring for each in shapes_of(report, Role.STALL)), 'fill="#e9ebec" stroke="#55636a" stroke-width="0.4"'
        ),
        *(_solid(frame, solid) for solid in farthest_first(solids)),
    ]
    canvas.add(f'<svg width="{canvas.width}" height="{canvas.height}">{"".join(shapes)}</svg>')
    caption = "A test of fit, and not a design." if scheme_of(report) else "The scheme's bulk. It is not a design."
    if any(solid.kind == "neighbour" for solid in solids):
        caption += f" Neighbours stand {STOREY_FEET} ft for each storey on record, and lie flat where none is."
    return Drawing(canvas.svg("Massing of the scheme"), caption)


def _at(ring: Iterable[Point], height: float) -> list[Point]:
    rise, slope = height * math.cos(_TILT), math.sin(_TILT)
    return [(across, away * slope + rise) for across, away in ring]


def _solid(frame: Frame, solid: Solid) -> str:
    roof, lit, shaded, look = _LOOKS[solid.kind]
    faces = []
    # Of an anticlockwise ring, the walls that face the viewer run from left to right.
    walls = [(a, b) for a, b in pairwise(solid.ring) if b[0] > a[0] and solid.top > solid.base]
    floors = [solid.base + (solid.top - solid.base) * n / solid.storeys for n in range(solid.storeys + 1)]
    for a, b in sorted(walls, key=lambda wall: -wall[0][1] - wall[1][1]):
        storeys = [_at((a, b), low) + _at((b, a), high) for low, high in pairwise(floors)]
        faces.append(frame.rings(storeys, f'fill="{lit if b[1] < a[1] else shaded}"'))
    top = frame.rings([_at(solid.ring, solid.top)], f'fill="{roof}"')
    return f"<g {look}>{''.join(faces)}{top}</g>"


def farthest_first(solids: Sequence[Solid]) -> list[Solid]:
    """Each after all that it hides. Distance alone would put a long wing before a short one that stands in front of it."""
    by_distance = sorted(solids, key=lambda solid: (-min(away for _, away in solid.ring), solid.base))
    spans = [(min(solid.ring)[0], max(solid.ring)[0]) for solid in by_distance]
    order: TopologicalSorter[int] = TopologicalSorter(dict.fromkeys(range(len(solids)), ()))
    for one, other in combinations(range(len(solids)), 2):
        left = max(spans[one][0], spans[other][0])
        right = min(spans[one][1], spans[other][1])
        if right - left > 0.5:
            hidden = _is_behind(by_distance[one], by_distance[other], (left + right) / 2)
            order.add(*((other, one) if hidden else (one, other)))
    try:
        return [by_distance[n] for n in order.static_order()]
    except CycleError:
        return by_distance


def _is_behind(one: Solid, other: Solid, across: float) -> bool:
    """Along a line of sight that meets both. Of two that are stacked, the lower is behind."""
    first, second = list(_crossings(one, across)), list(_crossings(other, across))
    if min(max(first), max(second)) - max(min(first), min(second)) > 0.5:
        return (one.base, one.top) <= (other.base, other.top)
    return min(first) > min(second)


def _crossings(solid: Solid, across: float) -> Iterator[float]:
    for (x1, y1), (x2, y2) in pairwise(solid.ring):
        if min(x1, x2) <= across < max(x1, x2):
            yield y1 + (y2 - y1) * (across - x1) / (x2 - x1)
