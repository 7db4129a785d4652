"""One parcel's zoning, envelope and yield for every use, with its evidence."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import shapely
from msgspec import structs

from groundline_contracts.assumptions import Choices
from groundline_contracts.base import Scalar
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Evidence, Value
from groundline_contracts.parcels import Parcel
from groundline_contracts.site import Flag, SiteAnalysis, UseAnalysis, UseStatus
from groundline_geometry.capacity.sizing import Envelopes
from groundline_geometry.engines import ENVELOPE, YIELD, ZONING
from groundline_geometry.envelope.methods import Method
from groundline_geometry.lots.shapes import Lot, outline_of
from groundline_geometry.study.lot_evidence import lot_flags, lot_variables, record_district, record_facts, record_lot
from groundline_geometry.study.part_study import PartStudy
from groundline_geometry.study.split_evidence import combine_parts
from groundline_geometry.study.standard_evidence import Grounds
from groundline_geometry.zoning.parts import parts_of
from groundline_geometry.zoning.zoning_map import Placement, ZoningMap
from groundline_jurisdictions.governing import govern
from groundline_jurisdictions.model import RuleSet


@dataclass(frozen=True)
class Jurisdiction:
    dataset: Dataset
    rules: RuleSet
    map: ZoningMap
    # What every result under these rules must say, such as that they are a draft.
    flags: tuple[Flag, ...] = ()


def analyse_site(
    parcel: Parcel, jurisdiction: Jurisdiction, choices: Choices, stated: Mapping[str, Scalar] | None = None
) -> tuple[SiteAnalysis, dict[str, Value]]:
    """`stated` are the facts that the user gave, from `stated_facts`."""
    dataset, rules, stated = jurisdiction.dataset, jurisdiction.rules, stated or {}
    if "sides" in parcel.supplied:
        outdated = {fact.name for fact in rules.facts if fact.from_lot_lines}
        parcel = structs.replace(parcel, facts={n: value for n, value in parcel.facts.items() if n not in outdated})
    evidence, lot = Evidence(YIELD), Lot.from_parcel(parcel)
    placement = jurisdiction.map.place(shapely.from_wkb(parcel.wkb))
    record_lot(evidence, parcel, lot, dataset, rules)
    record_district(evidence, placement, dataset, rules)
    record_facts(evidence, parcel, dataset, rules, stated)
    parts = list(_part_studies(evidence, parcel, lot, placement, rules, choices, stated))
    uses: list[UseAnalysis] = []
    for use in rules.uses:
        if found := {part.stem: part.use(use) for part in parts if use.id in part.permissions}:
            uses.append(found[""] if "" in found else combine_parts(evidence, use, found))
    sized = any(use.status is UseStatus.PERMITTED and use.standards for use in uses)
    encoded = rules.district(placement.district or "") is not None
    standards, envelope = parts[0].any_use() if encoded and not sized else ((), None)
    flags = [
        *jurisdiction.flags,
        *lot_flags(parcel, lot, placement, dataset, rules),
        *(flag for part in parts for flag in part.flags()),
        *(Flag(code="not_encoded", message=rule) for rule in rules.not_encoded),
    ]
    site = SiteAnalysis(
        jurisdiction_name=rules.name,
        parcel_id=parcel.parcel_id,
        address=parcel.address,
        centroid=(round(lot.plane.longitude, 9), round(lot.plane.latitude, 9)),
        outline=outline_of(lot.shape),
        sides=lot.sides,
        district=placement.district,
        district_name=parts[0].district.name if parts else None,
        districts=placement.districts,
        overlays=(*placement.overlays, *placement.exclusions),
        uses=tuple(uses),
        standards=standards,
        envelope=envelope,
        flags=tuple(sorted(dict.fromkeys(flags), key=lambda flag: flag.code == "not_encoded")),
    )
    return site, evidence.values


def _part_studies(
    evidence: Evidence,
    parcel: Parcel,
    lot: Lot,
    placement: Placement,
    rules: RuleSet,
    choices: Choices,
    stated: Mapping[str, Scalar],
) -> Iterator[PartStudy]:
    parts = parts_of(lot, placement)
    for number, part in enumerate(parts, 1):
        method = choices.read("envelope.method", evidence.of(ENVELOPE)).value
        stem, place, area = "", evidence["zoning.district"], evidence["site.lot_area"]
        if len(parts) > 1:
            stem, formula = f"part{number}.", "the lot's land in one district"
            label = f"District of part {number}"
            place = evidence.of(ZONING).derive(f"{stem}district", label, "", formula, [place], part.district)
            label = f"Area in {part.district}"
            area = evidence.of(ENVELOPE).derive(f"{stem}area", label, "sq ft", formula, [area, place], part.area)
        grounds = Grounds(evidence, rules, govern(rules, part.district, placement.overlays), place, area)
        land = lot if part.barred is None else replace(lot, barred=part.barred)
        envelopes = Envelopes(land, None if method == "auto" else Method(str(method)))
        variables = lot_variables(parcel, lot, part.district, rules, stated)
        yield PartStudy(grounds, stem, part.area, variables, envelopes, choices)
