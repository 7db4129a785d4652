"""The uses of one part of a lot, under one district's rules, with their evidence."""

from collections.abc import Iterator, Mapping

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Confidence, Reading, Unknown, Value
from groundline_contracts.site import EnvelopeDrawing, Flag, UseAnalysis, UseStatus
from groundline_geometry.capacity.constraints import APPLIED
from groundline_geometry.capacity.kernel import Capacity, capacity_of
from groundline_geometry.capacity.sizing import Envelopes, Sized, scalar, site_of, size_use
from groundline_geometry.engines import ZONING
from groundline_geometry.study.standard_evidence import Grounds, record_envelope, record_standards
from groundline_geometry.study.yield_evidence import YieldRecord
from groundline_geometry.zoning.schemes import Program, Scheme
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.intervals import Operand
from groundline_jurisdictions.model import Fact, Permission, UseType
from groundline_jurisdictions.vocabulary import STANDARDS

ANY_USE = "any_use"


class PartStudy:
    def __init__(
        self,
        grounds: Grounds,
        stem: str,
        area: float,
        variables: Mapping[str, Operand],
        envelopes: Envelopes,
        choices: Choices,
    ) -> None:
        """Its figures have ids that begin with `stem`, which is empty where the part is the whole lot."""
        self.grounds, self.stem, self.envelopes, self.choices = grounds, stem, envelopes, choices
        self.evidence, self.district = grounds.evidence, grounds.district
        self.site = site_of(grounds.rules, self.district, variables, area, envelopes)
        self.permissions = {permission.use: permission for permission in self.district.permissions}
        self.unapplied = [key for key in self.site.standards if key not in APPLIED]

    def flags(self) -> Iterator[Flag]:
        for name, bound in self.unapplied:
            label = STANDARDS[name].label if name in STANDARDS else repr(name)
            yield Flag(code="not_applied", message=f"The {bound}imum {label} is not tested by the yield: check it.")
        for rule in self.district.not_encoded:
            yield Flag(code="not_encoded", message=rule)

    def any_use(self) -> tuple[tuple[str, ...], EnvelopeDrawing | None]:
        """The standards and envelope with nothing known of the building."""
        standards = record_standards(self.grounds, ANY_USE, self.site, self.site.variables, {})
        _, drawing = record_envelope(self.grounds, ANY_USE, self.site, self.envelopes, standards)
        return tuple(value.id for value in standards.values()), drawing

    def use(self, use: UseType) -> UseAnalysis:
        prefix, permission, premises = f"{self.stem}use.{use.id}", self.permissions[use.id], Reading()

        def read(name: str) -> float:
            return premises(self.choices.read(name, self.evidence))

        sized = size_use(self.site, self.grounds.rules, self.district.code, use, permission, read)
        assumed = {fact.name: self._assume(fact) for fact in sized.assumed}
        premises.inputs.insert(0, self._record_status(prefix, permission, sized, assumed))
        if sized.program and sized.capacity:
            return self._record_scheme(use, prefix, sized, sized.program, sized.capacity, premises.inputs, assumed)
        self.evidence.derive(f"{prefix}.units", "Dwellings", "units", "none", premises.inputs, 0, note=sized.reason)
        return UseAnalysis(id=use.id, name=use.name, product=use.product, status=sized.status, reason=sized.reason)

    def _assume(self, fact: Fact) -> Value:
        id, basis = (
            f"assumed.{fact.name}",
            "Not known. It is taken as true only for the uses that are conditional on it",
        )
        if id not in self.evidence:
            zoning = self.evidence.of(ZONING)
            zoning.assumption(id, fact.label, True, "", Confidence.ESTIMATED, chosen_by="default", basis=basis)
        return self.evidence[id]

    def _record_status(self, prefix: str, permission: Permission, sized: Sized, assumed: Mapping[str, Value]) -> Value:
        tests = [parse(precondition.test) for precondition in permission.requires if precondition.test]
        unknown = sized.status is UseStatus.NOT_ENCODED
        return self.grounds.cite(
            f"{prefix}.status",
            "Status",
            Unknown(str(sized.reason)) if unknown else sized.status.value,
            "",
            [permission.citation, *(precondition.citation for precondition in permission.requires)],
            [*self.grounds.inputs(sorted({name for test in tests for name in test.names})), *assumed.values()],
            note=None if unknown else permission.note,
        )

    def _record_scheme(
        self,
        use: UseType,
        prefix: str,
        sized: Sized,
        program: Program,
        strict: Capacity,
        premises: list[Value],
        assumed: Mapping[str, Value],
    ) -> UseAnalysis:
        site = sized.site
        ranged = (
            strict.undecided or "U" in self.envelopes.lot.sides or ("setback_dist_boundary", "min") in site.standards
        )
        lenient = capacity_of(site, use, program, "lenient") if ranged else strict
        scheme = Scheme(site, use, program, "strict", scalar(strict.storeys), 0.0)
        scheme = scheme.with_units(max(scalar(strict.units.value), scheme.least_units))
        standards = record_standards(self.grounds, prefix, site, scheme, assumed)
        _, drawing = record_envelope(self.grounds, prefix, site, self.envelopes, standards)
        # A concept scheme is never sure, and a standard that it does not test might forbid it.
        at_most = Confidence.PROVISIONAL if standards.keys() & set(self.unapplied) else Confidence.ESTIMATED
        area = self.grounds.area
        record = YieldRecord(self.evidence, prefix, area, scheme, strict, lenient, standards, premises, at_most)
        misfit = record.reason()
        return UseAnalysis(
            id=use.id,
            name=use.name,
            product=use.product,
            status=sized.status,
            reason=misfit or sized.reason,
            buildable=misfit is None,
            standards=tuple(value.id for value in standards.values()),
            ceilings=record.summary(),
            envelope=drawing,
        )
