"""Put a lot on record: its shape, its measures, and where it lies on the zoning map."""

import math
from collections.abc import Iterator

import numpy as np

from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Confidence, Evidence, Unknown, Value
from groundline_contracts.parcels import Parcel, Side
from groundline_contracts.site import Flag
from groundline_geometry.engines import ENVELOPE, ZONING
from groundline_geometry.lots import Lot
from groundline_geometry.zoning_map import Placement
from groundline_jurisdictions import spans
from groundline_jurisdictions.model import RuleSet
from groundline_jurisdictions.spans import Operand, Span, Text
from groundline_jurisdictions.vocabulary import SQFT_PER_ACRE

UNMAPPED = "The lot lies outside the zoning map, so its rules are not known."

_FACTS = {"lot_width": ("Lot width", "ft"), "lot_depth": ("Lot depth", "ft"), "lot_type": ("Lot type", "")}
_EVIDENCE_IDS = {"lot_area": "site.lot_area", "lot_sqft": "site.lot_area", "dist_abbr": "zoning.district"}


def record_lot(evidence: Evidence, parcel: Parcel, lot: Lot, dataset: Dataset, rules: RuleSet) -> None:
    evidence = evidence.of(ENVELOPE)
    trust = Confidence.ESTIMATED if dataset.invented else Confidence.VERIFIED
    shape = evidence.fact("site.boundary", "Lot boundary", len(lot.sides), "segments", dataset, trust)
    evidence.derive("site.lot_area", "Lot area", "sq ft", "area in a tangent plane at the centroid", [shape], lot.area)
    labels = ", ".join(side.label for side in Side if side in lot.sides)
    trust = Confidence.PROVISIONAL if Side.UNKNOWN in lot.sides else rules.sides_confidence
    evidence.fact("site.lot_lines", "Kinds of lot line", labels, "", dataset, trust)
    for name, (label, unit) in _FACTS.items():
        if name in parcel.facts:
            evidence.fact(f"site.{name}", label, parcel.facts[name], unit, dataset, rules.sides_confidence)


def evidence_for_variable(name: str, evidence: Evidence) -> Value | None:
    id = _EVIDENCE_IDS.get(name, f"site.{name}")
    return evidence.values.get(id)


def lot_variables(parcel: Parcel, lot: Lot, district: str) -> dict[str, Operand]:
    """A batch of one. A width or depth that the record lacks is still no more than the lot's diagonal."""
    west, south, east, north = lot.shape.bounds
    unmeasured = Span(0.0, math.hypot(east - west, north - south))
    return {
        "lot_width": unmeasured,
        "lot_depth": unmeasured,
        "lot_type": Text(""),
        **{name: spans.operand(value) for name, value in parcel.facts.items()},
        "dist_abbr": Text(district),
        "lot_sqft": spans.exactly(np.array([[lot.area]])),
        "lot_area": spans.exactly(np.array([[lot.area / SQFT_PER_ACRE]])),
    }


def record_district(evidence: Evidence, placement: Placement, dataset: Dataset, rules: RuleSet) -> None:
    evidence = evidence.of(ZONING)
    zoning_map = evidence.fact("zoning.map", "Zoning map", len(rules.districts), "districts", dataset)
    overlaid = any(o.effect == "unstated" and o.code in placement.overlays for o in rules.overlays)
    partial = len(placement.districts) > 1 or placement.unmapped
    evidence.derive(
        "zoning.district",
        "District",
        "",
        "the district that covers most of the lot",
        [evidence["site.boundary"], zoning_map],
        placement.district or Unknown(UNMAPPED),
        at_most=Confidence.PROVISIONAL if overlaid or partial else Confidence.VERIFIED,
    )


def lot_flags(lot: Lot, placement: Placement, dataset: Dataset, rules: RuleSet) -> Iterator[Flag]:
    district = placement.district
    if dataset.invented:
        yield Flag(code="invented", message="This lot is invented, for demonstration. It is no real place.")
    if district is None:
        yield Flag(code="unmapped", message=UNMAPPED)
    elif placement.unmapped:
        message = f"{placement.unmapped:.0%} of the lot lies beyond the zoning map, and takes the rules of {district}."
        yield Flag(code="beyond_map", message=message)
    if len(placement.districts) > 1:
        shares = ", ".join(f"{share:.0%} in {code}" for code, share in placement.districts.items())
        yield Flag(
            code="split_lot", message=f"The lot is split: {shares}. The rules of {district} are used throughout."
        )
    for overlay in rules.overlays:
        if share := placement.overlays.get(overlay.code):
            effect = " The source does not say how it changes the rules." * (overlay.effect == "unstated")
            yield Flag(code="overlay", message=f"{overlay.name} covers {share:.0%} of the lot.{effect}")
    if Side.UNKNOWN in lot.sides:
        message = (
            "Lot lines are unlabelled, so the envelope is a range: from the largest setback on each to the smallest."
        )
        yield Flag(code="unlabelled_sides", message=message)
    if lot.is_irregular:
        yield Flag(code="irregular_lot", message="The lot is irregular, so not all of its envelope may be usable.")
