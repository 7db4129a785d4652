"""Lots in their tangent planes, with a label for each boundary segment."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from groundline_contracts.parcels import Parcel, Side
from groundline_contracts.site import Outline
from groundline_geometry.lots.segments import LENGTH, X0, X1, Y0, Y1, Whole, boundaries_of
from groundline_parcels.plane import Floats, Shape, Shapes, TangentPlane, centroids_of, in_feet

# Digitising noise makes many plain lots slightly concave, so a lot is irregular only below this share of its hull.
REGULAR_SHARE_OF_HULL = 0.98
SIDES = "".join(Side)
# The interior side that has the lesser yard, or the party wall. No parcel is labelled so: the rules call for it.
LESSER = "P"
# The order of the columns where setbacks are a table.
KINDS = SIDES + LESSER
# The kind of an edge of barred land, which has no setback.
BARRED = -1
_FRONT, _INTERIOR = SIDES.index(Side.FRONT), SIDES.index(Side.INTERIOR)
_COLUMN_OF_LETTER = np.array([SIDES.find(chr(code)) for code in range(128)])


class Lots:
    """A batch, packed for the kernels. Shapes are in feet about `origins`, and have a `Side` letter for each segment."""

    def __init__(self, shapes: Shapes, sides: Sequence[str], origins: Floats) -> None:
        self.shapes, self.sides, self.origins = shapes, sides, origins
        self.barred: Mapping[int, Shape] = {}
        self.segments, self.starts, source, rings = boundaries_of(shapes)
        if list(map(len, sides)) != (shapely.get_num_coordinates(shapes) - rings).tolist():
            raise ValueError("A lot does not have one label for each segment of its boundary.")
        # Each segment's place among the labels of the whole batch, which `rows` keeps.
        self.source = source
        # Each segment's place in KINDS.
        self.kinds = _COLUMN_OF_LETTER[np.frombuffer("".join(sides).encode(), np.uint8)][source]
        self.area: Floats = shapely.area(shapes)
        share_of_hull = self.area / shapely.area(shapely.convex_hull(shapes))
        self.convex: NDArray[np.bool_] = (rings == 1) & (share_of_hull > 1 - 1e-9)
        self.irregular: NDArray[np.bool_] = (rings > 1) | (share_of_hull < REGULAR_SHARE_OF_HULL)
        # Whether each lot has each kind of line.
        self.has = self._kinds_present()

    def _kinds_present(self) -> NDArray[np.bool_]:
        has, is_line = np.zeros((len(self), len(KINDS)), dtype=bool), self.kinds != BARRED
        has[self._owners()[is_line], self.kinds[is_line]] = True
        return has

    def _owners(self) -> Whole:
        """Each segment's lot."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def with_lesser_side(self, on_the_right: NDArray[np.bool_]) -> "Lots":
        """The same lots, with one interior side of each marked `LESSER`. Right and left are as seen from the street.

        A lot with an interior line on one side only, as a corner lot has, takes that side.
        """
        owner = self._owners()
        runs = self.segments[:, [X1, Y1]] - self.segments[:, [X0, Y0]]
        front = np.zeros((len(self), 2))
        np.add.at(front, owner[self.kinds == _FRONT], runs[self.kinds == _FRONT])
        interior = self.kinds == _INTERIOR
        # A house in common land has no front. Its longest side is then taken to be on the right.
        sides = np.flatnonzero(interior & ~front[owner].any(axis=1))
        sides = sides[np.argsort(self.segments[sides, LENGTH], kind="stable")]
        front[owner[sides]] = runs[sides][:, ::-1] * (1, -1)
        # Every line runs with the lot on its left. So the front runs to the right, and the right side away from it.
        rightward = front[owner]
        away = rightward[:, 0] * runs[:, 1] - rightward[:, 1] * runs[:, 0]
        is_jog = np.abs(away) < np.abs((rightward * runs).sum(axis=1))
        right_of_centre = (rightward * (self.segments[:, [X0, Y0]] + runs / 2)).sum(axis=1) > 0
        is_right = np.where(is_jog, right_of_centre, away > 0)
        has_right, has_left = (np.bincount(owner, interior & side, len(self)) > 0 for side in (is_right, ~is_right))
        takes_right = has_right & (on_the_right | ~has_left)
        marked = copy(self)
        is_lesser = interior & (is_right == takes_right[owner])
        marked.kinds = np.where(is_lesser, KINDS.index(LESSER), self.kinds)
        marked.has = marked._kinds_present()
        return marked

    def lines_of(self, row: int) -> tuple[Floats, Whole]:
        """One lot's own segments, without the edges of barred land, and their kinds."""
        own = np.arange(*self.starts[row : row + 2])
        own = own[self.kinds[own] != BARRED]
        return self.segments[own], self.kinds[own]

    @staticmethod
    def from_degrees(shapes: Shapes, sides: Sequence[str]) -> "Lots":
        origins = centroids_of(shapes)
        return Lots(in_feet(shapes, origins), sides, origins)

    def __len__(self) -> int:
        return len(self.shapes)

    def lot(self, index: int) -> "Lot":
        plane = TangentPlane(*self.origins[index].tolist())
        return Lot(self.shapes[index], self.sides[index], plane, self.barred.get(index))

    def rows(self, which: Whole, barred: Mapping[int, Shape]) -> "Lots":
        """A batch of these lots, which may repeat. `barred` gives, by new row, land that a building must keep off now."""
        taken = copy(self)
        taken.barred, taken.sides = barred, [self.sides[index] for index in which.tolist()]
        for name in ("shapes", "origins", "area", "convex", "irregular", "has"):
            setattr(taken, name, getattr(self, name)[which])
        counts = np.diff(self.starts)[which]
        owner = np.repeat(np.arange(len(which)), counts)
        source = np.arange(len(owner)) + (self.starts[which] - np.cumsum(counts) + counts)[owner]
        owner = owner[self.kinds[source] != BARRED]
        source = source[self.kinds[source] != BARRED]
        segments, kinds, taken.source = self.segments[source], self.kinds[source], self.source[source]
        if barred:
            # Barred land is cut out as holes, which may touch the lot lines: those keep their setbacks.
            rows = np.array(list(barred))
            land = shapely.intersection(taken.shapes[rows], shapely.buffer(list(barred.values()), 0))
            pieces, row = shapely.get_parts(land, return_index=True)
            pieces, row = pieces[shapely.area(pieces) > 0], rows[row[shapely.area(pieces) > 0]]
            holes = boundaries_of(pieces, inside_out=True)
            owner = np.concatenate([owner, np.repeat(row, np.diff(holes.starts))])
            order = np.argsort(owner, kind="stable")
            segments, owner = np.concatenate([segments, holes.segments])[order], owner[order]
            kinds = np.concatenate([kinds, np.full(len(holes.segments), BARRED)])[order]
            taken.source = np.concatenate([taken.source, np.zeros(len(holes.segments), np.int64)])[order]
            taken.convex[row] = False
        taken.segments = segments
        taken.kinds = kinds
        taken.starts = np.searchsorted(owner, np.arange(len(which) + 1))
        return taken


