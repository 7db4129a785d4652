"""This service's engines. A version changes whenever its results can."""

from groundline_contracts.evidence import Engine

ANALYTICS = Engine("analytics", "0.1.1", "market")
REQUIREMENTS = Engine("requirements", "0.1.0", "requirements")
