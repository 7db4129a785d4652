"""Narrate one lot's layout: each candidate with its drawing and its evidence, and what is short where there is none."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from groundline_contracts.assumptions import CATALOGUE
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.evidence import Confidence, Evidence, Value
from groundline_contracts.schemes import Candidate, Construction, Option
from groundline_contracts.site import Flag, SiteAnalysis, UseAnalysis, UseStatus
from groundline_geometry.capacity.sizing import PERMITTED, Sizing
from groundline_geometry.engines import LAYOUT
from groundline_geometry.layout.brief import CONSTRUCTION_LIMITS, PARKING_DIMENSIONS, Brief
from groundline_geometry.layout.building_types import BuildingType, building_types
from groundline_geometry.layout.candidates import Candidates, standing_shapes
from groundline_geometry.layout.options import requests_for
from groundline_geometry.layout.reasons import Reasons
from groundline_geometry.layout.schemes import Laid, Layout
from groundline_geometry.layout.shortfall import shortfall
from groundline_geometry.layout.standing import LIVING_SHARE
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Terms

_CHOICES = tuple(name for name in CATALOGUE if name.startswith("design."))
_BY_AREA = (
    "No footprint of the standing building is on record, so the options that keep it were tested by area and are not "
    "drawn. Check on a survey that there is room."
)


def with_schemes(
    site: SiteAnalysis,
    evidence: Evidence,
    batch: Batch,
    terms: Terms,
    brief: Brief,
    sizings: Mapping[str, Sequence[Sizing]],
) -> SiteAnalysis:
    """`sizings` are, by use id, those on each part of the lot."""
    if brief.use and brief.use not in (ids := [use.id for use in terms.rules.uses]):
        hint = did_you_mean(brief.use, ids)
        raise InputError("unknown_use", f"There is no use {brief.use!r} here.{hint} The uses are {', '.join(ids)}.")
    uses = {use.id: use for use in site.uses if use.buildable and use.status is UseStatus.PERMITTED}
    uses = {
        id: use for id, use in uses.items() if evidence[f"{use.prefix}.floor_area"].value and brief.use in (None, id)
    }
    layout = Layout(batch, terms, brief, sizings, {id: np.ones(1, bool) for id in uses}, drawn=True)
    narrator = _Narrator(evidence.of(LAYOUT), batch, terms, brief, layout, uses)
    candidates = [each for laid in layout.laid for each in narrator.candidates(laid)]
    lacking = uses.keys() - {each.use for each in candidates if not each.needs_subdivision}
    shortfalls = {id: narrator.shortfall(sizings[id]) for id in uses if id in lacking}
    if candidates and layout.standing.can_be_kept[0]:
        candidates.append(narrator.keeping(uses[candidates[0].use]))
    by_area = any(not each.placed for each in candidates)
    flags = (Flag(code="by_area", message=_BY_AREA),) if by_area else ()
    return replace(site, candidates=tuple(candidates), shortfalls=shortfalls, flags=(*flags, *site.flags))


class _Narrator:
    def __init__(
        self,
        evidence: Evidence,
        batch: Batch,
        terms: Terms,
        brief: Brief,
        layout: Layout,
        uses: Mapping[str, UseAnalysis],
    ) -> None:
        self.evidence, self.batch, self.brief, self.standing, self.uses = evidence, batch, brief, layout.standing, uses
        self.terms, self.named = terms, Counter[str]()

    def shortfall(self, sizings: Sequence[Sizing]) -> str:
        """Of a new building on the part of the lot with the most capacity."""
        sizing = max(sizings, key=lambda each: each.strict.floor_area[0] if each.ranks[0] == PERMITTED else 0)
        option = self.brief.fixed("option") or next(each for each in Option if self.brief.wants(each))
        if option != Option.REBUILD:
            return f"The option asked for ({Option(str(option)).label.lower()}) is not allowed or has no room here."
        return shortfall(next(requests_for(sizing, np.ones(1, bool), self.standing, self.brief)))

    def keeping(self, use: UseAnalysis) -> Candidate:
        units = float(self.standing.units[0])
        candidate = Candidate(
            id=Option.KEEP.value,
            type=Option.KEEP.value,
            name=Option.KEEP.label,
            use=use.id,
            product=use.product,
            option=Option.KEEP,
            units_kept=0 if np.isnan(units) else int(units),
            shapes=tuple(standing_shapes(self.standing, 0)),
        )
        self._record(candidate, "nothing is built or pulled down", [self.evidence["site.lot_area"], *self._standing()])
        return candidate

    def candidates(self, laid: Laid) -> Iterator[Candidate]:
        use, drawn = self.uses[laid.fit.sizing.use.id], Candidates(laid, self.standing)
        units, floor_area = (self.evidence[f"{use.prefix}.{name}"].number for name in ("units", "floor_area"))
        reasons = Reasons(laid.fit, units, floor_area, in_several_districts=len(self.batch.parts) > 1)
        formula = "the largest of its type that the rules, the lot's shape and the parking leave room for"
        for number in np.flatnonzero(laid.figures["worthwhile"]).tolist():
            candidate = drawn[number]
            self.named[candidate.id] += 1
            if (count := self.named[candidate.id]) > 1:
                candidate = replace(candidate, id=f"{candidate.id}_{count}")
            candidate = replace(candidate, why=reasons.of(candidate, number))
            self._record(candidate, formula, list(self._inputs(candidate, laid, number)))
            yield candidate

    def _record(self, candidate: Candidate, formula: str, inputs: Sequence[Value]) -> None:
        at_most = Confidence.ESTIMATED if candidate.placed else Confidence.PROVISIONAL
        label = f"Scheme tried, {candidate.name.lower()}"
        self.evidence.derive(
            candidate.value_id, label, "", formula, inputs, candidate.name, at_most=at_most, note=candidate.why
        )

    def _standing(self) -> list[Value]:
        ids = ("existing.building_area", "existing.units", "existing.storeys", "existing.footprint")
        return [self.evidence[id] for id in ids if id in self.evidence and self.evidence[id].value is not None]

    def _inputs(self, candidate: Candidate, laid: Laid, number: int) -> Iterator[Value]:
        use, designs, design = self.uses[candidate.use], laid.fit.designs, int(laid.fit.plans["design"][number])
        figures = (f"{use.prefix}.{name}" for name in ("units", "floor_area", "envelope_area"))
        for id in (*figures, *use.standards):
            if id in self.evidence and self.evidence[id].value is not None:
                yield self.evidence[id]
        yield from self._standing()
        if candidate.option is Option.CONVERT:
            yield self.terms.read_local_figure(LIVING_SHARE, self.evidence)
        else:
            yield from (self._type(each) for each in (designs.types[design], designs.grounds[design]) if each)
        choices, names = self.brief.choices, [name for name in _CHOICES if name in self.brief.choices.given]
        if "design.parking_per_unit" not in names and candidate.option is not Option.ACCESSORY:
            names.append(f"{use.product}.market_parking")
        if laid.fit.plans["waived"][number]:
            names.append("parking.unparked_up_to")
        if candidate.parking_spaces:
            names += PARKING_DIMENSIONS.values()
        if candidate.shop_area:
            names += ["parking.shop_ratio", *({"commercial.ground_share"} & choices.given.keys())]
        if candidate.option is Option.ACCESSORY:
            names += ["accessory.unit_size", "accessory.min_unit_size"]
        if candidate.units:
            names += ["layout.rear_light", "layout.size_tolerance"]
        names += CONSTRUCTION_LIMITS[: list(Construction).index(candidate.construction) + 1]
        yield from (choices.read(name, self.evidence) for name in names)

    def _type(self, kind: BuildingType) -> Value:
        id = f"building_type.{kind.id}"
        if id not in self.evidence:
            shipped = building_types().get(kind.id) == kind
            chosen_by, source = ("default", "Groundline's type") if shipped else ("user", "Your type")
            basis = f"{source}. {kind.describe()}"
            self.evidence.assumption(
                id, "Building type", kind.name, "", Confidence.ESTIMATED, chosen_by=chosen_by, basis=basis
            )
        return self.evidence[id]
