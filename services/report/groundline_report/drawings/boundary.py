"""A lot's boundary as the stretches that a plan dimensions."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from groundline_contracts.parcels import Side
from groundline_contracts.site import Point, SiteAnalysis

# Lot lines of one kind that turn by less than this are dimensioned as one.
_STRAIGHT = math.radians(20)


class Stretch(NamedTuple):
    side: Side
    points: list[Point]
    # 1 where the outside of the lot is on the right of the line, and -1 where it is on the left.
    outward: int
    # Its first segment's place in the whole boundary.
    first: int

    @property
    def length(self) -> float:
        return sum(math.dist(start, end) for start, end in pairwise(self.points))

    @property
    def middle(self) -> Point:
        feet = self.length / 2
        for start, end in pairwise(self.points):
            if feet < (step := math.dist(start, end)):
                return between(start, end, feet / step)
            feet -= step
        return self.points[-1]

    @property
    def heading(self) -> float:
        return heading(self.points[0], self.points[-1])


def heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _signed_area(ring: Sequence[Point]) -> float:
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(ring)) / 2


def area_of(ring: Sequence[Point]) -> float:
    return abs(_signed_area(ring))


def is_anticlockwise(ring: Sequence[Point]) -> bool:
    return _signed_area(ring) > 0


def middle_of(ring: Sequence[Point]) -> Point:
    """Of its extent, which is where a label goes."""
    xs, ys = zip(*ring, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def stretches(site: SiteAnalysis) -> Iterator[Stretch]:
    """Runs of boundary that are of one kind and nearly straight."""
    segment = 0
    for part in site.outline:
        for depth, ring in enumerate(part):
            outward, run = 1 if is_anticlockwise(ring) == (depth == 0) else -1, None
            for start, end in pairwise(ring):
                side = Side(site.sides[segment])
                if run and not _goes_on(run, side, end):
                    yield run
                    run = None
                run = run or Stretch(side, [start], outward, segment)
                run.points.append(end)
                segment += 1
            if run:
                yield run


def _goes_on(run: Stretch, side: Side, end: Point) -> bool:
    before, last = run.points[-2:]
    return side is run.side and abs(math.remainder(heading(last, end) - heading(before, last), math.tau)) <= _STRAIGHT


def front_bearing(site: SiteAnalysis) -> float:
    """The heading of the longest front line, or failing that the longest line, with the lot on its left."""
    line = max(stretches(site), key=lambda each: (each.side is Side.FRONT, each.length))
    return line.heading if line.outward > 0 else line.heading + math.pi
