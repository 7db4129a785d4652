"""The report engine. Its version changes whenever a report's bytes can."""

from groundline_contracts.evidence import Engine

REPORT = Engine("report", "0.2.0", "report")
