"""Place one building on each lot of a batch."""

import math
from typing import NamedTuple

import numpy as np

from groundline_contracts.plans import FIT_TOLERANCE_FEET
from groundline_geometry.envelope.methods import Truths
from groundline_geometry.lots.segments import DX, DY, LENGTH, Whole
from groundline_geometry.lots.shapes import BARRED, KINDS, Lots
from groundline_geometry.lots.thinning import FINEST_FEET, thinned
from groundline_geometry.plans.fitting import fit_rectangle, gap_to, is_clear
from groundline_parcels.compiled import compiled
from groundline_parcels.plane import Floats

_FRONT = KINDS.index("F")
_SLIDE_STEPS = 20
# A boundary of more than a few lines is thinned to that many and, where that leaves the fit in doubt, to the most.
_FEW_LINES, _MOST_LINES = 64, 256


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
def _front_of(segments: Floats, kinds: Whole) -> int:
    """The longest front segment or, with none, the longest of all."""
    best = 0
    for i in range(len(segments)):
        if (kinds[i] == _FRONT, segments[i, LENGTH]) > (kinds[best] == _FRONT, segments[best, LENGTH]):
            best = i
    return best


@compiled
def _fit_on_thinned(
    segments: Floats, kinds: Whole, feet: Floats, width: float, depth: float
) -> tuple[float, float, float]:
    """A rough outline settles all but a near thing. Each line's setback grows by as much as it strays, so a fit is true."""
    for most in (_FEW_LINES, _MOST_LINES):
        lines, firsts, strays = thinned(segments, feet, most)
        front, stray = _front_of(lines, kinds[firsts]), strays.max()
        x, y, angle = fit_rectangle(lines, feet[firsts] + strays, width, depth, front)
        if not math.isnan(x) and is_clear(
            segments, feet, x, y, (width / 2, depth / 2, math.cos(angle), math.sin(angle))
        ):
            return x, y, angle
        if stray <= FINEST_FEET or most == _MOST_LINES:
            break
        less = 2 * stray + FIT_TOLERANCE_FEET
        if less < min(width, depth) and math.isnan(
            fit_rectangle(lines, feet[firsts], width - less, depth - less, front)[0]
        ):
            break
    return math.nan, math.nan, math.nan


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
        own_kinds, feet = kinds[start : starts[lot + 1]], np.empty(len(own))
        for i in range(len(own)):
            feet[i] = 0.0 if own_kinds[i] == BARRED else setbacks[lot, own_kinds[i]]
        front = _front_of(own, own_kinds)
        if len(own) <= _FEW_LINES:
            x, y, angle = fit_rectangle(own, feet, width, depth, front)
        else:
            x, y, angle = _fit_on_thinned(own, own_kinds, feet, width, depth)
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
