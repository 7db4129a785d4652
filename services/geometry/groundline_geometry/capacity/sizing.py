"""A use's status and size on one part of a lot. Nothing here keeps evidence."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from groundline_contracts.site import UseStatus
from groundline_geometry.capacity.constraints import LABELS
from groundline_geometry.capacity.kernel import Capacity, capacity_of
from groundline_geometry.envelope.methods import Envelope, Method, envelope_of
from groundline_geometry.lots.shapes import Lot
from groundline_geometry.zoning.schemes import Program, Site
from groundline_jurisdictions.eligibility import hoped_facts, how_to_state, is_open, rule_on
from groundline_jurisdictions.intervals import Numbers, Operand
from groundline_jurisdictions.model import District, Fact, Permission, RuleSet, UseType
from groundline_jurisdictions.vocabulary import LOT_MEASURES

NO_SUBDIVISION = "Each dwelling needs its own lot, and no subdivision is assumed: set site.subdivide=yes."


def scalar(values: Numbers) -> float:
    """The one entry of a batch of one."""
    return float(values.item() if isinstance(values, np.ndarray) else values)


@dataclass
class Envelopes:
    """One part's envelopes, each worked out once: most uses and storeys share their setbacks."""

    lot: Lot
    method: Method | None
    _known: dict[tuple[float, ...], Envelope] = field(default_factory=dict)

    def of(self, setbacks: Mapping[str, float]) -> Envelope:
        key = tuple(setbacks[side] for side in sorted(set(self.lot.sides)))
        if key not in self._known:
            self._known[key] = envelope_of(self.lot, setbacks, self.method)
        return self._known[key]

    def areas(self, setbacks: Mapping[str, Numbers]) -> Numbers:
        rows = np.broadcast(*setbacks.values())
        return np.reshape([self.of(dict(zip(setbacks, map(float, row), strict=True))).area for row in rows], rows.shape)


class Sized(NamedTuple):
    status: UseStatus
    # Why there is no scheme, or what the status waits on.
    reason: str | None
    # With the exemptions that are `assumed` taken as true.
    site: Site
    program: Program | None = None
    capacity: Capacity | None = None
    assumed: tuple[Fact, ...] = ()


def site_of(
    rules: RuleSet, district: District, variables: Mapping[str, Operand], area: float, envelopes: Envelopes
) -> Site:
    return Site(
        standards={(standard.name, standard.bound): standard for standard in district.standards},
        definitions=rules.definitions,
        variables=variables,
        area=np.array([[area]]),
        envelope_areas=envelopes.areas,
    )


def status_of(
    permission: Permission, code: str, variables: Mapping[str, Operand], rules: RuleSet
) -> tuple[UseStatus, str | None]:
    """A use's status on a lot in district `code`, with the reason where it is not simply permitted."""
    status, reason = rule_on(permission, variables, rules)
    if permission.status is UseStatus.NOT_ENCODED:
        return status, permission.note or f"The rules for this use in {code} are not encoded."
    if permission.status is UseStatus.PROHIBITED:
        return status, f"Not permitted in {code}."
    if status is UseStatus.SPECIAL_PERMIT:
        return status, f"It needs a special permit ({permission.citation.text}). {reason or ''}".strip()
    return status, reason


def size_use(
    site: Site, rules: RuleSet, code: str, use: UseType, permission: Permission, read: Callable[[str], float]
) -> Sized:
    """`read` gives a named assumption. A use that fits only under an exemption that may hold is conditional on it."""
    status, reason = status_of(permission, code, site.variables, rules)
    if status in (UseStatus.PROHIBITED, UseStatus.NOT_ENCODED):
        return Sized(status, reason, site)
    if use.needs_subdivision and not read("site.subdivide"):
        return Sized(status, NO_SUBDIVISION, site)
    program = Program.read(use.product, read)
    capacity = capacity_of(site, use, program)
    if not scalar(capacity.units.value) and (hoped := hoped_facts(rules, site.variables)):
        exempt = replace(site, variables={**site.variables, **hoped})
        if scalar((relieved := capacity_of(exempt, use, program)).units.value):
            facts = tuple(fact for fact in rules.facts if fact.name in hoped)
            waits = _waiting_on(facts, str(capacity.units.binding[0]), site, rules)
            reason = f"{reason} {waits}" if reason else waits
            status = UseStatus.CONDITIONAL if status is UseStatus.PERMITTED else status
            return Sized(status, reason, exempt, program, relieved, facts)
    return Sized(status, reason, site, program, capacity)


def _waiting_on(exemptions: tuple[Fact, ...], constraint: str, site: Site, rules: RuleSet) -> str:
    """A measure that is in doubt may yet meet the standard, so it is offered beside the exemptions."""
    doubtful = [constraint] if constraint in LOT_MEASURES and is_open(constraint, site.variables) else []
    unless = " and ".join(fact.label[0].lower() + fact.label[1:] for fact in exemptions)
    deciding = how_to_state([*(fact.name for fact in exemptions), *doubtful], rules)
    return f"It {'may be' if doubtful else 'is'} stopped by {LABELS[constraint]}, unless {unless}. {deciding}"
