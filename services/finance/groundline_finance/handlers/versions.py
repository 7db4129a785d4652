"""`query.finance.versions`."""

from groundline_contracts.versions import FinanceVersions, versions_in
from groundline_finance import engines
from groundline_runtime.handlers import answer

versions = answer(FinanceVersions)(lambda *_: versions_in(engines))
