"""Question parsing, tools and grounding."""
