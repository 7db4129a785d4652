"""A typical floor: the dwellings, the corridor and the stairs, with the street at the bottom."""

import math
from itertools import pairwise

from groundline_contracts.reports import StudyReport
from groundline_contracts.schemes import Placed, Role
from groundline_contracts.site import Point
from groundline_report.drawings.boundary import area_of, front_bearing, heading, middle_of
from groundline_report.drawings.drawing import Drawing
from groundline_report.drawings.svg import Canvas, Frame, text
from groundline_report.uses import shapes_of

_SIZE, _MARGIN = (400, 280), 22
# By a dwelling's kind, or else by role: its colour, its name, and its label.
_LOOKS = {
    "studio": ("#fdf0d5", "studio", "St"),
    "one_bed": ("#f6d9a4", "one bedroom", "1 bed"),
    "two_bed": ("#b7dcf0", "two bedrooms", "2 bed"),
    "three_bed": ("#b5e0d1", "three bedrooms", "3 bed"),
    Role.DWELLING: ("#f6d9a4", "dwelling", ""),
    Role.CORE: ("#8d989d", "stair and lift", ""),
    Role.CORRIDOR: ("#e3e7e9", "corridor", ""),
    Role.SHOP: ("#ecc9de", "shop", "Shop"),
}
# On the page, the least width that holds a label.
_ROOM_FOR_WORDS = 30


def typical_floor(report: StudyReport) -> Drawing | None:
    """The storey that holds most dwellings, and the highest such. A floor of one room would show nothing."""
    rooms = shapes_of(report, Role.DWELLING, Role.CORE, Role.CORRIDOR, Role.SHOP)

    def on(storey: int, shapes: list[Placed]) -> list[Placed]:
        return [shape for shape in shapes if shape.first_storey <= storey <= shape.last_storey]

    dwellings = shapes_of(report, Role.DWELLING)
    storey = max({each.last_storey for each in dwellings}, key=lambda n: (len(on(n, dwellings)), n), default=0)
    if len(shown := on(storey, rooms)) < 2:
        return None
    # Square to the walls, by the least turn from the front of the lot.
    front = front_bearing(report.site)
    wall = max(pairwise(shown[0].ring), key=lambda wall: math.dist(*wall))
    bearing = front + math.remainder(heading(*wall) - front, math.pi / 2)
    cos, sin = math.cos(bearing), math.sin(bearing)

    def turned(shape: Placed) -> list[Point]:
        return [(x * cos + y * sin, y * cos - x * sin) for x, y in shape.ring]

    canvas, legend = Canvas(*_SIZE, font_size=11), {}
    frame = Frame(canvas, (point for shape in shown for point in turned(shape)), _MARGIN)
    for shape in shown:
        colour, name, label = _LOOKS.get(shape.kind) or _LOOKS[shape.role]
        legend[name], ring = colour, turned(shape)
        canvas.add(frame.rings([ring], f'fill="{colour}" stroke="#44525a" stroke-width="0.7"'))
        narrowest = min(math.dist(*wall) for wall in pairwise(ring))
        if shape.role in (Role.DWELLING, Role.SHOP) and narrowest * frame.scale >= _ROOM_FOR_WORDS:
            x, y = frame.place(middle_of(ring))
            canvas.add(text(x, y - 1, label), text(x, y + 11, f"{area_of(ring):,.0f}"))
    canvas.add(frame.scale_bar())
    caption = f"Storey {storey}, with the street toward the bottom. Areas are square feet, walls included."
    return Drawing(canvas.svg("Typical floor"), caption, legend=[(colour, name) for name, colour in legend.items()])
