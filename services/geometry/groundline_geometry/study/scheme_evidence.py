"""Narrate one lot's layout: each candidate with its drawing and its evidence, and what is short where there is none."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace

from groundline_contracts.assumptions import CATALOGUE
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.evidence import Confidence, Evidence, Value
from groundline_contracts.products import Product
from groundline_contracts.schemes import FLAT_KINDS, Candidate, Construction, Option, Placed, Role
from groundline_contracts.site import Flag, SiteAnalysis, UseAnalysis, UseStatus
from groundline_geometry.capacity.sizing import PERMITTED, Sizing
from groundline_geometry.engines import LAYOUT
from groundline_geometry.layout.brief import CONSTRUCTION_LIMITS, PARKING_DIMENSIONS, Brief
from groundline_geometry.layout.building_types import BuildingType, building_types
from groundline_geometry.layout.drawing import Drawing, rings_of
from groundline_geometry.layout.options import requests_for
from groundline_geometry.layout.schemes import Laid, Layout
from groundline_geometry.layout.shortfall import shortfall
from groundline_geometry.layout.solver import records
from groundline_geometry.layout.solving import pieces_of
from groundline_geometry.layout.standing import LIVING_SHARE
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Terms

_WHOLE = ("storeys", "units", "surface_stalls", "tuck_under_stalls", "podium_stalls", "units_kept", "new_lots")
_AREAS = ("floor_area", "net_area", "shop_area", "footprint", "paved_area", "demolition_area", "converted_area")
_CHOICES = tuple(name for name in CATALOGUE if name.startswith("design."))
_STANDING_STOREY = 10.0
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
    candidates = [
        narrator.candidate(laid, number, pieces)
        for laid in layout.laid
        for number, pieces in enumerate(pieces_of(laid.fit.request, laid.fit.plans, laid.fit.limits))
        if laid.figures["worthwhile"][number]
    ]
    lacking = uses.keys() - {each.use for each in candidates if not each.needs_subdivision}
    shortfalls = {id: narrator.shortfall(sizings[id]) for id in uses if id in lacking}
    if candidates and layout.standing.can_be_kept[0]:
        candidates.append(narrator.keeping(uses[candidates[0].use]))
    by_area = any(not each.placed for each in candidates)
    flags = (Flag(code="by_area", message=_BY_AREA),) if by_area else ()
    return replace(site, candidates=tuple(candidates), shortfalls=shortfalls, flags=(*flags, *site.flags))


def _with_bedrooms(shapes: Iterable[Placed], flats: Mapping[str, int]) -> Iterator[Placed]:
    """Flats that are drawn as whole houses, as in a duplex, take their kinds from the mix."""
    kinds = Counter(flats).elements()
    return (replace(each, kind=next(kinds)) if each.kind == Product.APARTMENT else each for each in shapes)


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
        self.relative_sizes = [brief.number(f"mix.{kind}.size") for kind in FLAT_KINDS]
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
            shapes=tuple(self._standing_shapes()),
        )
        self._record(candidate, "nothing is built or pulled down", [self.evidence["site.lot_area"], *self._standing()])
        return candidate

    def candidate(self, laid: Laid, number: int, pieces: records.Records) -> Candidate:
        fit, plan = laid.fit, laid.fit.plans[number]
        row: dict[str, Any] = {name: column[number] for name, column in laid.figures.items()}
        use, option, kind = self.uses[row["use"]], fit.option, fit.designs.named(int(plan["design"]))
        stem = f"{use.id}.{kind.id}" if option is not Option.SPLIT else f"{use.id}.split"
        self.named[stem] += 1
        placed = option is Option.REBUILD or bool(self.standing.is_drawn[0])
        flats = {name: int(row[f"dwellings.{name}"]) for name in FLAT_KINDS if row[f"dwellings.{name}"]}
        whole = {use.product.value: int(row["units"])} if row["units"] else {}
        candidate = Candidate(
            id=stem if self.named[stem] == 1 else f"{stem}_{self.named[stem]}",
            type=kind.id,
            name=f"{kind.name} on a new lot" if option is Option.SPLIT else kind.name,
            use=use.id,
            product=use.product,
            option=option,
            construction=Construction(row["construction"]),
            buildings=int(plan["buildings"]),
            height=float(row["storeys"] * fit.sizing.program.storey_height + fit.request.rules.added_height),
            dwellings=flats or whole,
            width=float(row["width"]),
            units_removed=None if np.isnan(row["units_removed"]) else int(row["units_removed"]),
            affordable_share=float(row["affordable_share"]),
            needs_subdivision=option is Option.SPLIT and not self.brief.may_subdivide,
            placed=placed,
            shapes=tuple(_with_bedrooms(self._shapes(laid, number, pieces), flats)) if placed else (),
            **{name: int(row[name]) for name in _WHOLE},  # type: ignore[arg-type]
            **{name: float(row[name]) for name in _AREAS},  # type: ignore[arg-type]
        )
        candidate = replace(candidate, why=self._why(candidate, laid, number))
        formula = "the largest of its type that the rules, the lot's shape and the parking leave room for"
        self._record(candidate, formula, list(self._inputs(candidate, laid, number)))
        return candidate

    def _record(self, candidate: Candidate, formula: str, inputs: Sequence[Value]) -> None:
        at_most = Confidence.ESTIMATED if candidate.placed else Confidence.PROVISIONAL
        label = f"Scheme tried, {candidate.name.lower()}"
        self.evidence.derive(
            candidate.value_id, label, "", formula, inputs, candidate.name, at_most=at_most, note=candidate.why
        )

    def _shapes(self, laid: Laid, number: int, pieces: records.Records) -> Iterator[Placed]:
        if laid.fit.option is not Option.REBUILD:
            yield from self._standing_shapes()
        lot, offset = self.batch.lots.shapes[0], (0.0, 0.0)
        if laid.splits:
            split = laid.splits[number]
            # The new lot was laid out about its own centroid.
            lot, offset = split.new, (split.new.centroid.x, split.new.centroid.y)
            for kind, piece in (("kept", split.kept), ("new", split.new)):
                yield from (Placed(role=Role.NEW_LOT, ring=ring, kind=kind) for ring in rings_of(piece))
        yield from Drawing(laid.fit, number, pieces, lot, self.relative_sizes, offset).shapes()

    def _standing_shapes(self) -> Iterator[Placed]:
        if self.standing.is_drawn[0]:
            storeys = int(np.ceil(self.standing.storeys[0]))
            for ring in rings_of(shapely.make_valid(self.standing.shapes[0], method="structure")):
                yield Placed(role=Role.EXISTING, ring=ring, last_storey=storeys, top=storeys * _STANDING_STOREY)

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

    def _why(self, candidate: Candidate, laid: Laid, number: int) -> str | None:
        """How the scheme differs from the capacity, and any parking that it goes without."""
        use, plan = self.uses[candidate.use], laid.fit.plans[number]
        units, floor_area = (self.evidence[f"{use.prefix}.{name}"].number for name in ("units", "floor_area"))
        sentences = []
        if candidate.option is Option.REBUILD:
            most = int(laid.figures["units"].max())
            if plan["limited_by"] == records.THRESHOLD:
                sentences.append(
                    f"The rules allow {units:,.0f}; this has {candidate.units:,}, because they ask a larger building for "
                    "more parking or more affordable dwellings."
                )
            elif candidate.units < most and plan["limited_by"] not in (records.PARKING, records.PAVING):
                sentences.append(
                    f"The rules allow {units:,.0f}, and a larger building holds {most:,}; this one has "
                    f"{candidate.units:,}, because a lower or plainer building costs less to build."
                )
            elif candidate.units < units:
                fit = "fits" if candidate.units == 1 else "fit"
                sentences.append(
                    f"The rules allow {units:,.0f}; {candidate.units:,} {fit}, because of {self._cause(candidate, laid, number)}."
                )
            elif candidate.floor_area < 0.9 * floor_area:
                cause = self._cause(candidate, laid, number)
                sentences.append(
                    f"The rules allow {floor_area:,.0f} sq ft; {candidate.floor_area:,.0f} fit, because of {cause}."
                )
        elif candidate.option is Option.ACCESSORY:
            sentences.append("The standing building is kept, with an accessory dwelling behind it.")
        elif candidate.option is Option.CONVERT:
            sentences.append(
                f"The rules allow {units:,.0f}; the standing building is divided into {candidate.units:,}."
            )
        else:
            where = "on a new lot beside it" if candidate.option is Option.SPLIT else "behind it"
            sentences.append(f"The standing building is kept, and {candidate.units:,} more can be built {where}.")
        if plan["waived"]:
            sentences.append(
                "There is no room for the parking that the market wants, so it has only what the rules require."
            )
        if laid.fit.designs.named(int(plan["design"])).on_request:
            sentences.append("Check that the rules allow so many buildings on one lot: that was not tested.")
        elif candidate.shop_area and self.brief.shop_ground_share:
            sentences.append("Check that the rules allow the shops: that was not tested.")
        if candidate.parking_spaces and self.standing.is_landlocked[0]:
            sentences.append("The map shows no street beside the lot, so cars are taken to come in by a private one.")
        return " ".join(sentences) or None

    def _cause(self, candidate: Candidate, laid: Laid, number: int) -> str:
        plan, limit, fit = laid.fit.plans[number], laid.fit.limits[number], laid.fit
        causes = []
        if plan["limited_by"] == records.PARKING or plan["waived"]:
            causes.append("parking")
        elif plan["limited_by"] == records.PAVING:
            causes.append("the open space that parking would take")
        elif plan["limited_by"] == records.SHAPE or not plan["full"]:
            if candidate.storeys < fit.sizing.strict.storeys[0]:
                asked = (
                    "the storeys asked for"
                    if self.brief.fixed("storeys")
                    else f"keeping to {candidate.storeys} storeys"
                )
                causes.append(asked)
            elif plan["floor_area"] > 0.98 * limit["floor_area"] and candidate.product is Product.APARTMENT:
                causes.append("the floor area that stairs and corridors take")
            elif plan["footprint"] > 0.98 * min(limit["footprint"], limit["cover"] - plan["paved_area"]):
                causes.append("the limit on coverage")
            else:
                causes.append("the shape of the land within the yards")
        if candidate.shop_area:
            causes.append("the floor area given to shops")
        if fit.request.rules.others:
            causes.append("meeting the rules of all the lot's districts")
        elif len(self.batch.parts) > 1:
            causes.append("keeping to one of the lot's districts")
        return " and ".join(causes) or "the sizes that this type of building has"
