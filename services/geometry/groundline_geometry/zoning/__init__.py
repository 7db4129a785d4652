"""Which rules govern a lot, and what they come to there."""
