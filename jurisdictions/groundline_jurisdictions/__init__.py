"""The rule model, and the condition language in which rules are written."""

import groundline_contracts  # noqa: F401  (keeps released import paths working)
