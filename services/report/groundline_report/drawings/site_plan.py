"""The site plan: the lot, its lines by kind with their lengths and setbacks, and the envelope."""

import math
from collections.abc import Mapping, Sequence

from groundline_contracts.parcels import Side
from groundline_contracts.reports import StudyReport
from groundline_contracts.site import EnvelopeDrawing, Point
from groundline_report.drawings.boundary import Stretch, stretches
from groundline_report.drawings.svg import INK, Canvas, Frame, text
from groundline_report.outline.blocks import Detail, Drawing, Source
from groundline_report.uses import measured_use

_SIZE, _MARGIN = (500, 420), 56
# The Okabe-Ito colours, which stay apart under colour blindness.
_COLOURS = {"F": "#d55e00", "R": "#0072b2", "I": "#555555", "S": "#cc79a7", "U": "#888888"}
_ENVELOPE, _LENIENT, _BUILDING = "#a9dbc8", "#e2f1ea", "#f6dfb6"
_SETBACKS = {"F": "front", "R": "rear", "I": "side_int", "S": "side_ext"}
# On the page, the shortest line that is given its length, and the shortest side that is also named.
_SHORTEST_LABELLED, _SHORTEST_NAMED = 40, 110


def site_plan(
    report: StudyReport,
    envelope: EnvelopeDrawing | None,
    caption: str = "",
    building: Sequence[Point] = (),
    numbers: Mapping[int, Point] | None = None,
) -> Drawing:
    """`building` is a catalogue plan's corners, and `numbers` are where to number the lot lines."""
    site, canvas = report.site, Canvas(*_SIZE, font_size=13)
    frame = Frame(canvas, (point for part in site.outline for point in part[0]), _MARGIN)
    legend = [(_COLOURS[side], Side(side).label) for side in _COLOURS if side in site.sides]
    canvas.add(frame.outline(site.outline, 'fill="#f4f1ea"'))
    if envelope and envelope.lenient:
        canvas.add(frame.outline(envelope.lenient, f'fill="{_LENIENT}" stroke="#009e73" stroke-dasharray="5 4"'))
        legend.append((_LENIENT, "envelope, if lenient"))
    if envelope and envelope.strict:
        canvas.add(frame.outline(envelope.strict, f'fill="{_ENVELOPE}" stroke="#007a59"'))
        legend.append((_ENVELOPE, "envelope"))
    if building:
        canvas.add(frame.rings([building], f'fill="{_BUILDING}" stroke="#7a5316"'))
        legend.append((_BUILDING, "building"))
    lines = list(stretches(site))
    for line in lines:
        canvas.add(frame.line(line.points, f'stroke="{_COLOURS[line.side]}" stroke-width="2.5"'))
        if line.length * frame.scale >= _SHORTEST_LABELLED:
            _dimension(canvas, frame, report, line, envelope.setbacks.get(line.side) if envelope else None)
    for number, point in (numbers or {}).items():
        x, y = frame.place(point)
        canvas.add(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="11"/>', text(x, y + 4.5, str(number), look='fill="#fff"'))
    canvas.add(_scale_and_north(canvas, frame.scale))
    said = ", ".join(f"{line.side.label} {line.length:,.0f} ft" for line in lines[:12])
    return Drawing(canvas.svg(f"Site plan: {said}"), caption, legend=legend, details=canvas.details)


def _length(label: str, feet: float) -> Detail:
    formula = "its length along the boundary, in a tangent plane at the centroid"
    return Detail(label, round(feet, 2), "ft", formula, ("site.boundary", "site.lot_lines", "site.lot_area"))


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
    length = _length(f"Lot line, {line.side.label}", line.length)
    if named and setback is not None:
        gap = 21
        labels = canvas.mark(length, text(0, -2, words))
        labels += canvas.mark(_setback(report, line.side, setback), text(0, 12, f"setback {setback:.4g} ft"))
    else:
        gap, labels = 12, canvas.mark(length, text(0, 4, words))
    (x, y), angle = frame.place(line.middle), -line.heading
    x, y = x - line.outward * gap * math.sin(angle), y + line.outward * gap * math.cos(angle)
    upright = math.degrees(math.remainder(angle, math.pi))
    canvas.add(f'<g transform="translate({x:.1f} {y:.1f}) rotate({upright:.1f})">{labels}</g>')


def _scale_and_north(canvas: Canvas, scale: float) -> str:
    feet = max(step * 10**power for power in range(-2, 7) for step in (1, 2, 5) if step * 10**power * scale <= 110)
    right, bottom = canvas.width - 20, canvas.height - 16
    return (
        f'<path d="M12 {bottom}v6h{feet * scale:.1f}v-6" fill="none" stroke="{INK}"/>'
        f'<path d="M{right} 22l6 18l-6 -5l-6 5z"/>{text(16, bottom + 1, f"{feet:,g} ft", "start")}{text(right, 16, "N")}'
    )
