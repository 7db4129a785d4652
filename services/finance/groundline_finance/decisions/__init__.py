"""What a decision needs beyond the core study: ranking, break-evens, a tornado, a simulation, the price of a variance."""

from groundline_contracts.assumptions import Choices
from groundline_contracts.decisions import Decisions
from groundline_contracts.evidence import Evidence, Value
from groundline_contracts.site import SiteAnalysis, UseStatus
from groundline_finance.decisions.break_even import record_break_evens
from groundline_finance.decisions.case import Case
from groundline_finance.decisions.simulation import record_simulation
from groundline_finance.decisions.tornado import record_tornado
from groundline_finance.decisions.unit_rates import record_unit_rates
from groundline_finance.decisions.variance import record_variance
from groundline_finance.engines import DECISIONS
from groundline_finance.estimates.deal_choices import DealChoices


def decide(site: SiteAnalysis, headline_use: str | None, values: dict[str, Value], choices: Choices) -> Decisions:
    """Adds its figures to `values`, under `decision.`. With no scheme, only a variance can be priced."""
    residuals = {
        use.id: values.get(f"{use.prefix}.land.residual_value")
        for use in site.uses
        if use.status is UseStatus.PERMITTED
    }
    priced = {id: value.number for id, value in residuals.items() if value and value.value is not None}
    use = next((use for use in site.uses if use.id == headline_use), None)
    if use is None or values[f"{use.prefix}.units"].value is None:
        return Decisions()
    case = Case(Evidence(DECISIONS, values), use, DealChoices.of(choices))
    record_variance(case)
    if use.id not in priced:
        return Decisions()
    record_break_evens(case)
    record_unit_rates(case)
    return Decisions(
        ranking=tuple(sorted(priced, key=lambda id: -priced[id])),
        tornado=record_tornado(case),
        histogram=record_simulation(case),
    )
