"""A chat with a language model: its settings, and each provider's API."""
