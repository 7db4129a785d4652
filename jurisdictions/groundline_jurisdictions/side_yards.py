"""A lesser side yard, and no yard at a party wall, written out as ordinary cases so that the engine knows neither."""

from functools import lru_cache

from msgspec.structs import replace

from groundline_contracts.site import UseStatus
from groundline_jurisdictions.model import Case, District, Permission, Precondition, Standard
from groundline_jurisdictions.vocabulary import LESSER_SIDE

_SIDE, _BOTH_SIDES = "setback_side_int", "setback_side_sum"


@lru_cache(maxsize=1024)
def with_side_yards(district: District, attached: tuple[tuple[str, int], ...]) -> District:
    """`attached` gives each use that shares side walls, with the most that it shares."""
    walls = dict(attached)
    allowed = [p for p in district.permissions if p.use in walls and p.status is not UseStatus.PROHIBITED]
    minimums = {standard.name: standard for standard in district.standards if standard.bound == "min"}
    if _SIDE not in minimums or not (allowed or LESSER_SIDE in minimums):
        return district
    minimums[LESSER_SIDE] = _lesser_side(minimums[_SIDE], minimums.get(LESSER_SIDE))
    for permission in allowed:
        minimums[LESSER_SIDE] = _no_yard(minimums[LESSER_SIDE], permission)
        for name in (_SIDE, _BOTH_SIDES):
            if name in minimums and walls[permission.use] == 2:
                minimums[name] = _no_yard(minimums[name], permission, "party_walls == 2")
    standards = {(each.name, each.bound): each for each in (*district.standards, *minimums.values())}
    permissions = tuple(_needing_a_wall(each) if each in allowed else each for each in district.permissions)
    return replace(district, standards=tuple(standards.values()), permissions=permissions)


def _lesser_side(side: Standard, lesser: Standard | None) -> Standard:
    """The side yard, amended by whatever is said of the lesser one."""
    amendments = (
        tuple(
            replace(
                case,
                effect=case.effect or "replace",
                by=f"{LESSER_SIDE} {case.by}",
                citation=case.citation or lesser.citation,
            )
            for case in lesser.cases
        )
        if lesser
        else ()
    )
    return replace(side, name=LESSER_SIDE, cases=side.cases + amendments)


def _no_yard(standard: Standard, permission: Permission, *when: str) -> Standard:
    case = Case(
        when=(f"use == {permission.use!r}", *when),
        values=("0",),
        note="There is no yard at a party wall",
        citation=permission.citation,
        effect="replace",
        by="party walls",
    )
    return replace(standard, cases=(*standard.cases, case))


def _needing_a_wall(permission: Permission) -> Permission:
    text = "a wall shared with the building on the next lot"
    wall = Precondition(text=text, test="party_walls >= 1", citation=permission.citation)
    return replace(permission, requires=(wall, *permission.requires))
