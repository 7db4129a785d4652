"""One parcel's zoning, envelope and yield for every use, with its evidence."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from groundline_contracts.assumptions import Choices
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Confidence, Evidence, Reading, Unknown, Value
from groundline_contracts.parcels import Parcel
from groundline_contracts.site import EnvelopeDrawing, Flag, SiteAnalysis, UseAnalysis, UseStatus
from groundline_geometry.capacity import capacity_of
from groundline_geometry.constraints import APPLIED
from groundline_geometry.engines import ENVELOPE, YIELD, ZONING
from groundline_geometry.envelope import Method
from groundline_geometry.lot_evidence import lot_flags, lot_variables, record_district, record_lot
from groundline_geometry.lots import Lot, outline_of
from groundline_geometry.schemes import Program, Scheme, Site
from groundline_geometry.standard_evidence import Envelopes, record_envelope, record_standards, scalar
from groundline_geometry.yield_evidence import YieldRecord
from groundline_geometry.zoning_map import ZoningMap
from groundline_jurisdictions.model import District, Permission, RuleSet, UseType
from groundline_jurisdictions.vocabulary import STANDARDS

ANY_USE = "any_use"


@dataclass(frozen=True)
class Jurisdiction:
    dataset: Dataset
    rules: RuleSet
    map: ZoningMap


def analyse_site(parcel: Parcel, jurisdiction: Jurisdiction, choices: Choices) -> tuple[SiteAnalysis, dict[str, Value]]:
    dataset, rules = jurisdiction.dataset, jurisdiction.rules
    evidence, lot = Evidence(YIELD), Lot.from_parcel(parcel)
    placement = jurisdiction.map.place(shapely.from_wkb(parcel.wkb))
    record_lot(evidence, parcel, lot, dataset, rules)
    record_district(evidence, placement, dataset, rules)
    flags = list(lot_flags(lot, placement, dataset, rules))
    district = rules.district(placement.district or "")
    uses: tuple[UseAnalysis, ...] = ()
    standards: tuple[str, ...] = ()
    envelope = None
    if district:
        study = _DistrictStudy(evidence, parcel, lot, rules, district, choices)
        permissions = {permission.use: permission for permission in district.permissions}
        uses = tuple(study.use(use, permissions[use.id]) for use in rules.uses if use.id in permissions)
        if not any(use.status is UseStatus.PERMITTED and use.standards for use in uses):
            standards, envelope = study.any_use()
        flags += study.flags()
    site = SiteAnalysis(
        jurisdiction_name=rules.name,
        parcel_id=parcel.parcel_id,
        address=parcel.address,
        centroid=(round(lot.plane.longitude, 9), round(lot.plane.latitude, 9)),
        outline=outline_of(lot.shape),
        sides=lot.sides,
        district=placement.district,
        district_name=district.name if district else None,
        districts=placement.districts,
        overlays=tuple(placement.overlays),
        uses=uses,
        standards=standards,
        envelope=envelope,
        flags=tuple(flags),
    )
    return site, evidence.values


class _DistrictStudy:
    def __init__(
        self, evidence: Evidence, parcel: Parcel, lot: Lot, rules: RuleSet, district: District, choices: Choices
    ) -> None:
        self.evidence, self.district, self.choices = evidence, district, choices
        method = choices.read("envelope.method", evidence.of(ENVELOPE)).value
        self.envelopes = Envelopes(lot, None if method == "auto" else Method(str(method)))
        self.site = Site(
            standards={(standard.name, standard.bound): standard for standard in district.standards},
            definitions=rules.definitions,
            variables=lot_variables(parcel, lot, district.code),
            area=np.array([[lot.area]]),
            envelope_areas=self.envelopes.areas,
        )
        self.unapplied = [key for key in self.site.standards if key not in APPLIED]

    def flags(self) -> Iterator[Flag]:
        for name, bound in self.unapplied:
            label = STANDARDS[name].label if name in STANDARDS else repr(name)
            yield Flag(code="not_applied", message=f"The {bound}imum {label} is not tested by the yield: check it.")
        for rule in self.district.not_encoded:
            yield Flag(code="not_encoded", message=rule)

    def any_use(self) -> tuple[tuple[str, ...], EnvelopeDrawing | None]:
        """The standards and envelope with nothing known of the building."""
        standards = record_standards(self.evidence, ANY_USE, self.site, self.district, self.site.variables)
        _, drawing = record_envelope(self.evidence, ANY_USE, self.site, self.envelopes, standards)
        return tuple(value.id for value in standards.values()), drawing

    def use(self, use: UseType, permission: Permission) -> UseAnalysis:
        prefix, citation, status = f"use.{use.id}", permission.citation, permission.status
        unknown = Unknown(permission.note or f"The rules for {use.name} are not encoded.")
        premises = Reading()
        premises.inputs.append(
            self.evidence.of(ZONING).rule(
                f"{prefix}.status",
                "Status",
                unknown if status is UseStatus.NOT_ENCODED else status.value,
                "",
                citation.confidence,
                citation=citation.text,
                effective=citation.effective,
                url=citation.url,
                inputs=[self.evidence["zoning.district"]],
            )
        )
        reason = None
        if status is UseStatus.NOT_ENCODED:
            reason = unknown.reason
        elif status is UseStatus.PROHIBITED:
            reason = f"Not permitted in {self.district.code}."
        elif use.needs_subdivision and not premises(self.choices.read("site.subdivide", self.evidence)):
            reason = "Each dwelling needs its own lot, and no subdivision is assumed: set site.subdivide=yes."
        if reason is None:
            return self._solve(use, status, prefix, premises)
        self.evidence.derive(f"{prefix}.units", "Dwellings", "units", "none", premises.inputs, 0, note=reason)
        return UseAnalysis(id=use.id, name=use.name, product=use.product, status=status, reason=reason)

    def _solve(self, use: UseType, status: UseStatus, prefix: str, premises: Reading) -> UseAnalysis:
        program = Program.read(use.product, lambda name: premises(self.choices.read(name, self.evidence)))
        strict = capacity_of(self.site, use, program)
        ranged = (
            strict.undecided
            or "U" in self.envelopes.lot.sides
            or ("setback_dist_boundary", "min") in self.site.standards
        )
        lenient = capacity_of(self.site, use, program, "lenient") if ranged else strict
        scheme = Scheme(self.site, use, program, "strict", scalar(strict.storeys), 0.0)
        scheme = scheme.with_units(max(scalar(strict.units.value), scheme.least_units))
        standards = record_standards(self.evidence, prefix, self.site, self.district, scheme)
        _, drawing = record_envelope(self.evidence, prefix, self.site, self.envelopes, standards)
        # A concept scheme is never sure, and a standard that it does not test might forbid it.
        at_most = Confidence.PROVISIONAL if standards.keys() & set(self.unapplied) else Confidence.ESTIMATED
        record = YieldRecord(self.evidence, prefix, scheme, strict, lenient, standards, premises.inputs, at_most)
        reason = record.reason()
        return UseAnalysis(
            id=use.id,
            name=use.name,
            product=use.product,
            status=status,
            reason=reason,
            buildable=reason is None,
            standards=tuple(value.id for value in standards.values()),
            ceilings=record.summary(),
            envelope=drawing,
        )
