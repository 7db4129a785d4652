"""`query.finance.versions`."""

from groundline_contracts.versions import FinanceVersions, versions_in
from groundline_finance import engines
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer


@answer(FinanceVersions)
def versions(query: FinanceVersions, stores: Stores) -> dict[str, str]:
    return versions_in(engines)
