"""The finance service's engines. A version changes whenever a result can."""

from groundline_contracts.evidence import Engine

COST = Engine("cost", "0.2.0", "cost")
PRO_FORMA = Engine("pro_forma", "0.2.0", "market")
DECISIONS = Engine("decisions", "0.2.0", "market")
COMPS = Engine("comps", "0.2.0", "valuation")
VALUATION = Engine("valuation", "0.2.0", "valuation")
