"""`query.report.versions`."""

from groundline_contracts.versions import ReportVersions, versions_in
from groundline_report import engines
from groundline_runtime.handlers import answer

versions = answer(ReportVersions)(lambda *_: versions_in(engines))
