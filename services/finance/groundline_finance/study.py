"""Underwrite every use that can be built, and choose the headline."""

from groundline_contracts.assumptions import Choices
from groundline_contracts.evidence import Evidence, Value
from groundline_contracts.figures import format_value
from groundline_contracts.finance import FinanceAnalysis
from groundline_contracts.site import SiteAnalysis, UseStatus
from groundline_finance.engines import PRO_FORMA
from groundline_finance.headline import record_headline, record_no_scheme
from groundline_finance.underwriting import Underwriting


def analyse_finance(site: SiteAnalysis, values: dict[str, Value], choices: Choices) -> FinanceAnalysis:
    """Adds its figures to `values`."""
    evidence = Evidence(PRO_FORMA, values)
    choices.read("land.price", evidence)
    underwritten = [Underwriting(evidence, use, choices) for use in site.uses if use.buildable]
    permitted = [each for each in underwritten if each.use.status is UseStatus.PERMITTED]
    if not permitted:
        nearest = next((use for use in site.uses if use.status is UseStatus.PERMITTED and use.standards), None)
        return FinanceAnalysis(
            headline_use=nearest.id if nearest else None, verdict=record_no_scheme(evidence, site, nearest)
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
