"""What stands on each lot now and what lies across its lines, as far as the record or the user says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely

from groundline_contracts.base import Scalar
from groundline_contracts.parcel_facts import HOMES
from groundline_contracts.parcels import Beyond, Parcel, Side
from groundline_geometry.layout.solver.frame import DEPTH_TO_WIDTH
from groundline_geometry.lots.segments import Whole
from groundline_geometry.lots.shapes import Lots
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Terms
from groundline_jurisdictions.intervals import Numbers
from groundline_parcels.plane import Floats, Shapes, in_feet

# The assumptions by which a user corrects the record.
_GIVEN = {
    "existing.units": "existing_units",
    "existing.building_area": "building_area",
    "existing.storeys": "existing_stories",
}
LIVING_SHARE = "conversion.living_share"
NOT_READ = " "
_UNBUILT = ("vacant", "open_space", "parking")
# A shed or a garage is no reason to keep a lot as it is.
_LEAST_BUILDING = 400.0
# Where the record gives neither storeys nor a footprint.
USUAL_STOREYS = 2.0


@dataclass
class Standing:
    """An entry a lot. What is not known is NaN."""

    parcels: Sequence[Parcel]
    lots: Lots
    stated: Mapping[str, Scalar]
    living_share: float = 1.0
    _columns: dict[str, Floats] = field(default_factory=dict)

    @staticmethod
    def of(batch: Batch, terms: Terms) -> "Standing":
        given = {fact: terms.choices.given[name] for name, fact in _GIVEN.items() if name in terms.choices.given}
        return Standing(batch.parcels, batch.lots, {**given, **terms.stated}, terms.local_figure(LIVING_SHARE))

    def _facts(self, name: str) -> list[Scalar | None]:
        if name in self.stated:
            return [self.stated[name]] * len(self.parcels)
        return [parcel.facts.get(name) for parcel in self.parcels]

    def _numbers(self, name: str) -> Floats:
        if name not in self._columns:
            facts = [None if isinstance(value, str) else value for value in self._facts(name)]
            self._columns[name] = np.array(facts, dtype=np.float64)
        return self._columns[name]

    @cached_property
    def beyond(self) -> Numbers:
        """For every labelled segment of the batch, the code of its `Beyond` letter."""
        letters = (
            each.beyond if len(each.beyond) == len(each.sides) else NOT_READ * len(each.sides) for each in self.parcels
        )
        return np.frombuffer("".join(letters).encode(), np.uint8)

    @cached_property
    def uses(self) -> list[Scalar | None]:
        return self._facts("existing_use")

    @cached_property
    def is_unbuilt(self) -> Numbers:
        by_use = np.array([use in _UNBUILT for use in self.uses]) & ~(self._numbers("building_area") > 0)
        return by_use | (self._numbers("has_building") == 0) | (self._numbers("building_area") == 0)

    @cached_property
    def is_landlocked(self) -> Numbers:
        """It is built on, though the map shows no street beside it."""
        on_street = (Beyond.STREET in each.beyond or Beyond.OPEN in each.beyond for each in self.parcels)
        is_read = (len(each.beyond) == len(each.sides) and Side.FRONT not in each.sides for each in self.parcels)
        return np.fromiter(is_read, bool) & ~np.fromiter(on_street, bool) & ~self.is_unbuilt

    @cached_property
    def is_home(self) -> Numbers:
        """It holds dwellings and nothing else."""
        return np.array([use in HOMES or use is None for use in self.uses]) & (self.units > 0)

    @cached_property
    def units(self) -> Floats:
        recorded = self._numbers("existing_units")
        return np.where(np.isnan(recorded) & self.is_unbuilt, 0.0, recorded)

    @cached_property
    def storeys(self) -> Floats:
        recorded = self._numbers("existing_stories")
        with np.errstate(divide="ignore", invalid="ignore"):
            implied = np.clip(self._numbers("building_area") / self._numbers("existing_footprint"), 1, 60)
        unrecorded = np.where(np.isnan(implied), USUAL_STOREYS, implied)
        return np.where(recorded >= 1, recorded, unrecorded)

    @cached_property
    def floor_area(self) -> Floats:
        """The record's, else its footprint on each storey."""
        recorded = self._numbers("building_area")
        return np.where(recorded > 0, recorded, self._numbers("existing_footprint") * self.storeys)

    @cached_property
    def footprint(self) -> Floats:
        recorded = np.where(np.isnan(self._drawn_area), self._numbers("existing_footprint"), self._drawn_area)
        return np.where(recorded > 0, recorded, self.floor_area / self.storeys)

    @cached_property
    def convertible_area(self) -> Floats:
        """An assessor's floor area may take in a cellar and porches, so no more is counted than the storeys hold."""
        return np.minimum(self.floor_area * self.living_share, self.footprint * np.ceil(self.storeys))

    def widths(self, lots: Whole) -> Floats:
        """The shorter side of the box about each. With no footprint, a building is half again as deep as it is wide."""
        widths, drawn = np.sqrt(self.footprint[lots] / DEPTH_TO_WIDTH), self.is_drawn[lots]
        if not drawn.any():
            return widths
        boxes = shapely.oriented_envelope(self.shapes[lots][drawn])
        half_round, area = shapely.length(boxes) / 2, shapely.area(boxes)
        widths[drawn] = (half_round - np.sqrt(np.maximum(half_round**2 - 4 * area, 0))) / 2
        return widths

    @cached_property
    def can_be_kept(self) -> Numbers:
        return self.floor_area >= _LEAST_BUILDING

    @cached_property
    def shapes(self) -> Shapes:
        """In each lot's feet, or None."""
        shapes = np.full(len(self.parcels), None)
        drawn = np.flatnonzero([parcel.footprint is not None for parcel in self.parcels])
        if len(drawn):
            degrees = shapely.from_wkb([self.parcels[index].footprint for index in drawn.tolist()])
            shapes[drawn] = in_feet(degrees, self.lots.origins[drawn])
        return shapes

    @cached_property
    def _drawn_area(self) -> Floats:
        area: Floats = shapely.area(self.shapes)
        return area

    @cached_property
    def is_drawn(self) -> Numbers:
        return self._drawn_area > 0
