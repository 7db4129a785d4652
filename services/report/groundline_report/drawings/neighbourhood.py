"""The lots, buildings and streets around a site: behind its plan, and as a map of their own."""

import math
from collections.abc import Iterator
from itertools import pairwise

from groundline_contracts.reports import StudyReport
from groundline_contracts.schemes import Role
from groundline_contracts.site import Point, SiteAnalysis
from groundline_report.drawings.boundary import Stretch, between, heading, middle_of, stretches
from groundline_report.drawings.drawing import Drawing
from groundline_report.drawings.svg import GREY, Canvas, Frame, along, text
from groundline_report.uses import shapes_of

NEIGHBOUR_LOT = 'fill="#f1f3f2" stroke="#b9c1c4" stroke-width="0.7"'
STANDING = "#d3d8da"
_STREET_NAME = f'fill="{GREY}" font-style="italic" letter-spacing="0.5"'
_MAP_SIZE, _MAP_REACH_FEET = (340, 250), 130


def draw_neighbours(canvas: Canvas, frame: Frame, site: SiteAnalysis, *, numbered: bool) -> None:
    around = site.surroundings
    shapes = [
        frame.rings((lot.ring for lot in around.lots if frame.shows(lot.ring)), NEIGHBOUR_LOT),
        frame.rings((each.ring for each in around.buildings if frame.shows(each.ring)), f'fill="{STANDING}"'),
    ]
    for lot in around.lots if numbered else ():
        if lot.number and frame.holds(middle := middle_of(lot.ring), 14):
            shapes.append(text(*frame.place(middle), lot.number, look='fill="#7d898e" font-size="9"'))
    # An inner picture is cut at its edges, whatever the page's style.
    canvas.add(f'<svg width="{canvas.width}" height="{canvas.height}">{"".join(shapes)}</svg>')


def named_frontages(site: SiteAnalysis) -> dict[str, Stretch]:
    """The longest stretch of the lot's boundary on each street."""
    frontages = {segment: name for name, segments in site.surroundings.frontages for segment in segments}
    ordered = sorted(stretches(site), key=lambda line: line.length)
    return {frontages[line.first]: line for line in ordered if line.first in frontages}


def name_streets(canvas: Canvas, frame: Frame, site: SiteAnalysis, gap: float, *, others: bool) -> None:
    """The lot's own streets are named `gap` beyond its lines, and any others along their centrelines."""
    own = named_frontages(site)
    for name, line in own.items():
        label = text(0, 4, name, look=_STREET_NAME)
        canvas.add(along(frame.place(line.middle), line.heading, line.outward * gap, label))
    for name, (start, end) in _longest_pieces(frame, site) if others or not own else ():
        if name.casefold() not in map(str.casefold, own):
            label = text(0, 3, name, look=_STREET_NAME)
            canvas.add(along(frame.place(between(start, end, 0.5)), heading(start, end), 0, label))


def _longest_pieces(frame: Frame, site: SiteAnalysis) -> Iterator[tuple[str, tuple[Point, Point]]]:
    pieces = [
        (math.dist(*piece), street.name, piece)
        for street in site.surroundings.streets
        for piece in pairwise(street.centreline)
        if frame.holds(between(*piece, 0.5), 12)
    ]
    yield from {name: piece for _, name, piece in sorted(pieces)}.items()


def context_map(report: StudyReport) -> Drawing:
    site, canvas = report.site, Canvas(*_MAP_SIZE, font_size=9)
    corners = [point for part in site.outline for point in part[0]]
    reach = _MAP_REACH_FEET if site.surroundings.lots else 10
    frame = Frame(canvas, [(x + step, y + step) for x, y in corners for step in (-reach, reach)], 0)
    draw_neighbours(canvas, frame, site, numbered=False)
    canvas.add(frame.outline(site.outline, 'fill="#ffe7c2" stroke="#d55e00" stroke-width="1.6"'))
    for role, colour in ((Role.EXISTING, "#8d989d"), (Role.BUILDING, "#b35c00")):
        canvas.add(*(frame.rings([shape.ring], f'fill="{colour}"') for shape in shapes_of(report, role)))
    name_streets(canvas, frame, site, max(20 * frame.scale, 9), others=True)
    canvas.add(frame.scale_and_north())
    canvas.add(f'<path d="M0 0H{canvas.width}V{canvas.height}H0z" fill="none" stroke="#b9c1c4"/>')
    return Drawing(canvas.svg("The lot among its neighbours"))
