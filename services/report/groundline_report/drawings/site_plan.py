"""The site plan: the lot with its lines and setbacks, the envelope, the scheme with its parking, and the neighbours."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from groundline_contracts.parcels import Side
from groundline_contracts.reports import StudyReport
from groundline_contracts.schemes import Placed, Ring, Role
from groundline_contracts.site import EnvelopeDrawing, Point
from groundline_report.drawings.boundary import Stretch, between, heading, is_anticlockwise, stretches
from groundline_report.drawings.drawing import Detail, Drawing, Source
from groundline_report.drawings.neighbourhood import STANDING, draw_neighbours, name_streets
from groundline_report.drawings.svg import Canvas, Frame, along, text
from groundline_report.uses import measured_use, scheme_of, shapes_of

_SIZE, _MARGIN = (640, 480), 62
# The Okabe-Ito colours, which stay apart under colour blindness.
_COLOURS = {"F": "#d55e00", "R": "#0072b2", "I": "#555555", "S": "#cc79a7", "U": "#888888"}
_ENVELOPE, _LENIENT, BUILDING, _PAVING, _ACCESSIBLE = "#c4e6d9", "#e8f4ee", "#f6d9a4", "#c9cccf", "#9cc7e6"
_WALL = "#7a5316"
# From the ground up: each role's colour, its line, and its name in the legend.
_LAYERS = {
    Role.AISLE: (_PAVING, "", "drive and aisle"),
    Role.EXISTING: ("#aeb7bb", 'stroke="#55636a"', "building kept"),
    Role.BUILDING: (BUILDING, f'stroke="{_WALL}" stroke-width="1.3"', "new building"),
}
_SETBACKS = {"F": "front", "R": "rear", "I": "side_int", "S": "side_ext"}
# On the page, the shortest lot line that is given its length, that is also named, and the shortest such wall.
_SHORTEST_LABELLED, _SHORTEST_NAMED, _SHORTEST_WALL = 40, 110, 34

_Legend = dict[str, str]


def site_plan(
    report: StudyReport,
    envelope: EnvelopeDrawing | None,
    caption: str = "",
    building: Sequence[Point] = (),
    numbers: Mapping[int, Point] | None = None,
) -> Drawing:
    """`building` is a catalogue plan's corners, drawn in place of the scheme. `numbers` place the lot lines' numbers."""
    site, canvas = report.site, Canvas(*_SIZE, font_size=11.5)
    frame = Frame(canvas, (point for part in site.outline for point in part[0]), _MARGIN)
    legend = {Side(side).label: colour for side, colour in _COLOURS.items() if side in site.sides}
    draw_neighbours(canvas, frame, site, numbered=True)
    canvas.add(frame.outline(site.outline, 'fill="#fbf8ef"'))
    if envelope and envelope.lenient:
        canvas.add(frame.outline(envelope.lenient, f'fill="{_LENIENT}" stroke="#009e73" stroke-dasharray="5 4"'))
        legend["envelope, if lenient"] = _LENIENT
    if envelope and envelope.strict:
        canvas.add(frame.outline(envelope.strict, f'fill="{_ENVELOPE}" stroke="#007a59" stroke-width="0.7"'))
        legend["envelope"] = _ENVELOPE
    if building:
        canvas.add(frame.rings([building], f'fill="{BUILDING}" stroke="{_WALL}"'))
        legend["building"] = BUILDING
    else:
        caption = f"{_draw_scheme(canvas, frame, report, legend)} {caption}".strip()
    lines = list(stretches(site))
    for line in lines:
        canvas.add(frame.line(line.points, f'stroke="{_COLOURS[line.side]}" stroke-width="2.2"'))
        if line.length * frame.scale >= _SHORTEST_LABELLED:
            _dimension(canvas, frame, report, line, _setback_of(line, envelope) if envelope else None)
    name_streets(canvas, frame, site, 46, others=False)
    for number, point in (numbers or {}).items():
        x, y = frame.place(point)
        canvas.add(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="11"/>', text(x, y + 4, str(number), look='fill="#fff"'))
    canvas.add(frame.scale_and_north())
    said = ", ".join(f"{line.side.label} {line.length:,.0f} ft" for line in lines[:12])
    keyed = [(colour, name) for name, colour in legend.items()]
    return Drawing(canvas.svg(f"Site plan: {said}"), caption, legend=keyed, details=canvas.details, height=400)


def _draw_scheme(canvas: Canvas, frame: Frame, report: StudyReport, legend: _Legend) -> str:
    """Gives what the caption must explain."""
    said = []
    for role, (colour, line, name) in _LAYERS.items():
        for shape in sorted(shapes_of(report, role), key=lambda shape: shape.top):
            canvas.add(frame.rings([shape.ring], f'fill="{colour}" {line}'))
            legend[name] = colour
    houses = [
        shape.ring for shape in shapes_of(report, Role.DWELLING) if shape.dwellings == 1 and shape.first_storey == 1
    ]
    canvas.add(frame.rings(houses, f'fill="none" stroke="{_WALL}" stroke-width="0.4"'))
    stalls = shapes_of(report, Role.STALL)
    for stall in stalls:
        canvas.add(frame.rings([stall.ring], _stall_look(stall)))
        legend["accessible stall" if stall.accessible else "stall"] = _ACCESSIBLE if stall.accessible else "#e9ebec"
    if any(stall.kind != "surface" for stall in stalls):
        said.append("Dashed stalls are under the building.")
    if lots := shapes_of(report, Role.NEW_LOT):
        canvas.add(frame.rings((lot.ring for lot in lots), 'fill="none" stroke="#6b2158" stroke-dasharray="8 3 1 3"'))
        legend["new lot line"] = "#6b2158"
    standing = [each.ring for each in report.site.surroundings.own_buildings]
    if standing and not shapes_of(report, Role.EXISTING):
        canvas.add(frame.rings(standing, 'fill="none" stroke="#55636a" stroke-dasharray="2 2"'))
        said.append("The dotted outline is what stands now.")
    if report.site.surroundings.buildings:
        legend["neighbouring building"] = STANDING
    if scheme := scheme_of(report):
        for shape in _one_of_each_size(shapes_of(report, Role.BUILDING)):
            _dimension_walls(canvas, frame, shape.ring, scheme.value_id)
    return " ".join(said)


def _stall_look(stall: Placed) -> str:
    covered = stall.kind != "surface"
    usual_fill = "none" if covered else "#e9ebec"
    fill = _ACCESSIBLE if stall.accessible else usual_fill
    return f'fill="{fill}" stroke="#55636a" stroke-width="0.6"' + (' stroke-dasharray="2 2"' if covered else "")


def _one_of_each_size(buildings: Sequence[Placed]) -> list[Placed]:
    """Of the lowest storeys, since those above stand within them."""
    grounded = [each for each in buildings if each.base == min(other.base for other in buildings)]
    return list(
        {tuple(sorted(round(math.dist(*wall)) for wall in pairwise(each.ring))): each for each in grounded}.values()
    )


def _dimension_walls(canvas: Canvas, frame: Frame, ring: Ring, source: str) -> None:
    """Inside the building. Of a rectangle, two walls say it all."""
    inward, walls = -1 if is_anticlockwise(ring) else 1, list(pairwise(ring))
    for start, end in walls[:2] if len(walls) == 4 else walls:
        feet = math.dist(start, end)
        if feet * frame.scale >= _SHORTEST_WALL:
            wall = Detail("Length of a wall", round(feet, 1), "ft", "measured from the layout", (source,))
            label = canvas.mark(wall, text(0, 3.5, f"{feet:,.0f} ft", look=f'fill="{_WALL}" font-size="10"'))
            canvas.add(along(frame.place(between(start, end, 0.5)), heading(start, end), inward * 8, label))


def _setback_of(line: Stretch, envelope: EnvelopeDrawing) -> float | None:
    return envelope.lesser_side if line.first in envelope.lesser_lines else envelope.setbacks.get(line.side)


def _setback(report: StudyReport, side: Side, feet: float) -> Source:
    """The rule behind a side's setback or, where several rules make it, the envelope that was drawn from them."""
    use = measured_use(report)
    rule = report.values.get(f"{use.prefix if use else 'any_use'}.min_setback_{_SETBACKS.get(side)}")
    if rule and (rule.value, rule.unit) == (feet, "ft"):
        return rule.id
    formula = "the largest setback that any rule may ask of this line; none where no rule sets one"
    return Detail(f"Setback, {side.label}", feet, "ft", formula, ("envelope.area",))


def _dimension(canvas: Canvas, frame: Frame, report: StudyReport, line: Stretch, setback: float | None) -> None:
    named = line.side in "FR" or line.length * frame.scale >= _SHORTEST_NAMED
    words = f"{line.side.label}, {line.length:,.0f} ft" if named else f"{line.length:,.0f} ft"
    formula = "its length along the boundary, in a tangent plane at the centroid"
    inputs = ("site.boundary", "site.lot_lines", "site.lot_area")
    length = Detail(f"Lot line, {line.side.label}", round(line.length, 2), "ft", formula, inputs)
    if named and setback is not None:
        gap = 19
        labels = canvas.mark(length, text(0, -2, words))
        labels += canvas.mark(_setback(report, line.side, setback), text(0, 11, f"setback {setback:.3g} ft"))
    else:
        gap, labels = 11, canvas.mark(length, text(0, 4, words))
    canvas.add(along(frame.place(line.middle), line.heading, line.outward * gap, labels))
