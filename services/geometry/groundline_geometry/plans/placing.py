"""Place one building on each lot of a batch."""

import math
from typing import NamedTuple

import numpy as np

from groundline_geometry.envelope.methods import Truths
from groundline_geometry.lots.segments import DX, DY, LENGTH, Whole
from groundline_geometry.lots.shapes import BARRED, KINDS, Lots
from groundline_geometry.plans.fitting import fit_rectangle, gap_to, is_clear
from groundline_parcels.compiled import compiled
from groundline_parcels.plane import Floats

_FRONT = KINDS.index("F")
_SLIDE_STEPS = 20


class Placed(NamedTuple):
    # A row a lot: the centre and the angle of the width. NaN where the building does not fit, or was not tried.
    poses: Floats
    # Feet from the building to the nearest line of each kind, in the order of KINDS.
    gaps: Floats

    @property
    def fits(self) -> Truths:
        return ~np.isnan(self.poses[:, 0])


def place(lots: Lots, setbacks: Floats, width: float, depth: float, tried: Truths) -> Placed:
    """`setbacks` has a row a lot, in the order of KINDS. A building is drawn up to the front setback where it can be."""
    placed = Placed(np.full((len(lots), 3), np.nan), np.full((len(lots), len(KINDS)), np.inf))
    which = np.flatnonzero(tried)
    _place(
        lots.segments, lots.starts, lots.kinds, np.ascontiguousarray(setbacks), width * 1.0, depth * 1.0, which, *placed
    )
    return placed


def corners_of(pose: Floats, width: float, depth: float) -> tuple[tuple[float, float], ...]:
    x, y, angle = pose.tolist()
    cos, sin = math.cos(angle), math.sin(angle)
    halves = [(u * width / 2, v * depth / 2) for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return tuple((round(x + u * cos - v * sin, 3) + 0.0, round(y + u * sin + v * cos, 3) + 0.0) for u, v in halves)


@compiled
def _place(
    segments: Floats,
    starts: Whole,
    kinds: Whole,
    setbacks: Floats,
    width: float,
    depth: float,
    which: Whole,
    poses: Floats,
    gaps: Floats,
) -> None:
    for lot in which:
        start = starts[lot]
        own = segments[start : starts[lot + 1]]
        feet, merits = np.empty(len(own)), np.empty(len(own))
        for i in range(len(own)):
            feet[i] = 0.0 if kinds[start + i] == BARRED else setbacks[lot, kinds[start + i]]
            merits[i] = own[i, LENGTH] + (1e9 if kinds[start + i] == _FRONT else 0.0)
        # The longest front segment or, with none, the longest of all.
        front = int(np.argmax(merits))
        x, y, angle = fit_rectangle(own, feet, width, depth, front)
        if math.isnan(x):
            continue
        rectangle = (width / 2, depth / 2, math.cos(angle), math.sin(angle))
        step = gap_to(own, front, x, y, rectangle) - feet[front] if kinds[start + front] == _FRONT else 0.0
        for _ in range(_SLIDE_STEPS):
            if step < 1e-4:
                break
            if is_clear(own, feet, x + step * own[front, DY], y - step * own[front, DX], rectangle):
                x, y = x + step * own[front, DY], y - step * own[front, DX]
                step = min(step, gap_to(own, front, x, y, rectangle) - feet[front])
            else:
                step /= 2
        poses[lot, 0], poses[lot, 1], poses[lot, 2] = x, y, angle
        for i in range(len(own)):
            if kinds[start + i] != BARRED:
                gaps[lot, kinds[start + i]] = min(gaps[lot, kinds[start + i]], gap_to(own, i, x, y, rectangle))
