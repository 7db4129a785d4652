"""The site plan as SVG: the lot, its lines by kind with their lengths and setbacks, and the envelope."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from markupsafe import Markup

from groundline_contracts.parcels import Side
from groundline_contracts.site import EnvelopeDrawing, Outline, Point, SiteAnalysis

_WIDTH, _HEIGHT, _MARGIN = 640, 440, 56
# The Okabe-Ito colours, which stay apart under colour blindness.
_COLOURS = {"F": "#d55e00", "R": "#0072b2", "I": "#555555", "S": "#cc79a7", "U": "#888888"}
_SHORTEST_LABELLED = 64
# Lot lines of one kind that turn by less than this are labelled as one.
_STRAIGHT = math.radians(20)

_Place = Callable[[Point], Point]


def site_plan(site: SiteAnalysis, envelope: EnvelopeDrawing | None) -> Markup:
    """Holds only numbers and fixed words, so no user's text reaches it."""
    xs, ys = zip(*(point for part in site.outline for point in part[0]), strict=True)
    scale = min((_WIDTH - 2 * _MARGIN) / max(max(xs) - min(xs), 1), (_HEIGHT - 2 * _MARGIN) / max(max(ys) - min(ys), 1))
    middle_x, middle_y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2

    def place(point: Point) -> Point:
        return _WIDTH / 2 + (point[0] - middle_x) * scale, _HEIGHT / 2 - (point[1] - middle_y) * scale

    parts = [f'<path d="{_path(site.outline, place)}" fill="#f4f1ea"/>']
    if envelope:
        if envelope.lenient:
            parts.append(
                f'<path d="{_path(envelope.lenient, place)}" fill="#e2f1ea" stroke="#009e73" stroke-dasharray="5 4"/>'
            )
        parts.append(f'<path d="{_path(envelope.strict, place)}" fill="#a9dbc8" stroke="#007a59"/>')
    parts += _lot_lines(site, envelope.setbacks if envelope else {}, place, scale)
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="Site plan" '
        f'font-family="sans-serif" font-size="13" fill-rule="evenodd">{"".join(parts)}{_scale_and_north(scale)}</svg>'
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
                    yield _label(run, side, length, setbacks.get(side), outward, place)


def _label(run: list[Point], side: str, length: float, setback: float | None, outward: int, place: _Place) -> str:
    start, end = place(run[0]), place(run[-1])
    (x1, y1), (x2, y2) = place(run[(len(run) - 1) // 2]), place(run[len(run) // 2])
    angle = _heading(start, end)
    x, y = (x1 + x2) / 2 - outward * 21 * math.sin(angle), (y1 + y2) / 2 + outward * 21 * math.cos(angle)
    second = "" if setback is None else f'<tspan x="0" dy="14">setback {setback:.4g} ft</tspan>'
    return (
        f'<text transform="translate({x:.1f} {y:.1f}) rotate({math.degrees(math.remainder(angle, math.pi)):.1f})" '
        f'text-anchor="middle" y="-2" fill="#222">{Side(side).label}, {length:,.0f} ft{second}</text>'
    )


def _scale_and_north(scale: float) -> str:
    feet = max(step * 10**power for power in range(-2, 7) for step in (1, 2, 5) if step * 10**power * scale <= 110)
    return (
        f'<path d="M12 {_HEIGHT - 16}v6h{feet * scale:.1f}v-6" fill="none" stroke="#222"/>'
        f'<text x="16" y="{_HEIGHT - 15}">{feet:,g} ft</text>'
        f'<path d="M{_WIDTH - 20} 22l6 18l-6 -5l-6 5z" fill="#222"/>'
        f'<text x="{_WIDTH - 20}" y="16" text-anchor="middle">N</text>'
    )
