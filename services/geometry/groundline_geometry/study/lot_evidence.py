"""Put a lot on record: its shape, its measures, what is stated of it, and where it lies on the zoning map."""

from collections.abc import Iterator, Mapping

from groundline_contracts.base import Scalar
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Confidence, Evidence, Unknown, Value
from groundline_contracts.parcel_facts import STANDING, SURROUNDINGS
from groundline_contracts.parcels import LOT_LINES_DOUBT, Parcel, Side
from groundline_contracts.site import Flag
from groundline_contracts.zoning import FACT_PREFIX, TYPED
from groundline_geometry.capacity.confidence import district_confidence, lines_confidence, measures_confidence
from groundline_geometry.engines import ENVELOPE, ZONING
from groundline_geometry.lots.shapes import Lot
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.parts import LEAST_WIDTH_FEET
from groundline_geometry.zoning.zoning_map import Placement
from groundline_jurisdictions.district_codes import is_split
from groundline_jurisdictions.facts import all_facts, hints_to_state
from groundline_jurisdictions.model import RuleSet
from groundline_jurisdictions.vocabulary import LOT_MEASURES

UNMAPPED = "The lot lies outside the zoning map, so its rules are not known."

_ASSESSED = {
    "assessed_land": ("Assessed value of the land", "USD"),
    "assessed_building": ("Assessed value of buildings", "USD"),
    "assessed_total": ("Assessed value", "USD"),
    "building_area": ("Existing floor area", "sq ft"),
    "year_built": ("Year built", "year"),
    "land_use": ("Present use", ""),
    "zip": ("ZIP code", ""),
}
EXISTING_IDS = {name: "existing." + name.removeprefix("existing_").replace("stories", "storeys") for name in STANDING}
_EVIDENCE_IDS = EXISTING_IDS | {
    "lot_area": "site.lot_area",
    "lot_sqft": "site.lot_area",
    "dist_abbr": "zoning.district",
}


def record_given(evidence: Evidence, id: str, label: str, value: Scalar, unit: str) -> Value:
    """Something that the user supplied in place of a record."""
    return evidence.assumption(
        id, label, value, unit, Confidence.ESTIMATED, chosen_by="user", basis="Set in the request"
    )


def record_lot(evidence: Evidence, parcel: Parcel, lot: Lot, dataset: Dataset, rules: RuleSet) -> None:
    evidence = evidence.of(ENVELOPE)

    def measure(id: str, label: str, value: Scalar, unit: str, trust: Confidence, given: bool) -> Value:
        if given:
            return evidence.assumption(id, label, value, unit, trust, chosen_by="user", basis="Set in the request")
        return evidence.fact(id, label, value, unit, dataset, trust)

    drawn = "boundary" in parcel.supplied
    trust = Confidence.ESTIMATED if dataset.invented or drawn else Confidence.VERIFIED
    shape = measure("site.boundary", "Lot boundary", len(lot.sides), "segments", trust, drawn)
    evidence.derive("site.lot_area", "Lot area", "sq ft", "area in a tangent plane at the centroid", [shape], lot.area)
    measured = measures_confidence(parcel, rules)
    trust = lines_confidence(parcel, rules)
    labels = ", ".join(side.label for side in Side if side in lot.sides)
    lines = measure("site.lot_lines", "Kinds of lot line", labels, "", trust, bool(parcel.supplied))
    declared = {fact.name for fact in rules.facts}
    for name, (label, unit) in (LOT_MEASURES | SURROUNDINGS).items():
        if name in parcel.facts and name not in _EVIDENCE_IDS and name not in declared:
            id, figure = f"site.{name}", parcel.facts[name]
            if parcel.supplied:
                formula = "measured from the lot's boundary and the kinds of its lines"
                evidence.derive(id, label.capitalize(), unit, formula, [shape, lines], figure, at_most=measured)
            else:
                evidence.fact(id, label.capitalize(), figure, unit, dataset, measured)
    assessed = evidence.of(ENVELOPE._replace(topic="market"))
    for name, (label, unit) in _ASSESSED.items():
        if name in parcel.facts:
            assessed.fact(f"site.{name}", label, parcel.facts[name], unit, dataset, shape.confidence)


def record_facts(
    evidence: Evidence, parcel: Parcel, dataset: Dataset, rules: RuleSet, stated: Mapping[str, Scalar]
) -> None:
    """The user's word comes before the record's, and that before a default. What is not known is not recorded."""
    evidence, facts = evidence.of(ZONING), all_facts(rules.facts)
    for name, value in sorted(stated.items()):
        record_given(evidence, FACT_PREFIX + name, facts[name].label, value, facts[name].unit)
    for fact in rules.facts:
        id, trust = FACT_PREFIX + fact.name, Confidence.ESTIMATED
        if id not in evidence and fact.name in parcel.facts:
            evidence.fact(id, fact.label, parcel.facts[fact.name], fact.unit, dataset, trust)
        elif id not in evidence and fact.default is not None:
            basis = "The bundle's default"
            evidence.assumption(
                id,
                fact.label,
                fact.default,
                fact.unit,
                trust,
                chosen_by="default",
                basis=basis,
                hints=hints_to_state([fact.name], rules),
            )


