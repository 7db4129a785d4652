"""A lot in its tangent plane, with a label for each boundary segment."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from groundline_contracts.parcels import Parcel, Side
from groundline_contracts.site import Outline
from groundline_geometry.plane import Floats, Shape, TangentPlane

# Digitising noise makes many plain lots slightly concave, so a lot is irregular only below this share of its hull.
REGULAR_SHARE_OF_HULL = 0.98


@dataclass(frozen=True)
class Lot:
    # A Polygon or MultiPolygon, in feet.
    shape: Shape
    # One `Side` letter for each segment.
    sides: str
    plane: TangentPlane = TangentPlane(0.0, 0.0)  # noqa: RUF009 (immutable)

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
    def is_simple(self) -> bool:
        """One part, with no hole."""
        return len(shapely.get_rings(shapely.get_parts(self.shape))) == 1

    @cached_property
    def share_of_hull(self) -> float:
        return self.area / float(self.shape.convex_hull.area)

    @property
    def is_convex(self) -> bool:
        return self.is_simple and self.share_of_hull > 1 - 1e-9

    @property
    def is_irregular(self) -> bool:
        return not self.is_simple or self.share_of_hull < REGULAR_SHARE_OF_HULL


def segments_of(shape: Shape) -> Floats:
    """Every boundary segment as (start, end) points, in the order of the shape's parts, rings and vertices."""
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(shape)), return_index=True)
    segments: Floats = np.stack([points[:-1], points[1:]], axis=1)[ring[:-1] == ring[1:]]
    return segments


def outline_of(shape: Shape, tolerance: float = 0) -> Outline:
    """For drawing, to a hundredth of a foot. With no `tolerance` every vertex is kept, so labels stay in step."""
    parts = shapely.get_parts(shape.simplify(tolerance) if tolerance else shape)
    return tuple(
        tuple(
            tuple((x, y) for x, y in (shapely.get_coordinates(ring).round(2) + 0.0).tolist())
            for ring in shapely.get_rings(part)
        )
        for part in parts
        if part.area
    )
