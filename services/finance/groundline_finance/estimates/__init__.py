"""What a building costs, and what it earns."""
