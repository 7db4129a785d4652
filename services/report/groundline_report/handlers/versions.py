"""`query.report.versions`."""

from groundline_contracts.versions import ReportVersions, versions_in
from groundline_report import engines
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


@answer(ReportVersions)
def versions(query: ReportVersions, stores: Stores) -> dict[str, str]:
    return versions_in(engines)
