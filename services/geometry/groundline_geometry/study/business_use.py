"""Whether zoning allows a kind of business on a parcel."""

from collections.abc import Mapping

import shapely

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Confidence, Evidence, Unknown, Value
from groundline_contracts.parcels import Parcel
from groundline_contracts.research import ParcelUse
from groundline_contracts.site import UseStatus
from groundline_contracts.zoning import FACT_PREFIX, UseRuling
from groundline_geometry.engines import ZONING
from groundline_geometry.study.use_statuses import use_statuses
from groundline_geometry.zoning.jurisdiction import Jurisdiction
from groundline_jurisdictions.facts import stated_facts
from groundline_jurisdictions.trades.categories import Category

_VERDICTS = {
    UseStatus.PERMITTED: "is permitted",
    UseStatus.CONDITIONAL: "is allowed on conditions",
    UseStatus.SPECIAL_PERMIT: "needs a special permit",
    UseStatus.PROHIBITED: "is not allowed",
}


def _record(evidence: Evidence, category: Category, ruling: UseRuling | None, facts: list[Value], unknown: str) -> None:
    label = "Zoning status of the use"
    if ruling is None or ruling.status not in _VERDICTS:
        evidence.derive("zoning.use_status", label, "", "the district's table of uses", facts, Unknown(unknown))
        return
    use = evidence.assumption(
        "zoning.use",
        "Use in the zoning rules",
        ruling.name,
        "",
        Confidence.ESTIMATED,
        chosen_by="default",
        basis=f"The closest use to the category {category.id}. The zoning office decides which use a business is.",
    )
    evidence.rule(
        "zoning.use_status",
        label,
        ruling.status.value.replace("_", " "),
        "",
        ruling.confidence,
        citation=ruling.citation,
        effective=ruling.effective,
        url=ruling.url,
        inputs=[*facts, use],
        note=ruling.reason,
    )


def business_use(
    parcel: Parcel, jurisdiction: Jurisdiction, category: Category, assumptions: Mapping[str, Scalar]
) -> tuple[ParcelUse, dict[str, Value]]:
    """A category that the rules do not name is unknown, and never taken as allowed or as prohibited."""
    if stray := [name for name in assumptions if not name.startswith(FACT_PREFIX)]:
        raise InputError("unknown_assumption", f"Only facts, named {FACT_PREFIX}NAME, bear on a use; not {stray[0]!r}.")
    rules, stated = jurisdiction.rules, stated_facts(jurisdiction.rules, assumptions)
    statuses = use_statuses(parcel, jurisdiction, stated)
    named = {use.id for use in rules.uses} | {activity.id for activity in rules.activities}
    closest = next((id for id in (category.id, *category.zoning_uses) if id in named), None)
    ruling = next((use for use in statuses.uses if use.id == closest), None)
    status, code = ruling.status if ruling else UseStatus.NOT_ENCODED, statuses.district
    if ruling and status in _VERDICTS:
        verdict = f"The use “{ruling.name}” {_VERDICTS[status]} on this lot, in district {code}."
    elif code:
        verdict = f"The rules loaded do not say whether district {code} allows {category.name.lower()}. Ask the zoning office."
    else:
        verdict = "The lot lies in no mapped district, so its allowed uses are not known. Ask the zoning office."
    evidence = Evidence(ZONING)
    mapped = code or Unknown("The lot lies in no mapped district.")
    sure = Confidence.PROVISIONAL if jurisdiction.dataset.invented else Confidence.VERIFIED
    facts = [evidence.fact("zoning.district", "District", mapped, "", jurisdiction.dataset, sure)]
    for name, value in sorted(stated.items()):
        label = name.replace("_", " ").capitalize()
        facts.append(
            evidence.assumption(
                FACT_PREFIX + name, label, value, "", Confidence.ESTIMATED, chosen_by="user", basis="As stated."
            )
        )
    _record(evidence, category, ruling, facts, verdict)
    centre, district = shapely.from_wkb(parcel.wkb).centroid, rules.district(code or "")
    found = ParcelUse(
        jurisdiction_name=rules.name,
        parcel_id=parcel.parcel_id,
        address=parcel.address,
        centroid=(round(centre.x, 7), round(centre.y, 7)),
        district=code,
        district_name=district.name if district else None,
        use=ruling.name if ruling else None,
        status=status,
        verdict=verdict,
        notes=(*([ruling.reason] if ruling and ruling.reason else []), *(flag.message for flag in statuses.flags)),
    )
    return found, evidence.values
