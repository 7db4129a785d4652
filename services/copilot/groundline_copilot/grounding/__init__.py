"""The grounding check: every figure in a text is matched to evidence, or the text is refused."""
