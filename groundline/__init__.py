"""Groundline's command line, clients and local launcher."""

from groundline_contracts import PLATFORM_VERSION

__version__ = PLATFORM_VERSION
