"""Narrate, as evidence, each use's sizing on one part of a lot."""

from collections.abc import Iterator, Mapping, Sequence

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Confidence, Unknown, Value
from groundline_contracts.site import EnvelopeDrawing, Flag, UseAnalysis, UseStatus
from groundline_geometry.capacity.confidence import citations_of
from groundline_geometry.capacity.constraints import APPLIED, LABELS
from groundline_geometry.capacity.sizing import PROHIBITED, Ruling, Sizing
from groundline_geometry.engines import ZONING
from groundline_geometry.study.standard_evidence import RuleRecorder, record_envelope, record_standards
from groundline_geometry.study.use_statuses import status_of
from groundline_geometry.study.yield_evidence import YieldRecord
from groundline_geometry.zoning.site import Building
from groundline_geometry.zoning.trial import Program
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.eligibility import how_to_state, is_open
from groundline_jurisdictions.model import Fact, Permission
from groundline_jurisdictions.vocabulary import LOT_MEASURES, STANDARDS

ANY_USE = "any_use"
NO_SUBDIVISION = "Each dwelling needs its own lot, and no subdivision is assumed: set site.subdivide=yes."


class PartStudy:
    def __init__(self, recorder: RuleRecorder, stem: str, choices: Choices) -> None:
        """Its figures have ids that begin with `stem`, which is empty where the part is the whole lot."""
        self.recorder, self.stem, self.choices = recorder, stem, choices
        self.evidence, self.group, self.district = recorder.evidence, recorder.group, recorder.group.district
        self.unapplied = [key for key in self.group.site.standards if key not in APPLIED]

    def flags(self) -> Iterator[Flag]:
        for name, bound in self.unapplied:
            label = STANDARDS[name].label if name in STANDARDS else repr(name)
            yield Flag(code="not_applied", message=f"The {bound}imum {label} is not tested by the yield: check it.")
        for rule in self.district.not_encoded:
            yield Flag(code="not_encoded", message=rule)

    def any_use(self) -> tuple[tuple[str, ...], EnvelopeDrawing | None]:
        """The standards and envelope with nothing known of the building."""
        building = Building(self.group.site)
        standards = record_standards(self.recorder, ANY_USE, building, {})
        drawing = record_envelope(self.recorder, ANY_USE, building, standards)
        return tuple(value.id for value in standards.values()), drawing

    def use(self, ruling: Ruling) -> UseAnalysis:
        use, rules, status = ruling.use, self.recorder.rules, list(UseStatus)[ruling.ranks[0]]
        prefix, premises = f"{self.stem}use.{use.id}", []
        reason = None
        if status is not UseStatus.PERMITTED:
            _, reason = status_of(ruling.permission, self.district.code, self.group.site.variables, rules)

        def read(name: str) -> float:
            premises.append(self.choices.read(name, self.evidence))
            return premises[-1].number

        if ruling.ranks[0] < PROHIBITED and use.needs_subdivision and not read("site.subdivide"):
            reason = NO_SUBDIVISION
        if not isinstance(ruling, Sizing):
            premises.insert(0, self._record_status(prefix, ruling.permission, status, reason, {}))
            self.evidence.derive(f"{prefix}.units", "Dwellings", "units", "none", premises, 0, note=reason)
            return UseAnalysis(id=use.id, name=use.name, product=use.product, status=status, reason=reason)
        # This puts on record the assumptions that the sizing read.
        Program.read(use.product, read)
        exemptions = [fact for fact in rules.facts if fact.name in ruling.exemptions]
        if exemptions:
            reason = " ".join(filter(None, [reason, self._waiting_on(exemptions, str(ruling.stopped_by[0]))]))
        assumed = {fact.name: self._assume(fact) for fact in exemptions}
        premises.insert(0, self._record_status(prefix, ruling.permission, status, reason, assumed))
        return self._record_sizing(ruling, prefix, status, reason, premises, assumed)

    def _waiting_on(self, exemptions: Sequence[Fact], constraint: str) -> str:
        """A measure that is in doubt may yet meet the standard, so it is offered beside the exemptions."""
        in_doubt = constraint in LOT_MEASURES and is_open(constraint, self.group.site.variables)
        unless = " and ".join(fact.label[0].lower() + fact.label[1:] for fact in exemptions)
        names = [fact.name for fact in exemptions] + ([constraint] if in_doubt else [])
        deciding = how_to_state(names, self.recorder.rules)
        return f"It {'may be' if in_doubt else 'is'} stopped by {LABELS[constraint]}, unless {unless}. {deciding}"

    def _assume(self, fact: Fact) -> Value:
        id, basis = (
            f"assumed.{fact.name}",
            "Not known. It is taken as true only for the uses that are conditional on it",
        )
        if id not in self.evidence:
            zoning = self.evidence.of(ZONING)
            zoning.assumption(id, fact.label, True, "", Confidence.ESTIMATED, chosen_by="default", basis=basis)
        return self.evidence[id]

    def _record_status(
        self, prefix: str, permission: Permission, status: UseStatus, reason: str | None, assumed: Mapping[str, Value]
    ) -> Value:
        tests = [parse(precondition.test) for precondition in permission.requires if precondition.test]
        unknown = status is UseStatus.NOT_ENCODED
        return self.recorder.cite(
            f"{prefix}.status",
            "Status",
            Unknown(str(reason)) if unknown else status.value,
            "",
            citations_of(permission),
            [*self.recorder.inputs(sorted({name for test in tests for name in test.names})), *assumed.values()],
            note=None if unknown else permission.note,
        )

    def _record_sizing(
        self,
        sizing: Sizing,
        prefix: str,
        status: UseStatus,
        reason: str | None,
        premises: list[Value],
        assumed: Mapping[str, Value],
    ) -> UseAnalysis:
        use, trial, area = sizing.use, sizing.trial, self.recorder.area
        standards = record_standards(self.recorder, prefix, trial, assumed)
        drawing = record_envelope(self.recorder, prefix, trial, standards)
        # A capacity rests on assumptions, and a standard that it does not test might forbid it.
        at_most = Confidence.PROVISIONAL if standards.keys() & set(self.unapplied) else Confidence.ESTIMATED
        ends = sizing.strict, sizing.lenient
        record = YieldRecord(self.evidence, prefix, area, trial, *ends, standards, premises, at_most)
        misfit = record.reason()
        return UseAnalysis(
            id=use.id,
            name=use.name,
            product=use.product,
            status=status,
            reason=misfit or reason,
            buildable=misfit is None,
            standards=tuple(value.id for value in standards.values()),
            ceilings=record.summary(),
            envelope=drawing,
        )
