"""Put on record what stands on the lot, whether the rules would allow it now, and what may be done with it if not."""

import math
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
import shapely

from groundline_contracts.assumptions import Choices
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Confidence, Evidence, Value
from groundline_contracts.figures import format_scalar
from groundline_contracts.parcel_facts import STANDING
from groundline_contracts.parcels import Beyond, Parcel, Side
from groundline_contracts.site import Flag, UseAnalysis, UseStatus
from groundline_geometry.capacity.sizing import scalar
from groundline_geometry.engines import ZONING
from groundline_geometry.lots.shapes import Lot
from groundline_geometry.study.lot_evidence import EXISTING_IDS
from groundline_geometry.study.standard_evidence import RuleRecorder, record_standard
from groundline_geometry.zoning.nonconforming import rights_of
from groundline_geometry.zoning.setbacks import BY_SIDE
from groundline_geometry.zoning.site import Building, Key
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.vocabulary import LESSER_SIDE, STANDARDS

# Footprints are traced from the air, with the eaves and steps that ordinances let into a yard.
_EAVES_FEET, _WITHIN_WALLS = 3.0, 0.9
_LOWEST_STOREY_FEET = 8.0


def record_existing(evidence: Evidence, parcel: Parcel, dataset: Dataset, choices: Choices) -> None:
    """The user's word comes before the record's."""
    evidence = evidence.of(ZONING._replace(topic="market"))
    for name, (label, unit) in STANDING.items():
        id = EXISTING_IDS[name]
        if id in choices.given:
            choices.read(id, evidence)
        elif f"site.{name}" in evidence:
            evidence.restate(id, evidence[f"site.{name}"], "as the record has it")
        elif name in parcel.facts:
            # Most of these are read from the wording of a use, or measured from footprints.
            evidence.fact(id, label, parcel.facts[name], unit, dataset, Confidence.ESTIMATED)


def most_by_right(evidence: Evidence, uses: Sequence[UseAnalysis], figure: str = "units") -> Value | None:
    """The largest such figure of any permitted use that fits."""
    built = (evidence[f"{use.prefix}.{figure}"] for use in uses if use.status is UseStatus.PERMITTED and use.buildable)
    return max(built, key=lambda value: value.number, default=None)


class _Comparison(NamedTuple):
    inputs: list[Value]
    # What stands and what is allowed, where the first is too much.
    excess: str | None


def nonconformity(parts: Sequence[RuleRecorder], uses: Sequence[UseAnalysis], parcel: Parcel) -> Iterator[Flag]:
    """Each measure of what stands is compared with the most that the rules could allow any building."""
    recorder, evidence = parts[0], parts[0].evidence.of(ZONING)
    compared = list(_against_the_capacity(evidence, uses))
    # On a split lot, the record does not say which part the building is in.
    if len(parts) == 1:
        compared += _against_the_standards(recorder, parcel)
    if not compared:
        return
    inputs = [recorder.place, *(value for each in compared for value in each.inputs)]
    excesses = [each.excess for each in compared if each.excess]
    label, formula = "What stands exceeds the rules", "what is known of it, against the most that any use may have"
    evidence.derive("existing.exceeds_rules", label, "", formula, inputs, bool(excesses))
    if excesses:
        yield Flag(code="nonconforming", message=f"The lot holds {'; and '.join(excesses)}. {_record_right(recorder)}")


def _against_the_capacity(evidence: Evidence, uses: Sequence[UseAnalysis]) -> Iterator[_Comparison]:
    for id, figure, unit in (
        ("existing.units", "units", "dwellings"),
        ("existing.building_area", "max_floor_area", "sq ft"),
    ):
        if (standing := _known(evidence, id)) and (allowed := _most_possible(evidence, uses, figure)):
            most, figures = allowed
            excess = f"{format_scalar(standing.number, unit)}, where the rules allow {round(most):,} by right"
            yield _Comparison([standing, *figures], excess if standing.number > most else None)


