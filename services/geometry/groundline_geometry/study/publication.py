"""The publication check: a bundle is published when its golden parcels come out as recorded and its citations resolve."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from groundline_contracts.assumptions import CATALOGUE, Choices
from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError, Question
from groundline_contracts.evidence import Confidence, Value
from groundline_contracts.hints import to_check
from groundline_contracts.parcels import Parcel, Side
from groundline_contracts.site import Flag, SiteAnalysis, UseAnalysis
from groundline_contracts.zoning import GateResult
from groundline_geometry.lots.drawn import drawn_parcel
from groundline_geometry.study.analysis import analyse_site
from groundline_geometry.study.use_statuses import use_statuses
from groundline_geometry.zoning.jurisdiction import Jurisdiction
from groundline_geometry.zoning.zoning_map import map_of_one_district
from groundline_jurisdictions.facts import stated_facts
from groundline_jurisdictions.governing import capped
from groundline_jurisdictions.model import Expected, Golden

Found = Scalar | tuple[str, ...] | None

_SIDES = {"front": Side.FRONT, "rear": Side.REAR, "side": Side.INTERIOR, "street_side": Side.STREET}
# How far a figure may be from its record: a share of it, or this much, whichever is more.
_TOLERANCES = {"buildable_sqft": (0.001, 1.0), "max_floor_area": (0.001, 1.0), "units": (0.0, 0.0)}
_FEET_TOLERANCE = (0.0, 0.02)
_NO_BUNDLE = "It was not loaded from a bundle, so it has no golden parcels or section index."


def check_publication(jurisdiction: Jurisdiction, find_parcel: Callable[[str], Parcel]) -> GateResult:
    """`find_parcel` raises `InputError` for an id that the map lacks."""
    review = jurisdiction.rules.review
    if review is None:
        return GateResult(published=False, parcels=0, assertions=0, failed=(_NO_BUNDLE,), unresolved_citations=())
    failed = [
        *(miss for golden in review.golden for miss in _misses(golden, jurisdiction, find_parcel)),
        *review.faults,
    ]
    return GateResult(
        published=not failed and not review.unresolved_citations,
        parcels=len(review.golden),
        assertions=sum(len(golden.expected) for golden in review.golden),
        failed=tuple(failed),
        unresolved_citations=review.unresolved_citations,
        version=review.version,
        signed_by=review.signed_by,
        labelled_by=tuple(sorted({golden.labelled_by for golden in review.golden})),
        text_checked=review.text_checked,
        text_gap=review.text_gap,
    )


def without_a_map(parcel_id: str) -> Parcel:
    raise InputError("unknown_parcel", "It lies on the map, whose folder was not given.", Question(option="data"))


def as_judged(jurisdiction: Jurisdiction, result: GateResult) -> Jurisdiction:
    """A draft's rules are provisional, and those that no person has signed off are at most estimated."""
    review, flags, level = jurisdiction.rules.review, [], Confidence.VERIFIED
    if review is None:
        return jurisdiction
    if not result.published:
        level, message = Confidence.PROVISIONAL, "DRAFT: these rules have not passed the publication gate."
        flags.append(Flag(code="draft", message=message, hints=(to_check("jurisdiction"),)))
    if review.signed_by is None:
        level = Confidence.ESTIMATED if result.published else level
        whom = " and ".join("a model" if who == "model" else who for who in result.labelled_by)
        labels = f" The parcels that test them were labelled by {whom}." if whom else ""
        flags.append(Flag(code="unsigned", message=f"No person has signed off this version of the rules.{labels}"))
    else:
        flags.append(Flag(code="signed", message=f"{review.signed_by} signed off this version of the rules."))
    if review.text_date and review.map_date is None:
        message = f"The zoning map has no date, so it may be older than the ordinance's text of {review.text_date}."
        flags.append(Flag(code="stale_map", message=message))
    elif review.text_date and review.map_date and review.map_date < review.text_date:
        dates = f"The zoning map ({review.map_date}) is older than the ordinance's text ({review.text_date})"
        flags.append(Flag(code="stale_map", message=f"{dates}, so the lot may have been rezoned."))
    return replace(jurisdiction, rules=capped(jurisdiction.rules, level), flags=tuple(flags))


def _misses(golden: Golden, jurisdiction: Jurisdiction, find_parcel: Callable[[str], Parcel]) -> Iterator[str]:
    try:
        if golden.lot:
            parcel = drawn_parcel(golden.name, golden.lot)
            jurisdiction = replace(jurisdiction, map=map_of_one_district(golden.district, golden.overlays))
        else:
            parcel = find_parcel(str(golden.parcel_id))
        stated = stated_facts(jurisdiction.rules, golden.assumptions)
        site, values = analyse_site(parcel, jurisdiction, Choices(CATALOGUE, golden.assumptions), stated, schemes=False)
    except InputError as error:
        yield f"{golden.where}: {golden.name} cannot be studied. {error}"
        return
    statuses = {use.id: use.status.value for use in use_statuses(parcel, jurisdiction, stated, site.uses).uses}
    for expected in golden.expected:
        found = statuses.get(str(expected.use)) if expected.what == "status" else _found(expected, site, values)
        if not _agrees(expected, found):
            what = " ".join(filter(None, (expected.use, expected.what)))
            rule = _rule_behind(expected, site, values)
            yield f"{expected.where}: {golden.name}: {what} is {_shown(found)}{rule}; {_shown(expected.value)} is recorded."


def _found(expected: Expected, site: SiteAnalysis, values: Mapping[str, Value]) -> Found:
    if expected.use is None:
        of_lot: dict[str, Found] = {"district": site.district, "overlays": tuple(sorted(site.overlays))}
        return of_lot.get(expected.what, tuple(site.districts)[1:])
    use = next((use for use in site.uses if use.id == expected.use), None)
    if use is None or expected.what == "reason":
        return _with_hints(use) if use else None
    if expected.what in _SIDES:
        return use.envelope.setbacks.get(_SIDES[expected.what]) if use.envelope else None
    if expected.what == "lesser_side":
        return use.envelope.lesser_side if use.envelope else None
    figure = values.get(f"{use.prefix}.{'envelope_area' if expected.what == 'buildable_sqft' else expected.what}")
    if figure is None and expected.what == "accessory_units":
        return 0
    return figure.value if figure else None


def _with_hints(use: UseAnalysis) -> str | None:
    """A golden parcel may record the fact that a reason waits on, as the command line would set it."""
    options = " ".join(f"--set {hint.name}={'|'.join(hint.options) or 'NUMBER'}" for hint in use.hints)
    return f"{use.reason} To decide it: {options}." if options else use.reason


def _agrees(expected: Expected, found: Found) -> bool:
    if expected.what == "reason":
        return str(expected.value) in str(found)
    if isinstance(expected.value, int | float) and isinstance(found, int | float):
        share, least = _TOLERANCES.get(expected.what, _FEET_TOLERANCE)
        return abs(found - expected.value) <= max(share * expected.value, least)
    return found == expected.value


def _rule_behind(expected: Expected, site: SiteAnalysis, values: Mapping[str, Value]) -> str:
    name = {"side": "side_int", "street_side": "side_ext"}.get(expected.what, expected.what)
    rule = values.get(f"use.{expected.use}.{'status' if name == 'status' else f'min_setback_{name}'}")
    return f" under {site.district}, {rule.citation}" if rule and rule.citation else ""


def _shown(value: Found) -> str:
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    if isinstance(value, int | float):
        return f"{round(value, 2):,.10g}"
    return "not given" if value is None else repr(value)
