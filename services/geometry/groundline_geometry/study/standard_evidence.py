"""Put the standards that govern a building on record, and the envelope that they leave."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Confidence, Evidence, Result, Unknown, Value, weakest
from groundline_contracts.hints import Hint
from groundline_contracts.parcels import Side
from groundline_contracts.site import EnvelopeDrawing
from groundline_geometry.capacity.confidence import is_stated, presumed_in
from groundline_geometry.capacity.open_facts import open_in_standard
from groundline_geometry.capacity.sizing import scalar
from groundline_geometry.engines import ENVELOPE, ZONING
from groundline_geometry.envelope.methods import Method
from groundline_geometry.lots.segments import X0, X1, Y0, Y1
from groundline_geometry.lots.shapes import KINDS, LESSER, Lots
from groundline_geometry.study.lot_evidence import evidence_for_variable
from groundline_geometry.study.presumptions import record_presumption
from groundline_geometry.zoning.batch import Group
from groundline_geometry.zoning.setbacks import BY_SIDE, SETBACKS, bears_on, setbacks_of
from groundline_geometry.zoning.site import ENDS, Building, Key
from groundline_geometry.zoning.trial import HEIGHTS
from groundline_jurisdictions.facts import hints_to_state
from groundline_jurisdictions.intervals import Numbers
from groundline_jurisdictions.limits import cases_in_force
from groundline_jurisdictions.model import Citation, RuleSet
from groundline_jurisdictions.vocabulary import LESSER_SIDE, STANDARDS, Measure


@dataclass(frozen=True)
class RuleRecorder:
    """Records the rules of one part of a lot, with what they rest on."""

    evidence: Evidence
    rules: RuleSet
    group: Group
    # The values that name the part's district and give its area.
    place: Value
    area: Value

    def inputs(self, names: Iterable[str], presumed: Mapping[str, Numbers]) -> list[Value]:
        """The district, and the record of each variable that has one. A presumption counts only where it matters."""
        found = [self.place]
        for name in names:
            if name not in presumed:
                found += filter(None, [evidence_for_variable(name, self.evidence)])
            elif scalar(presumed[name]):
                found.append(record_presumption(self.evidence, self.rules, self.group.site.record, name))
        return found

    def cite(
        self,
        id: str,
        label: str,
        value: Result,
        unit: str,
        citations: Sequence[Citation],
        inputs: Sequence[Value],
        lenient: Scalar | None = None,
        note: str | None = None,
        hints: tuple[Hint, ...] = (),
    ) -> Value:
        """Record a rule; or an assumption, where the user typed it in."""
        evidence, first = self.evidence.of(ZONING), citations[0]
        trust = weakest(citation.confidence for citation in citations)
        if first.typed:
            return evidence.assumption(id, label, value, unit, trust, chosen_by="user", basis=note or first.text)
        return evidence.rule(
            id,
            label,
            value,
            unit,
            trust,
            citation="; ".join(dict.fromkeys(citation.text for citation in citations)),
            effective=max((citation.effective for citation in citations if citation.effective), default=None),
            url=first.url,
            inputs=inputs,
            lenient=lenient,
            note=note,
            hints=hints,
        )


def record_standards(
    recorder: RuleRecorder, prefix: str, building: Building, assumed: Mapping[str, Value]
) -> dict[Key, Value]:
    """Each standard that applies. An unstated setback is recorded too, as no limit.

    `assumed` holds the exemptions that are taken as true, by name.
    """
    recorded = {}
    for key in building.site.standards:
        if is_stated(building, key):
            recorded[key] = record_standard(recorder, prefix, building, key, assumed)
    for name in BY_SIDE.values():
        if (name, "min") not in recorded:
            id, label = f"{prefix}.min_{name}", f"Minimum {STANDARDS[name].label}"
            cited, note = [recorder.group.district.citation], "None is stated, which is read as no limit."
            recorded[name, "min"] = recorder.cite(id, label, 0.0, "ft", cited, [recorder.place], note=note)
    return recorded


def record_standard(
    recorder: RuleRecorder, prefix: str, building: Building, key: Key, assumed: Mapping[str, Value]
) -> Value:
    standard = building.site.standards[key]
    strict, lenient, unreadable = map(scalar, building.both_ends(key))
    live = [case for case, _ in cases_in_force(standard, building)]
    label, unit = STANDARDS.get(standard.name, Measure(standard.name, standard.unit))
    names = sorted(building.site.names_read[key] - {"base"})
    value: Result = strict
    if unreadable:
        missing = ", ".join(name for name in names if building.get(name) is None) or "a value that is not known"
        value = Unknown(f"The {standard.bound}imum {label} cannot be worked out: it depends on {missing}.")
    note = "; ".join(dict.fromkeys(text for case in live for text in (case.doubt, case.note) if text)) or None
    if strict != lenient:
        note = f"Undecided: {note or 'it depends on what is not known'}."
        note += " It may not apply." if math.isinf(lenient) else ""
    return recorder.cite(
        f"{prefix}.{standard.bound}_{standard.name}",
        f"{standard.bound.capitalize()}imum {label}",
        value,
        unit,
        [case.citation or standard.citation for case in live] or [standard.citation],
        [*recorder.inputs(names, presumed_in(building, key)), *(assumed[name] for name in names if name in assumed)],
        lenient if math.isfinite(lenient) else None,
        note,
        hints_to_state((name for name, where in open_in_standard(building, key) if scalar(where)), recorder.rules),
    )


def record_envelope(
    recorder: RuleRecorder, prefix: str, building: Building, standards: Mapping[Key, Value]
) -> EnvelopeDrawing | None:
    """The envelope under the strict setbacks, with the lenient beside it."""
    evidence, envelopes = recorder.evidence, recorder.group.envelopes
    lots = envelopes.lots
    inputs = [evidence[id] for id in ("site.boundary", "site.lot_lines", "envelope.method")]
    inputs += [standards[name, "min"] for name in SETBACKS if (name, "min") in standards and bears_on(name, lots)]
    clipped = bool(lots.barred)
    formula = "the lot less each line's setback, by the {} method"
    if clipped:
        inputs += [recorder.area, *filter(None, [evidence.values.get("zoning.exclusions")])]
        formula += ", less land that is excluded or in another district"
    setbacks = [envelopes.table(setbacks_of(building, end))[0] for end in ENDS]
    strict, lenient = (envelopes.envelope(0, each) for each in setbacks)
    by_kind = {kind: float(f"{setbacks[0][n]:.12g}") for n, kind in enumerate(KINDS) if lots.has[0, n]}
    lesser = by_kind.pop(LESSER, None)
    # A corner lot's one interior side may be its lesser.
    feet = {side: by_kind.get(side, lesser or 0.0) for side in sorted(set(lots.sides[0]))}
    lesser = lesser if (LESSER_SIDE, "min") in standards else None
    note = None
    if not strict.area:
        listed = ", ".join(f"{Side(side).label} {distance:g} ft" for side, distance in feet.items())
        listed += "" if lesser is None else f", lesser side {lesser:g} ft"
        note = f"The setbacks ({listed}) leave none of the {'open land' if clipped else 'lot'} to build on."
    elif not any(feet.values()) and not clipped and not recorder.rules.review:
        note = "No setback is stated, which is read as no limit: the envelope is the whole lot."
    elif any(building.site.names_read.get((name, "min"), set()) & HEIGHTS for name in SETBACKS):
        note = (
            "A setback depends on height, and is taken at the storeys that yield most. A lower scheme may cover more."
        )
    area = evidence.of(ENVELOPE).derive(
        f"{prefix}.envelope_area",
        "Buildable envelope",
        "sq ft",
        formula.format(strict.method),
        inputs,
        strict.area,
        at_most=Confidence.ESTIMATED if lots.irregular[0] or strict.method is Method.GRID else Confidence.VERIFIED,
        lenient=lenient.area,
        note=note,
    )
    if area.value is None:
        return None
    return EnvelopeDrawing(
        method=strict.method,
        strict=strict.outline,
        lenient=None if lenient is strict else lenient.outline,
        setbacks=feet,
        lesser_side=lesser,
        lesser_lines=() if lesser is None else _lesser_lines(lots),
    )


def _lesser_lines(lots: Lots) -> tuple[int, ...]:
    """Their places in the lot's own order of segments, which the kernels' order need not follow."""
    lines, kinds = lots.lines_of(0)
    lesser = lines[kinds == KINDS.index(LESSER)]
    middles = {tuple(middle) for middle in (lesser[:, [X0, Y0]] + lesser[:, [X1, Y1]]).tolist()}
    return tuple(n for n, middle in enumerate(lots.lot(0).segments.sum(axis=1).tolist()) if tuple(middle) in middles)
