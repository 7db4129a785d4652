"""Which use and which scheme a study's headline figures are for."""

from groundline_contracts.reports import StudyReport
from groundline_contracts.schemes import Candidate, Placed, Role
from groundline_contracts.site import EnvelopeDrawing, UseAnalysis


def headline_use(report: StudyReport) -> UseAnalysis | None:
    return next((use for use in report.site.uses if use.id == report.finance.headline_use), None)


def measured_use(report: StudyReport) -> UseAnalysis | None:
    """The use whose envelope `envelope.area` measures. It may be a conditional one, which is never the headline."""
    source = report.values["envelope.area"].inputs[0]
    return next((use for use in report.site.uses if source.startswith(f"{use.prefix}.")), None)


def headline_envelope(report: StudyReport) -> EnvelopeDrawing | None:
    return (measured_use(report) or report.site).envelope


def scheme_of(report: StudyReport) -> Candidate | None:
    """The layout that is priced. A report stored before schemes were laid out has none."""
    return next((each for each in report.site.candidates or () if each.id == report.finance.scheme), None)


def shapes_of(report: StudyReport, *roles: Role) -> list[Placed]:
    scheme = scheme_of(report)
    return [shape for shape in scheme.shapes if shape.role in roles] if scheme else []
