"""Work on parcels in large batches, so that one that fails stops no other."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np
import shapely

from groundline_contracts.errors import GroundlineError
from groundline_contracts.parcels import Parcel
from groundline_contracts.stopping import checkpoint
from groundline_geometry.lots.segments import Whole
from groundline_parcels.plane import Shapes

T = TypeVar("T")

_POLYGONS = (shapely.GeometryType.POLYGON, shapely.GeometryType.MULTIPOLYGON)
_FAULTS = (GroundlineError, ArithmeticError, LookupError, ValueError, shapely.errors.ShapelyError)


def isolating_faults(
    parcels: Sequence[Parcel], work: Callable[[Sequence[Parcel], Shapes], T]
) -> Iterator[tuple[Whole, T | str]]:
    """The places of some parcels and the result for them; or the place of one parcel, and why it failed."""
    shapes = shapely.from_wkb([parcel.wkb for parcel in parcels], on_invalid="ignore")
    sound = shapely.is_valid(shapes) & np.isin(shapely.get_type_id(shapes), _POLYGONS) & ~shapely.is_empty(shapes)
    yield from ((which, "Its shape is not a valid polygon.") for which in np.argwhere(~sound))
    waiting = [np.flatnonzero(sound)] if sound.any() else []
    while waiting:
        which = waiting.pop()
        try:
            yield which, work([parcels[index] for index in which.tolist()], shapes[which])
        except _FAULTS as error:
            # Being cancelled is no parcel's fault.
            checkpoint()
            if len(which) == 1:
                yield which, str(error)
            else:
                # Halving finds the parcel at fault, and leaves the rest in large batches.
                waiting += np.array_split(which, 2)
