"""Put the standards that govern a scheme on record, and the envelope that they leave."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from groundline_contracts.evidence import Confidence, Evidence, Result, Unknown, Value
from groundline_contracts.parcels import Side
from groundline_contracts.site import EnvelopeDrawing
from groundline_geometry.engines import ENVELOPE, ZONING
from groundline_geometry.envelope import Envelope, Method, envelope_of
from groundline_geometry.lot_evidence import evidence_for_variable
from groundline_geometry.lots import Lot, outline_of
from groundline_geometry.schemes import End, Key, Site
from groundline_geometry.setbacks import BY_SIDE, SETBACKS, setbacks_by_side
from groundline_jurisdictions.conditions import Variables
from groundline_jurisdictions.limits import NO_LIMIT, applies, resolve
from groundline_jurisdictions.model import District, Standard
from groundline_jurisdictions.spans import Numbers
from groundline_jurisdictions.vocabulary import STANDARDS, Measure

_DRAWING_TOLERANCE_FEET = 0.02


def scalar(values: Numbers) -> float:
    """The one entry of a batch of one."""
    return float(np.asarray(values).item())


@dataclass
class Envelopes:
    """One lot's envelopes, each worked out once: most uses and storeys share their setbacks."""

    lot: Lot
    method: Method | None
    _known: dict[tuple[float, ...], Envelope] = field(default_factory=dict)

    def of(self, setbacks: Mapping[str, float]) -> Envelope:
        key = tuple(setbacks[side] for side in sorted(set(self.lot.sides)))
        if key not in self._known:
            self._known[key] = envelope_of(self.lot, setbacks, self.method)
        return self._known[key]

    def areas(self, setbacks: Mapping[str, Numbers]) -> Numbers:
        feet = np.broadcast_arrays(*setbacks.values())
        rows = zip(*(side.ravel().tolist() for side in feet), strict=True)
        return np.reshape([self.of(dict(zip(setbacks, row, strict=True))).area for row in rows], feet[0].shape)


def record_standards(
    evidence: Evidence, prefix: str, site: Site, district: District, variables: Variables
) -> dict[Key, Value]:
    """Each standard that applies. An unstated setback is recorded too, as no limit."""
    evidence = evidence.of(ZONING)
    recorded = {}
    for key, standard in site.standards.items():
        if value := _record_standard(evidence, prefix, site, standard, variables):
            recorded[key] = value
    for name in BY_SIDE.values():
        if (name, "min") not in recorded:
            recorded[name, "min"] = evidence.rule(
                f"{prefix}.min_{name}",
                f"Minimum {STANDARDS[name].label}",
                0.0,
                "ft",
                district.citation.confidence,
                citation=district.citation.text,
                effective=district.citation.effective,
                url=district.citation.url,
                inputs=[evidence["zoning.district"]],
                note="None is stated, which is read as no limit.",
            )
    return recorded


def _record_standard(
    evidence: Evidence, prefix: str, site: Site, standard: Standard, variables: Variables
) -> Value | None:
    strict, lenient, unreadable = map(scalar, resolve(standard, variables))
    if strict == NO_LIMIT[standard.bound] and not unreadable:
        return None
    label, unit = STANDARDS.get(standard.name, Measure(standard.name, standard.unit))
    names = sorted(site.reads(standard.cases))
    live = [case for case in standard.cases if np.any(applies(case, variables).high)]
    value: Result = strict
    if unreadable:
        missing = ", ".join(name for name in names if variables.get(name) is None) or "a value that is not known"
        value = Unknown(f"The {standard.bound}imum {label} cannot be worked out: it depends on {missing}.")
    prose = "; ".join(dict.fromkeys(text for case in live for text in (case.doubt, case.note) if text))
    note = None
    if strict != lenient:
        note = f"Undecided: {prose or 'it depends on what is not known'}." + " It may not apply." * math.isinf(lenient)
    return evidence.rule(
        f"{prefix}.{standard.bound}_{standard.name}",
        f"{standard.bound.capitalize()}imum {label}",
        value,
        unit,
        standard.citation.confidence,
        citation=standard.citation.text,
        effective=standard.citation.effective,
        url=standard.citation.url,
        inputs=[evidence["zoning.district"], *filter(None, (evidence_for_variable(name, evidence) for name in names))],
        lenient=lenient if math.isfinite(lenient) else None,
        note=note,
    )


def record_envelope(
    evidence: Evidence, prefix: str, site: Site, envelopes: Envelopes, standards: Mapping[Key, Value]
) -> tuple[Value, EnvelopeDrawing | None]:
    """The envelope under the recorded setbacks: the strict ones, with the lenient beside them."""
    lot, rules = envelopes.lot, {name: standards[name, "min"] for name in SETBACKS if (name, "min") in standards}

    def setbacks(end: End, pick: Callable[[Value], float]) -> dict[str, float]:
        feet = setbacks_by_side(
            lambda name: pick(rules[name]) if name in rules else 0.0, site.variables["lot_type"], end
        )
        return {side: scalar(distance) for side, distance in feet.items()}

    # A setback for a kind of line that the lot lacks is no input.
    absent = set() if Side.UNKNOWN in lot.sides else {name for side, name in BY_SIDE.items() if side not in lot.sides}
    inputs = [evidence[id] for id in ("site.boundary", "site.lot_lines", "envelope.method")]
    inputs += [rule for name, rule in rules.items() if name not in absent]
    feet = setbacks("strict", lambda rule: float(rule.value or 0))
    strict = envelopes.of(feet)
    lenient = envelopes.of(
        setbacks("lenient", lambda rule: float(rule.value or 0 if rule.lenient is None else rule.lenient))
    )
    feet = {side: feet[side] for side in sorted(set(lot.sides))}
    note = None
    if not strict.area:
        listed = ", ".join(f"{Side(side).label} {distance:g} ft" for side, distance in feet.items())
        note = f"The setbacks ({listed}) leave none of the lot to build on."
    elif not any(feet.values()):
        note = "No setback is stated, which is read as no limit: the envelope is the whole lot."
    area = evidence.of(ENVELOPE).derive(
        f"{prefix}.envelope_area",
        "Buildable envelope",
        "sq ft",
        f"the lot less each line's setback, by the {strict.method} method",
        inputs,
        strict.area,
        at_most=Confidence.ESTIMATED if lot.is_irregular or strict.method is Method.GRID else Confidence.VERIFIED,
        lenient=lenient.area,
        note=note,
    )
    if area.value is None:
        return area, None
    return area, EnvelopeDrawing(
        method=strict.method,
        strict=outline_of(strict.shape, _DRAWING_TOLERANCE_FEET),
        lenient=None if lenient is strict else outline_of(lenient.shape, _DRAWING_TOLERANCE_FEET),
        setbacks=feet,
    )
