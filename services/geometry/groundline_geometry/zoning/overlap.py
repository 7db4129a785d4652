"""The share of each lot that each mapped area covers, without building their intersections.

A polygon is the signed sum of the trapezoids beneath its edges. So the area that two share is a signed sum over pairs
of edges, and lines that coincide, as lot lines and district lines often do, need no special care.
"""

from collections.abc import Sequence

import numpy as np
import shapely

from groundline_geometry.lots.segments import X0, X1, Y0, Y1, Whole, boundaries_of
from groundline_geometry.lots.shapes import Lots
from groundline_parcels.compiled import compiled
from groundline_parcels.plane import Floats, Shape, Shapes, feet_per_degree

# Edges are passed over this many at a time, by their bounds.
_BLOCK = 32
_EDGES_AT_ONCE = 50_000


class Areas:
    def __init__(self, areas: Sequence[Sequence[Shape]]) -> None:
        """Each area is some polygons in longitude and latitude, which may overlap."""
        merged = [_merged(np.array(shapes, dtype=object)) for shapes in areas]
        self.parts = np.concatenate([np.empty(0, object), *merged])
        self.area_of_part = np.repeat(np.arange(len(areas)), [len(parts) for parts in merged])
        self.count, self.tree = len(areas), shapely.STRtree(self.parts)
        self.edges, self.starts = _edges(self.parts)
        blocks = np.arange(0, len(self.edges), _BLOCK)
        least, most = np.minimum.reduceat(self.edges, blocks), np.maximum.reduceat(self.edges, blocks)
        west, east, north = (
            least[:, [X0, X1]].min(axis=1),
            *(most[:, ends].max(axis=1) for ends in ([X0, X1], [Y0, Y1])),
        )
        self.blocks = np.column_stack([west, east, north])

    def edge(self, area: int) -> Shape:
        return shapely.multipolygons(self.parts[self.area_of_part == area]).boundary

    def within(self, area: int, shape: Shape) -> Shape:
        """An area's land within a shape."""
        near = self.tree.query(shape)
        pieces = shapely.intersection(self.parts[near[self.area_of_part[near] == area]], shape)
        return pieces[0] if len(pieces) == 1 else shapely.union_all(pieces)

    def shares(self, lots: Lots, degrees: Shapes) -> tuple[Whole, Whole, Floats]:
        """The lots and areas that may meet, in order, with the share of the lot that is in the area."""
        lot, part = np.ascontiguousarray(self.tree.query(degrees), dtype=np.int64)
        planes = np.hstack([lots.origins, feet_per_degree(lots.origins[:, 1])])
        covered = np.zeros(len(lot))
        bounds = np.ascontiguousarray(shapely.bounds(degrees))
        _cover(lots.segments, lots.starts, planes, bounds, self.edges, self.starts, self.blocks, lot, part, covered)
        pairs, pair = np.unique(lot * self.count + self.area_of_part[part], return_inverse=True)
        lot, area = np.divmod(pairs, max(self.count, 1))
        return lot, area, np.bincount(pair, covered, len(pairs)) / lots.area[lot]


def _merged(shapes: Shapes) -> Shapes:
    """The same land as polygons that neither overlap nor share an edge. Those that stand alone are not copied."""
    one, other = shapely.STRtree(shapes).query(shapes)
    near = np.unique(one[one != other])
    joined = np.append(np.delete(shapes, near), shapely.disjoint_subset_union_all(shapes[near]))
    whole = shapely.get_type_id(joined) == shapely.GeometryType.POLYGON
    parts: Shapes = np.append(joined[whole], shapely.get_parts(joined[~whole]))
    return parts


def _edges(parts: Shapes) -> tuple[Floats, Whole]:
    """The ends of each edge, and where each part's begin. A few parts at a time, since a state has millions of edges."""
    sizes = np.cumsum(shapely.get_num_coordinates(parts))
    edges, starts = np.empty((sizes[-1] if len(parts) else 0, 4)), [0]
    for some in np.split(parts, np.flatnonzero(np.diff(sizes // _EDGES_AT_ONCE)) + 1):
        found = boundaries_of(some)
        edges[starts[-1] : starts[-1] + len(found.segments)] = found.segments[:, [X0, Y0, X1, Y1]]
        starts += (starts[-1] + found.starts[1:]).tolist()
    return edges[: starts[-1]], np.array(starts, np.int64)


@compiled
def _beneath_both(segments: Floats, start: int, end: int, x0: float, y0: float, x1: float, y1: float) -> float:
    """The signed area beneath both an edge and each of a lot's segments."""
    area, slope = 0.0, (y1 - y0) / (x1 - x0)
    for i in range(start, end):
        u0, v0, u1, v1 = segments[i, X0], segments[i, Y0], segments[i, X1], segments[i, Y1]
        west, east = max(min(x0, x1), min(u0, u1)), min(max(x0, x1), max(u0, u1))
        if west < east:
            rise = (v1 - v0) / (u1 - u0)
            first, last = v0 + (west - u0) * rise, v0 + (east - u0) * rise
            # How far the segment is above the edge, at each end.
            p, q = first - y0 - (west - x0) * slope, last - y0 - (east - x0) * slope
            above = max(p, q) ** 2 / abs(p - q) if p * q < 0 else max(p + q, 0.0)
            area += (first + last - above) / 2 * (east - west if (x1 > x0) == (u1 > u0) else west - east)
    return area


@compiled
def _cover(
    segments: Floats,
    starts: Whole,
    planes: Floats,
    bounds: Floats,
    edges: Floats,
    edge_starts: Whole,
    blocks: Floats,
    lots: Whole,
    parts: Whole,
    covered: Floats,
) -> None:
    for pair in range(len(lots)):
        lot, first, last = lots[pair], edge_starts[parts[pair]], edge_starts[parts[pair] + 1]
        west, south, east = bounds[lot, 0], bounds[lot, 1], bounds[lot, 2]
        for block in range(first // _BLOCK, (last - 1) // _BLOCK + 1):
            # Edges beside the lot share nothing with it, and the terms of those below it cancel.
            if blocks[block, 0] > east or blocks[block, 1] < west or blocks[block, 2] < south:
                continue
            for j in range(max(first, block * _BLOCK), min(last, (block + 1) * _BLOCK)):
                x0, y0, x1, y1 = edges[j, X0], edges[j, Y0], edges[j, X1], edges[j, Y1]
                if min(x0, x1) < east and max(x0, x1) > west and max(y0, y1) > south and x0 != x1:
                    x0, x1 = (x0 - planes[lot, 0]) * planes[lot, 2], (x1 - planes[lot, 0]) * planes[lot, 2]
                    y0, y1 = (y0 - planes[lot, 1]) * planes[lot, 3], (y1 - planes[lot, 1]) * planes[lot, 3]
                    covered[pair] += _beneath_both(segments, starts[lot], starts[lot + 1], x0, y0, x1, y1)
