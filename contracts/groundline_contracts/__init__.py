"""The messages, subjects and evidence types that every Groundline service shares."""

from groundline_contracts.moved import finder

PLATFORM_VERSION = "0.1.0"

finder.install()
