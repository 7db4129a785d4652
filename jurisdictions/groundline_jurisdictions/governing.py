"""The rules that govern a lot: its district's, as each overlay changes them in turn.

They depend only on the district and `overlay_key`, so a screen resolves them once for each such group of lots.
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from groundline_contracts.evidence import Confidence, weakest
from groundline_contracts.site import UseStatus
from groundline_jurisdictions.model import (
    Case,
    Citation,
    District,
    Effect,
    Overlay,
    Permission,
    Precondition,
    Rule,
    RuleSet,
    Standard,
)
from groundline_jurisdictions.side_yards import with_side_yards
from groundline_jurisdictions.vocabulary import ALLOWANCES, CONVERSIONS, LESSER_SIDE

T = TypeVar("T")

# From the most permissive.
STATUS_RANK = {status: rank for rank, status in enumerate(UseStatus)}
# An overlay that covers this share of a lot covers the lot.
WHOLE = 0.99


def overlay_key(rules: RuleSet, shares: Mapping[str, float]) -> tuple[tuple[str, bool], ...]:
    """The overlays that change the rules, in order, each with whether it covers the whole lot."""
    changing = (o.code for o in rules.overlays if o.code in shares and o.effect in ("tighten", "relax", "replace"))
    return tuple((code, shares[code] >= WHOLE) for code in changing)


def govern(rules: RuleSet, code: str, shares: Mapping[str, float]) -> District:
    """`shares` are those of the lot in each overlay. A district that the rules lack has every use not encoded.

    An overlay on part of a lot tightens all of it. Whether it relaxes or replaces anything is undecided.
    """
    district = rules.district(code) or _not_encoded(rules, code)
    overlays = {overlay.code: overlay for overlay in rules.overlays}
    for overlay_code, whole in overlay_key(rules, shares):
        overlay = overlays[overlay_code]
        if overlay.effect == "tighten" or overlay.effect == "relax" or overlay.effect == "replace":
            partly = None if whole or overlay.effect == "tighten" else f"{overlay.name} covers only part of the lot"
            district = amend(district, overlay.standards, overlay.effect, overlay.name, partly)
            district = replace(district, permissions=_with_uses_of(overlay, district.permissions, partly))
    attached = tuple((use.id, use.party_walls) for use in rules.uses if use.party_walls)
    return with_side_yards(district, attached)


def amend(
    district: District, standards: Iterable[Standard], effect: Effect, by: str, doubt: str | None = None
) -> District:
    """Lay standards over a district's. Where none of their cases holds, the district's stands."""
    merged = {(standard.name, standard.bound): standard for standard in district.standards}
    for standard in standards:
        key = (standard.name, standard.bound)
        if key not in merged and effect == "relax" and not can_be_relaxed_unstated(standard.name):
            continue
        base = merged.get(key) or replace(standard, cases=())
        cases = tuple(
            replace(
                _converted(case, standard.unit, base.unit),
                effect=case.effect or effect,
                by=case.by or by,
                doubt=case.doubt or doubt,
                citation=case.citation or standard.citation,
            )
            for case in standard.cases
        )
        merged[key] = replace(base, cases=base.cases + cases)
    return replace(district, standards=tuple(merged.values()))


def can_be_relaxed_unstated(name: str) -> bool:
    """Most standards that a district does not state set no limit, so there is nothing to relax."""
    return name == LESSER_SIDE or name in ALLOWANCES


def capped(rules: T, level: Confidence) -> T:
    """The same rules, or any part of them, with no citation surer than `level`."""
    item: Any = rules
    if isinstance(item, Citation):
        item = replace(item, confidence=weakest([item.confidence, level]))
    elif isinstance(item, Rule):
        item = replace(item, **{name: capped(getattr(item, name), level) for name in item.__struct_fields__})
    elif isinstance(item, tuple):
        item = tuple(capped(inner, level) for inner in item)
    result: T = item
    return result


def _converted(case: Case, unit: str, wanted: str) -> Case:
    scale = CONVERSIONS.get((unit, wanted)) or 1 / CONVERSIONS.get((wanted, unit), 1)
    return case if scale == 1 else replace(case, values=tuple(f"({value}) * {scale!r}" for value in case.values))


def _with_uses_of(overlay: Overlay, permissions: tuple[Permission, ...], doubt: str | None) -> tuple[Permission, ...]:
    merged = {permission.use: permission for permission in permissions}
    for new in overlay.permissions:
        old = merged.get(new.use)
        if old and old.status is UseStatus.NOT_ENCODED and new.status is not UseStatus.PROHIBITED:
            continue
        change = STATUS_RANK[new.status] - STATUS_RANK[old.status if old else UseStatus.PROHIBITED]
        if (overlay.effect == "tighten" and change < 0) or (overlay.effect == "relax" and change >= 0):
            continue
        requires = new.requires + (old.requires if old else ())
        if doubt and change < 0:
            requires += (Precondition(text=f"the building to stand in {overlay.name}", citation=new.citation),)
        merged[new.use] = replace(new, requires=tuple(dict.fromkeys(requires)))
    return tuple(merged.values())


def _not_encoded(rules: RuleSet, code: str) -> District:
    citation = Citation(text=f"{rules.name}, district {code}")
    note = f"The rules of {code} are not encoded."
    ids = [*(use.id for use in rules.uses), *(activity.id for activity in rules.activities)]
    permissions = tuple(Permission(use=id, status=UseStatus.NOT_ENCODED, citation=citation, note=note) for id in ids)
    return District(code=code, name=code, citation=citation, permissions=permissions)
