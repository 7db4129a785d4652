"""Market metrics and start-up requirements."""

import groundline_contracts  # noqa: F401  (keeps released import paths working)
