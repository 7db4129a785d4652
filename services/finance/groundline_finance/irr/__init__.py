"""Internal rates of return."""
