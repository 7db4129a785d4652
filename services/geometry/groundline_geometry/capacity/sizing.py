"""One use's status and capacity on a group of lots. A study narrates this result, and a screen tabulates it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from groundline_contracts.parcels import Side
from groundline_contracts.site import UseStatus
from groundline_geometry.capacity.kernel import Capacity, capacity_of
from groundline_geometry.lots.shapes import SIDES
from groundline_geometry.zoning.batch import Group
from groundline_geometry.zoning.jurisdiction import Terms
from groundline_geometry.zoning.setbacks import DISTRICT_EDGE, setbacks_of
from groundline_geometry.zoning.site import End, Site
from groundline_geometry.zoning.trial import Program, Trial
from groundline_geometry.zoning.variables import per_lot
from groundline_jurisdictions.eligibility import hoped_facts, status_ranks
from groundline_jurisdictions.governing import STATUS_RANK
from groundline_jurisdictions.intervals import Numbers
from groundline_jurisdictions.model import Permission, UseType

PERMITTED, CONDITIONAL, SPECIAL_PERMIT, PROHIBITED, NOT_ENCODED = (STATUS_RANK[status] for status in UseStatus)


def scalar(values: Numbers) -> float:
    """The one entry of a batch of one."""
    return float(values.item() if isinstance(values, np.ndarray) else values)


@dataclass(frozen=True)
class Ruling:
    """A use that is not sized, since no lot of the group may have it. Arrays have an entry a lot."""

    group: Group
    use: UseType
    permission: Permission
    # Each lot's status, as its `STATUS_RANK`.
    ranks: Numbers


@dataclass(frozen=True)
class Sizing(Ruling):
    # The lots whose status lets the use be sized. The figures of the others mean nothing.
    tried: Numbers
    # The group's site for this use, with exemptions taken as true on the lots that fit the use only so.
    site: Site
    program: Program
    strict: Capacity
    # The exempting facts that are open and, on the lots that need them, the constraint that they lift. Else "".
    exemptions: tuple[str, ...] = ()
    stopped_by: Numbers = ""

    @cached_property
    def lenient(self) -> Capacity:
        unlabelled = self.group.envelopes.lots.has[:, SIDES.index(Side.UNKNOWN)].any()
        if self.strict.undecided or unlabelled or DISTRICT_EDGE in self.site.standards:
            return capacity_of(self.site, self.use, self.program, "lenient")
        return self.strict

    @cached_property
    def trial(self) -> Trial:
        """The largest building on each lot, or the smallest where none fits."""
        trial = Trial(self.site, self.use, self.program, "strict", per_lot(self.strict.storeys), 0.0)
        return trial.with_units(per_lot(np.maximum(self.strict.units.value, trial.least_units)))

    def setbacks(self, end: End) -> dict[str, Numbers]:
        """Feet by `Side` letter, for the building in `trial`."""
        return setbacks_of(self.trial, end)


def size_use(group: Group, use: UseType, terms: Terms, worst: int = SPECIAL_PERMIT) -> Ruling | None:
    """None where the district does not list the use. It is sized on the lots whose rank is no worse than `worst`."""
    permission = next((each for each in group.district.permissions if each.use == use.id), None)
    if permission is None:
        return None
    ranks = np.full((len(group.rows), 1), status_ranks(permission, group.site.variables))[:, 0]
    tried = ranks <= worst
    if not tried.any() or (use.needs_subdivision and not terms.choices.peek("site.subdivide")):
        return Ruling(group, use, permission, ranks)
    program = Program.read(use.product, lambda name: float(terms.choices.peek(name) or 0))
    site = group.site.for_use(use)
    capacity = capacity_of(site, use, program)
    return _with_exemptions(Sizing(group, use, permission, ranks, tried, site, program, capacity), terms)


def _with_exemptions(sizing: Sizing, terms: Terms) -> Sizing:
    """A use that fits only under an exemption that may hold is conditional on it."""
    site, stopped = sizing.site, sizing.tried & (sizing.strict.units.value == 0)
    if not stopped.any() or not (hoped := hoped_facts(terms.rules, site.variables)):
        return sizing
    exempt = capacity_of(site.supposing(hoped), sizing.use, sizing.program)
    relieved = stopped & (exempt.units.value > 0)
    if not relieved.any():
        return sizing
    return replace(
        sizing,
        ranks=np.where(relieved, np.maximum(sizing.ranks, CONDITIONAL), sizing.ranks),
        site=site.supposing(hoped, relieved[:, None]),
        strict=sizing.strict.or_else(exempt, relieved),
        exemptions=tuple(hoped),
        stopped_by=np.where(relieved, sizing.strict.units.binding, ""),
    )
