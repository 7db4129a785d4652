"""A land study: the request, its steps between services, and its report."""

from typing import ClassVar, Literal

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Name, Scalar
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Value
from groundline_contracts.finance import CostFile, FinanceAnalysis
from groundline_contracts.jobs import Command, Step
from groundline_contracts.parcels import Boundary, SideLabels
from groundline_contracts.rents import EVERY_RENTS
from groundline_contracts.schemes import TypeChanges
from groundline_contracts.site import SiteAnalysis
from groundline_contracts.zoning import TypedLot

# Every study has these, for its headline use.
HEADLINE = (
    "site.lot_area",
    "envelope.area",
    "yield.units",
    "yield.floor_area",
    "cost.total",
    "returns.irr",
    "land.residual_value",
)


class StudyRequest(Command, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.CMD_STUDY

    jurisdiction: Name
    parcel_id: Line
    assumptions: dict[Line, Scalar] = {}
    costs: CostFile | None = None
    # The sales dataset to value the lot from; by default, one with the jurisdiction's name.
    sales: Name | None = None
    # Costly work that the core study leaves out.
    extras: tuple[Literal["decisions", "plans"], ...] = ()
    # The user's own polygon, which `parcel_id` then only names, and corrections to the labels of lot lines.
    boundary: Boundary | None = None
    sides: SideLabels | None = None
    # Neighbours to join to the parcel, as one site.
    with_parcels: tuple[Line, ...] = ()
    # A lot typed in. No map is read, so `parcel_id` only names it.
    typed: TypedLot | None = None
    # The use to make the headline, in place of the one that pays most for the land.
    use: Line | None = None
    # The one rents dataset to use; by default, any that covers the lot.
    rents: Name | None = None
    building_types: TypeChanges = {}

    @property
    def sales_dataset(self) -> str:
        return f"sales/{self.sales or self.jurisdiction}"

    def dataset_names(self) -> tuple[str, ...]:
        rules = f"jurisdiction/{self.jurisdiction}"
        if self.typed:
            return (rules, EVERY_RENTS) if self.typed.district else (EVERY_RENTS,)
        return (rules, self.sales_dataset, EVERY_RENTS)


class Findings(Contract, frozen=True, kw_only=True):
    """The evidence so far, and what made it. Each stage adds to it."""

    values: dict[str, Value]
    # By "kind/name".
    datasets: dict[str, Dataset]
    engines: dict[str, str]
    libraries: dict[str, str]


class SiteAnalysed(Step, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.SITE_ANALYSED

    request: StudyRequest
    site: SiteAnalysis
    findings: Findings


class FinanceAnalysed(Step, frozen=True, kw_only=True):
    subject: ClassVar[str] = subjects.FINANCE_ANALYSED

    request: StudyRequest
    site: SiteAnalysis
    finance: FinanceAnalysis
    findings: Findings


class HeavyStudy(Step, frozen=True, kw_only=True):
    """A study that may take seconds of geometry. It waits in a queue of its own, so that plain ones never wait on it."""

    subject: ClassVar[str] = subjects.work("study.heavy")

    request: StudyRequest


class DecisionsWanted(SiteAnalysed, frozen=True, kw_only=True):
    """The same for finance: a site whose study asks for the simulation."""

    subject: ClassVar[str] = subjects.work("study.decisions")
