"""The facts that a use's answer waits on, and those that it presumes. Each comes with the lots where it does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from groundline_contracts.parcels import Side
from groundline_geometry.capacity.confidence import anywhere, presumed_in, presumed_in_status
from groundline_geometry.capacity.constraints import Constraint, constraints_for, standards_beyond_the_envelope
from groundline_geometry.capacity.sizing import Ruling, Sizing
from groundline_geometry.lots.shapes import KINDS
from groundline_geometry.zoning.setbacks import SETBACKS, bears_on
from groundline_geometry.zoning.site import Building, Key
from groundline_jurisdictions import intervals
from groundline_jurisdictions.conditions import Variables, parse
from groundline_jurisdictions.eligibility import met
from groundline_jurisdictions.intervals import Numbers
from groundline_jurisdictions.limits import cases_in_force
from groundline_jurisdictions.vocabulary import LOT_VARIABLES

# What is waited on where it is no fact: the lot's place on the map, a district's rules, the labels of lot lines, and
# a condition that the rules give only in words.
DISTRICT, RULES, LOT_LINES, JUDGEMENT = "district", "rules", "lot_lines", "judgement"

# A name, and truths that broadcast to (lots, 1).
Where = tuple[str, Numbers]


def waits_on(ruling: Ruling) -> Any:
    """For each lot, the open facts that would settle the use's status or give it more dwellings. None for none."""
    found = list(_in_preconditions(ruling))
    if isinstance(ruling, Sizing):
        found += _in_reliefs(ruling)
        found += _in_the_way_of_more(ruling)
        for key in ruling.site.standards:
            unreadable = ruling.trial.both_ends(key).unreadable
            if np.any(unreadable):
                found.append((RULES, unreadable))
    return _listed(found, len(ruling.ranks))


def presumes(ruling: Ruling) -> Any:
    """For each lot, the presumed facts that the use's status and dwellings rest on. None for none."""
    found = list(presumed_in_status(ruling.group.site, ruling.permission).items())
    if isinstance(ruling, Sizing):
        trial, lots = ruling.trial, ruling.group.envelopes.lots
        for key in standards_beyond_the_envelope(trial):
            found += presumed_in(trial, key).items()
        for name in SETBACKS:
            if (name, "min") in trial.site.standards:
                found += [
                    (fact, where & bears_on(name, lots)) for fact, where in presumed_in(trial, (name, "min")).items()
                ]
    return _listed(found, len(ruling.ranks))


def open_in_standard(building: Building, key: Key) -> Iterator[Where]:
    """The open variables that leave a standard undecided."""
    limit, site = building.both_ends(key), building.site
    undecided = limit.strict != limit.lenient
    if np.any(undecided):
        for case, live in cases_in_force(site.standards[key], building):
            yield from _open(site.reads((case,)) - {"base"}, building, live & undecided)
            if case.doubt or (len(case.values) > 1 and not case.pick):
                yield JUDGEMENT, live & undecided


def _open(names: Iterable[str], variables: Variables, where: Numbers) -> Iterator[Where]:
    for name in sorted(names):
        yield name, where & intervals.is_open(variables.get(name) or intervals.UNKNOWN)


def _in_preconditions(ruling: Ruling) -> Iterator[Where]:
    variables = ruling.group.site.variables
    for precondition in ruling.permission.requires:
        if precondition.test:
            undecided = intervals.is_open(met(precondition, variables))
            yield from _open(parse(precondition.test).names, variables, undecided)
        else:
            yield JUDGEMENT, True


def _in_reliefs(sizing: Sizing) -> Iterator[Where]:
    """The exemptions that the stopping constraint reads. A measure that is in doubt may yet meet it, too."""
    for constraint in constraints_for(sizing.site, sizing.use) if sizing.reliefs else ():
        stopped = sizing.stopped_by == constraint.name
        read = set().union(*(sizing.site.names_read.get(key, ()) for key in constraint.reads))
        for name in (sizing.reliefs.keys() & read) or sizing.reliefs:
            relieved = (stopped & sizing.reliefs[name])[:, None]
            yield from _open({name, *_measures_in(constraint)}, sizing.site.record, relieved)


def _in_the_way_of_more(sizing: Sizing) -> list[Where]:
    """Where the lenient end has more units: the open facts of the constraint that binds or, where it has none, of any."""
    gains = (sizing.lenient.units.value > sizing.strict.units.value)[:, None]
    if not gains.any():
        return []
    binding = sizing.strict.units.binding[:, None]
    in_binding, in_any = [], []
    for constraint in constraints_for(sizing.site, sizing.use):
        for name, where in _in_constraint(sizing, constraint):
            in_binding.append((name, where & gains & (binding == constraint.name)))
            in_any.append((name, where & gains))
    unexplained = ~anywhere(where for _, where in in_binding)
    return in_binding + [(name, where & unexplained) for name, where in in_any]


def _in_constraint(sizing: Sizing, constraint: Constraint) -> Iterator[Where]:
    lots = sizing.group.envelopes.lots
    for key in constraint.reads:
        if key in sizing.site.standards:
            yield from ((name, where & bears_on(key[0], lots)) for name, where in open_in_standard(sizing.trial, key))
    yield from _open(_measures_in(constraint), sizing.trial, True)
    if constraint.name == "envelope":
        yield LOT_LINES, lots.has[:, [KINDS.index(Side.UNKNOWN)]]


def _measures_in(constraint: Constraint) -> set[str]:
    """The lot's measures that a constraint tests."""
    return {"lot_width" if name == "unit_width" else name for name, _ in constraint.standards} & LOT_VARIABLES


def _listed(found: Iterable[Where], lots: int) -> Any:
    by_name: Mapping[str, Numbers] = defaultdict(lambda: np.zeros((lots, 1), bool))
    for name, where in found:
        np.logical_or(by_name[name], where, out=by_name[name])
    lists = np.full(lots, "", dtype=object)
    for name in sorted(by_name):
        lists[by_name[name][:, 0]] += f", {name}"
    return np.array([text[2:] or None for text in lists], dtype=object)
