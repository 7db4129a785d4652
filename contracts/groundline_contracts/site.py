"""What the geometry service finds: zoning, envelope and yield. Figures live in the evidence graph."""

from enum import StrEnum

from groundline_contracts.base import Contract
from groundline_contracts.hints import Hint
from groundline_contracts.plans import PlanMatch
from groundline_contracts.products import Product
from groundline_contracts.schemes import Candidate
from groundline_contracts.surroundings import Surroundings

Point = tuple[float, float]
# Parts, each of rings (the outer one first), each of points: feet east and north of the lot's centroid.
Outline = tuple[tuple[tuple[Point, ...], ...], ...]


class UseStatus(StrEnum):
    PERMITTED = "permitted"
    CONDITIONAL = "conditional"
    SPECIAL_PERMIT = "special_permit"
    PROHIBITED = "prohibited"
    NOT_ENCODED = "not_encoded"


class Flag(Contract, frozen=True, kw_only=True):
    """Something that the reader must know before relying on the figures."""

    code: str
    message: str
    hints: tuple[Hint, ...] = ()


class Ceiling(Contract, frozen=True, kw_only=True):
    """One constraint on a use, and the id of the figure that it allows."""

    constraint: str
    value_id: str
    # The dwellings that it alone would allow; None where it sets no limit, or the use has no dwellings.
    units: int | None = None


class EnvelopeDrawing(Contract, frozen=True, kw_only=True):
    method: str
    strict: Outline
    lenient: Outline | None = None
    # The strict setback in feet, by `Side` letter.
    setbacks: dict[str, float] = {}
    # Where one interior side has a party wall or a lesser yard: its setback, and its segments' places in `sides`.
    lesser_side: float | None = None
    lesser_lines: tuple[int, ...] = ()


class UseAnalysis(Contract, frozen=True, kw_only=True):
    """One use on the lot. Its figures have ids that begin with `prefix`, such as `use.house.units`."""

    id: str
    name: str
    product: Product
    status: UseStatus
    # Why the use yields nothing, or what its status waits on.
    reason: str | None = None
    buildable: bool = False
    standards: tuple[str, ...] = ()
    ceilings: tuple[Ceiling, ...] = ()
    envelope: EnvelopeDrawing | None = None
    # What would settle `reason`.
    hints: tuple[Hint, ...] = ()

    @property
    def prefix(self) -> str:
        return f"use.{self.id}"


class SiteAnalysis(Contract, frozen=True, kw_only=True):
    jurisdiction_name: str
    parcel_id: str
    address: str | None = None
    # Longitude and latitude of the outlines' origin.
    centroid: Point
    outline: Outline
    sides: str
    district: str | None
    district_name: str | None
    # The share of the lot in each district.
    districts: dict[str, float] = {}
    overlays: tuple[str, ...] = ()
    uses: tuple[UseAnalysis, ...] = ()
    # Where no use has a scheme: the standards and envelope for a building of any kind, with ids under `any_use`.
    standards: tuple[str, ...] = ()
    envelope: EnvelopeDrawing | None = None
    flags: tuple[Flag, ...] = ()
    # On request: the catalogue's plans, the best return first.
    plans: tuple[PlanMatch, ...] = ()
    # What can really stand there, for finance to choose among. None where no layout was tried.
    candidates: tuple[Candidate, ...] | None = None
    # For each use that the rules allow and that nothing fits: what is short, and by how much.
    shortfalls: dict[str, str] = {}
    # Empty for a lot that lies on no map.
    surroundings: Surroundings = Surroundings()
