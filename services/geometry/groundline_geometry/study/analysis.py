"""One parcel's zoning, envelope and yield for every use, and its schemes, with its evidence."""

from collections.abc import Iterator, Mapping

from groundline_contracts.assumptions import Choices
from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Evidence, Value
from groundline_contracts.parcels import Parcel
from groundline_contracts.site import Flag, SiteAnalysis, UseAnalysis, UseStatus
from groundline_contracts.stopping import checkpoint
from groundline_geometry.capacity.sizing import PROHIBITED, Sizing, scalar, size_use
from groundline_geometry.engines import ENVELOPE, YIELD, ZONING
from groundline_geometry.layout.brief import Brief
from groundline_geometry.lots.shapes import outline_of
from groundline_geometry.study.existing import most_by_right, nonconformity, record_existing
from groundline_geometry.study.lot_evidence import lot_flags, record_district, record_facts, record_lot
from groundline_geometry.study.part_study import PartStudy
from groundline_geometry.study.presumptions import presumption_flags
from groundline_geometry.study.scheme_evidence import with_schemes
from groundline_geometry.study.split_evidence import combine_parts
from groundline_geometry.study.standard_evidence import RuleRecorder
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Jurisdiction, Terms

# The ids of a split lot's figures begin with a stem, such as "part1.". An undivided lot's have none.
_WHOLE_LOT = ""


def analyse_site(
    parcel: Parcel,
    jurisdiction: Jurisdiction,
    choices: Choices,
    stated: Mapping[str, Scalar] | None = None,
    brief: Brief | None = None,
    schemes: bool = True,
) -> tuple[SiteAnalysis, dict[str, Value]]:
    """`stated` are the facts that the user gave, from `stated_facts`. Without `schemes`, nothing is laid out."""
    dataset, rules = jurisdiction.dataset, jurisdiction.rules
    terms = Terms(rules, choices, stated or {})
    batch, evidence = Batch.of(parcel, jurisdiction, terms.method), Evidence(YIELD)
    parcel, lot, placement = batch.parcels[0], batch.lots.lot(0), batch.placements[0]
    record_lot(evidence, parcel, lot, dataset, rules)
    record_district(evidence, placement, dataset, rules)
    record_facts(evidence, parcel, dataset, rules, terms.stated)
    record_existing(evidence, parcel, dataset, choices)
    parts = list(_part_studies(evidence, batch, terms))
    uses: list[UseAnalysis] = []
    sizings = {}
    for use in rules.uses:
        checkpoint()
        rulings = {part: ruling for part in parts if (ruling := size_use(part.group, use, terms))}
        sizings[use.id] = [ruling for ruling in rulings.values() if isinstance(ruling, Sizing)]
        if use.exception and all(ruling.ranks[0] == PROHIBITED for ruling in rulings.values()):
            continue
        found = {part.stem: part.use(ruling) for part, ruling in rulings.items()}
        if _WHOLE_LOT in found:
            uses.append(found[_WHOLE_LOT])
        elif found:
            uses.append(combine_parts(evidence, list(rulings.values()), found))
    sized = any(use.status is UseStatus.PERMITTED and use.standards for use in uses)
    encoded = rules.district(placement.district or "") is not None
    standards, envelope = parts[0].any_use() if encoded and not sized else ((), None)
    flags = [
        *jurisdiction.flags,
        *lot_flags(batch),
        *presumption_flags(evidence, batch, terms, most_by_right(evidence, uses)),
        *(nonconformity([part.recorder for part in parts], uses, parcel) if parts else ()),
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
    if schemes:
        site = with_schemes(site, evidence, batch, terms, brief or Brief(choices), sizings)
    return site, evidence.values


def _part_studies(evidence: Evidence, batch: Batch, terms: Terms) -> Iterator[PartStudy]:
    """Each part of a lot has a district of its own, so it is a group of one."""
    for number, group in enumerate(batch.groups(batch.parts, terms.rules, terms.stated), 1):
        terms.choices.read("envelope.method", evidence.of(ENVELOPE))
        stem, place, area = _WHOLE_LOT, evidence["zoning.district"], evidence["site.lot_area"]
        if len(batch.parts) > 1:
            stem = f"part{number}."
            formula = "the lot's land in one district"
            code = group.district.code
            label = f"District of part {number}"
            place = evidence.of(ZONING).derive(f"{stem}district", label, "", formula, [place], code)
            label, sqft = f"Area in {code}", scalar(group.site.area)
            area = evidence.of(ENVELOPE).derive(f"{stem}area", label, "sq ft", formula, [area, place], sqft)
        yield PartStudy(RuleRecorder(evidence, terms.rules, group, place, area), stem, terms.choices)
