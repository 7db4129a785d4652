"""Value the lot as it stands, price every scheme, keep the one that can pay most, and give the verdict."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Evidence, Value
from groundline_contracts.finance import FinanceAnalysis
from groundline_contracts.schemes import record_scheme
from groundline_contracts.site import SiteAnalysis, UseStatus
from groundline_finance.comps.book import SalesBook
from groundline_finance.deal.price import record_price
from groundline_finance.deal.verdict import record_verdict, verdict_sentence
from groundline_finance.engines import PRO_FORMA
from groundline_finance.estimates.deal_choices import DealChoices
from groundline_finance.estimates.revenue import driver_of
from groundline_finance.local.market import LocalMarket, Source
from groundline_finance.local.rents import RentBook
from groundline_finance.study.caveats import Caveats
from groundline_finance.study.debt import years_of
from groundline_finance.study.headline import record_headline, record_no_scheme
from groundline_finance.study.ranking import Ranked, better_for_sale, changed_headline, rank_schemes, record_ranking
from groundline_finance.study.sensitivity import movers_of, sensitivity_of
from groundline_finance.study.statements import formulas_of, rent_roll_of, statements_of
from groundline_finance.study.underwriting import Underwriting
from groundline_finance.valuation import value_as_is
from groundline_finance.valuation.reconciliation import compare_with_residual


def analyse_finance(
    site: SiteAnalysis,
    values: dict[str, Value],
    choices: Choices,
    sales: SalesBook | None = None,
    rents: Sequence[RentBook] = (),
) -> FinanceAnalysis:
    """Adds its figures to `values`. The as-is value comes first, so that no figure of a scheme can enter it."""
    evidence, terms = Evidence(PRO_FORMA, values), DealChoices.of(choices)
    valuation, flags = value_as_is(evidence, terms, site.centroid, sales)
    record_price(evidence, terms)
    sources = LocalMarket(sales, rents).record(evidence, site.centroid, terms)
    ranking = rank_schemes(site, evidence, terms)
    underwritten = _underwrite(site, ranking, evidence, terms)
    if ranking and ranking[0].can_be_kept:
        analysis = _headline(underwritten[ranking[0].use.id], ranking[0], sources)
        flags = (
            *changed_headline(site, ranking, evidence, terms),
            *better_for_sale(site, ranking, evidence, terms),
            *analysis.flags,
            *flags,
        )
    else:
        analysis = record_no_scheme(evidence, site)
        record_verdict(evidence)
    return replace(
        analysis,
        ranking=tuple(record_ranking(ranking, evidence, terms)),
        valuation=replace(valuation, comparison=compare_with_residual(evidence)),
        flags=flags,
    )


def _underwrite(
    site: SiteAnalysis, ranking: Sequence[Ranked], evidence: Evidence, choices: DealChoices
) -> dict[str, Underwriting]:
    """Each permitted use's best scheme. A use that waits on a fact or a permit is not laid out, and goes by area."""
    best = {each.use.id: each.candidate for each in reversed(ranking) if each.can_be_kept}
    priced = [use for use in site.uses if use.id in best or (use.buildable and use.status is not UseStatus.PERMITTED)]
    return {use.id: Underwriting(evidence, use, choices, best.get(use.id)) for use in priced}


def _headline(scheme: Underwriting, best: Ranked, sources: Mapping[str, Source]) -> FinanceAnalysis:
    evidence = scheme.evidence
    record_headline(evidence, best.use)
    if best.candidate:
        record_scheme(evidence, best.candidate)
    label, formula = "What the rents or prices are taken from", "the least sure of their sources"
    evidence.derive("deal.revenue_basis", label, "", formula, [evidence["revenue.market"]], str(best.revenue_basis))
    record_verdict(evidence)
    caveats = Caveats(scheme, best.revenue_basis, sources)
    is_valued = scheme.residual.value is not None
    return FinanceAnalysis(
        headline_use=best.use.id,
        verdict=verdict_sentence(evidence, caveats.price_words(), caveats.revenue_words()),
        cash_flow=scheme.cash_flow(),
        flags=tuple(caveats.flags()),
        scheme=best.candidate.id if best.candidate else None,
        statements=statements_of(scheme),
        rent_roll=rent_roll_of(scheme),
        years=tuple(years_of(scheme, scheme.deal)) if scheme.recipe.rental else (),
        sensitivity=sensitivity_of(scheme) if is_valued else None,
        driver=driver_of(scheme.recipe),
        movers=movers_of(scheme) if is_valued else (),
        formulas=tuple(formulas_of(scheme).items()),
    )
