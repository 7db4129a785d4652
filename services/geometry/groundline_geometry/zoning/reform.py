"""A reform laid over a jurisdiction's rules, so that the same engines run on both."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.screen import Change, Reform
from groundline_contracts.site import UseStatus
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.governing import amend
from groundline_jurisdictions.limits import names_in
from groundline_jurisdictions.model import Bound, Case, Citation, District, Permission, RuleSet, Standard
from groundline_jurisdictions.vocabulary import CONVERSIONS, STANDARDS, VARIABLES

_BOUNDS: tuple[Bound, ...] = ("min", "max")
_KEYS = {f"{bound}_{name}": (name, bound) for name in STANDARDS for bound in _BOUNDS}


def reformed(rules: RuleSet, reform: Reform) -> RuleSet:
    """A reform is a proposal and no law, so whatever rests on its rules is provisional. Overlays still apply over it."""
    districts = {district.code: district for district in rules.districts}
    for number, change in enumerate(reform.changes, 1):
        _check(change, rules, f"Change {number} of the reform")
        citation = Citation(text=f"The reform {reform.name!r}, change {number}")
        for code in change.districts or list(districts):
            model = districts[change.rezone_to or code]
            districts[code] = _changed(replace(model, code=code, name=districts[code].name), change, citation)
    return replace(rules, districts=tuple(districts.values()))


def _changed(district: District, change: Change, citation: Citation) -> District:
    removed = {_KEYS[key] for key in change.remove}
    kept = {(s.name, s.bound): s for s in district.standards if (s.name, s.bound) not in removed}
    standards = []
    for key, value in change.set.items():
        name, bound = _KEYS[key]
        unit, formula = STANDARDS[name].unit, str(value)
        if (old := kept.get((name, bound))) and (scale := CONVERSIONS.get((old.unit, unit))):
            formula = re.sub(r"\bbase\b", f"(base * {scale!r})", formula)
        case = Case(when=(change.when,) if change.when else (), values=(formula,))
        standards.append(Standard(name=name, bound=bound, unit=unit, cases=(case,), citation=citation))
    permissions = {permission.use: permission for permission in district.permissions}
    for ids, status in ((change.permit, UseStatus.PERMITTED), (change.prohibit, UseStatus.PROHIBITED)):
        for id in ids:
            # Permitting a use does not supply the standards that a district lacks.
            if (
                status is UseStatus.PROHIBITED
                or id not in permissions
                or permissions[id].status is not UseStatus.NOT_ENCODED
            ):
                permissions[id] = Permission(use=id, status=status, citation=citation)
    district = replace(district, standards=tuple(kept.values()), permissions=tuple(permissions.values()))
    return amend(district, standards, "replace", citation.text)


def _check(change: Change, rules: RuleSet, where: str) -> None:
    def require(names: Collection[str], known: Collection[str], what: str) -> None:
        for name in names:
            if name not in known:
                mend = did_you_mean(name, known) or f" Use one of: {', '.join(sorted(known))}."
                raise InputError("bad_reform", f"{where} names {name!r}, which is no {what}.{mend}")

    codes = [district.code for district in rules.districts]
    require([*change.districts, *filter(None, [change.rezone_to])], codes, f"encoded district of {rules.name}")
    require([*change.set, *change.remove], _KEYS, "standard")
    require([*change.permit, *change.prohibit], [use.id for use in rules.uses], f"use in {rules.name}")
    if change.when and (change.remove or change.permit or change.prohibit or change.rezone_to):
        raise InputError(
            "bad_reform", f"{where} has `when`, which governs only `set`: move the rest to another change."
        )
    if any(isinstance(value, float | int) and value < 0 for value in change.set.values()):
        raise InputError("bad_reform", f"{where} sets a standard below zero. To lift one, list it under `remove`.")
    variables = VARIABLES.union(
        {"base", *rules.definitions, *(fact.name for fact in rules.facts)},
        *(names_in(standard.cases) for district in rules.districts for standard in district.standards),
    )
    for text in filter(None, [change.when, *map(str, change.set.values())]):
        require(sorted(parse(text).names), variables, "variable")
