"""The rule model, and the condition language in which rules are written."""
