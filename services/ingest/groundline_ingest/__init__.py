"""Files and feeds in, immutable datasets out."""

import groundline_contracts  # noqa: F401  (keeps released import paths working)
