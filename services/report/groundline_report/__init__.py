"""Hashed artifacts in object storage."""

import groundline_contracts  # noqa: F401  (keeps released import paths working)
