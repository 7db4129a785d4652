"""Questions about zoning alone, and a lot that is typed in."""

from typing import Annotated, ClassVar

import msgspec

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Line, Name, Scalar
from groundline_contracts.evidence import Confidence
from groundline_contracts.hints import Hint
from groundline_contracts.jobs import Query
from groundline_contracts.products import Product
from groundline_contracts.site import Flag, UseStatus

# An assumption whose name begins so states a fact that the jurisdiction's rules ask for.
FACT_PREFIX = "fact."
# The kind of the stand-in for a dataset, where a lot and its standards are typed in.
TYPED = "typed"
USUAL_USES = (Product.HOUSE, Product.APARTMENT)

Feet = Annotated[float, msgspec.Meta(ge=1, le=20_000)]


class Rectangle(Contract, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A lot whose front is `width` feet long. A corner lot has a street along one side too."""

    width: Feet
    depth: Feet
    corner: bool = False


class TypedLot(Rectangle, frozen=True, kw_only=True):
    # Such as {"setback_front": 20, "height": 35}. A name may begin `min_` or `max_`.
    standards: dict[Line, Scalar] = {}
    # What the user says is permitted.
    uses: tuple[Product, ...] = USUAL_USES
    # In place of those: a district of the request's jurisdiction, which may be shipped and not loaded.
    district: Line | None = None


class UseStatusQuery(Query, frozen=True, kw_only=True):
    """Whether each use that the rules name is allowed on a parcel. The answer is `UseStatuses`."""

    subject: ClassVar[str] = subjects.query("geometry.use_statuses")

    jurisdiction: Name
    parcel_id: Line
    assumptions: dict[Line, Scalar] = {}


class UseRuling(Contract, frozen=True, kw_only=True):
    id: str
    name: str
    status: UseStatus
    # Why it is not simply permitted, and any limit on it.
    reason: str | None
    citation: str
    url: str | None
    effective: str | None
    confidence: Confidence
    # What would settle `reason`.
    hints: tuple[Hint, ...] = ()


class MappedOverlay(Contract, frozen=True, kw_only=True):
    """An overlay or exclusion that the loaded map has."""

    code: str
    name: str
    # Of this lot.
    share: float


class UseStatuses(Contract, frozen=True, kw_only=True):
    parcel_id: str
    address: str | None
    district: str | None
    dataset_sha256: str
    uses: tuple[UseRuling, ...]
    flags: tuple[Flag, ...]
    overlays: tuple[MappedOverlay, ...] = ()


class JurisdictionsQuery(Query, frozen=True, kw_only=True):
    """Answered with a tuple of `LoadedJurisdiction`, in the order of their ids."""

    subject: ClassVar[str] = subjects.query("geometry.jurisdictions")

    # Only this one. The answer is then empty where it is not loaded.
    jurisdiction: Line | None = None


class LoadedJurisdiction(Contract, frozen=True, kw_only=True):
    id: str
    name: str
    parcels: int
    sha256: str


class GateQuery(Query, frozen=True, kw_only=True):
    """Whether a loaded jurisdiction passes the publication gate. The answer is `GateResult`."""

    subject: ClassVar[str] = subjects.query("geometry.gate")

    jurisdiction: Name


class GateResult(Contract, frozen=True, kw_only=True):
    published: bool
    # Golden parcels, and the recorded answers that were compared.
    parcels: int
    assertions: int
    failed: tuple[str, ...]
    unresolved_citations: tuple[str, ...]
    version: str | None = None
    signed_by: str | None = None
    labelled_by: tuple[str, ...] = ()
    # Whether all of the rules' numbers were looked for in the ordinance's text.
    text_checked: bool = False
    # What was and was not checked, where a text was given that lacks some cited section.
    text_gap: str | None = None
