"""Narrate, as evidence, each use's sizing on one part of a lot."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Confidence, Unknown, Value
from groundline_contracts.hints import to_set
from groundline_contracts.site import EnvelopeDrawing, Flag, UseAnalysis, UseStatus
from groundline_geometry.capacity.confidence import citations_of, presumed_in_status
from groundline_geometry.capacity.constraints import APPLIED, LABELS
from groundline_geometry.capacity.open_facts import waits_on
from groundline_geometry.capacity.sizing import PROHIBITED, Ruling, Sizing, scalar
from groundline_geometry.engines import ZONING
from groundline_geometry.study.standard_evidence import RuleRecorder, record_envelope, record_standards
from groundline_geometry.study.yield_evidence import YieldRecord
from groundline_geometry.zoning.setbacks import bears_on
from groundline_geometry.zoning.site import Building, Key
from groundline_geometry.zoning.trial import Program
from groundline_jurisdictions.eligibility import Status, is_open, names_tested, rule_on
from groundline_jurisdictions.facts import all_facts, hints_to_state
from groundline_jurisdictions.model import Fact, Permission
from groundline_jurisdictions.vocabulary import LOT_MEASURES, STANDARDS

ANY_USE = "any_use"
NO_SUBDIVISION = "Each dwelling needs its own lot, and no subdivision is assumed."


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
        return self._listed(standards), drawing

    def use(self, ruling: Ruling) -> UseAnalysis:
        use, rules = ruling.use, self.recorder.rules
        prefix, premises = f"{self.stem}use.{use.id}", []
        found = Status(list(UseStatus)[ruling.ranks[0]])
        if found.status is not UseStatus.PERMITTED:
            listed = rule_on(ruling.permission, self.district.code, self.group.site.variables, rules)
            found = listed._replace(status=found.status)

        def read(name: str) -> float:
            premises.append(self.choices.read(name, self.evidence))
            return premises[-1].number

        if ruling.ranks[0] < PROHIBITED and use.needs_subdivision and not read("site.subdivide"):
            found = Status(found.status, NO_SUBDIVISION, (to_set("site.subdivide", "yes"),))
        assumed = {}
        if isinstance(ruling, Sizing):
            # This puts on record the assumptions that the sizing read.
            Program.read(use.product, read)
            reliefs = [all_facts(rules.facts)[name] for name in ruling.reliefs]
            found = self._with_reliefs(found, reliefs, str(ruling.stopped_by[0])) if reliefs else found
            assumed = {fact.name: self._assume(fact) for fact in reliefs}
        premises.insert(0, self._record_status(prefix, ruling.permission, found, assumed))
        analysis = UseAnalysis(id=use.id, name=use.name, product=use.product, **found._asdict())
        if isinstance(ruling, Sizing):
            return self._record_sizing(ruling, prefix, analysis, premises, assumed)
        self.evidence.derive(
            f"{prefix}.units", "Dwellings", "units", "none", premises, 0, note=found.reason, hints=found.hints
        )
        return analysis

    def _with_reliefs(self, found: Status, reliefs: Sequence[Fact], constraint: str) -> Status:
        """A measure that is in doubt may yet meet the standard, so it is offered beside the reliefs."""
        in_doubt = constraint in LOT_MEASURES and is_open(constraint, self.group.site.variables)
        unless = " and ".join(fact.label[0].lower() + fact.label[1:] for fact in reliefs)
        stopped = f"It {'may be' if in_doubt else 'is'} stopped by {LABELS[constraint]}, unless {unless}."
        names = [fact.name for fact in reliefs] + ([constraint] if in_doubt else [])
        hints = (*found.hints, *hints_to_state(names, self.recorder.rules))
        return Status(found.status, f"{found.reason} {stopped}" if found.reason else stopped, hints)

    def _assume(self, fact: Fact) -> Value:
        id = f"assumed.{fact.name}"
        basis = "Not known. It is taken as true only for the uses that are conditional on it"
        if id not in self.evidence:
            zoning = self.evidence.of(ZONING)
            zoning.assumption(id, fact.label, True, "", Confidence.ESTIMATED, chosen_by="default", basis=basis)
        return self.evidence[id]

    def _record_status(self, prefix: str, permission: Permission, found: Status, assumed: Mapping[str, Value]) -> Value:
        unknown = found.status is UseStatus.NOT_ENCODED
        tested = self.recorder.inputs(sorted(names_tested(permission)), presumed_in_status(self.group.site, permission))
        return self.recorder.cite(
            f"{prefix}.status",
            "Status",
            Unknown(str(found.reason)) if unknown else found.status.value,
            "",
            citations_of(permission),
            [*tested, *assumed.values()],
            note=None if unknown else permission.note,
        )

    def _record_sizing(
        self, sizing: Sizing, prefix: str, analysis: UseAnalysis, premises: list[Value], assumed: Mapping[str, Value]
    ) -> UseAnalysis:
        standards = record_standards(self.recorder, prefix, sizing.trial, assumed)
        drawing = record_envelope(self.recorder, prefix, sizing.trial, standards)
        # A capacity rests on assumptions, and a standard that it does not test might forbid it.
        at_most = Confidence.PROVISIONAL if standards.keys() & set(self.unapplied) else Confidence.ESTIMATED
        record = YieldRecord(self.evidence, prefix, self.recorder.area, sizing, standards, premises, at_most)
        misfit = record.reason()
        if misfit:
            with np.errstate(divide="ignore", invalid="ignore"):
                waiting = (waits_on(sizing)[0] or "").split(", ")
            # A use that does not fit still needs whatever its status does.
            reason = " ".join(filter(None, (misfit, _even_with_a_permit(sizing), analysis.reason)))
            analysis = replace(analysis, reason=reason, hints=hints_to_state(waiting, self.recorder.rules))
        return replace(
            analysis,
            buildable=misfit is None,
            standards=self._listed(standards),
            ceilings=record.summary(),
            envelope=drawing,
        )

    def _listed(self, standards: Mapping[Key, Value]) -> tuple[str, ...]:
        """A through lot has a front at each end, and so no rear yard."""
        has_rear = np.any(bears_on("setback_rear", self.group.envelopes.lots))
        return tuple(value.id for (name, _), value in standards.items() if has_rear or name != "setback_rear")


def _even_with_a_permit(sizing: Sizing) -> str | None:
    """Why a limit that a special permit lifts for the lot's other uses does not help this one."""
    eased = sizing.by_permit
    if eased is None or scalar(eased.units.value) or eased.units.binding[0] == sizing.strict.units.binding[0]:
        return None
    return f"A special permit could lift that, but it would still be stopped by {LABELS[str(eased.units.binding[0])]}."
