"""Put the standards that govern a scheme on record, and the envelope that they leave."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Confidence, Evidence, Result, Unknown, Value, weakest
from groundline_contracts.parcels import Side
from groundline_contracts.site import EnvelopeDrawing
from groundline_geometry.capacity.sizing import Envelopes, scalar
from groundline_geometry.engines import ENVELOPE, ZONING
from groundline_geometry.envelope.methods import Method
from groundline_geometry.study.lot_evidence import evidence_for_variable
from groundline_geometry.zoning.schemes import End, Key, Site
from groundline_geometry.zoning.setbacks import BY_SIDE, SETBACKS, setbacks_by_side
from groundline_jurisdictions.conditions import Variables
from groundline_jurisdictions.eligibility import how_to_state, is_open
from groundline_jurisdictions.limits import NO_LIMIT, cases_in_force, resolve
from groundline_jurisdictions.model import Citation, District, RuleSet, Standard
from groundline_jurisdictions.vocabulary import STANDARDS, Measure


@dataclass(frozen=True)
class Grounds:
    """What one part of a lot's rules rest on."""

    evidence: Evidence
    rules: RuleSet
    district: District
    # The values that name the part's district and give its area.
    place: Value
    area: Value

    def inputs(self, names: Sequence[str]) -> list[Value]:
        """The district, and the record of each variable that has one."""
        return [self.place, *filter(None, (evidence_for_variable(name, self.evidence) for name in names))]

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
        )


def record_standards(
    grounds: Grounds, prefix: str, site: Site, variables: Variables, assumed: Mapping[str, Value]
) -> dict[Key, Value]:
    """Each standard that applies. An unstated setback is recorded too, as no limit.

    `assumed` holds the exemptions that are taken as true, by name.
    """
    recorded = {}
    for key, standard in site.standards.items():
        if value := _record_standard(grounds, prefix, site, standard, variables, assumed):
            recorded[key] = value
    for name in BY_SIDE.values():
        if (name, "min") not in recorded:
            id, label = f"{prefix}.min_{name}", f"Minimum {STANDARDS[name].label}"
            cited, note = [grounds.district.citation], "None is stated, which is read as no limit."
            recorded[name, "min"] = grounds.cite(id, label, 0.0, "ft", cited, [grounds.place], note=note)
    return recorded


def _record_standard(
    grounds: Grounds, prefix: str, site: Site, standard: Standard, variables: Variables, assumed: Mapping[str, Value]
) -> Value | None:
    strict, lenient, unreadable = map(scalar, resolve(standard, variables))
    live = cases_in_force(standard, variables)
    # A limit that an ordinance lifts in so many words is worth showing, with the section that lifts it.
    if strict == NO_LIMIT[standard.bound] and not unreadable and not (strict == 0 and any(c.citation for c in live)):
        return None
    label, unit = STANDARDS.get(standard.name, Measure(standard.name, standard.unit))
    names = sorted(site.reads(standard.cases) - {"base"})
    value: Result = strict
    if unreadable:
        missing = ", ".join(name for name in names if variables.get(name) is None) or "a value that is not known"
        value = Unknown(f"The {standard.bound}imum {label} cannot be worked out: it depends on {missing}.")
    note = "; ".join(dict.fromkeys(text for case in live for text in (case.doubt, case.note) if text)) or None
    if strict != lenient:
        note = f"Undecided: {note or 'it depends on what is not known'}." + " It may not apply." * math.isinf(lenient)
        waiting = [name for name in sorted(site.reads(tuple(live))) if is_open(name, variables)]
        note = f"{note} {how_to_state(waiting, grounds.rules)}".strip()
    return grounds.cite(
        f"{prefix}.{standard.bound}_{standard.name}",
        f"{standard.bound.capitalize()}imum {label}",
        value,
        unit,
        [case.citation or standard.citation for case in live] or [standard.citation],
        [*grounds.inputs(names), *(assumed[name] for name in names if name in assumed)],
        lenient if math.isfinite(lenient) else None,
        note,
    )


def record_envelope(
    grounds: Grounds, prefix: str, site: Site, envelopes: Envelopes, standards: Mapping[Key, Value]
) -> tuple[Value, EnvelopeDrawing | None]:
    """The envelope under the recorded setbacks: the strict ones, with the lenient beside them."""
    evidence, lot = grounds.evidence, envelopes.lot
    rules = {name: standards[name, "min"] for name in SETBACKS if (name, "min") in standards}

    def setbacks(end: End, pick: Callable[[Value], float]) -> dict[str, float]:
        feet = setbacks_by_side(
            lambda name: pick(rules[name]) if name in rules else 0.0, site.variables["lot_type"], end
        )
        return {side: scalar(distance) for side, distance in feet.items()}

    # A setback for a kind of line that the lot lacks is no input.
    absent = set() if Side.UNKNOWN in lot.sides else {name for side, name in BY_SIDE.items() if side not in lot.sides}
    inputs = [evidence[id] for id in ("site.boundary", "site.lot_lines", "envelope.method")]
    inputs += [rule for name, rule in rules.items() if name not in absent]
    clipped = lot.barred is not None
    if clipped:
        inputs += [grounds.area, *filter(None, [evidence.values.get("zoning.exclusions")])]
    feet = setbacks("strict", lambda rule: float(rule.value or 0))
    strict = envelopes.of(feet)
    lenient = envelopes.of(
        setbacks("lenient", lambda rule: float(rule.value or 0 if rule.lenient is None else rule.lenient))
    )
    feet = {side: feet[side] for side in sorted(set(lot.sides))}
    note = None
    if not strict.area:
        listed = ", ".join(f"{Side(side).label} {distance:g} ft" for side, distance in feet.items())
        note = f"The setbacks ({listed}) leave none of the {'open land' if clipped else 'lot'} to build on."
    elif not any(feet.values()) and not clipped and not grounds.rules.review:
        note = "No setback is stated, which is read as no limit: the envelope is the whole lot."
    area = evidence.of(ENVELOPE).derive(
        f"{prefix}.envelope_area",
        "Buildable envelope",
        "sq ft",
        f"the lot less each line's setback, by the {strict.method} method"
        + ", less land that is excluded or in another district" * clipped,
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
        strict=strict.outline,
        lenient=None if lenient is strict else lenient.outline,
        setbacks=feet,
    )
