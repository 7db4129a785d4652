"""Zoning, envelope and yield."""

import groundline_contracts  # noqa: F401  (keeps released import paths working)
