"""The monthly pro forma, its loans, and the residual land value."""
