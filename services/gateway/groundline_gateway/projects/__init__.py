"""Projects: the one thing besides keys that the gateway keeps itself."""
