"""The envelope by sampling its definition on a 0.25 m grid: slow, and independent of the other two methods."""

from itertools import product

import contourpy
import numpy as np
import shapely

from groundline_contracts.errors import InputError
from groundline_contracts.stopping import checkpoint
from groundline_contracts.units import METRES_PER_FOOT
from groundline_parcels.plane import Floats, Shape

CELL_FEET = 0.25 / METRES_PER_FOOT
MAX_CELLS = 50_000_000

# The contour needs true values only this close to it.
_REACH = 2 * CELL_FEET
# The grid is worked one square of this many cells a side at a time, which bounds its memory on any lot.
_TILE_CELLS = 512


def grid_envelope(shape: Shape, segments: Floats, distances: Floats) -> Shape:
    west, south, east, north = shape.bounds
    if (east - west) * (north - south) > MAX_CELLS * CELL_FEET**2:
        raise InputError("method_refused", f"This lot needs a grid of more than {MAX_CELLS:,} cells: use `exact`.")
    xs = np.arange(west - _REACH, east + _REACH, CELL_FEET)
    ys = np.arange(south - _REACH, north + _REACH, CELL_FEET)
    # The box within which each segment's setback matters.
    reach = distances[:, None] + _REACH
    lows, highs = segments.min(axis=1) - reach, segments.max(axis=1) + reach
    tiles = []
    for x, y in product(_stretches(xs), _stretches(ys)):
        checkpoint()
        near = ((lows <= (x[-1], y[-1])) & (highs >= (x[0], y[0]))).all(axis=1)
        tiles.append(_tile(shape, segments[near], distances[near], x, y))
    if len(tiles) == 1:
        return tiles[0]
    return shapely.union_all(shapely.make_valid(tiles, method="structure", keep_collapsed=False))


def _stretches(points: Floats) -> list[Floats]:
    """Neighbours share a point, so that their contours meet."""
    return [points[start : start + _TILE_CELLS + 1] for start in range(0, len(points) - 1, _TILE_CELLS)]


def _tile(shape: Shape, segments: Floats, distances: Floats, xs: Floats, ys: Floats) -> Shape:
    if not len(segments):
        is_inside = shapely.contains_xy(shape, xs[0], ys[0])
        return shapely.box(xs[0], ys[0], xs[-1], ys[-1]) if is_inside else shapely.Polygon()
    inside = shapely.contains_xy(shape, xs[None, :], ys[:, None])
    # How far each point is beyond the nearest setback: negative within one, and outside the lot.
    clearance = np.where(inside, _REACH, -_REACH)
    for (start, end), distance in zip(segments, distances, strict=True):
        low = np.minimum(start, end) - distance - _REACH
        high = np.maximum(start, end) + distance + _REACH
        columns = slice(*np.searchsorted(xs, [low[0], high[0]]))
        rows = slice(*np.searchsorted(ys, [low[1], high[1]]))
        away = _distance_to_segment(xs[None, columns], ys[rows, None], start, end)
        window = clearance[rows, columns]
        outside = window if distance else np.maximum(window, -away)
        clearance[rows, columns] = np.where(inside[rows, columns], np.minimum(window, away - distance), outside)
    contours = contourpy.contour_generator(xs, ys, clearance, fill_type="OuterOffset")
    points, offsets, *_ = contours.filled(0, np.inf)
    rings = [np.split(np.asarray(part), np.asarray(cuts)[1:-1]) for part, cuts in zip(points, offsets, strict=True)]
    return shapely.MultiPolygon([(outer, holes) for outer, *holes in rings])


def _distance_to_segment(x: Floats, y: Floats, start: Floats, end: Floats) -> Floats:
    dx, dy = end - start
    along = np.clip(((x - start[0]) * dx + (y - start[1]) * dy) / max(dx * dx + dy * dy, 1e-18), 0, 1)
    away: Floats = np.hypot(x - start[0] - along * dx, y - start[1] - along * dy)
    return away
