"""The geometry service's engines. A version changes whenever a result can."""

from groundline_contracts.evidence import Engine

ZONING = Engine("zoning", "0.1.1", "zoning")
ENVELOPE = Engine("envelope", "0.1.1", "geometry")
YIELD = Engine("yield", "0.1.0", "yield")
LAYOUT = Engine("layout", "0.1.0", "yield")
PLAN_MATCH = Engine("plan_match", "0.1.0", "yield")
