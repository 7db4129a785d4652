"""Put on record what stands on the lot, whether the rules would allow it now, and what may be done with it if not."""

from collections.abc import Iterator, Sequence

import numpy as np

from groundline_contracts.assumptions import Choices
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Confidence, Evidence, Value
from groundline_contracts.figures import format_scalar
from groundline_contracts.parcel_facts import STANDING
from groundline_contracts.parcels import Parcel
from groundline_contracts.site import Flag, UseAnalysis, UseStatus
from groundline_geometry.engines import ZONING
from groundline_geometry.study.lot_evidence import EXISTING_IDS
from groundline_geometry.study.standard_evidence import RuleRecorder
from groundline_geometry.zoning.nonconforming import rights_of
from groundline_jurisdictions.conditions import parse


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


def nonconformity(recorder: RuleRecorder, uses: Sequence[UseAnalysis]) -> Iterator[Flag]:
    """Only dwellings and floor area are compared, so a building that passes may still break a yard or a height."""
    evidence = recorder.evidence.of(ZONING)
    inputs, excesses = [], []
    for id, figure, unit in (
        ("existing.units", "units", "dwellings"),
        ("existing.building_area", "max_floor_area", "sq ft"),
    ):
        standing = evidence.values.get(id)
        allowed = _most_possible(evidence, uses, figure) if standing else None
        if standing and isinstance(standing.value, int | float) and standing.value and allowed:
            most, figures = allowed
            inputs += [standing, *figures]
            if standing.value > most:
                excesses.append(
                    f"{format_scalar(standing.value, unit)}, where the rules allow {round(most):,} by right"
                )
    if not inputs:
        return
    label, formula = (
        "What stands exceeds the rules",
        "its dwellings or floor area against the most that any use may have",
    )
    evidence.derive("existing.exceeds_rules", label, "", formula, [recorder.place, *inputs], bool(excesses))
    if excesses:
        yield Flag(code="nonconforming", message=f"The lot holds {'; and '.join(excesses)}. {_record_right(recorder)}")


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
