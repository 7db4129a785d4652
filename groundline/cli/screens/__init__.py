"""Commands that screen a whole jurisdiction, and query the result."""

COMMANDS = ("screen", "query")
