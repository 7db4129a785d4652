"""What the evidence graph would find of a figure's inputs, for a batch: where one is unknown, or provisional."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from groundline_contracts.evidence import Confidence
from groundline_contracts.parcels import Side
from groundline_geometry.lots.shapes import SIDES
from groundline_geometry.screening.survey import Group
from groundline_geometry.zoning.schemes import Key
from groundline_geometry.zoning.setbacks import BY_SIDE, SETBACKS
from groundline_jurisdictions.conditions import Variables
from groundline_jurisdictions.intervals import Numbers
from groundline_jurisdictions.limits import NO_LIMIT, Limit, applies, resolve
from groundline_jurisdictions.model import Citation, Permission, Standard

# The limits, where they are already resolved.
Limits = Callable[[Key], Limit]


class Doubts(NamedTuple):
    """Each broadcasts to (lots, 1)."""

    unknown: Numbers = False
    provisional: Numbers = False

    def plus(self, other: "Doubts", where: Numbers = True) -> "Doubts":
        return Doubts(self.unknown | (other.unknown & where), self.provisional | (other.provisional & where))


def is_provisional(citation: Citation) -> bool:
    return citation.confidence is Confidence.PROVISIONAL


def is_doubtful(permission: Permission) -> bool:
    return any(map(is_provisional, (permission.citation, *(need.citation for need in permission.requires))))


def sets_a_limit(standard: Standard, limit: Limit) -> Numbers:
    return (limit.strict != NO_LIMIT[standard.bound]) | limit.unreadable


def doubts_of(standard: Standard, limit: Limit, variables: Variables) -> Doubts:
    shown = sets_a_limit(standard, limit)
    provisional: Numbers = is_provisional(standard.citation)
    if any(case.citation for case in standard.cases):
        # A limit that an ordinance lifts in so many words is still cited.
        cited, anything, doubted = _in_force(standard, variables)
        shown, provisional = shown | (cited & (limit.strict == 0)), np.where(anything, doubted, provisional)
    return Doubts(limit.unreadable, limit.unreadable | (shown & provisional))


def _in_force(standard: Standard, variables: Variables) -> tuple[Numbers, Numbers, Numbers]:
    """Whether a case in force has a citation of its own, whether any is in force, and whether one is provisional."""
    cited = anything = doubted = np.False_
    so_far = replace(standard, cases=())
    after = resolve(so_far, variables)
    for (effect, _), group in groupby(standard.cases, lambda case: (case.effect, case.by)):
        so_far = replace(so_far, cases=so_far.cases + (cases := tuple(group)))
        before, after = after, resolve(so_far, variables)
        reached = (not effect) | (before.strict != after.strict) | (before.lenient != after.lenient)
        for case in cases:
            certain, possible = applies(case, variables)
            live, reached = reached & (possible > 0), reached & (certain == 0)
            cited, anything = cited | (live & bool(case.citation)), anything | live
            doubted = doubted | (live & is_provisional(case.citation or standard.citation))
    return cited, anything, doubted


def doubts_of_all(group: Group, keys: Iterable[Key], variables: Variables, limits: Limits | None = None) -> Doubts:
    doubts = Doubts()
    for key in keys:
        if standard := group.site.standards.get(key):
            doubts = doubts.plus(
                doubts_of(standard, limits(key) if limits else resolve(standard, variables), variables)
            )
    return doubts


def envelope_doubts(group: Group, variables: Variables, limits: Limits | None = None) -> Doubts:
    """A setback for a kind of line that a lot lacks is no input. One that is not stated rests on the district's citation."""
    has, doubts = group.envelopes.lots.has, Doubts()
    lines = {name: has[:, [SIDES.index(side)]] | has[:, [SIDES.index(Side.UNKNOWN)]] for side, name in BY_SIDE.items()}
    for name in SETBACKS:
        own, stated = Doubts(), np.False_
        if standard := group.site.standards.get((name, "min")):
            limit = limits((name, "min")) if limits else resolve(standard, variables)
            own, stated = doubts_of(standard, limit, variables), sets_a_limit(standard, limit)
        unstated = Doubts(False, name in lines and is_provisional(group.district.citation))
        doubts = doubts.plus(own.plus(unstated, np.logical_not(stated)), lines.get(name, True))
    return doubts
