"""The status on one parcel of every use that the rules name, with no building sized."""

from collections.abc import Mapping, Sequence

from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Confidence, weakest
from groundline_contracts.parcels import LOT_LINES_DOUBT, Parcel
from groundline_contracts.site import UseAnalysis, UseStatus
from groundline_contracts.zoning import MappedOverlay, UseRuling, UseStatuses
from groundline_geometry.capacity.confidence import anywhere, district_confidence, presumed_in_status
from groundline_geometry.study.lot_evidence import lot_flags
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Jurisdiction
from groundline_jurisdictions.eligibility import Status, rule_on

# A use that one part of a lot prohibits may yet be allowed in a part whose rules are not known.
_PREFERRED = sorted(UseStatus, key=lambda status: status is UseStatus.PROHIBITED)


def use_statuses(
    parcel: Parcel, jurisdiction: Jurisdiction, stated: Mapping[str, Scalar], sized: Sequence[UseAnalysis] = ()
) -> UseStatuses:
    """On a split lot a use has its best status in any part. A use in `sized` keeps the status that its study gave."""
    rules, batch = jurisdiction.rules, Batch.of(parcel, jurisdiction)
    placement = batch.placements[0]
    names = {use.id: use.name for use in rules.uses} | {activity.id: activity.name for activity in rules.activities}
    studied = {use.id: Status(use.status, use.reason, use.hints) for use in sized}
    placed = district_confidence(placement, rules)
    measured = Confidence.PROVISIONAL if LOT_LINES_DOUBT in parcel.facts else Confidence.ESTIMATED
    best: dict[str, UseRuling] = {}
    for group in batch.groups(batch.undivided, rules, stated):
        code, variables = group.district.code, group.site.variables
        for permission in group.district.permissions:
            id, cited = permission.use, permission.citation
            status, reason, hints = studied.get(id) or rule_on(permission, code, variables, rules)
            if id in best and _PREFERRED.index(best[id].status) <= _PREFERRED.index(status):
                continue
            allowed = status not in (UseStatus.PROHIBITED, UseStatus.NOT_ENCODED)
            part = f"This is for the part of the lot in {code}." if allowed and len(placement.districts) > 1 else None
            tested = [level for each in permission.requires for level in (each.citation.confidence, measured)]
            if anywhere(presumed_in_status(group.site, permission).values()):
                tested.append(Confidence.PROVISIONAL)
            best[id] = UseRuling(
                id=id,
                name=names[id],
                status=status,
                reason=" ".join(filter(None, (reason, permission.note if allowed else None, part))) or None,
                citation=cited.text,
                url=cited.url,
                effective=cited.effective,
                confidence=weakest([cited.confidence, placed, *tested]),
                hints=hints,
            )
    return UseStatuses(
        parcel_id=parcel.parcel_id,
        address=parcel.address,
        district=placement.district,
        dataset_sha256=jurisdiction.dataset.sha256,
        uses=tuple(best[id] for id in names if id in best),
        flags=(*jurisdiction.flags, *lot_flags(batch)),
        overlays=_mapped_overlays(jurisdiction, placement.overlays | placement.exclusions),
    )


def _mapped_overlays(jurisdiction: Jurisdiction, shares: Mapping[str, float]) -> tuple[MappedOverlay, ...]:
    names = {overlay.code: overlay.name for overlay in jurisdiction.rules.overlays}
    codes = dict.fromkeys(code for layer, code in jurisdiction.map.keys if layer != "district")
    return tuple(MappedOverlay(code=code, name=names.get(code, code), share=shares.get(code, 0)) for code in codes)
