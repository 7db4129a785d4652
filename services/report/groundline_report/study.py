"""A study's report."""

from msgspec.structs import replace

from groundline_contracts.reports import StudyReport
from groundline_contracts.site import SiteAnalysis
from groundline_contracts.study import FinanceAnalysed
from groundline_report.provenance import provenance_fields

NOTICE = (
    "This report is for screening, and approves nothing. It is not an appraisal, a survey, legal advice or a permit. "
    "Confirm every figure with the city and with professionals before you rely on it."
)
NOT_CHECKED = ("The condition of existing buildings", "Utilities", "Title", "Soils")


def study_report(step: FinanceAnalysed) -> StudyReport:
    return StudyReport(
        kind="study",
        **provenance_fields(step.request, step.findings),
        notice=NOTICE,
        not_checked=NOT_CHECKED,
        site=_with_one_drawing(step),
        finance=step.finance,
    )


def _with_one_drawing(step: FinanceAnalysed) -> SiteAnalysis:
    """Only the scheme that was kept is ever drawn, so the others are stored without their shapes."""
    if not step.site.candidates:
        return step.site
    kept = step.finance.scheme
    return replace(
        step.site,
        candidates=tuple(each if each.id == kept else replace(each, shapes=()) for each in step.site.candidates),
    )
