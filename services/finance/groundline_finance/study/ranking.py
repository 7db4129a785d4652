"""Price every scheme that a lot could have, and put them in order."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Evidence, Unknown
from groundline_contracts.figures import rough_dollars
from groundline_contracts.finance import RankedScheme
from groundline_contracts.hints import to_set
from groundline_contracts.schemes import CANDIDATE_FIGURES, Candidate, Option
from groundline_contracts.screen import SCHEME_FIGURES
from groundline_contracts.site import Flag, SiteAnalysis, UseAnalysis, UseStatus
from groundline_finance.deal.price import number_of
from groundline_finance.deal.schemes import price_schemes
from groundline_finance.estimates.deal_choices import DealChoices
from groundline_finance.estimates.recipe import KEEPING, Recipe
from groundline_finance.local.market import LOCAL_FIGURES
from groundline_finance.pro_forma.batch import leaves_of

_MOST_NAMED = 4
_WORTH_SAYING = 1.1


class Ranked(NamedTuple):
    use: UseAnalysis
    # None where no layout was tried, so that the use's yield is what is priced.
    candidate: Candidate | None
    land_value: float
    revenue_basis: str | None
    # None where nothing is built.
    recipe: Recipe | None

    @property
    def name(self) -> str:
        return self.candidate.name if self.candidate else self.use.name

    @property
    def can_be_kept(self) -> bool:
        return self.recipe is not None and not (self.candidate and self.candidate.needs_subdivision)


def rank_schemes(site: SiteAnalysis, evidence: Evidence, choices: DealChoices) -> list[Ranked]:
    """The one to keep comes first, and then the others by what they can pay for the land."""
    uses = {use.id: use for use in site.uses}
    schemes: list[tuple[UseAnalysis, Candidate | None]]
    if site.candidates is None:
        schemes = [(use, None) for use in site.uses if use.buildable and use.status is UseStatus.PERMITTED]
    else:
        schemes = [(uses[candidate.use], candidate) for candidate in site.candidates]
    if not schemes:
        return []
    of_lot = {
        id: number_of(evidence[id]) for id in ("site.lot_area", "deal.standing_value", *LOCAL_FIGURES) if id in evidence
    }
    rows = [_row(evidence, use, candidate) | of_lot for use, candidate in schemes]
    priced = price_schemes({name: np.array([row[name] for row in rows]) for name in rows[0]}, choices)
    ranking = [
        Ranked(schemes[n][0], schemes[n][1], float(priced.land_value[n]), priced.revenue_basis[n], priced.recipes[n])
        for n in priced.best_first(np.zeros(len(rows), np.intp)).tolist()
    ]
    kept = next((each for each in ranking if each.can_be_kept), None)
    return sorted(ranking, key=lambda each: (each is not kept, -np.nan_to_num(each.land_value, nan=-np.inf)))


def _row(evidence: Evidence, use: UseAnalysis, candidate: Candidate | None) -> dict[str, Any]:
    names = [name for name in SCHEME_FIGURES if name != "site.lot_area"]
    if candidate is None:
        return {"product": use.product} | {name: float(evidence[f"{use.prefix}.{name}"].number) for name in names}
    row: dict[str, Any] = {name: getattr(candidate, name) for name in ("product", "option", "construction")}
    for name in (*names, *CANDIDATE_FIGURES):
        field, _, kind = name.partition(".")
        row[name] = float(candidate.dwellings.get(kind, 0) if kind else getattr(candidate, field) or 0)
    return row


def record_ranking(ranking: Sequence[Ranked], evidence: Evidence, choices: DealChoices) -> Iterator[RankedScheme]:
    standing = evidence["deal.standing_value"]
    for each in ranking:
        if (candidate := each.candidate) is None:
            continue
        read = leaves_of(each.recipe, choices) if each.recipe else ["land.closing_share"]
        # Candidates are priced in groups, so these may take in a rate that only another of the group needs.
        assumed = [evidence[name] for name in read if name in evidence and name != standing.id]
        inputs = [evidence[candidate.value_id], *assumed, *([standing] if candidate.option in KEEPING else [])]
        keeps = candidate.option is Option.KEEP
        value = evidence.derive(
            f"{candidate.value_id}.land_value",
            f"Residual land value, {candidate.name[0].lower()}{candidate.name[1:]}",
            "USD",
            "its value as it stands ÷ (1 + closing costs)" if keeps else "this scheme's own pro forma",
            inputs,
            round(each.land_value, 2) if np.isfinite(each.land_value) else Unknown("It could not be priced."),
        )
        yield RankedScheme(
            id=candidate.id,
            name=candidate.name,
            use=candidate.use,
            option=candidate.option.value,
            units=candidate.units,
            storeys=candidate.storeys,
            land_value=value.id,
        )


def changed_headline(
    site: SiteAnalysis, ranking: Sequence[Ranked], evidence: Evidence, choices: DealChoices
) -> Iterator[Flag]:
    """Says so where the user's figures for money, and not the lot, chose what the report is about."""
    money = [
        name for name in choices.given if choices.catalogue[name].topic in ("cost", "market") and name != "land.price"
    ]
    if not money or len(ranking) < 2:
        return
    others = {name: value for name, value in choices.given.items() if name not in money}
    usual = rank_schemes(site, evidence, DealChoices(Choices(choices.listed, others)))[0]
    best = ranking[0]
    if (usual.use.id, usual.name) != (best.use.id, best.name):
        named = ", ".join(money[:_MOST_NAMED]) + (" and others" if len(money) > _MOST_NAMED else "")
        message = f"What you set ({named}) changed the headline from {_described(usual)} to {_described(best)}."
        yield Flag(code="headline_changed", message=message, hints=(to_set("design.type"),))


def better_for_sale(
    site: SiteAnalysis, ranking: Sequence[Ranked], evidence: Evidence, choices: DealChoices
) -> Iterator[Flag]:
    """Flats are let by default and houses sold, so where homes are dear a duplex can beat a block that would sell better."""
    tenure = "apartment.tenure"
    if tenure in choices.chosen or not any(f"sales.{age}.apartment" in evidence for age in ("new", "older")):
        return
    sold = rank_schemes(site, evidence, DealChoices(Choices(choices.listed, choices.given | {tenure: "for_sale"})))[0]
    if sold.land_value > _WORTH_SAYING * max(ranking[0].land_value, 0):
        message = (
            f"Flats are priced here to be let. Sold at the prices of nearby condominiums, {_described(sold)} "
            f"could pay {rough_dollars(sold.land_value)}."
        )
        yield Flag(code="better_for_sale", message=message, hints=(to_set(tenure, "for_sale"),))


def _described(scheme: Ranked) -> str:
    if scheme.candidate is None:
        return f"“{scheme.use.name}”"
    return f"“{scheme.candidate.name}” ({scheme.use.name.lower()})"
