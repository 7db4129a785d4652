"""Which use a study's headline figures are for."""

from groundline_contracts.reports import StudyReport
from groundline_contracts.site import EnvelopeDrawing, UseAnalysis


def headline_use(report: StudyReport) -> UseAnalysis | None:
    return next((use for use in report.site.uses if use.id == report.finance.headline_use), None)


def measured_use(report: StudyReport) -> UseAnalysis | None:
    """The use whose envelope `envelope.area` measures. It may be a conditional one, which is never the headline."""
    source = report.values["envelope.area"].inputs[0]
    return next((use for use in report.site.uses if source.startswith(f"{use.prefix}.")), None)


def headline_envelope(report: StudyReport) -> EnvelopeDrawing | None:
    return (measured_use(report) or report.site).envelope
