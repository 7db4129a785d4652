"""What it takes to open a business: bundles of cited rules, and the engine that applies them to answers."""