def evidence_for_variable(name: str, evidence: Evidence) -> Value | None:
    return evidence.values.get(FACT_PREFIX + name) or evidence.values.get(_EVIDENCE_IDS.get(name, f"site.{name}"))


def record_district(evidence: Evidence, placement: Placement, dataset: Dataset, rules: RuleSet) -> None:
    if dataset.kind == TYPED:
        record_given(evidence.of(ZONING), "zoning.district", "District", str(placement.district), "")
        return
    evidence = evidence.of(ZONING)
    zoning_map = evidence.fact("zoning.map", "Zoning map", len(rules.districts), "districts", dataset)
    inputs = [evidence["site.boundary"], zoning_map]
    evidence.derive(
        "zoning.district",
        "District",
        "",
        "the district that covers most of the lot",
        inputs,
        placement.district or Unknown(UNMAPPED),
        at_most=district_confidence(placement, rules),
    )
    if placement.exclusions:
        codes = ", ".join(placement.exclusions)
        evidence.derive("zoning.exclusions", "Land that cannot be built on", "", "where the map has it", inputs, codes)


def lot_flags(batch: Batch) -> Iterator[Flag]:
    """For a batch of one."""
    parcel, placement, rules = batch.parcels[0], batch.placements[0], batch.jurisdiction.rules
    district = placement.district
    if batch.jurisdiction.dataset.invented:
        yield Flag(code="invented", message="This lot is invented, for demonstration. It is no real place.")
    if district is None:
        yield Flag(code="unmapped", message=f"{UNMAPPED} A newer zoning layer may place it.")
    elif is_split(district, [each.code for each in rules.districts]):
        remedy = "Its rules are not known until the bundle is loaded with a zoning layer that divides it."
        yield Flag(code="split_lot", message=f"The record puts the lot in several districts, {district}. {remedy}")
    elif placement.unmapped:
        message = f"{placement.unmapped:.0%} of the lot lies beyond the zoning map, and takes the rules of {district}."
        yield Flag(code="beyond_map", message=message)
    if len(placement.districts) > 1:
        shares = ", ".join(f"{share:.0%} in {code}" for code, share in placement.districts.items())
        unknown = " and ".join(code for code in placement.districts if rules.district(code) is None)
        left_out = f" Nothing is counted for the land in {unknown}, whose rules are not encoded." if unknown else ""
        sized = f"Each part over {LEAST_WIDTH_FEET:g} ft wide is sized under its own rules."
        message = f"The lot is split: {shares}. {sized}{left_out}"
        yield Flag(code="split_lot", message=message)
    yield from _overlay_flags(placement, rules)
    yield from (Flag(code="absent_layer", message=sentence) for sentence in rules.absent_layers)
    if doubt := parcel.facts.get(LOT_LINES_DOUBT):
        yield Flag(code="doubtful_sides", message=str(doubt))
    if Side.UNKNOWN in parcel.sides:
        message = (
            "Lot lines are unlabelled, so the envelope is a range: from the largest setback on each to the smallest."
        )
        yield Flag(code="unlabelled_sides", message=message)
    if batch.lots.irregular[0]:
        yield Flag(code="irregular_lot", message="The lot is irregular, so not all of its envelope may be usable.")


def _overlay_flags(placement: Placement, rules: RuleSet) -> Iterator[Flag]:
    overlays = {overlay.code: overlay for overlay in rules.overlays}
    for code, share in (placement.overlays | placement.exclusions).items():
        overlay, excluded = overlays.get(code), code in placement.exclusions
        covers = f"{overlay.name if overlay else code} covers {share:.{0 if share >= 0.01 else 1}%} of the lot"
        if excluded:
            effect = ", and is taken out of the envelope."
        elif overlay is None or overlay.effect == "unstated":
            effect = ". The source does not say how it changes the rules."
        else:
            effect = "." if overlay.effect == "flag" else f", and {overlay.effect}s the district's rules."
        note = f" {overlay.note} ({overlay.citation.text})" if overlay and overlay.note else ""
        yield Flag(code="exclusion" if excluded else "overlay", message=covers + effect + note)
        yield from (Flag(code="not_encoded", message=rule) for rule in (overlay.not_encoded if overlay else ()))
