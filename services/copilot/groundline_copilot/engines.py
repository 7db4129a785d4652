"""The engine that this service runs."""

from groundline_contracts.evidence import Engine

COPILOT = Engine("copilot", "0.2.0", "explanation")
