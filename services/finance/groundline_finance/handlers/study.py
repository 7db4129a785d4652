"""`evt.site.analysed` in, `evt.finance.analysed` out."""

import msgspec
import numba

from groundline_contracts.assumptions import Choices
from groundline_contracts.jobs import Job
from groundline_contracts.study import FinanceAnalysed, SiteAnalysed
from groundline_finance.cost_files import catalogue_with
from groundline_finance.decisions import decide
from groundline_finance.engines import COST, DECISIONS, PRO_FORMA
from groundline_finance.study import analyse_finance
from groundline_runtime.handlers import stage
from groundline_runtime.stores import Stores


@stage(SiteAnalysed, concurrency=2)
def study_finance(step: SiteAnalysed, job: Job, stores: Stores) -> FinanceAnalysed:
    request, found = step.request, step.findings
    catalogue = catalogue_with(request.costs)
    # The geometry service has refused any name that no service knows.
    choices = Choices(catalogue, {name: value for name, value in request.assumptions.items() if name in catalogue})
    finance = analyse_finance(step.site, found.values, choices)
    engines = [COST, PRO_FORMA]
    if "decisions" in request.extras:
        decisions = decide(step.site, finance.headline_use, found.values, choices)
        finance = msgspec.structs.replace(finance, decisions=decisions)
        engines.append(DECISIONS)
    findings = msgspec.structs.replace(
        found,
        engines=found.engines | {engine.name: engine.version for engine in engines},
        libraries=found.libraries | {"numba": numba.__version__},
    )
    return FinanceAnalysed(job=job, request=request, site=step.site, finance=finance, findings=findings)
