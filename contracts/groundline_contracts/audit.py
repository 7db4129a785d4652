"""How a jurisdiction's rules fare on its own lots, and on the homes that stand there."""

from typing import ClassVar

from groundline_contracts import subjects
from groundline_contracts.base import Contract, Name
from groundline_contracts.jobs import Query


class AuditQuery(Query, frozen=True, kw_only=True):
    """The answer is an `Audit`."""

    subject: ClassVar[str] = subjects.query("geometry.audit")

    jurisdiction: Name


class Cause(Contract, frozen=True, kw_only=True):
    """A fact or a rule, and the lots that it accounts for."""

    name: str
    label: str
    lots: int
    # The districts that have most of those lots, and a few parcels to look at.
    districts: dict[str, int]
    examples: tuple[str, ...]


class DistrictAudit(Contract, frozen=True, kw_only=True):
    # None for lots beyond the zoning map.
    district: str | None
    lots: int
    undecided: int
    homes: int
    homes_refused: int


class Audit(Contract, frozen=True, kw_only=True):
    jurisdiction_name: str
    dataset_sha256: str
    lots: int
    # Lots whose dwellings are known, where a zero does not merely wait on a fact. The share is None with no lots.
    usable: int
    usable_share: float | None
    # The usable answers that rest on a presumption, and the facts presumed.
    presumed: int
    presumptions: tuple[Cause, ...]
    # What the other lots wait on. A lot may wait on several facts.
    waits_on: tuple[Cause, ...]
    # Lots that the record shows to hold a dwelling; those where the rules give none; and those where it is not known.
    homes: int
    homes_refused: int
    homes_refused_share: float | None
    homes_unknown: int
    refusals: tuple[Cause, ...]
    # Refused homes that the rules on nonconforming buildings allow to be rebuilt.
    homes_that_may_rebuild: int
    # Lots where the rules give some dwellings, but fewer than stand.
    homes_over_the_limit: int
    # Those with the most undecided lots first.
    districts: tuple[DistrictAudit, ...]
