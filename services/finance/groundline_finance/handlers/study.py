"""`evt.site.analysed` in, `evt.finance.analysed` out."""

import msgspec
import numba

from groundline_contracts.assumptions import Choices
from groundline_contracts.jobs import Job
from groundline_contracts.study import FinanceAnalysed, SiteAnalysed
from groundline_finance import pro_forma
from groundline_finance.cost_files import catalogue_with
from groundline_finance.engines import COST, PRO_FORMA
from groundline_finance.irr import irr, npv
from groundline_finance.study import analyse_finance
from groundline_runtime.handlers import stage, warm_up
from groundline_runtime.stores import Stores


@warm_up
def compile_kernels() -> None:
    batch = pro_forma.deals(cost=1, proceeds=2, construction_months=1, sales_months=1)
    flows = pro_forma.pro_forma(batch[0], float(pro_forma.residual_land_values(batch)[0])).schedule[pro_forma.EQUITY]
    irr(flows)
    npv(pro_forma.monthly(0.1), flows)


@stage(SiteAnalysed, concurrency=2)
def study_finance(step: SiteAnalysed, job: Job, stores: Stores) -> FinanceAnalysed:
    request, found = step.request, step.findings
    catalogue = catalogue_with(request.costs)
    # The geometry service has refused any name that no service knows.
    choices = Choices(catalogue, {name: value for name, value in request.assumptions.items() if name in catalogue})
    finance = analyse_finance(step.site, found.values, choices)
    findings = msgspec.structs.replace(
        found,
        engines=found.engines | {engine.name: engine.version for engine in (COST, PRO_FORMA)},
        libraries=found.libraries | {"numba": numba.__version__},
    )
    return FinanceAnalysed(job=job, request=request, site=step.site, finance=finance, findings=findings)
