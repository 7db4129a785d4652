"""Question parsing, tools and grounding."""

import groundline_contracts  # noqa: F401  (keeps released import paths working)
