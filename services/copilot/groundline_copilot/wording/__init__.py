"""A language model words an answer about land, and only its grounded sentences are shown."""
