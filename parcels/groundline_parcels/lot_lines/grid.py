"""Segments indexed by square cells, so that a kernel can find those near a point."""

from typing import NamedTuple

import numpy as np

from groundline_parcels.compiled import compiled_part
from groundline_parcels.lot_lines.outlines import Floats, Ints

_CELL_FEET = 50.0
_MOST_CELLS = 600
_MOST_ENTRIES = 500_000


class Grid(NamedTuple):
    """Segments by the square cells that they may cross."""

    # Rows of x0, y0, x1, y1. A lot lies to the left of each of its own.
    segments: Floats
    # The lot, or the street.
    owner: Ints
    cell: float
    across: int
    starts: Ints
    members: Ints

    @staticmethod
    def of(segments: Floats, owner: Ints, span: float) -> "Grid":
        """It covers a square from the origin to `span` feet."""
        low, high = np.minimum(segments[:, :2], segments[:, 2:]), np.maximum(segments[:, :2], segments[:, 2:])
        inside = ((high >= 0) & (low <= span)).all(axis=1)
        cell = max(_CELL_FEET, span / _MOST_CELLS)
        while True:
            across = int(span / cell) + 1
            first, last = (np.clip(ends[inside] / cell, 0, across - 1).astype(np.int64) for ends in (low, high))
            width, height = (last - first + 1).T
            # Long diagonal lines each cover many cells.
            if (width * height).sum() <= _MOST_ENTRIES + 4 * len(width):
                break
            cell *= 2
        segment = np.repeat(np.arange(len(width)), width * height)
        nth = np.arange(len(segment)) - (np.cumsum(width * height) - width * height)[segment]
        cells = (first[segment, 1] + nth // width[segment]) * across + first[segment, 0] + nth % width[segment]
        starts = np.concatenate([[0], np.cumsum(np.bincount(cells, minlength=across * across))])
        return Grid(segments[inside], owner[inside], cell, across, starts, segment[np.argsort(cells, kind="stable")])


@compiled_part
def cell_of(grid: Grid, feet: float) -> int:
    return min(max(int(feet / grid.cell), 0), grid.across - 1)
