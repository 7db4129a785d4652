"""What every drawing shares. Looks are attributes, never `style`, which the workbench's security policy forbids."""

import math
import zlib
from collections.abc import Iterable, Sequence
from html import escape

from groundline_contracts.site import Outline, Point
from groundline_report.drawings.drawing import Detail, Source

INK, GREY = "#1d2428", "#55636a"


def detail_id(detail: Detail) -> str:
    return f"detail.{zlib.crc32(f'{detail.label} {detail.value}'.encode()):08x}"


def text(x: float, y: float, words: str, anchor: str = "middle", look: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{look and " "}{look}>{escape(words)}</text>'


def along(point: Point, heading: float, gap: float, elements: str) -> str:
    """Upright along a line through a point of the canvas, and `gap` to the right of it. `heading` is on the ground."""
    x, y = point[0] + gap * math.sin(heading), point[1] + gap * math.cos(heading)
    return f'<g transform="translate({x:.1f} {y:.1f}) rotate({-math.degrees(math.remainder(heading, math.pi)):.1f})">{elements}</g>'


class Canvas:
    """Collects a drawing's elements, and the details that its marks lead to."""

    def __init__(self, width: float, height: float, font_size: float = 11) -> None:
        self.width, self.height, self.font_size = width, height, font_size
        self.elements: list[str] = []
        self.details: list[Detail] = []

    def add(self, *elements: str) -> None:
        self.elements += elements

    def mark(self, source: Source, element: str) -> str:
        """An element that opens a figure's evidence in the workbench."""
        if isinstance(source, Detail):
            self.details.append(source)
            source = detail_id(source)
        return f'<g data-evidence="{escape(source)}">{element}</g>'

    def svg(self, label: str) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width:.0f} {self.height:.0f}" role="group" '
            f'aria-label="{escape(label)}" font-family="sans-serif" font-size="{self.font_size}" fill="{INK}" '
            f'fill-rule="evenodd" stroke-linejoin="round">{"".join(self.elements)}</svg>'
        )


class Frame:
    """Places points given in feet on a canvas, centred and as large as the margin allows, with y up."""

    def __init__(self, canvas: Canvas, points: Iterable[Point], margin: float) -> None:
        self._width, self._height = canvas.width, canvas.height
        xs, ys = zip(*points, strict=True)
        across, up = max(max(xs) - min(xs), 1), max(max(ys) - min(ys), 1)
        self.scale = min((canvas.width - 2 * margin) / across, (canvas.height - 2 * margin) / up)
        self._left = canvas.width / 2 - (max(xs) + min(xs)) / 2 * self.scale
        self._top = canvas.height / 2 + (max(ys) + min(ys)) / 2 * self.scale

    def place(self, point: Point) -> Point:
        return self._left + point[0] * self.scale, self._top - point[1] * self.scale

    def holds(self, point: Point, margin: float) -> bool:
        x, y = self.place(point)
        return margin <= x <= self._width - margin and margin <= y <= self._height - margin

    def shows(self, ring: Sequence[Point]) -> bool:
        """Whether its extent meets the canvas."""
        xs, ys = zip(*ring, strict=True)
        (left, top) = self.place((min(xs), max(ys)))
        (right, bottom) = self.place((max(xs), min(ys)))
        return right > 0 and left < self._width and bottom > 0 and top < self._height

    def scale_bar(self) -> str:
        sizes = (step * 10**power for power in range(-2, 7) for step in (1, 2, 5))
        feet = max(size for size in sizes if size * self.scale <= self._width / 6)
        bottom = self._height - 12
        bar = f'<path d="M10 {bottom}v5h{feet * self.scale:.1f}v-5" fill="none" stroke="{INK}"/>'
        return bar + text(14, bottom + 1, f"{feet:,g} ft", "start")

    def scale_and_north(self) -> str:
        right = self._width - 16
        return f'{self.scale_bar()}<path d="M{right} 20l5 15l-5 -4l-5 4z"/>{text(right, 16, "N")}'

    def line(self, points: Sequence[Point], look: str) -> str:
        return f'<path d="{self._trace(points)}" fill="none" {look}/>'

    def rings(self, rings: Iterable[Sequence[Point]], look: str) -> str:
        path = "".join([self._trace(ring) + "Z" for ring in rings])
        return f'<path d="{path}" {look}/>' if path else ""

    def outline(self, outline: Outline, look: str) -> str:
        return self.rings((ring for part in outline for ring in part), look)

    def _trace(self, points: Sequence[Point]) -> str:
        return "M" + "L".join([f"{x:.1f} {y:.1f}" for x, y in map(self.place, points)])
