"""How sure each input of a capacity is. A study records these as evidence, and a screen keeps only the weakest."""

from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from groundline_contracts.evidence import Confidence
from groundline_contracts.parcels import LOT_LINES_DOUBT, Parcel, Side
from groundline_geometry.envelope.methods import Truths
from groundline_geometry.zoning.batch import Batch, Group
from groundline_geometry.zoning.setbacks import BY_SIDE, SETBACKS, bears_on
from groundline_geometry.zoning.site import Building, Key, Site
from groundline_geometry.zoning.zoning_map import Placement
from groundline_jurisdictions.conditions import Supposing
from groundline_jurisdictions.eligibility import names_tested, status_ranks
from groundline_jurisdictions.intervals import Numbers
from groundline_jurisdictions.limits import cases_in_force, resolve, unstated
from groundline_jurisdictions.model import Citation, Permission, RuleSet


class LotConfidence(NamedTuple):
    """Where a figure is not known, and where it is provisional. Each broadcasts to (lots, 1)."""

    unknown: Numbers = False
    provisional: Numbers = False

    def weakened_by(self, other: "LotConfidence", where: Numbers = True) -> "LotConfidence":
        return LotConfidence(self.unknown | (other.unknown & where), self.provisional | (other.provisional & where))


def district_confidence(placement: Placement, rules: RuleSet) -> Confidence:
    """Provisional on a split lot, beyond the map, and beneath an overlay whose effect is not known."""
    if _is_district_doubtful(placement, rules):
        return Confidence.PROVISIONAL
    return Confidence.ESTIMATED if rules.absent_layers else Confidence.VERIFIED


def _is_district_doubtful(placement: Placement, rules: RuleSet) -> bool:
    return len(placement.districts) > 1 or placement.unmapped > 0 or has_unstated_overlay(placement, rules)


def has_unstated_overlay(placement: Placement, rules: RuleSet) -> bool:
    if not placement.overlays:
        return False
    return not placement.overlays.keys() <= {overlay.code for overlay in rules.overlays if overlay.effect != "unstated"}


def measures_confidence(parcel: Parcel, rules: RuleSet) -> Confidence:
    """That of the lot's width, depth and type, which follow from the labels of its lines."""
    if LOT_LINES_DOUBT in parcel.facts:
        return Confidence.PROVISIONAL
    return Confidence.ESTIMATED if parcel.supplied else rules.sides_confidence


def lines_confidence(parcel: Parcel, rules: RuleSet) -> Confidence:
    return Confidence.PROVISIONAL if Side.UNKNOWN in parcel.sides else measures_confidence(parcel, rules)


def provisional_lots(batch: Batch) -> Truths:
    """Whether each lot's district or lot lines are provisional, and so all that follows from them."""
    rules, provisional = batch.jurisdiction.rules, Confidence.PROVISIONAL
    lines = [lines_confidence(parcel, rules) is provisional for parcel in batch.parcels]
    districts = [_is_district_doubtful(placement, rules) for placement in batch.placements]
    either: Truths = np.logical_or(lines, districts)
    return either


def level_names(provisional: Truths) -> Any:
    """A capacity rests on assumptions, so it is never better than estimated."""
    names = np.array([Confidence.ESTIMATED.value, Confidence.PROVISIONAL.value], dtype=object)
    return names[provisional.astype(int)]


def is_provisional(citation: Citation) -> bool:
    return citation.confidence is Confidence.PROVISIONAL


def citations_of(permission: Permission) -> list[Citation]:
    return [permission.citation, *(precondition.citation for precondition in permission.requires)]


def is_stated(building: Building, key: Key) -> Numbers:
    """Where a standard says anything. A limit that an ordinance lifts in so many words is still cited."""
    standard, limit = building.site.standards[key], building.both_ends(key)
    sets_a_limit = (limit.strict != unstated(*key)) | limit.unreadable
    if not np.count_nonzero(limit.strict == 0) or not any(case.citation for case in standard.cases):
        return sets_a_limit
    cited = anywhere(live for case, live in cases_in_force(standard, building) if case.citation)
    return sets_a_limit | (cited & (limit.strict == 0))


def standard_confidence(building: Building, key: Key) -> LotConfidence:
    standard = building.site.standards[key]
    unreadable = building.both_ends(key).unreadable
    levels = {is_provisional(case.citation or standard.citation) for case in standard.cases}
    provisional: Numbers = is_provisional(standard.citation)
    if levels - {provisional}:
        in_force = cases_in_force(standard, building)
        doubted = anywhere(live for case, live in in_force if is_provisional(case.citation or standard.citation))
        provisional = np.where(anywhere(live for _, live in in_force), doubted, provisional)
    if np.any(provisional):
        provisional = provisional & is_stated(building, key)
    return LotConfidence(unreadable, unreadable | provisional | anywhere(presumed_in(building, key).values()))


def presumed_in(building: Building, key: Key) -> dict[str, Numbers]:
    """The presumed facts that a standard rests on, each with the lots where it would be otherwise without them."""
    site = building.site
    if not site.record.presumptions or not (unpresumed := site.record.unpresumed(site.names_read[key])):
        return {}
    limit = building.both_ends(key)

    def differs_without(names: Iterable[str]) -> Numbers:
        without = resolve(site.standards[key], Supposing(building, {name: unpresumed[name] for name in names}))
        return (limit.strict != without.strict) | (limit.lenient != without.lenient)

    together = differs_without(unpresumed)
    if len(unpresumed) == 1 or not np.any(together):
        return {name: together & (site.record.presumed_by(name) >= 0) for name in unpresumed}
    # Each is named where it matters alone. Where none does, they stand in for each other, and all are named.
    alone = {name: differs_without([name]) for name in unpresumed}
    jointly = together & ~anywhere(alone.values())
    return {name: (alone[name] | jointly) & (site.record.presumed_by(name) >= 0) for name in unpresumed}


def presumed_in_status(site: Site, permission: Permission) -> dict[str, Numbers]:
    """The same, for a use's status."""
    if not site.record.presumptions or not (unpresumed := site.record.unpresumed(names_tested(permission))):
        return {}
    differs = status_ranks(permission, site.record) != status_ranks(permission, Supposing(site.record, unpresumed))
    return {name: differs & (site.record.presumed_by(name) >= 0) for name in unpresumed}


def standards_confidence(building: Building, keys: Iterable[Key]) -> LotConfidence:
    each = (standard_confidence(building, key) for key in keys if key in building.site.standards)
    return reduce(LotConfidence.weakened_by, each, LotConfidence())


def envelope_confidence(group: Group, building: Building) -> LotConfidence:
    """A yard that is not stated rests on the district's own citation."""
    confidence = LotConfidence()
    for name in SETBACKS:
        key: Key = (name, "min")
        own = standards_confidence(building, [key])
        if name in BY_SIDE.values() and is_provisional(group.district.citation):
            stated = is_stated(building, key) if key in building.site.standards else False
            own = own.weakened_by(LotConfidence(provisional=True), np.logical_not(stated))
        confidence = confidence.weakened_by(own, bears_on(name, group.envelopes.lots))
    return confidence


def anywhere(truths: Iterable[Numbers]) -> Numbers:
    return reduce(np.logical_or, truths, np.False_)
