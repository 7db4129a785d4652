"""Value the lot as it stands, underwrite every use that can be built, and choose the headline."""

from collections.abc import Iterator

from msgspec.structs import replace

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Evidence, Value
from groundline_contracts.figures import format_value
from groundline_contracts.finance import FinanceAnalysis
from groundline_contracts.site import Flag, SiteAnalysis, UseStatus
from groundline_finance.comps.book import SalesBook
from groundline_finance.engines import PRO_FORMA
from groundline_finance.study.headline import conditional_uses, record_headline, record_no_scheme
from groundline_finance.study.underwriting import Underwriting
from groundline_finance.valuation import value_as_is
from groundline_finance.valuation.reconciliation import compare_with_residual


def analyse_finance(
    site: SiteAnalysis, values: dict[str, Value], choices: Choices, sales: SalesBook | None = None
) -> FinanceAnalysis:
    """Adds its figures to `values`. The as-is value comes first, so that no figure of a scheme can enter it."""
    evidence = Evidence(PRO_FORMA, values)
    valuation, flags = value_as_is(evidence, choices, site.centroid, sales)
    _record_land_price(evidence, choices)
    analysis = _underwrite(site, evidence, choices)
    valuation = replace(valuation, comparison=compare_with_residual(evidence))
    return replace(analysis, valuation=valuation, flags=(*analysis.flags, *flags, *_unpriced_demolition(evidence)))


def _unpriced_demolition(evidence: Evidence) -> Iterator[Flag]:
    standing, cleared = evidence.values.get("site.building_area"), evidence.values.get("site.demolition_area")
    if standing and standing.value and cleared and cleared.chosen_by == "default":
        message = f"The record shows {format_value(standing)} standing, and its demolition is not priced"
        yield Flag(code="demolition", message=f"{message}: set site.demolition_area to price it.")


def _record_land_price(evidence: Evidence, choices: Choices) -> None:
    as_is = evidence["value.as_is"]
    if "land.price" in choices.given or as_is.value is None:
        choices.read("land.price", evidence)
    else:
        evidence.derive(
            "land.price", "Land price", "USD", "the as-is value, as no price was given", [as_is], as_is.number
        )


def _underwrite(site: SiteAnalysis, evidence: Evidence, choices: Choices) -> FinanceAnalysis:
    underwritten = [Underwriting(evidence, use, choices) for use in site.uses if use.buildable]
    permitted = [each for each in underwritten if each.use.status is UseStatus.PERMITTED]
    if not permitted:
        nearest = next((use for use in site.uses if use.status is UseStatus.PERMITTED and use.standards), None)
        verdict = record_no_scheme(evidence, site, nearest)
        # The figures of a conditional use are then the lenient end, and are not those of any permitted one.
        return FinanceAnalysis(
            headline_use=nearest.id if nearest and not conditional_uses(site) else None, verdict=verdict
        )
    best = max(permitted, key=lambda each: each.residual.number)
    record_headline(evidence, best.use)
    return FinanceAnalysis(headline_use=best.use.id, verdict=_verdict(evidence), cash_flow=best.cash_flow())


def _verdict(evidence: Evidence) -> str:
    residual, price = evidence["land.residual_value"], evidence["land.price"]
    target = f"the target return of {format_value(evidence['returns.target'])}"
    if residual.number < 0:
        return f"It does not pencil: even on free land the scheme misses {target}."
    most = f"up to {format_value(residual)} can be paid for the land at {target}"
    if price.value is None:
        return f"It pencils: {most}."
    return f"It {'pencils' if price.number <= residual.number else 'does not pencil'} at {format_value(price)}: {most}."
