"""The HTTP API, and the workbench that is built on it."""

import groundline_contracts  # noqa: F401  (keeps released import paths working)
