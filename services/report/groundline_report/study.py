"""A study's report, and its page."""

from groundline_contracts.reports import StudyReport
from groundline_contracts.site import EnvelopeDrawing, UseAnalysis
from groundline_contracts.study import FinanceAnalysed
from groundline_report.drawings.site_plan import site_plan
from groundline_report.outline.risks import main_risks
from groundline_report.provenance import provenance_fields
from groundline_report.render.html import render_page

NOTICE = (
    "This report is for screening, and approves nothing. It is not an appraisal, a survey, legal advice or a permit. "
    "Confirm every figure with the city and with professionals before you rely on it."
)
NOT_CHECKED = ("Existing buildings", "Utilities", "Title", "Soils")
# Flags that stand on every cover.
COVER_FLAGS = ("draft", "unsigned")


def study_report(step: FinanceAnalysed) -> StudyReport:
    return StudyReport(
        kind="study",
        **provenance_fields(step.request, step.findings),
        notice=NOTICE,
        not_checked=NOT_CHECKED,
        site=step.site,
        finance=step.finance,
    )


def study_title(report: StudyReport) -> str:
    site = report.site
    return f"{site.address or 'Parcel ' + site.parcel_id}, {site.jurisdiction_name}"


def headline_use(report: StudyReport) -> UseAnalysis | None:
    return next((use for use in report.site.uses if use.id == report.finance.headline_use), None)


def measured_use(report: StudyReport) -> UseAnalysis | None:
    """The use whose envelope `envelope.area` measures. It may be a conditional one, which is never the headline."""
    source = report.values["envelope.area"].inputs[0]
    return next((use for use in report.site.uses if source.startswith(f"{use.prefix}.")), None)


def headline_envelope(report: StudyReport) -> EnvelopeDrawing | None:
    return (measured_use(report) or report.site).envelope


def cautions(report: StudyReport) -> list[str]:
    """The flags that are neither on the cover nor in the list of rules that are not encoded."""
    flags = (*report.site.flags, *report.finance.flags)
    return [flag.message for flag in flags if flag.code not in (*COVER_FLAGS, "not_encoded")]


def not_encoded(report: StudyReport) -> list[str]:
    return [flag.message for flag in report.site.flags if flag.code == "not_encoded"]


def study_page(report: StudyReport, sha256: str) -> bytes:
    return render_page(
        "study/page.html",
        report,
        sha256,
        study_title(report),
        site=report.site,
        headline=headline_use(report),
        plan=site_plan(report.site, headline_envelope(report)),
        risks=main_risks(report),
        cover_flags=COVER_FLAGS,
        cautions=cautions(report),
        not_encoded=not_encoded(report),
    )
