"""`evt.site.analysed` in, `evt.finance.analysed` out."""

from msgspec.structs import asdict, replace

from groundline_contracts import rents
from groundline_contracts.jobs import Job
from groundline_contracts.study import DecisionsWanted, FinanceAnalysed, SiteAnalysed
from groundline_finance.decisions import decide
from groundline_finance.engines import COMPS, COST, DECISIONS, PRO_FORMA, VALUATION
from groundline_finance.handlers.inputs import Inputs
from groundline_finance.study.analysis import analyse_finance
from groundline_finance.study.plans import rank_plans
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import stage


@stage(SiteAnalysed, concurrency=2, deadline=True)
def study_finance(step: SiteAnalysed, job: Job, stores: Stores) -> FinanceAnalysed | DecisionsWanted:
    if "decisions" in step.request.extras:
        return DecisionsWanted(**asdict(step))
    return _analyse(step, job, stores)


@stage(DecisionsWanted, deadline=True)
def study_finance_with_decisions(step: DecisionsWanted, job: Job, stores: Stores) -> FinanceAnalysed:
    return _analyse(step, job, stores)


def _analyse(step: SiteAnalysed, job: Job, stores: Stores) -> FinanceAnalysed:
    request = step.request
    found = step.findings
    inputs = Inputs(step.request, job, stores)
    choices = inputs.choices(request.assumptions)
    finance = analyse_finance(step.site, found.values, choices, inputs.market.sales, inputs.market.rents)
    engines = [COST, PRO_FORMA, COMPS, VALUATION]
    if "decisions" in request.extras:
        finance = replace(finance, decisions=decide(step.site, finance.headline_use, found.values, choices))
        engines.append(DECISIONS)
    site = rank_plans(step.site, found.values, choices)
    # Rents of other places are no part of this report, so loading them does not change it.
    cited = {value.dataset_sha256 for value in found.values.values()}
    used = {
        name: dataset
        for name, dataset in inputs.datasets.items()
        if dataset.kind != rents.KIND or request.rents or dataset.sha256 in cited
    }
    findings = replace(
        found,
        engines=found.engines | {engine.name: engine.version for engine in engines},
        libraries=found.libraries | inputs.libraries,
        datasets=found.datasets | used,
    )
    return FinanceAnalysed(job=job, request=request, site=site, finance=finance, findings=findings)
