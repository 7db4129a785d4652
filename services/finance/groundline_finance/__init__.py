"""Cost, pro forma and residual land value."""
