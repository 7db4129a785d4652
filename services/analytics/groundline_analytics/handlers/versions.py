"""`query.analytics.versions`."""

from groundline_analytics import engines
from groundline_contracts.versions import AnalyticsVersions, versions_in
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


@answer(AnalyticsVersions)
def versions(query: AnalyticsVersions, stores: Stores) -> dict[str, str]:
    return versions_in(engines)