@dataclass(frozen=True)
class Lot:
    # A Polygon or MultiPolygon, in feet.
    shape: Shape
    # One `Side` letter for each segment.
    sides: str
    plane: TangentPlane = TangentPlane(0.0, 0.0)  # noqa: RUF009 (immutable)
    # Land that a building must keep off, such as a floodway or the part in another district.
    barred: Shape | None = None

    @staticmethod
    def from_degrees(shape: Shape, sides: str | None = None) -> "Lot":
        plane = TangentPlane.at_centroid(shape)
        return Lot(plane.to_feet(shape), sides or Side.UNKNOWN * len(segments_of(shape)), plane)

    @staticmethod
    def from_parcel(parcel: Parcel) -> "Lot":
        return Lot.from_degrees(shapely.from_wkb(parcel.wkb), parcel.sides)

    @cached_property
    def segments(self) -> Floats:
        return segments_of(self.shape)

    @cached_property
    def area(self) -> float:
        return float(self.shape.area)

    @cached_property
    def batch(self) -> Lots:
        whole = Lots(np.array([self.shape]), [self.sides], np.array([self.plane]))
        return whole if self.barred is None else whole.rows(np.zeros(1, np.int64), {0: self.barred})

    @property
    def is_convex(self) -> bool:
        return bool(self.batch.convex[0])

    @property
    def is_irregular(self) -> bool:
        return bool(self.batch.irregular[0])


def segments_of(shape: Shape) -> Floats:
    """Every boundary segment as (start, end) points, in the order of the shape's parts, rings and vertices."""
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(shape)), return_index=True)
    segments: Floats = np.stack([points[:-1], points[1:]], axis=1)[ring[:-1] == ring[1:]]
    return segments


def outline_of(shape: Shape, tolerance: float = 0) -> Outline:
    """For drawing, to a hundredth of a foot. With no `tolerance` every vertex is kept, so labels stay in step."""
    shape = shape.simplify(tolerance) if tolerance else shape
    return tuple(
        tuple(
            tuple((x, y) for x, y in (shapely.get_coordinates(ring).round(2) + 0.0).tolist())
            for ring in (shapely.get_rings(part) if shapely.get_num_interior_rings(part) else [part])
        )
        for part in polygons_of(shape)
        if part.area
    )


def polygons_of(shape: Shape) -> Sequence[Shape]:
    """Most shapes are one polygon, which `get_parts` would copy."""
    return [shape] if isinstance(shape, shapely.Polygon) else list(shapely.get_parts(shape))
