"""The site plan as SVG: the lot, its lines by kind with their lengths and setbacks, and the envelope."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from markupsafe import Markup

from groundline_contracts.parcels import Side
from groundline_contracts.site import EnvelopeDrawing, Outline, Point, SiteAnalysis

_MARGIN = 56
# The Okabe-Ito colours, which stay apart under colour blindness.
_COLOURS = {"F": "#d55e00", "R": "#0072b2", "I": "#555555", "S": "#cc79a7", "U": "#888888"}
# On the page, the shortest line that is given its length, and the shortest side that is also named.
_SHORTEST_LABELLED, _SHORTEST_NAMED = 40, 110
# Lot lines of one kind that turn by less than this are labelled as one.
_STRAIGHT = math.radians(20)

_Place = Callable[[Point], Point]


def site_plan(site: SiteAnalysis, envelope: EnvelopeDrawing | None, size: tuple[int, int] = (640, 440)) -> Markup:
    """Holds only numbers and fixed words, so no user's text reaches it."""
    width, height = size
    xs, ys = zip(*(point for part in site.outline for point in part[0]), strict=True)
    scale = min((width - 2 * _MARGIN) / max(max(xs) - min(xs), 1), (height - 2 * _MARGIN) / max(max(ys) - min(ys), 1))
    middle_x, middle_y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2

    def place(point: Point) -> Point:
        return width / 2 + (point[0] - middle_x) * scale, height / 2 - (point[1] - middle_y) * scale

    parts = [f'<path d="{_path(site.outline, place)}" fill="#f4f1ea"/>']
    if envelope:
        if envelope.lenient:
            parts.append(
                f'<path d="{_path(envelope.lenient, place)}" fill="#e2f1ea" stroke="#009e73" stroke-dasharray="5 4"/>'
            )
        parts.append(f'<path d="{_path(envelope.strict, place)}" fill="#a9dbc8" stroke="#007a59"/>')
    parts += _lot_lines(site, envelope.setbacks if envelope else {}, place, scale)
    parts.append(_scale_and_north(scale, width, height))
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" aria-label="Site plan" '
        f'font-family="sans-serif" font-size="13" fill-rule="evenodd">{"".join(parts)}</svg>'
    )


def _points(points: tuple[Point, ...] | list[Point], place: _Place) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in map(place, points))


def _path(outline: Outline, place: _Place) -> str:
    return "".join(_points(ring, place) + "Z" for part in outline for ring in part)


def _runs(ring: tuple[Point, ...], sides: Iterator[str]) -> Iterator[tuple[str, list[Point]]]:
    """Stretches of boundary that are of one kind and nearly straight."""
    for side, group in groupby(zip(pairwise(ring), sides, strict=False), key=lambda item: item[1]):
        run: list[Point] = []
        for (start, end), _ in group:
            if run and abs(math.remainder(_heading(start, end) - _heading(run[-2], run[-1]), math.tau)) > _STRAIGHT:
                yield side, run
                run = []
            run += [end] if run else [start, end]
        yield side, run


def _heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def _lot_lines(site: SiteAnalysis, setbacks: dict[str, float], place: _Place, scale: float) -> Iterator[str]:
    sides = iter(site.sides)
    for part in site.outline:
        for index, ring in enumerate(part):
            anticlockwise = sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(ring)) > 0
            outward = 1 if anticlockwise == (index == 0) else -1
            for side, run in _runs(ring, sides):
                yield f'<path d="{_points(run, place)}" fill="none" stroke="{_COLOURS[side]}" stroke-width="2.5"/>'
                length = sum(math.dist(a, b) for a, b in pairwise(run))
                if length * scale >= _SHORTEST_LABELLED:
                    named = side in "FR" or length * scale >= _SHORTEST_NAMED
                    words = f"{Side(side).label}, " * named + f"{length:,.0f} ft"
                    yield _label(run, words, length, setbacks.get(side) if named else None, outward, place)


def _along(run: list[Point], feet: float) -> Point:
    for start, end in pairwise(run):
        if feet < (step := math.dist(start, end)):
            return start[0] + (end[0] - start[0]) * feet / step, start[1] + (end[1] - start[1]) * feet / step
        feet -= step
    return run[-1]


def _label(run: list[Point], words: str, length: float, setback: float | None, outward: int, place: _Place) -> str:
    start, end = place(run[0]), place(run[-1])
    (x, y), angle = place(_along(run, length / 2)), _heading(start, end)
    gap = outward * (12 if setback is None else 21)
    x, y = x - gap * math.sin(angle), y + gap * math.cos(angle)
    second = "" if setback is None else f'<tspan x="0" dy="14">setback {setback:.4g} ft</tspan>'
    return (
        f'<text transform="translate({x:.1f} {y:.1f}) rotate({math.degrees(math.remainder(angle, math.pi)):.1f})" '
        f'text-anchor="middle" y="{4 if setback is None else -2}" fill="#222">{words}{second}</text>'
    )


def _scale_and_north(scale: float, width: int, height: int) -> str:
    feet = max(step * 10**power for power in range(-2, 7) for step in (1, 2, 5) if step * 10**power * scale <= 110)
    return (
        f'<path d="M12 {height - 16}v6h{feet * scale:.1f}v-6" fill="none" stroke="#222"/>'
        f'<text x="16" y="{height - 15}">{feet:,g} ft</text>'
        f'<path d="M{width - 20} 22l6 18l-6 -5l-6 5z" fill="#222"/>'
        f'<text x="{width - 20}" y="16" text-anchor="middle">N</text>'
    )
