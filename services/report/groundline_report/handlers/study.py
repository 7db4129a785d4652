"""`evt.finance.analysed` in, `evt.report.published` out."""

from groundline_contracts.jobs import Job, ReportPublished
from groundline_contracts.study import HEADLINE, FinanceAnalysed
from groundline_report.outline.study import study_outline, study_title
from groundline_report.publishing import publish_report
from groundline_report.study import study_report
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import stage


@stage(FinanceAnalysed, concurrency=3)
def publish_study(step: FinanceAnalysed, job: Job, stores: Stores) -> ReportPublished:
    report = study_report(step)
    return publish_report(
        stores, job, report, study_title(report), HEADLINE, lambda sha256: study_outline(report, sha256)
    )
