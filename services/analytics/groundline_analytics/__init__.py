"""Market metrics and start-up requirements."""
