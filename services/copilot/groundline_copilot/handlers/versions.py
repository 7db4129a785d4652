"""`query.copilot.versions`."""

from groundline_contracts.versions import CopilotVersions, versions_in
from groundline_copilot import engines
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


@answer(CopilotVersions)
def versions(query: CopilotVersions, stores: Stores) -> dict[str, str]:
    return versions_in(engines)
