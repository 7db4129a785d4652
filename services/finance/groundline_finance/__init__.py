"""Cost, pro forma and residual land value."""

import groundline_contracts  # noqa: F401  (keeps released import paths working)
