"""A building plan, and how it fares on a lot."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Name, Scalar
from groundline_contracts.evidence import Confidence
from groundline_contracts.jobs import Query

# A fit of FALSE means that a building this much wider and deeper fits at no angle.
FIT_TOLERANCE_FEET = 0.1

Feet = Annotated[float, msgspec.Meta(ge=0, le=10_000)]
Length = Annotated[float, msgspec.Meta(ge=1, le=10_000)]
Area = Annotated[float, msgspec.Meta(gt=0, le=1e8)]
Count = Annotated[int, msgspec.Meta(ge=0, le=100_000)]
LevelNumber = Annotated[int, msgspec.Meta(ge=-50, le=300)]


class Verdict(StrEnum):
    TRUE = "TRUE"
    FALSE = "FALSE"
    MAYBE = "MAYBE"


class BuildingInfo(Contract, frozen=True, kw_only=True, omit_defaults=True):
    width: Length
    depth: Length
    roof_type: Literal["flat", "skillion", "gable", "hip", "gambrel", "mansard"] | None = None
    height_top: Feet | None = None
    height_plate: Feet | None = None
    height_eave: Feet | None = None
    height_deck: Feet | None = None
    height_tower: Feet = 0
    height_parapet: Feet = 0
    roof_pitch: Feet | None = None
    sep_platting: bool = False
    sep_wall_length: Feet | None = None
    unit_separation: Line | None = None
    # Spaces inside the building. OZFS has no field for the other two kinds, so a plan may leave them undecided.
    parking: Count = 0
    parking_covered: Count | None = None
    parking_uncovered: Count | None = None


class Level(Contract, frozen=True, kw_only=True):
    level: LevelNumber
    gross_fl_area: Area


class Dwelling(Contract, frozen=True, kw_only=True, omit_defaults=True):
    fl_area: Area
    bedrooms: Count
    qty: Count
    entry_level: LevelNumber | None = None
    outside_entry: bool | None = None


class Plan(Contract, frozen=True, kw_only=True, omit_defaults=True):
    """An OZFS `.bldg` document, with a name."""

    name: Line = "The plan"
    bldg_info: BuildingInfo
    level_info: Annotated[tuple[Level, ...], msgspec.Meta(min_length=1, max_length=400)]
    unit_info: Annotated[tuple[Dwelling, ...], msgspec.Meta(min_length=1, max_length=2000)]

    def __post_init__(self) -> None:
        if not self.units:
            raise ValueError("`unit_info` holds no dwelling: give one a `qty` of 1 or more")
        if self.storeys < 1:
            raise ValueError("`level_info` has no level above ground: they are numbered from 1")

    @property
    def units(self) -> int:
        return sum(dwelling.qty for dwelling in self.unit_info)

    @property
    def storeys(self) -> int:
        return max(level.level for level in self.level_info)

    @property
    def floor_area(self) -> float:
        return sum(level.gross_fl_area for level in self.level_info)

    @property
    def footprint(self) -> float:
        return self.bldg_info.width * self.bldg_info.depth


class Check(Contract, frozen=True, kw_only=True, omit_defaults=True):
    """One rule against the plan. `required` is the strict end of the limit; None is not known, or no limit."""

    name: str
    label: str
    verdict: Verdict
    bound: Literal["min", "max"] | None = None
    required: Scalar | None = None
    lenient: Scalar | None = None
    actual: Scalar | None = None
    unit: str = ""
    # How far the plan is from the lenient limit where it fails, and from the strict one where it is undecided.
    miss: float | None = None
    note: str | None = None
    citation: str | None = None


class PlanMatch(Contract, frozen=True, kw_only=True):
    # Its name in the catalogue, or "plan". In a study, its figures have ids that begin with `prefix`.
    id: str
    name: str
    units: int
    use: str | None
    product: str
    verdict: Verdict
    fit: Verdict
    confidence: Confidence
    checks: tuple[Check, ...]
    # The building's corners, in feet east and north of the lot's centroid: under the lenient setbacks for a MAYBE.
    placement: tuple[tuple[float, float], ...] = ()
    # The envelope in which it stands: parts, each of rings, each of points.
    envelope: tuple[tuple[tuple[tuple[float, float], ...], ...], ...] = ()
    # It fails, but only by measurable amounts, none of them large.
    near_miss: bool = False

    @property
    def prefix(self) -> str:
        return f"plan.{self.id}"


class MatchPlans(Query, frozen=True, kw_only=True):
    """Answered with a tuple of `PlanMatch`: for the given plan or, with none, for each in the catalogue."""

    subject: ClassVar[str] = subjects.query("geometry.plans")

    jurisdiction: Name
    parcel_id: Line
    # A plan, or the name of one in the catalogue.
    plan: Plan | Name | None = None
    assumptions: dict[Line, Scalar] = {}


class ListPlans(Query, frozen=True, kw_only=True):
    """Answered with the catalogue: a `Plan` by name."""

    subject: ClassVar[str] = subjects.query("geometry.plan_catalogue")


class ListBuildingTypes(Query, frozen=True):
    """Answered with the name of each shipped building type, by the id that `design.type` takes."""

    subject: ClassVar[str] = subjects.query("geometry.building_types")
