"""`query.report.versions`."""

from groundline_contracts.versions import ReportVersions, versions_in
from groundline_report import engines
from groundline_runtime.handlers import answer
from groundline_runtime.stores import Stores


@answer(ReportVersions)
def versions(query: ReportVersions, stores: Stores) -> dict[str, str]:
    return versions_in(engines)