def _against_the_standards(recorder: RuleRecorder, parcel: Parcel) -> Iterator[_Comparison]:
    """A standard goes on record only where it is broken."""
    evidence, building = recorder.evidence, Building(recorder.group.site)

    def compared(measure: Value, key: Key, at_best: float, what: str) -> Iterator[_Comparison]:
        if key not in building.site.standards:
            return
        limit = scalar(building.limit_at("lenient", *key))
        if (at_best >= limit) if key[1] == "min" else (at_best <= limit):
            yield _Comparison([measure], None)
            return
        rule = record_standard(recorder, "existing.rule", building, key, {})
        figure = format_scalar(limit, STANDARDS[key[0]].unit)
        yield _Comparison([measure, rule], f"{what}, where the rules {'need' if key[1] == 'min' else 'allow'} {figure}")

    if storeys := _known(evidence, "existing.storeys"):
        # An assessor's half storey is an attic, which ordinances seldom count.
        whole = math.floor(storeys.number)
        what = f"a building of {format_scalar(storeys.number, 'storeys')}"
        yield from compared(storeys, ("stories", "max"), whole, what)
        yield from compared(storeys, ("height", "max"), whole * _LOWEST_STOREY_FEET, what)
    if not (footprint := _known(evidence, "existing.footprint")):
        return
    percent = 100 * footprint.number / recorder.area.number
    for name in ("lot_cov_bldg", "impervious_cover"):
        yield from compared(
            footprint, (name, "max"), percent * _WITHIN_WALLS, f"buildings that cover {percent:.0f}% of it"
        )
    for side, feet in _yards(recorder.group.envelopes.lots.lot(0), parcel).items():
        key: Key = (BY_SIDE[side], "min")
        if side is Side.INTERIOR and (LESSER_SIDE, "min") in building.site.standards:
            key = (LESSER_SIDE, "min")
        what = f"a building {feet:.0f} ft from its {side.label} line"
        yield from compared(footprint, key, feet + _EAVES_FEET, what)


def _known(evidence: Evidence, id: str) -> Value | None:
    found = evidence.values.get(id)
    return found if found and isinstance(found.value, int | float) and found.value else None


def _yards(lot: Lot, parcel: Parcel) -> dict[Side, float]:
    """From the lot's main building to each kind of line. A party wall has no yard."""
    if parcel.footprint is None:
        return {}
    house = max(shapely.get_parts(lot.plane.to_feet(shapely.from_wkb(parcel.footprint))), key=shapely.area)
    feet = shapely.distance(house, shapely.linestrings(lot.segments)).tolist()
    yards: dict[Side, float] = {}
    for label, beyond, yard in zip_longest(lot.sides, parcel.beyond, feet):
        if label != Side.UNKNOWN and beyond != Beyond.PARTY_WALL:
            yards[Side(label)] = min(yard, yards.get(Side(label), math.inf))
    return yards


def _most_possible(evidence: Evidence, uses: Sequence[UseAnalysis], figure: str) -> tuple[float, list[Value]] | None:
    """At the lenient end of every use that may be allowed, with the figures read. None where one is not known."""
    if any(use.status is UseStatus.NOT_ENCODED for use in uses):
        return None
    allowed = [use for use in uses if use.status in (UseStatus.PERMITTED, UseStatus.CONDITIONAL)]
    figures = [evidence[id] for use in allowed if (id := f"{use.prefix}.{figure}") in evidence]
    if any(value.value is None for value in figures):
        return None
    return max((float(value.lenient or value.number) for value in figures), default=0.0), figures


def _record_right(recorder: RuleRecorder) -> str:
    place = int(np.asarray(rights_of(recorder.group)).item())
    if place < 0:
        return "The rules on record do not say whether it may be enlarged or rebuilt: ask before it is demolished."
    right = recorder.group.district.nonconforming[place]
    inputs = recorder.inputs(sorted(parse(right.when).names) if right.when else [], {})
    label = "What a lawful building that no longer conforms may do"
    recorder.cite("existing.may", label, right.may, "", [right.citation], inputs, note=right.text)
    return f"If it is lawful: {right.text.removesuffix('.')} ({right.citation.text})."
