"""A study's report."""

from groundline_contracts.reports import StudyReport
from groundline_contracts.study import FinanceAnalysed
from groundline_report.provenance import provenance_fields

NOTICE = (
    "This report is for screening, and approves nothing. It is not an appraisal, a survey, legal advice or a permit. "
    "Confirm every figure with the city and with professionals before you rely on it."
)
NOT_CHECKED = ("Existing buildings", "Utilities", "Title", "Soils")


def study_report(step: FinanceAnalysed) -> StudyReport:
    return StudyReport(
        kind="study",
        **provenance_fields(step.request, step.findings),
        notice=NOTICE,
        not_checked=NOT_CHECKED,
        site=step.site,
        finance=step.finance,
    )
