"""This service's engines. A version changes whenever its results can."""

from groundline_contracts.evidence import Engine

ANALYTICS = Engine("analytics", "0.2.0", "market")
REQUIREMENTS = Engine("requirements", "0.2.1", "requirements")
