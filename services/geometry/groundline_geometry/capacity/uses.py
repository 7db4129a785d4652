"""Each use's status and size on every part of a batch's lots, and on the lots as wholes."""

from dataclasses import replace
from typing import Any

import numpy as np

from groundline_contracts.assumptions import Choices
from groundline_contracts.site import UseStatus
from groundline_geometry.capacity.confidence import doubts_of_all, envelope_doubts, is_doubtful, sets_a_limit
from groundline_geometry.capacity.constraints import APPLIED, DWELLING_SIZES, LABELS, constraints_for, setbacks_of
from groundline_geometry.capacity.kernel import capacity_of
from groundline_geometry.lots.segments import Whole
from groundline_geometry.lots.shapes import SIDES
from groundline_geometry.screening.survey import Group
from groundline_geometry.zoning.parts import counted_parts
from groundline_geometry.zoning.schemes import Program, Scheme
from groundline_jurisdictions.eligibility import hoped_facts, status_ranks
from groundline_jurisdictions.governing import STATUS_RANK
from groundline_jurisdictions.intervals import Numbers
from groundline_jurisdictions.model import RuleSet, UseType

PERMITTED, CONDITIONAL = STATUS_RANK[UseStatus.PERMITTED], STATUS_RANK[UseStatus.CONDITIONAL]
PROHIBITED, NOT_ENCODED = STATUS_RANK[UseStatus.PROHIBITED], STATUS_RANK[UseStatus.NOT_ENCODED]
# The rank of a use that a district does not list.
UNLISTED = len(STATUS_RANK)
CONSTRAINTS = np.array(sorted(LABELS))

_ADDED = ("units", "floor_area", "footprint", "parking_spaces", "envelope", "lenient_units", "lenient_envelope")
# One use on one part or lot. A figure that is not known is NaN. `binding` and `next` are places in CONSTRAINTS, and
# `method` in METHODS. It is `sized` where a scheme was tried, and `buildable` where one fits.
OUTCOME = np.dtype(
    [
        *((name, np.float64) for name in (*_ADDED, "storeys")),
        *((name, np.int8) for name in ("rank", "binding", "next", "method")),
        *((name, np.bool_) for name in ("sized", "buildable", "provisional", "doubtful_status")),
    ]
)
Outcomes = Any


def unlisted(shape: tuple[int, ...]) -> Outcomes:
    outcomes = np.zeros(shape, OUTCOME)
    outcomes["rank"] = UNLISTED
    return outcomes


def program_of(use: UseType, choices: Choices) -> Program:
    return Program.read(use.product, lambda name: float(choices.peek(name) or 0))


def size_on_parts(group: Group, rules: RuleSet, use: UseType, choices: Choices, any_split: bool) -> Outcomes:
    """As `size_use` does for one. A use that needs a special permit is never a row's, but it may lead a split lot."""
    outcomes = unlisted((len(group.rows), 1))
    if (permission := next((p for p in group.district.permissions if p.use == use.id), None)) is None:
        return outcomes[:, 0]
    ranks = np.broadcast_to(status_ranks(permission, group.site.variables), outcomes.shape)
    wanted = ranks < PROHIBITED if any_split else ranks <= CONDITIONAL
    if wanted.any() and (choices.peek("site.subdivide") or not use.needs_subdivision):
        program = program_of(use, choices)
        sized, fits = _size(group, use, program)
        if not fits.all() and (hoped := hoped_facts(rules, group.site.variables)):
            exempt = group._replace(site=replace(group.site, variables={**group.site.variables, **hoped}))
            relieved, then_fits = _size(exempt, use, program)
            sized = np.where(then_fits & ~fits, relieved, sized)
            ranks = np.where(then_fits & ~fits, np.maximum(ranks, CONDITIONAL), ranks)
        outcomes = np.where(wanted, sized, outcomes)
    outcomes["rank"], outcomes["doubtful_status"] = ranks, is_doubtful(permission)
    return outcomes[:, 0]


def _size(group: Group, use: UseType, program: Program) -> tuple[Outcomes, Numbers]:
    """The outcomes, and whether the use fits under those of the standards that can be read."""
    site, envelopes = group.site, group.envelopes
    strict = capacity_of(site, use, program)
    ranged = strict.undecided or bool(envelopes.lots.has[:, SIDES.index("U")].any())
    ranged = ranged or ("setback_dist_boundary", "min") in site.standards
    lenient = capacity_of(site, use, program, "lenient") if ranged else strict
    units, storeys = strict.units.value[:, None], strict.storeys[:, None]
    scheme = Scheme(site.for_use(use), use, program, "strict", storeys, 0.0)
    scheme = scheme.with_units(np.maximum(units, scheme.least_units))
    with np.errstate(divide="ignore", invalid="ignore"):
        envelope, method = envelopes.of(setbacks_of(scheme))
        lenient_envelope, _ = envelopes.of(setbacks_of(replace(scheme, end="lenient")))
        outline = envelope_doubts(group, scheme, scheme.both_ends)
        read = {key for c in constraints_for(site, use) if c.name != "envelope" for key in c.reads}
        doubts = outline.plus(doubts_of_all(group, read.union(DWELLING_SIZES), scheme, scheme.both_ends))
        # A standard that the yield does not test might forbid the scheme.
        untested = sum(sets_a_limit(site.standards[k], scheme.both_ends(k)) for k in site.standards.keys() - APPLIED)
    outcomes, fits = np.zeros(units.shape, OUTCOME), units > 0
    for name, figure, unknown in (
        ("units", strict.units.value * use.product.residential, doubts.unknown),
        ("lenient_units", lenient.units.value * use.product.residential, doubts.unknown),
        ("floor_area", strict.floor_area, doubts.unknown),
        ("footprint", strict.floor_area / strict.storeys, doubts.unknown),
        ("storeys", strict.storeys * fits[:, 0], doubts.unknown),
        ("parking_spaces", strict.stalls, doubts.unknown),
        ("envelope", envelope, outline.unknown),
        ("lenient_envelope", lenient_envelope, outline.unknown),
    ):
        outcomes[name] = np.where(unknown, np.nan, figure[:, None])
    for name, names in (("binding", strict.units.binding), ("next", strict.units.next)):
        outcomes[name] = np.searchsorted(CONSTRAINTS, names)[:, None]
    outcomes["method"], outcomes["sized"] = method[:, None], True
    outcomes["buildable"], outcomes["provisional"] = outcomes["floor_area"] > 0, doubts.provisional | (untested > 0)
    return outcomes, fits


def on_whole_lots(use: UseType, parts: Outcomes, lot_of_part: Whole, lots: int) -> Outcomes:
    """As `combine_parts` does for one. Each lot's parts are together, the largest first."""
    whole, place = unlisted((lots,)), np.arange(len(parts)) - np.searchsorted(lot_of_part, lot_of_part)
    whole[lot_of_part[place == 0]] = parts[place == 0]
    if len(split := np.unique(lot_of_part[place > 0])):
        each, among = unlisted((place.max() + 1, len(split))), np.isin(lot_of_part, split)
        each[place[among], np.searchsorted(split, lot_of_part[among])] = parts[among]
        units, floor_area = (np.where(each["buildable"], each[name], 0) for name in ("units", "floor_area"))
        counted, lead = counted_parts(use, each["rank"], units, floor_area)
        joined = each[lead, np.arange(len(split))]
        for name in _ADDED:
            joined[name] = np.where(counted, each[name], 0).sum(axis=0)
        joined["storeys"] = np.where(counted, each["storeys"], 0).max(axis=0)
        whole[split] = joined
    return whole
