"""The geometry service's engines. A version changes whenever a result can."""

from groundline_contracts.evidence import Engine

ZONING = Engine("zoning", "0.2.0", "zoning")
ENVELOPE = Engine("envelope", "0.2.0", "geometry")
YIELD = Engine("yield", "0.2.0", "yield")
LAYOUT = Engine("layout", "0.1.0", "yield")
PLAN_MATCH = Engine("plan_match", "0.2.0", "yield")
