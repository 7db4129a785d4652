"""Test a jurisdiction's rules against the town as built."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from groundline_contracts.audit import Audit, Cause, DistrictAudit
from groundline_contracts.parcel_facts import HOMES
from groundline_contracts.parcels import Parcel
from groundline_contracts.stopping import checkpoint
from groundline_geometry.capacity import open_facts
from groundline_geometry.capacity.constraints import LABELS
from groundline_geometry.capacity.outcomes import CONSTRAINTS, Outcomes
from groundline_geometry.capacity.sizing import PERMITTED, SPECIAL_PERMIT
from groundline_geometry.capacity.yields import Yields
from groundline_geometry.screening.isolation import isolating_faults
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Jurisdiction, Terms
from groundline_geometry.zoning.nonconforming import rights_of
from groundline_jurisdictions.facts import all_facts
from groundline_jurisdictions.model import UseType
from groundline_parcels.plane import Shapes

_EXAMPLES = 3
_DISTRICTS_NAMED = 5
_NOT_FACTS = {
    open_facts.DISTRICT: "The lot lies outside the zoning map",
    open_facts.RULES: "The district's rules are not encoded",
    open_facts.LOT_LINES: "The labels of the lot's lines",
    open_facts.JUDGEMENT: "A condition that the rules give only in words",
    "error": "The parcel could not be screened",
}
_REFUSALS = {name: f"Stopped by {label}" for name, label in LABELS.items()} | {
    "envelope": "The setbacks leave too little room",
    "use": "No housing is permitted on the lot",
    "special_permit": "Housing needs a special permit",
    "condition": "Housing waits on a fact that is not known",
}


class _Finding(NamedTuple):
    parcel_id: str
    district: str | None = None
    # Empty where the answer is usable.
    waits_on: Sequence[str] = ("error",)
    presumes: Sequence[str] = ()
    is_home: bool = False
    is_known: bool = False
    is_over: bool = False
    refused_by: str | None = None
    may_rebuild: bool = False


class _Tally:
    """Lots by cause."""

    def __init__(self) -> None:
        self.districts: dict[str, Counter[str]] = defaultdict(Counter)
        self.examples: dict[str, list[str]] = defaultdict(list)

    def add(self, names: Iterable[str], finding: _Finding) -> None:
        for name in names:
            self.districts[name][finding.district or "unmapped"] += 1
            self.examples[name] = sorted([*self.examples[name], finding.parcel_id])[:_EXAMPLES]

    def causes(self, labels: Mapping[str, str]) -> tuple[Cause, ...]:
        causes = (
            Cause(
                name=name,
                label=labels.get(name, name),
                lots=districts.total(),
                districts=dict(sorted(districts.items(), key=lambda item: (-item[1], item[0]))[:_DISTRICTS_NAMED]),
                examples=tuple(self.examples[name]),
            )
            for name, districts in self.districts.items()
        )
        return tuple(sorted(causes, key=lambda cause: (-cause.lots, cause.name)))


def audit(jurisdiction: Jurisdiction, chunks: Iterable[Sequence[Parcel]]) -> Audit:
    """Under the default assumptions, with no fact stated."""
    waiting, presuming, refusing = _Tally(), _Tally(), _Tally()
    by_district: dict[str | None, Counter[str]] = defaultdict(Counter)
    for finding in (finding for parcels in chunks for finding in _findings(jurisdiction, parcels)):
        waiting.add(finding.waits_on, finding)
        presuming.add(finding.presumes, finding)
        refusing.add(filter(None, [finding.refused_by]), finding)
        counts = by_district[finding.district]
        counts["lots"] += 1
        counts["undecided"] += bool(finding.waits_on)
        counts["presumed"] += bool(finding.presumes)
        counts["homes"] += finding.is_home
        counts["homes_refused"] += bool(finding.refused_by)
        counts["homes_unknown"] += finding.is_home and not finding.is_known
        counts["may_rebuild"] += finding.may_rebuild
        counts["over"] += finding.is_over
    total: Counter[str] = sum(by_district.values(), Counter())
    labels = {name: fact.label for name, fact in all_facts(jurisdiction.rules.facts).items()} | _NOT_FACTS
    districts = (
        DistrictAudit(district=code, **{name: counts[name] for name in ("lots", "undecided", "homes", "homes_refused")})
        for code, counts in by_district.items()
    )
    usable = total["lots"] - total["undecided"]
    return Audit(
        jurisdiction_name=jurisdiction.rules.name,
        dataset_sha256=jurisdiction.dataset.sha256,
        lots=total["lots"],
        usable=usable,
        usable_share=round(usable / total["lots"], 4) if total["lots"] else None,
        presumed=total["presumed"],
        presumptions=presuming.causes(labels),
        waits_on=waiting.causes(labels),
        homes=total["homes"],
        homes_refused=total["homes_refused"],
        homes_refused_share=round(total["homes_refused"] / total["homes"], 4) if total["homes"] else None,
        homes_unknown=total["homes_unknown"],
        refusals=refusing.causes(_REFUSALS),
        homes_that_may_rebuild=total["may_rebuild"],
        homes_over_the_limit=total["over"],
        districts=tuple(
            sorted(districts, key=lambda each: (-each.undecided, -each.homes_refused, each.district or ""))
        ),
    )


def _findings(jurisdiction: Jurisdiction, parcels: Sequence[Parcel]) -> Iterator[_Finding]:
    checkpoint()
    terms = Terms.of(jurisdiction.rules, {})

    def work(some: Sequence[Parcel], shapes: Shapes) -> list[_Finding]:
        return list(_findings_in(Yields(Batch(some, shapes, jurisdiction), terms)))

    for which, found in isolating_faults(parcels, work):
        yield from [_Finding(parcels[which[0]].parcel_id)] if isinstance(found, str) else found


def _findings_in(yields: Yields) -> Iterator[_Finding]:
    may_rebuild = np.zeros(len(yields.lots), bool)
    for group in yields.groups:
        # The place -1, for no right, finds the last entry.
        rebuilds = np.array([*(right.may == "rebuild" for right in group.district.nonconforming), False])
        may_rebuild[group.lots] |= rebuilds[rights_of(group)]
    for lot, (parcel, units) in enumerate(zip(yields.batch.parcels, yields.best["units"].tolist(), strict=True)):
        standing, usable = _standing(parcel), yields.usable[lot]
        refused = standing > 0 and units == 0
        yield _Finding(
            parcel_id=parcel.parcel_id,
            district=yields.batch.districts[lot],
            waits_on=() if usable else yields.waits_on[lot].split(", "),
            presumes=yields.presumes[lot].split(", ") if usable and yields.presumes[lot] else (),
            is_home=standing > 0,
            is_known=not np.isnan(units),
            is_over=0 < units < standing,
            refused_by=_refusal(yields, lot, standing) if refused else None,
            may_rebuild=bool(refused and may_rebuild[lot]),
        )


def _standing(parcel: Parcel) -> float:
    """The fewest dwellings that the record shows."""
    units = parcel.facts.get("existing_units", parcel.facts.get("existing_units_low"))
    return float(parcel.facts.get("existing_use") in HOMES) if units is None or isinstance(units, str) else units


def _refusal(yields: Yields, lot: int, standing: float) -> str:
    """What stops the permitted use that is most like what stands."""
    if not yields.usable[lot]:
        return "condition"
    outcomes = zip(yields.terms.rules.uses, yields.each[:, lot], strict=False)
    housing = [(use, outcome) for use, outcome in outcomes if use.product.residential]
    if any(outcome["rank"] == SPECIAL_PERMIT and outcome["buildable"] for _, outcome in housing):
        return "special_permit"

    def unlikeness(pair: tuple[UseType, Outcomes]) -> tuple[bool, bool, int]:
        use, outcome = pair
        is_its_size = use.min_units <= standing <= (use.max_units or standing)
        return outcome["rank"] != PERMITTED, not is_its_size, -use.party_walls

    if sized := [pair for pair in housing if pair[1]["sized"]]:
        return str(CONSTRAINTS[min(sized, key=unlikeness)[1]["binding"]])
    return "special_permit" if any(outcome["rank"] == SPECIAL_PERMIT for _, outcome in housing) else "use"
