"""The deterministic parser: a question becomes filters or changes, and what is left over is reported."""
