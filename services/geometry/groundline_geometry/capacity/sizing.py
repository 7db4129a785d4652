"""One use's status and capacity on a group of lots. A study narrates this result, and a screen tabulates it."""

from collections.abc import Mapping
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
from groundline_jurisdictions.intervals import TRUE, Numbers, Operand
from groundline_jurisdictions.model import Permission, UseType
from groundline_jurisdictions.vocabulary import SPECIAL_PERMIT as PERMIT_GRANTED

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
    # The group's site for this use, with the `reliefs` supposed.
    site: Site
    program: Program
    strict: Capacity
    # Each fact that is supposed true, an exemption or a special permit, with the lots that need it.
    reliefs: Mapping[str, Numbers]
    # What binds with no relief.
    stopped_by: Numbers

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

    @cached_property
    def by_permit(self) -> Capacity | None:
        """The capacity with a special permit, where the rules give relief by one."""
        if not self.site.any_reads(PERMIT_GRANTED):
            return None
        return capacity_of(self.site.supposing({PERMIT_GRANTED: TRUE}), self.use, self.program)

    @property
    def accessory_units(self) -> Numbers:
        """Those that may be added where the use fits. They are no part of its dwellings."""
        allowed = np.floor(np.ravel(self.trial.limit("accessory_units", "max")))
        return np.where(self.strict.units.value > 0, allowed, 0.0)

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
    sizing = Sizing(group, use, permission, ranks, tried, site, program, capacity, {}, capacity.units.binding)
    if worst == PERMITTED or capacity.units.value[tried].all():
        return sizing
    hoped = {name: fact for name, fact in hoped_facts(terms.rules, site.variables).items() if site.any_reads(name)}
    if hoped:
        sizing = _with_relief(sizing, hoped, CONDITIONAL)
    if site.any_reads(PERMIT_GRANTED):
        sizing = _with_relief(sizing, {PERMIT_GRANTED: TRUE}, SPECIAL_PERMIT)
        if hoped:
            sizing = _with_relief(sizing, {PERMIT_GRANTED: TRUE, **hoped}, SPECIAL_PERMIT)
    return sizing


def _with_relief(sizing: Sizing, facts: Mapping[str, Operand], rank: int) -> Sizing:
    """On the lots where the use fits only if these facts are true, suppose so. Its status there is at best `rank`."""
    site, stopped = sizing.site, sizing.tried & (sizing.strict.units.value == 0)
    if not stopped.any():
        return sizing
    eased = capacity_of(site.supposing(facts), sizing.use, sizing.program)
    relieved = stopped & (eased.units.value > 0)
    if not relieved.any():
        return sizing
    return replace(
        sizing,
        ranks=np.where(relieved, np.maximum(sizing.ranks, rank), sizing.ranks),
        site=site.supposing(facts, relieved[:, None]),
        strict=sizing.strict.or_else(eased, relieved),
        reliefs={**sizing.reliefs, **{name: relieved | sizing.reliefs.get(name, False) for name in facts}},
    )
