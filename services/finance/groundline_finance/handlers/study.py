"""`evt.site.analysed` in, `evt.finance.analysed` out."""

from importlib.metadata import version

import msgspec
import numba

from groundline_contracts.assumptions import Choices
from groundline_contracts.jobs import Job
from groundline_contracts.study import DecisionsWanted, FinanceAnalysed, SiteAnalysed
from groundline_finance.decisions import decide
from groundline_finance.engines import COMPS, COST, DECISIONS, PRO_FORMA, VALUATION
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.handlers.sales_books import sales_book
from groundline_finance.study.analysis import analyse_finance
from groundline_finance.study.plans import rank_plans
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import stage

_MODEL_LIBRARIES = {name: version(name) for name in ("lightgbm", "numpy", "scipy")}


@stage(SiteAnalysed, concurrency=2, deadline=True)
def study_finance(step: SiteAnalysed, job: Job, stores: Stores) -> FinanceAnalysed | DecisionsWanted:
    if "decisions" in step.request.extras:
        return DecisionsWanted(**msgspec.structs.asdict(step))
    return _analyse(step, job, stores)


@stage(DecisionsWanted, deadline=True)
def study_finance_with_decisions(step: DecisionsWanted, job: Job, stores: Stores) -> FinanceAnalysed:
    return _analyse(step, job, stores)


def _analyse(step: SiteAnalysed, job: Job, stores: Stores) -> FinanceAnalysed:
    request, found = step.request, step.findings
    catalogue = catalogue_with(request.costs)
    # The geometry service has refused any name that no service knows.
    choices = Choices(catalogue, {name: value for name, value in request.assumptions.items() if name in catalogue})
    book, datasets, libraries = None, {}, {"numba": numba.__version__}
    # Sales that the request names must exist. Those of the jurisdiction's own name are used if they do.
    if request.sales or request.sales_dataset in job.pins:
        stored = stores.datasets.pinned(job, request.sales_dataset)
        book, datasets = sales_book(stored.dataset, stored.content), {request.sales_dataset: stored.dataset}
        libraries |= _MODEL_LIBRARIES
    finance = analyse_finance(step.site, found.values, choices, book)
    engines = [COST, PRO_FORMA, COMPS, VALUATION]
    if "decisions" in request.extras:
        decisions = decide(step.site, finance.headline_use, found.values, choices)
        finance = msgspec.structs.replace(finance, decisions=decisions)
        engines.append(DECISIONS)
    site = rank_plans(step.site, found.values, choices)
    findings = msgspec.structs.replace(
        found,
        engines=found.engines | {engine.name: engine.version for engine in engines},
        libraries=found.libraries | libraries,
        datasets=found.datasets | datasets,
    )
    return FinanceAnalysed(job=job, request=request, site=site, finance=finance, findings=findings)
